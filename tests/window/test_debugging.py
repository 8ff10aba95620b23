"""A student at work: selecting, scrubbing, saving code, and getting out of trouble."""

import csv
import io
import os
import re

from desktop import wait_for
from support import RECORDINGS, ROOT
from window_case import WindowCase, brain

PAIR = '<world time="10"><flocker x="100" y="100"/><flocker x="100" y="300"/></world>'
STRAIGHT = brain("return (Decision){.speed = 1};")


def step_of(text):
    return int(text.split()[1])


class Debugging(WindowCase):
    def position(self, world, step, agent, *options):
        table = self.flockwork("sim", world, "--steps", step, "--csv", "-", *options).stdout
        rows = csv.DictReader(io.StringIO(table))
        row = next(row for row in rows if (row["step"], row["id"]) == (str(step), str(agent)))
        return f"at {float(row['x']):.1f}, {float(row['y']):.1f} "

    def test_a_click_explains_the_turn(self):
        self.write("w.xml", '<world><flocker x="100" y="100"/><flocker x="100" y="125"/>'
                            '<light x="300" y="100"/></world>')
        window = self.view("w.xml", "--paused")
        window.settle(0)
        window.click(window.spot(100, 100))
        window.expect("subject", "flocker 1")
        # Inertia 1 and following 5 are ahead, and separation is 2 * 50 / 25 to the left.
        window.expect_in("outcome", "turn 33.7° left at speed 4. Its body allows 6°")
        texts = [widget.text for widget in window.widgets()]
        forces = "4.00", "90.0° left", "5.00", "7.21"
        percepts = "flocker 2\nlight 3", "25.0\n200.0", "separate \nfollow "
        for cell in forces + percepts:
            self.assertIn(cell, texts)

        def picture():
            window.point((0, 0))
            return window.screenshot(self.folder / "canvas.ppm", "canvas").read_bytes()

        shown = picture()
        window.click("show-separation")
        wait_for("the arrow to go", lambda: picture() != shown)
        self.assertFalse(window.widget("show-separation").on)
        window.key("2")
        wait_for("it to return", lambda: picture() == shown)

    def test_scrubbing_and_running_on_give_the_same_run(self):
        self.write("w.xml", '<world time="1"><flocker x="9"/><flocker count="40"/></world>')
        self.write("flocker.c", brain(
            'self->memory[0] += flocker_random(self) - 0.5;\n'
            'show_force(self, "<mood>", force_make(2, self->memory[0]));\n'
            'return (Decision){.turn = self->memory[0] / 50, .speed = 2};'))
        window = self.view("w.xml", "--step", 90, "--select", 1, "--history", 1)
        window.settle(90)
        window.widget("<mood>")
        window.expect_in("facts", self.position("w.xml", 90, 1))
        first_time = window.text("facts"), window.text("memory")

        line = window.widget("timeline")
        window.drag(line.at(0.8), (line.x + 10 + (line.width - 20) * 0.37, line.at()[1]))
        window.settle(37)
        window.expect_in("facts", self.position("w.xml", 37, 1))
        window.key("Left", "Left", "Right")
        window.settle(36)
        window.click("play")
        window.expect("step", lambda text: step_of(text) > 100)
        window.key("space")
        window.settle()
        reached = step_of(window.text("step"))
        window.expect_in("facts", self.position("w.xml", reached, 1))

        window.key("Home", *["shift+Right"] * 9)
        window.settle(90)
        self.assertEqual((window.text("facts"), window.text("memory")), first_time)

    def test_the_skeleton_says_what_to_do_and_a_save_reloads(self):
        skeleton = (ROOT / "student/flocker.c").read_text()
        self.write("flocker.c", skeleton)
        window = self.view("fo1")
        advice = window.expect_in("advice", "flocker.c")
        line = re.search("“(.*)”", advice).group(1)
        self.save("flocker.c", skeleton.replace("return decision;", f"{line} return decision;"))
        window.expect_gone("headline")
        window.key("Home", "shift+Right")
        window.settle(10)
        window.expect_in("facts", "speed 4")

    def test_the_last_good_code_runs_on_after_a_compiler_error(self):
        self.write("w.xml", PAIR)
        self.write("flocker.c", STRAIGHT)
        window = self.view("w.xml", "--select", 1)
        window.expect_in("facts", "speed 1")
        self.save("flocker.c", brain("return (Decision){.speed = oops};"))
        window.expect("messages", lambda text: "flocker.c:5" in text and "oops" in text)
        window.expect_in("advice", "last version that worked")
        broken_at = step_of(window.text("step"))
        window.expect("step", lambda text: step_of(text) > broken_at + 3)
        window.expect_in("facts", "speed 1")

        self.write("flocker.c", brain(
            'printf("seeing %zu\\n", count);\nreturn (Decision){.speed = 3};'))
        window.expect_in("facts", "speed 3")
        window.expect_gone("headline")
        window.expect_in("printed", "seeing 1\n")

    def recover_from(self, mischief, cause):
        self.write("w.xml", PAIR.replace('y="300"', 'y="300" r="1"'))
        self.write("flocker.c", brain(
            f"if (self->color.r == 1 && self->memory[0]++ == 5) {{ {mischief} }}\n"
            "return (Decision){.speed = 1};"))
        window = self.view("w.xml")
        window.expect("headline", lambda text: re.search(cause, text))
        window.settle(5)
        window.expect("subject", "flocker 2")
        window.key("Right", "Left")
        window.settle(4)
        window.expect_gone("headline")
        window.key("Right")
        window.widget("headline")

        self.save("flocker.c", STRAIGHT)
        window.expect_gone("headline")
        window.settle(5)
        window.key("shift+Right")
        window.settle(15)
        window.expect_in("facts", "at 115.0, 300.0")

    def test_recovery_from_a_crash(self):
        self.recover_from("*(volatile int *)0 = 1;", "crashed")

    def test_recovery_from_an_endless_loop(self):
        self.recover_from("for (volatile int i = 0;; i = 0) {}", "loop")

    def test_it_answers_while_a_slow_brain_thinks(self):
        # Each call is far within the limit, and on one core the step would take many minutes.
        self.write("w.xml", '<world><rock x="50" y="50" size="40"/>'
                            '<flocker count="20000" x="350" y="350" within="120" sight="1"/></world>')
        self.write("flocker.c", brain(
            "for (volatile double x = 1; x < 1e7; x += 1) {}\nreturn (Decision){0};"))
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        window = self.view("w.xml")
        window.expect("activity", "thinking…")
        window.click(window.spot(50, 50))
        window.expect("subject", "rock 1")
        window.key("period")
        window.expect("speed", "2×")
        self.assertEqual((window.text("activity"), window.text("step")), ("thinking…", "step 0"))
        window.key("space")
        self.save("flocker.c", STRAIGHT)
        window.settle(0)

    def test_a_saved_world_is_reloaded_and_a_broken_one_is_not(self):
        self.write("w.xml", PAIR)
        window = self.view("w.xml", "--paused", "--select", 2)
        window.expect_in("facts", "at 100.0, 300.0")
        self.save("w.xml", '<world>\n<flocker x="far"/></world>')
        window.expect_in("headline", "w.xml:2:")
        window.expect_in("facts", "at 100.0, 300.0")
        self.save("w.xml", PAIR.replace("300", "400"))
        window.expect_in("facts", "at 100.0, 400.0")
        window.expect_gone("headline")

    def play_to_the_end(self, log, last):
        window = self.view(log, "--select", 1)
        window.key(*["period"] * 4)
        window.settle(last)
        window.expect_in("facts", self.position("fo1", last, 1, "--brain", "reference-course"))
        self.assertFalse(window.widget("add-rock").enabled)
        return window

    def test_our_log_plays_and_can_become_a_world(self):
        self.flockwork("sim", "fo1", "--steps", 60, "--log", "log.xml")
        window = self.play_to_the_end("log.xml", 60)
        place = window.text("facts")
        window.key("ctrl+shift+n")
        window.settle(0)
        window.expect("facts", place)
        self.assertTrue(window.widget("add-rock").enabled)

    def test_the_courses_log_plays(self):
        if not RECORDINGS.exists():
            self.skipTest("the course's recordings are not here")
        self.play_to_the_end(RECORDINGS / "course/fo1o.xml", 112)

    def test_a_worlds_logfile_is_written(self):
        self.write("w.xml", PAIR.replace("<world", '<world logfile="run.xml"'))
        window = self.view("w.xml", "--step", 7)
        window.settle(7)
        self.leave(window)
        self.assertEqual(self.position("run.xml", 7, 2), self.position("w.xml", 7, 2))
