"""Assignments that remember, draw, or have a limit on the flocker itself, as instructors write them."""

import json
import os
import re

from authors import FLOCKING, MANUAL, AuthorCase
from support import ROOT

FRAME = """#include "flocker.h"
#define SET(name) flocker_setting(self, name)
%s
Decision deliberate(Flocker *self, const Percept *p, size_t count)
{
    (void)self, (void)p, (void)count;
    Decision d = {0};
    /* BEGIN SOLUTION */
    WeightedForce f = {0, 0};
    const Percept *light = NULL;
    for (size_t i = 0; i < count; i++) {
        if (p[i].category == LIGHT && (light == NULL || p[i].distance < light->distance)) light = &p[i];
    }
    d.speed = self->max_speed;
    %s
    show_force(self, "push", f);
    d.turn += force_angle(force_add(f, (WeightedForce){1, 0}));
    /* END SOLUTION */
    return d;
}
"""
PARTS = '<force name="push" points="60"/><deliberate points="40"/>'
YARD = '<world width="300" height="300"><flocker x="50" y="150"/><light x="200" y="150"/></world>'
WALK = 'self->memory[0] += SET("step") * (2 * flocker_random(self) - 1); f = force_make(2, self->memory[0]); f.fx += 4;'
STEP = '<setting name="step" type="angle" default="20"/>'


class Own(AuthorCase):
    def declare(self, rule, declarations=PARTS, helpers=""):
        self.write("own/assignment.xml", f'<assignment name="own" steers="flocker">{declarations}</assignment>')
        self.write("own/README.md", "# Own\n\nThe limit is <!-- choice limit -->a half<!-- end -->.\n"
                   if "<choice" in declarations else "# Own\n")
        self.write("own/worlds/yard.xml", YARD)
        self.write("own/solution/flocker.c", FRAME % (helpers, rule))

    def findings(self, rule, *options):
        """Each as "PART ASPECT: TEXT", for the parts that lose points."""
        self.write("flocker.c", FRAME % ("", rule))
        return self.findings_of("flocker.c", "--assignment", "own", *options)

    def findings_of(self, *arguments):
        parts = json.loads(self.flockwork("grade", "--json", "--no-failures", *arguments).stdout)["tests"]
        return "\n".join(f"{part['tags'][0]} {finding['aspect']}: {finding['text']}"
                         for part in parts if part["score"] < part["max_score"]
                         for finding in part["extra_data"]["findings"] or [{"aspect": "", "text": ""}])

    def self_check(self, status=0):
        return self.flockwork("grade", "--self-check", "--no-failures", "--assignment", "own", status=status).stderr


