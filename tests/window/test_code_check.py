"""Check my code: findings with their pictures, and the world that shows each."""

from support import ROOT
from window_case import WindowCase

PLAIN = (ROOT / "tests/grader/answers/plain.c").read_text()


class CodeCheck(WindowCase):
    def test_a_finding_opens_its_world_and_goes_once_it_is_mended(self):
        self.write("flocker.c", PLAIN.replace(">= f->clearance", ">= 140"))
        window = self.view("fo1", "--paused")
        window.key("ctrl+shift+k")
        window.expect_in("code verdict", "5 of 6")
        window.expect_in("finding", "out to 140 px whatever clearance is")
        self.assertEqual(sum(widget.name == "figure" for widget in window.widgets()), 4)
        window.click("open example")
        window.expect_in("GtkApplicationWindow", "New world")
        self.save("flocker.c", PLAIN)
        window.expect_in("code verdict", "6 of 6")
        window.expect_gone("finding")
