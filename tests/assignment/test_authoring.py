"""From an instructor's folder to a student's grade."""

import csv
import shutil
import zipfile

from authors import DECLARATIONS, FLOCKING, FUNCTION, AuthorCase, with_shyness
from support import ROOT


class NewForce(AuthorCase):
    def test_the_manuals_three_edits(self):
        self.flockwork("new", "shy")
        self.edit("shy/assignment.xml", "</assignment>", DECLARATIONS + "</assignment>")
        self.edit("shy/README.md", "## Deciding", "### Shyness\n\nBack away from lights.\n\n## Deciding")
        solution = self.write("shy/solution/flocker.c", with_shyness((self.folder / "shy/solution/flocker.c").read_text()))
        self.assertIn("Total: 120/120", self.flockwork("grade", "--self-check", "--assignment", "shy").stdout)

        self.flockwork("release", "--for", "students", "--assignment", "shy", "-o", "shy.zip")
        with zipfile.ZipFile(self.folder / "shy.zip") as bundle:
            files = {name: bundle.read(name) for name in bundle.namelist()}
        self.assertIn(b"shyness_force", files["shy/student/flocker.c"])
        self.assertIn(b"| shyness | a force in `flocker.c` | 20 |", files["shy/student/README.md"])
        self.assertEqual([name for name in files if b"glare / percepts" in files[name]], [])

        self.write("mine.c", solution.read_text().replace("glare / percepts[i].distance", "1"))
        scores = self.scores("mine.c", "--assignment", "shy")
        self.assertTrue(0 < scores.pop("shyness") < 20)
        self.assertEqual(sum(scores.values()), 76)

    def test_a_homework_folder_needs_neither_the_option_nor_the_solution(self):
        solution = self.write_shy().read_text()
        self.flockwork("start", "hw", "--assignment", "shy")
        shutil.rmtree(self.folder / "shy")
        homework = self.folder / "hw"
        for path in filter(lambda path: path.is_file(), homework.rglob("*")):
            self.assertNotIn(b"glare / percepts", path.read_bytes(), path)
        self.assertRegex((homework / "README.md").read_text(), r"(?s)^# Shy.*shyness.*## Deciding")
        self.assertEqual(sum(self.scores(cwd=homework).values()), 0)
        self.write("hw/flocker.c", solution)
        self.assertEqual(sum(self.scores("hw").values()), 96)
        self.assertIn("for an official grade", self.flockwork("grade", "hw", "--no-failures").stderr)
        self.flockwork("sim", "ff1", "--steps", 2, "--set", "flocker.glare=30", cwd=homework)
        self.assertIn("has the assignment shy", self.flockwork("start", "hw", status=1).stderr)

    def test_a_students_own_arrows_do_not_crowd_it_out(self):
        busy = 'for (int i = 0; i < 20; i++) { show_force(self, "mine", sum); }\n'
        self.write("mine.c", self.write_shy().read_text().replace('if (flocker_setting(self, "shy"))', busy + 'if (flocker_setting(self, "shy"))'))
        self.assertEqual(self.scores("mine.c", "--assignment", "shy")["shyness"], 20)

    def test_a_class_of_an_assignment_that_starts_from_nothing(self):
        solution = self.write_guard().read_text()
        self.assertIn("Total: 40/40", self.flockwork("grade", "--self-check", "--assignment", "guard").stdout)
        self.write("all/ann/flocker.c", solution)
        self.flockwork("start", "all/bob", "--assignment", "guard")
        self.write("all/bob/.flockwork/rubric.txt", "watch = 1000\n")
        self.flockwork("class", "all", "-o", "results", "--assignment", "guard")
        with open(self.folder / "results/grades.csv", encoding="utf-8-sig") as table:
            self.assertEqual([(row["watch"], row["total"]) for row in csv.DictReader(table)], [("30", "40"), ("0", "0")])

    def test_new_keeps_what_is_there(self):
        self.write("shy/notes.txt", "mine")
        self.assertIn("already there", self.flockwork("new", "shy", status=1).stderr)