class Memory(Own):
    def test_a_setting_and_a_count_that_matter_only_later(self):
        stare = """self->memory[2] = light != NULL && light->distance < 100 ? self->memory[2] + 1 : 0;
            if (self->memory[2] >= 7) self->memory[4] = SET("dazzled");
            if (self->memory[4] > 0) { self->memory[4]--; f.fy = 2; }"""
        self.declare(stare, '<setting name="dazzled" type="integer" default="12" from="3" to="30"/>' + PARTS)
        self.self_check()
        self.assertEqual(self.findings(stare.replace("[2]", "[5]"), "--seed", "7"), "")
        self.assertRegex(self.findings(stare.replace("7", "8")),
                         "^push memory: .* stays zero for 7 (more )?steps. It should do so for 6")
        self.assertRegex(self.findings(stare.replace('SET("dazzled")', "12")), "^push memory: ")
        self.assertRegex(self.findings(stare.replace("100", "101")), "^push memory: ")

    def test_a_flocker_that_stops_loses_points_in_flocking(self):
        solution = (FLOCKING / "solution/flocker.c").read_text()
        for limit in [1, 100]:
            stops = f"self->memory[3]++ >= {limit}"
            self.write("flocker.c", solution.replace("decision.speed =", f"decision.speed = {stops} ? 0 :"))
            self.assertRegex(self.findings_of("flocker.c"), "^deliberate memory: .* should make no difference")
        self.write("flocker.c", solution.replace("decision.speed =", "self->memory[3]++; decision.speed ="))
        self.assertNotIn("memory", self.findings_of("flocker.c"))

    def test_a_count_that_is_never_reset_is_charged_once(self):
        solution = (ROOT / "grader/assignments/forage/solution/flocker.c").read_text()
        self.write("flocker.c", solution.replace("? rested + 1 : 0", "? rested + 1 : rested"))
        self.assertRegex(self.findings_of("flocker.c", "--assignment", "forage"), "^[^\n]* memory: [^\n]*$")
        # Here the mend is a whole statement, which the search does not reach.
        self.write("flocker.c", re.sub(r"self->memory\[1\] = .*", "if (state == RESTING) self->memory[1]++;", solution))
        self.assertRegex(self.findings_of("flocker.c", "--assignment", "forage"), "^[^\n]* memory: [^\n]*$")

    def test_a_finding_has_a_plot_and_a_world_that_shows_it(self):
        solution = (ROOT / "grader/assignments/forage/solution/flocker.c").read_text()
        self.write("flocker.c", solution.replace("speed = 0;", "speed = self->memory[1] > 10;"))
        self.flockwork("grade", "flocker.c", "--assignment", "forage", "--html", "report.html")
        self.assertIn("Step by step", (self.folder / "report.html").read_text())
        self.assertIn("the memory that your code had", (self.folder / "flockwork-failures/deliberate.xml").read_text())
        moves = []
        for brain in ["flocker.c", "reference"]:
            log = self.flockwork("sim", "flockwork-failures/deliberate.xml", "--assignment", "forage", "--brain", brain,
                                 "--steps", 1, "--log", "-").stdout
            moves.append('speed="0"' not in re.findall("<(?:flocker|update) [^>]*>", log)[-1])
        self.assertEqual(moves, [True, False])


class Chance(Own):
    def test_a_walk_is_judged_whenever_it_first_draws(self):
        self.declare("if (self->memory[7]++ > 0) " + WALK, STEP + PARTS)
        self.assertEqual(self.findings(WALK), "")
        self.assertRegex(self.findings("f.fx = 6;"), "^push chance: .* should be random")

    def test_a_rare_event_in_deliberate(self):
        tumble = "if (light != NULL) f = light->towards; if (flocker_random(self) < 0.05) d.turn = 2;"
        self.declare(tumble)
        self.assertEqual(self.findings(tumble.replace("< 0.05", "> 0.95")), "")
        self.assertRegex(self.findings(tumble.replace("0.05", "0.08")), "^deliberate chance: ")
        self.assertRegex(self.findings(tumble.replace("light->towards", "light->along")), "^push direction: ")

    def test_a_chance_that_depends_on_the_step_before(self):
        """A bacterium tumbles less often while it is getting nearer."""
        tumble = """bool nearer = light != NULL && light->distance < self->memory[0];
            self->memory[0] = light != NULL ? light->distance : 0;
            if (flocker_random(self) < (nearer ? 0.1 : 0.5)) d.turn = 6 * flocker_random(self) - 3;"""
        self.declare(tumble, '<deliberate points="40"/>')
        self.assertEqual(self.findings(tumble.replace("[0]", "[6]").replace("(self) <", "(self) > 1 -")), "")
        for old, new in [("distance <", "distance >"), ("0.1", "0.25"), ("nearer ?", "false ?")]:
            self.assertRegex(self.findings(tumble.replace(old, new)), "^deliberate chance: ")

    def test_the_manuals_example(self):
        blocks = re.findall(r"(?s)\*\*\d. `moth/(.*?)`.*?```\w+\n(.*?)```", MANUAL)
        self.assertEqual(len(blocks), 4)
        for name, text in blocks:
            self.write("own/" + name, text)
        self.assertEqual(self.self_check(), "")
        for old, new, words in [
            ('"daze")', '"daze") + 1', "lure memory: .* stays zero for .* steps. It should do so for"),
            ("M_PI * (2", "M_PI / 2 * (2", "^lurch chance: .* direction .*varies too little"),
        ]:
            self.write("flocker.c", dict(blocks)["solution/flocker.c"].replace(old, new))
            self.assertRegex(self.findings_of("flocker.c", "--assignment", "own"), words)

    def test_a_random_solution_with_only_a_trial_is_accepted(self):
        self.declare("if (light != NULL) f = force_make(3, light->angle + flocker_random(self) - 0.5);",
                     '<trial name="meal" world="yard" steps="200" judge="eat" goal="1" points="10"/>')
        self.assertEqual(self.self_check(), "")

    def test_right_code_passes_whatever_its_random_numbers(self):
        """CHANCE_RUNS=200 measures how seldom it fails."""
        self.declare(WALK, STEP + PARTS)
        for run in range(int(os.environ.get("CHANCE_RUNS", 1))):
            self.assertEqual(self.findings(f"for (int i = 0; i <= {run}; i++) flocker_random(self); {WALK}"), "")


