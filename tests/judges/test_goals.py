"""Goals as an author writes them: measures, ranges, and layouts that the student has not seen."""

import csv
import io
import json
import re
import zipfile

from support import ROOT, Case

MANUAL = (ROOT / "docs/authors/judges.md").read_text()
COVERAGE = re.search(r"```c\n(.*?)```", MANUAL, re.S)[1]
EXPLORE = re.search(r'<trial name="explore".*', MANUAL)[0]

FRAME = """#include "flocker.h"
#include <assert.h>
Decision deliberate(Flocker *self, const Percept *seen, size_t count)
{
    Decision decision = {0};
    /* BEGIN SOLUTION */
    %s
    /* END SOLUTION */
    return decision;
}
"""
GO = "decision.speed = self->max_speed;"
WANDER = GO + "decision.turn = 0.4 * (flocker_random(self) - 0.5);"
SEEK = GO + "for (size_t i = 0; i < count; i++) if (seen[i].category == LIGHT) decision.turn = seen[i].angle;"
ALIGN = GO + """WeightedForce sum = {1, 0};
    for (size_t i = 0; i < count; i++) sum = force_add(sum, seen[i].along);
    decision.turn = force_angle(sum);"""
ROUTE = GO + "int step = self->memory[0]++; decision.turn = step == 25 ? M_PI / 2 : 0;"
CORNER = """<world width="400" height="400" boundary="bounce">
<flocker x="100" y="100" maxTurn="180"/><light x="%d" y="%d" size="60"/></world>"""
MEAL = '<trial name="meal" world="field" steps="80" measure="eat" from="1" points="10"/>'
FLOCK = '<world width="400" height="400"><flocker count="12" maxTurn="3" %s/></world>'


