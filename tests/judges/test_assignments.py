"""The shipped assignments that are only folders."""

import json
import re

from support import ROOT, Case

NAMES = ["vehicles", "hunt"]


def solution(name):
    return (ROOT / "grader/assignments" / name / "solution/flocker.c").read_text()


class Assignments(Case):
    def grade(self, name, source):
        self.write("flocker.c", source)
        results = json.loads(self.flockwork("grade", "--json", "--no-failures", "--assignment", name).stdout)
        return {test["tags"][0]: test for test in results["tests"]}

    def lost(self, name, source):
        tests = self.grade(name, source)
        self.assertEqual(sum(test["max_score"] for test in tests.values()), 100)
        return {tag: test["output"] for tag, test in tests.items() if test["score"] < test["max_score"]}

    def test_an_answer_in_another_style_has_full_marks(self):
        for name in NAMES:
            self.assertEqual(self.lost(name, (ROOT / f"tests/judges/answers/{name}.c").read_text()), {})

    def test_so_has_one_in_single_precision(self):
        for name in NAMES:
            self.assertEqual(self.lost(name, solution(name).replace("double ", "float ")), {})

    def test_the_starter_earns_nothing(self):
        for name in NAMES:
            self.flockwork("start", name, "--assignment", name)
            tests = self.grade(name, (self.folder / name / "flocker.c").read_text())
            self.assertEqual({test["score"] for test in tests.values()}, {0})

    def test_flying_straight_earns_nothing_in_a_trial(self):
        straight = re.sub(r"decision.turn = .*;", "", solution("hunt"))
        tests = self.grade("hunt", straight)
        self.assertEqual((tests["catch"]["score"], tests["reef"]["score"]), (0, 0))
        self.assertIn("In 5 of them, all that you steer died.", " ".join(tests["reef"]["output"].split()))

    def test_every_picture_and_world_that_a_readme_names_is_there(self):
        for name in NAMES:
            folder = ROOT / "grader/assignments" / name
            text = (folder / "README.md").read_text()
            self.assertEqual(set(re.findall(r"\(images/(.*?)\)", text)), {path.name for path in (folder / "images").iterdir()})
            self.assertEqual(set(re.findall(r"flockwork view (\w+)", text)), {path.stem for path in (folder / "worlds").iterdir()})