class Timer(Own):
    """Chance that comes only after a wait, which a light shortens, and so does a boid that shows signal 2."""

    RULE = """self->memory[0] += 1 + (light != NULL);
        for (size_t i = 0; i < count; i++) self->memory[0] += 0.5 * (p[i].category == BOID && p[i].signal == 2);
        if (self->memory[0] >= SET("wait")) {
            self->memory[0] = 0;
            d.signal = 1;
            f.fy = flocker_random(self) < 0.5 ? 1 : -1;
        }"""

    def push(self, old, new, *options):
        """The result of the one part that loses points."""
        self.declare(self.RULE, '<setting name="wait" type="integer" default="12" from="9" to="15"/>' + PARTS)
        self.write("flocker.c", FRAME % ("", self.RULE.replace(old, new)))
        done = self.flockwork("grade", "flocker.c", "--assignment", "own", "--json", *options)
        lost = [part for part in json.loads(done.stdout)["tests"] if part["score"] < part["max_score"]]
        self.assertEqual([part["tags"] for part in lost], [["push"]])
        return lost[0]["score"], " ".join(lost[0]["output"].split())

    def test_a_biased_coin_costs_the_same_in_public_and_under_a_seed(self):
        for coin, options in [("(int)(3 * flocker_random(self))", []), ("flocker_random(self) < 0.9", []),
                              ("(int)(3 * flocker_random(self))", ["--seed", "2"])]:
            score, words = self.push("flocker_random(self) < 0.5", coin, *options)
            self.assertEqual(score, 45)
            self.assertRegex(words, "chance: .* tends to be too high")

    def test_a_wrong_draw_is_no_fault_of_memory(self):
        self.assertRegex(self.push("< 0.5 ? 1 : -1", "* 2 - 1")[1], "chance: .* should always be 1. Yours can be")
        self.assertIn("the numbers that it draws make no difference", self.push("< 0.5", "< 2")[1])

    def test_a_late_step_is_charged_once_and_its_world_shows_it(self):
        score, words = self.push(">= SET", "> SET", "--html", "report.html")
        self.assertEqual(score, 45)
        self.assertRegex(words, r"should always be 1. Yours is 0. look at flocker.c:\d+: if \(self->memory\[0\] >")
        self.assertIn("Step by step", (self.folder / "report.html").read_text())
        turns = []
        for brain in ["flocker.c", "reference"]:
            log = self.flockwork("sim", "flockwork-failures/push.xml", "--assignment", "own", "--brain", brain,
                                 "--steps", 1, "--log", "-").stdout
            turns.append(len(set(re.findall('<(?:flocker|update) id="1" [^>]*heading="([^"]*)"', log))) > 1)
        self.assertEqual(turns, [False, True], log)

    def test_a_story_gives_the_signals(self):
        self.assertRegex(self.push("signal == 2", "signal == 3")[1], r"story .* a boid \S+ px away \(signal [23]\)")