class SelfCheck(AuthorCase):
    def test_the_shipped_assignments_pass(self):
        for folder in ROOT.glob("grader/assignments/*/"):
            # The tests of the grade command check flocking, and escape's own test releases it.
            if folder.is_dir() and folder.name not in ("flocking", "escape"):
                self.flockwork("grade", "--self-check", "--assignment", folder.name)

    def test_each_fault_is_named(self):
        body = FUNCTION.split("/* BEGIN SOLUTION */")[1].split("/* END SOLUTION */")[0]
        solution = "shy/solution/flocker.c"
        for name, old, new, words in [
            (solution, 'show_force(self, "shyness"', 'show_force(self, "shynes"', "assignment.xml:4: .*shyness.*never"),
            (solution, 'flocker_setting(self, "glare")', "90", "assignment.xml:3: .*glare"),
            (solution, f"/* BEGIN SOLUTION */{body}/* END SOLUTION */", body, "answer to shyness is left in the hand-out"),
            (solution, f"{body}/* END SOLUTION */", body, r"flocker.c:\d+: this has no /\* END"),
            (solution, "SOLUTION */", "*/", "the whole answer is left in the hand-out"),
            ("shy/README.md", "lights.", f"lights.\n```c\n{body}```\n", "README.md would give away"),
            ("shy/README.md", "lights.", "![lights](images/gone.png)", "images/gone.png"),
            ("shy/README.md", "lights.", "\n<!-- if shiness -->", 'README.md:4: .*did you mean "shyness"'),
            ("shy/assignment.xml", "</a", '<world name="maze" judge="stuck" points="1"/></a', "solution/maze.xml"),
        ]:
            with self.subTest(words):
                self.write_only_shy()
                self.edit(name, old, new)
                done = self.flockwork("grade", "--self-check", "--assignment", "shy", status=1)
                self.assertRegex(done.stderr, words)

    def test_a_new_force_may_spoil_an_inherited_example(self):
        self.write_shy()
        self.edit("shy/assignment.xml", 'default="90"', 'default="250"')
        self.edit("shy/solution/flocker.c", "force_make(glare /", "force_make(50 * glare /")
        self.assertIn("Total: 120/120", self.flockwork("grade", "--self-check", "--assignment", "shy").stdout)

    def test_a_starter_that_earns_points(self):
        self.write_guard()
        self.edit("guard/solution/flocker.c", "    /* BEGIN SOLUTION */\n", "")
        self.edit("guard/solution/flocker.c", "    decision.turn", "/* BEGIN SOLUTION */ decision.turn")
        done = self.flockwork("grade", "--self-check", "--assignment", "guard", status=1)
        self.assertRegex(done.stderr, "guard/assignment.xml:2: the starter files already earn points for watch")


class HandOut(AuthorCase):
    def test_it_follows_the_rubric(self):
        self.write("rubric.txt", "stuck = 0\nalignment = 0\nstory = 20.5\ncentering readings = fading\n")
        self.flockwork("start", "hw", "--rubric", "rubric.txt")
        for name in ["README.md", "README.html"]:
            page = (self.folder / "hw" / name).read_text()
            self.assertRegex(page, r"(?s)story\.xml.{1,40}20\.5.*92\.5.*right only if it fades")
            for gone in ["stuck.xml", "Alignment:", "{{", "<!-- if", "<!-- end"]:
                self.assertNotIn(gone, page)
        self.assertFalse((self.folder / "hw/stuck.xml").exists())
        shutil.copy(FLOCKING / "solution/flocker.c", self.folder / "hw")
        scores = self.scores("hw")
        self.assertEqual(scores["separation"], 12)
        self.assertLess(scores["centering"], 12)

    def test_the_page_needs_no_other_file(self):
        self.flockwork("start", "hw")
        page = (self.folder / "hw/README.html").read_text()
        self.assertEqual(page.count("<img "), page.count('<img src="data:image/'))
        self.assertGreater(page.count("<img "), 20)
        self.assertIn('<h2 id="deciding">', page)
