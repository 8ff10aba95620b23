"""The Trace pane: going through a decision, and coming to one from a finding."""

from support import ROOT
from window_case import WindowCase

SOLUTION = (ROOT / "tests/grader/answers/released.c").read_text()
RIGHT = "double weight = flocking->separation_weight"
PLANTED = SOLUTION.replace(RIGHT, RIGHT.replace("double", "int"))
LINE = SOLUTION[:SOLUTION.index(RIGHT)].count("\n") + 1


class Tracing(WindowCase):
    def weight(self, window):
        return next(widget.text for widget in window.widgets() if widget.text.startswith("weight: "))

    def test_a_decision_is_gone_through_and_follows_the_step(self):
        self.write("flocker.c", PLANTED)
        window = self.view("fs1", "--paused")
        window.settle(0)
        window.key("F8")
        first = window.expect_in("trace place", "in deliberate(), for flocker 2 at step 0")
        window.expect_in("trace outcome", "It decides on a turn of")
        window.key("F8")
        window.expect("trace place", lambda text: text != first)
        window.key("F7")
        window.expect("trace place", first)
        window.click(window.widget("trace code").at(0.5, 0.02))
        window.expect_in("trace place", "does not run")
        window.key("Right")
        window.expect_in("trace place", "at step 1")
        window.key("shift+F7")
        window.expect_gone("trace place")

    def test_a_finding_shows_its_line_and_opens_its_trace_there(self):
        self.write("flocker.c", PLANTED)
        window = self.view("fs1", "--paused")
        window.key("ctrl+shift+k")
        window.expect_in("finding line", f"flocker.c:{LINE}: int weight")
        window.click("open example")
        window.expect_in("trace place", f"flocker.c:{LINE}, in separation()")
        self.assertRegex(self.weight(window), r"^weight: \d+$")
        self.save("flocker.c", SOLUTION)
        window.expect_in("code verdict", "6 of 6")
        window.expect("variable", lambda text: "." in text)