class Goals(Case):
    def author(self, parts, solution, world):
        self.write("a/assignment.xml", f'<assignment name="a" steers="flocker">\n{parts}\n</assignment>')
        self.write("a/README.md", "# A\n")
        self.write("a/solution/flocker.c", FRAME % solution)
        self.write("a/worlds/field.xml", world)

    def grade(self, code, *more):
        """The score of each part that has points, and what is said of it."""
        self.write("work/flocker.c", FRAME % code)
        done = self.flockwork("grade", "work", "--assignment", "a", "--json", "--no-failures", *more)
        return [(part["score"], " ".join(part["output"].split()))
                for part in json.loads(done.stdout)["tests"] if part["max_score"] > 0]

    def self_check(self, status=0):
        done = self.flockwork("grade", "--self-check", "--assignment", "a", "--no-failures", status=status)
        return " ".join((done.stdout + done.stderr).split())

    def test_a_metric_is_the_mean_of_five_runs_over_the_last_steps(self):
        trial = '<trial name="%s" world="field" steps="30" measure="polarisation" %s points="10"/>'
        ranges = ['from="0.99"', 'from="0.99" over="20"', 'from="0.5" to="0.99"', 'to="0.5"']
        self.author("".join(trial % each for each in zip("abcd", ranges)), ALIGN, FLOCK % "")
        runs = []
        for seed in range(1, 6):
            self.flockwork("sim", "field", "--assignment=a", "--brain=reference", "--steps=30", f"--seed={seed}",
                           "--metrics=m.csv")
            rows = csv.DictReader(io.StringIO((self.folder / "m.csv").read_text(encoding="utf-8-sig")))
            runs.append([float(row["polarisation"]) for row in rows])
        last, longer, within, below = self.grade(ALIGN)
        for (score, output), steps in [(last, 1), (longer, 20)]:
            figure = float(re.search(r"polarisation is ([\d.]+), and the goal is at least 0.99", output)[1])
            self.assertAlmostEqual(figure, sum(sum(run[-steps:]) for run in runs) / (5 * steps), delta=0.001)
            luck = float(re.search(r"Points begin above ([\d.]+\d)", output)[1])
            self.assertAlmostEqual(score, min(10 * (figure - luck) / (0.99 - luck), 8.5), delta=0.3)
        self.assertEqual((within[0], below[0]), (10, 0))

    def test_standing_still_earns_nothing_and_the_author_is_told(self):
        self.author('<trial name="huddle" world="field" steps="50" judge="gather" goal="0.6" points="10"/>',
                    ALIGN, FLOCK % 'within="40"')
        for idle in ["", "decision.turn = 1;"]:
            [(score, output)] = self.grade(idle)
            self.assertEqual(score, 0)
            self.assertIn("standing still meets this goal", output)
        said = self.self_check(status=1)
        self.assertRegex(said, "assignment.xml:2: .*standing still meets this goal")
        self.assertNotIn("BEGIN SOLUTION", said)

    def test_a_memorised_route_fails_although_no_world_is_hidden(self):
        self.author(MEAL, SEEK, CORNER % (200, 230))
        [(score, output)] = self.grade(ROUTE)
        self.assertEqual(score, 0)
        self.assertIn("100%, 100%, 100%, 100% and 100%", output)
        self.assertIn("in layouts that you have not seen", output)
        self.assertEqual(self.grade(SEEK.replace("= seen", "= 0.5 * seen"))[0][0], 10)

    def test_so_does_one_for_a_flock_that_the_seed_only_jostles(self):
        self.author(MEAL, SEEK, (CORNER % (200, 230)).replace("<flocker", '<flocker count="3" within="8" unison="1"'))
        [(score, output)] = self.grade(ROUTE)
        self.assertEqual(score, 0)
        self.assertIn("in layouts that you have not seen", output)

    def test_hidden_worlds_count_and_are_shown_nowhere(self):
        self.author(MEAL, SEEK, CORNER % (200, 230))
        self.write("a/hidden/meal/secretive.xml", CORNER % (317, 43))
        self.assertEqual(self.grade(SEEK)[0][0], 10)
        telltale = SEEK + 'if (count && seen[0].distance > 200) decision.turn = flocker_setting(self, "x317");'
        for code in [ROUTE, telltale]:
            [(score, output)] = self.grade(code)
            self.assertEqual(score, 0)
            self.assertIn("in layouts that you have not seen", output)
            self.assertNotRegex(output, "secretive|317")

        self.flockwork("start", "homework", "--assignment", "a")
        self.assertEqual(list(self.folder.glob("homework/**/secretive.xml")), [])
        self.write("homework/flocker.c", FRAME % ROUTE)
        self.assertIn("10/10", self.flockwork("grade", cwd=self.folder / "homework").stdout)
        for target, has_it in [("students", False), ("gradescope", True)]:
            self.flockwork("release", "--for", target, "--assignment", "a", "-o", f"{target}.zip")
            names = zipfile.ZipFile(self.folder / f"{target}.zip").namelist()
            self.assertEqual(any(name.endswith("/a/hidden/meal/secretive.xml") for name in names), has_it)

        self.write("a/hidden/meal/too-far.xml", CORNER % (390, 390))
        self.assertIn("gave: 100%, 0%, 100%, 0% and 100%", self.self_check(status=1))

    def test_the_manuals_measure_with_a_random_solution_and_only_a_trial(self):
        self.author(EXPLORE, WANDER, '<world><flocker count="2"/></world>')
        self.write("a/measures.c", COVERAGE)
        self.assertRegex(self.self_check(), r"50/50 coverage is 0\.[4-6]\d*, and the goal is at least 0.4")
        self.flockwork("start", "homework", "--assignment", "a")
        self.write("homework/flocker.c", FRAME % "")
        done = self.flockwork("grade", cwd=self.folder / "homework", status=None)
        self.assertIn("0.02, 0.02, 0.02, 0.02 and 0.02", " ".join(done.stdout.split()))

    def test_a_measure_may_have_an_everyday_name(self):
        self.author(EXPLORE.replace("coverage", "count"), WANDER, '<world><flocker count="2"/></world>')
        self.write("a/measures.c", COVERAGE.replace("coverage", "count"))
        self.assertEqual(self.grade(WANDER)[0][0], 50)

    def test_a_faulty_measure_is_the_authors_fault_and_gives_no_grade(self):
        self.author(EXPLORE, WANDER, '<world><flocker count="2"/></world>')
        self.write("work/flocker.c", FRAME % WANDER)
        for body, words in [("return oops;", r"(?s)measures.c could not be compiled.*measures.c:2:.*oops"),
                            ("return now->step < 7 ? 0 : *(volatile double *)0;",
                             r"measures.c:2: at step 7, the measure coverage ")]:
            self.write("a/measures.c", "double coverage(const Snapshot *now)\n{ %s }\n" % body)
            done = self.flockwork("grade", "work", "--assignment", "a", status=None)
            self.assertRegex(done.stderr, words)
            self.assertNotIn("Total", done.stdout)
        self.write("a/measures.c", '#include <stdio.h>\ndouble coverage(const Snapshot *now)\n'
                                   '{ return fopen("%s", "r") ? 1 : NAN; }\n' % (self.folder / "a/README.md"))
        [(score, output)] = self.grade(WANDER)
        self.assertEqual(score, 0)
        self.assertIn("coverage is no number", output)

    def test_a_world_must_meet_its_goal_by_its_rules(self):
        self.author('<world name="order" measure="polarisation" from="0.9" steps="100" points="10"/>', ALIGN,
                    FLOCK % "")
        for flock, points, words in [("", 10, "polarisation is "), ('sight="1"', 0, "the goal is at least 0.9"),
                                     ('unison="1"', 0, "standing still meets this goal")]:
            self.write("work/order.xml", FLOCK % flock)
            [(score, output)] = self.grade("")
            self.assertEqual(score, points)
            self.assertIn(words, output)

    def test_a_world_with_a_goal_may_have_one_flocker(self):
        self.author('<world name="meal" measure="eat" from="1" steps="80" points="10"/>', SEEK, CORNER % (200, 230))
        self.write("work/meal.xml", CORNER % (100, 280))
        self.assertEqual(self.grade("")[0][0], 10)

    def test_a_goal_that_makes_no_sense_is_refused(self):
        for old, new, words in [('"eat"', '"polarization"', 'did you mean "polarisation"'),
                                ('from="1"', "", "needs a goal"), ('from="1"', 'from="80"', "up to 1"),
                                ('from="1"', 'from="1" to="0.5"', "in that order"),
                                ('from="1"', 'from="1" over="81"', "up to 80"),
                                ('from="1"', 'from="1" judge="eat"', "not both"),
                                ('"meal"', '"dinner"', "hidden/meal/b.xml: hidden worlds go in")]:
            self.author(MEAL.replace(old, new), SEEK, CORNER % (200, 230))
            self.write("a/hidden/meal/b.xml", CORNER % (300, 50))
            self.assertIn(words, self.self_check(status=1))
