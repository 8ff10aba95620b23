"""Reading rubrics, and grading by them."""

from grading import PLAIN, GradeCase, edited, variant
from support import ROOT

CLEAN = """version = 1
clearance = 12.5
story = 0
centering readings = fading
following weight = free
seed = 7
visibility = after_due_date
"""


class Reading(GradeCase):
    def read(self, content, status=0):
        self.write("rubric.txt", content)
        return self.flockwork("grade", "--rubric", "rubric.txt", "--print-rubric", status=status)

    def test_the_default_has_the_assignments_points(self):
        self.assertIn("following = 12\ndeliberate = 16\nsplit = 8\n",
                      self.flockwork("grade", "--print-rubric").stdout)

    def test_it_reads_back(self):
        printed = self.read(CLEAN).stdout
        self.assertLessEqual(set(CLEAN.splitlines()), set(printed.splitlines()))
        self.assertEqual(self.read(printed).stdout, printed)

    def test_as_people_type_and_save_it(self):
        expected = self.read(CLEAN).stdout
        for content in (
            CLEAN.upper(), CLEAN.encode("utf-16"), CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
            CLEAN.replace("12.5", "12,5"), CLEAN.replace(" = ", ":"), CLEAN.replace(" = ", "\t"),
            CLEAN.replace(" = ", ";").replace("12.5", "12,5"), CLEAN.replace(" ", "\u00a0"),
            CLEAN.replace("= ", "= “").replace("\n", "”\n"), CLEAN.replace("\n", "  # why = so\n"),
            "[points]\n" + CLEAN.replace("clearance = 12.5", "- Clearance 12.5 points"),
            CLEAN.replace("after_due_date", "After due date").replace("g readings", "g-reading"),
            CLEAN + "story = 0\n",
        ):
            with self.subTest(content[:50]):
                self.assertEqual(self.read(content).stdout, expected)

    def test_errors_name_the_line_and_the_cause(self):
        for line, words in {
            "seperation = 3": 'did you mean "separation"', "split = many": "not a number",
            "split = -1": "from 0", "split = 1,000": "1,000", "split = 0.125": "two decimal",
            "split =": "split", "story = 8": "already set on line 3", "just words": "expected a line",
            "alignment readings = median": "mean, full-weight", "alignment readings =": "at least",
            "hidden probes = maybe": "secret, shown",
        }.items():
            with self.subTest(line):
                self.assertRegex(self.read(CLEAN + line, 1).stderr, f"^rubric.txt:8: .*{words}")
        self.assertIn("reads version 1", self.read("version = 2", 1).stderr)
        self.assertIn("empty", self.read("# nothing\n", 1).stderr)

    def test_points_that_are_left_out_are_warned_of(self):
        self.assertIn("split keeps its usual 8 points", self.read(CLEAN).stderr)
        self.assertEqual(self.read("seed = 4").stderr, "")


class Grading(GradeCase):
    def by(self, rubric, source):
        return self.grade(source, "--rubric", self.write("aside/rubric.txt", rubric))

    def test_points_and_visibility(self):
        results = self.by("separation = 1.5\nclearance = 0\nvisibility = hidden",
                          variant("separation-mirrored", "clearance-no-cone"))
        self.assertEqual((results.score("separation"), results["score"]), (1.13, 53.13))
        self.assertEqual(results.test("separation")["status"], "failed")
        self.assertEqual({test["visibility"] for test in results["tests"]}, {"hidden"})

    def test_a_part_worth_nothing_is_not_shown(self):
        results = self.by("clearance = 0\nstory = 0", variant("clearance-no-cone"))
        self.assertEqual([(test["name"], test["visibility"]) for test in results["tests"]],
                         [(name, "visible") for name in
                          ("separation", "alignment", "centering", "following", "deliberate", "split", "stuck")])
        text = self.flockwork("grade", "--rubric", "aside/rubric.txt", "--html", "page.html").stdout
        self.assertNotRegex(text, "clearance|story")
        self.assertNotRegex((self.folder / "page.html").read_text(), "#clearance|#story|/ 0<")
        self.assertFalse((self.folder / "flockwork-failures").exists())

    def test_narrowed_readings(self):
        rubric = ("clearance readings = left\nalignment readings = full-weight\n"
                  "centering readings = fading\nfollowing readings = within-detection\n")
        narrowed = ["clearance", "alignment", "centering", "following"]
        results = self.by(rubric, PLAIN)
        self.assertLoses(results, *narrowed)
        for tag in narrowed:
            self.assertEqual(results.mistakes(tag), [f"{tag}-other-reading"])
        self.assertLoses(self.by(rubric, variant("clearance-left", "alignment-full-weight",
                                                 "centering-fading", "following-within-detection")))

    def test_a_free_following_weight(self):
        free = "following weight = free"
        self.assertLoses(self.by(free, variant("following-weight-varies")))
        self.assertLoses(self.by(free, variant("following-all-lights")), "following")
        for weight, score in (("0", 8), ("-1", 8)):
            self.assertEqual(self.by(free, edited("f->follow_weight", weight)).score("following"), score)