class Edges(Own):
    BRAKE = "if (light != NULL && self->speed > %s * self->max_speed) f = force_make(2, light->angle);"

    def test_a_limit_on_its_own_speed(self):
        self.declare(self.BRAKE % "CHOICE(limit, 0.5)",
                     PARTS + '<choice name="limit"><option name="low" code="0.47" words="0.47"/></choice>')
        self.assertEqual(self.findings(self.BRAKE % 0.5), "")
        for share in [0.495, 0.505]:
            self.assertRegex(self.findings(self.BRAKE % share), "^push when: [^\n]*your own speed[^\n]*$")
        self.assertRegex(self.findings(self.BRAKE % 0.5, "--variant", "any phrase"), "^push when: ")

    def test_a_limit_on_a_setting(self):
        rule = 'if (light != NULL) f = force_make(SET("zeal") > %s ? 3 : 1, light->angle);'
        self.declare(rule % 5.3, '<setting name="zeal" default="4" from="1" to="9"/>' + PARTS)
        self.assertRegex(self.findings(rule % 5.35), "^push weight: ")

    def test_the_further_senses_and_actions(self):
        rule = """if (self->carrying) { f = force_make(2, self->nest_angle); d.scent[1] = 3; }
            else if (self->smell[1].left > self->smell[1].right + 0.25) f.fy = -1;
            if (light != NULL && light->size > 20) d.signal = 2;"""
        self.declare(rule)
        self.assertEqual(self.findings(rule), "")
        self.assertRegex(self.findings(rule.replace("0.25", "0.3")), "^push when: ")
        self.assertRegex(self.findings(rule.replace("scent[1]", "scent[0]")),
                         "^deliberate when: .* leaves `scent\\[1\\]` at 0")
        self.assertRegex(self.findings(rule.replace("20", "21")), "^deliberate when: .* should show signal 2")


class SelfCheck(Own):
    def test_it_names_the_changes_that_no_probe_notices(self):
        self.declare("if (light != NULL && light->distance < 90) f = force_make(2, light->angle);\n"
                     "if (count > 500) f.fx = 2.5;")
        notes = self.self_check().splitlines()
        self.assertEqual([note.split("flocker.c:")[1] for note in notes if "flocker.c:" in note],
                         ["16: no probe would notice if 500 became 550",
                          "16: no probe would notice if 2.5 became 2.75"])

    def test_an_answer_outside_the_markers_is_refused_by_name(self):
        self.declare("", '<trial name="meal" world="yard" steps="200" judge="eat" goal="1" points="10"/>')
        planner = (FRAME % ("", "if (light != NULL) f = light->towards;")).replace("deliberate", "find_way")
        self.write("own/solution/flocker.c", planner.replace("SOLUTION", "") + """
Decision deliberate(Flocker *self, const Percept *p, size_t count)
{
    Decision d = {0};
    /* BEGIN SOLUTION */
    d = find_way(self, p, count);
    /* END SOLUTION */
    return d;
}""")
        self.assertRegex(self.self_check(status=1), r"answer to meal is left in the hand-out; .* find_way\(\)")
        done = self.flockwork("release", "--for", "students", "--assignment", "own", "-o", "a.zip", status=1)
        self.assertIn("find_way()", done.stderr)

    def test_input_past_a_limit_is_refused(self):
        self.declare("", "".join(f'<force name="f{i}" points="1"/>' for i in range(10000)))
        self.assertIn("can hold 200 elements at most", self.self_check(status=1))
        self.declare("f.fx = 1; for (volatile int i = 0; i < 20000000; i++) {}")
        self.assertIn("it is too slow", self.self_check(status=1))
