"""The judges, as a student meets them in a grade."""

import json

from support import ROOT, SOLUTION, Case

WORLDS = ROOT / "tests/grader/worlds"
# The flock goes round both sides of the first rock, and never gets past the second.
BOTH = """<world width="1000" height="600">
<defaults><flocker lw="30" ow="4" clearance="60"/></defaults>
<flocker x="100" y="275"/><flocker x="100" y="325"/><flocker x="60" y="300"/>
<rock x="220" y="300" size="20"/><rock x="440" y="300" size="130"/><light x="530" y="300"/>
</world>"""


class Graded(Case):
    def grade(self, *options, **worlds):
        self.write("flocker.c", SOLUTION.read_text())
        for name, text in worlds.items():
            self.write(f"{name}.xml", text)
        results = json.loads(self.flockwork("grade", "--json", *options).stdout)
        return {test["tags"][0]: (test["score"], " ".join(test["output"].split())) for test in results["tests"]}

    def test_one_world_counts_once(self):
        self.assertEqual(self.grade(stuck=BOTH)["stuck"][0], 8)
        again = "<!-- Quite another. -->" + BOTH.replace("<flocker x", '<flocker r="9" x')
        tests = self.grade(split=again, story=BOTH)
        self.assertEqual([tests[name][0] for name in ("split", "stuck", "story")], [8, 0, 0])
        self.assertIn("earned its points as split.xml", tests["stuck"][1])

    def test_it_counts_where_it_passes(self):
        split = (WORLDS / "split.xml").read_text()
        tests = self.grade(stuck=split, story=split)
        self.assertEqual((tests["stuck"][0], tests["story"][0]), (0, 8))

    def test_it_counts_where_it_earns_most(self):
        self.write("rubric.txt", "story = 20\n")
        tests = self.grade("--rubric", "rubric.txt", stuck=BOTH, story=BOTH)
        self.assertEqual((tests["stuck"][0], tests["story"][0]), (0, 20))

    def test_a_story_needs_a_comment_of_its_own(self):
        story = '<world><flocker count="4"/></world>'
        starter = (ROOT / "grader/assignments/flocking/starter/story.xml").read_text()
        grown = starter.replace("</world>", '<flocker x="90" y="70"/></world>')
        for text, reminded in [(story, True), (grown, True), ("<!-- Four friends. -->" + story, False),
                               (grown.replace("<flocker", "<!-- Watch this one. --><flocker", 1), False)]:
            score, words = self.grade(story=text)["story"]
            self.assertEqual((score, "no comment of your own" in words), (8, reminded), text)

    def test_a_story_with_an_extension_is_pictured_with_wrong_code_too(self):
        self.write("story.xml", '<world><flocker count="4" with-extensions="true"/></world>')
        self.write("flocker.c", '#include "flocker.h"\n'
                   "Decision deliberate(Flocker *s, const Percept *p, size_t n) { return (Decision){.speed = 3}; }")
        self.flockwork("grade", "--html", "report.html")
        self.assertIn("step 200, as your code runs it", (self.folder / "report.html").read_text())

    def test_a_world_of_any_name_has_the_judge_that_it_declares(self):
        self.write("maze/assignment.xml", '<assignment name="maze" extends="flocking">'
                   '<world name="trap" judge="stuck" points="5"/></assignment>')
        self.assertEqual(self.grade("--assignment", "maze", trap=BOTH)["trap"][0], 5)
        split = (WORLDS / "split.xml").read_text()
        self.assertIn("No light is left", self.grade("--assignment", "maze", trap=split)["trap"][1])
