"""One cause is one finding, with its line, and is charged once. Junk earns less than any one slip."""

import random
import re

import slip_maker
from grading import HERE, PLAIN, GradeCase, edited, starting, variants
from support import ROOT

GUARDED = re.sub(r"made\.(\w+) = (\w+_force\(.*\));", lambda call: "if (f->%s) %s" % (
    {"clearance": "avoids_obstacles", "separation": "avoids_collisions", "alignment": "aligns_with_neighbors",
     "centering": "does_centering", "following": "follows_light"}[call[1]], call[0]), PLAIN)


def within(force, old, new, source=PLAIN):
    text = variants.function(source, f"{force}_force")
    return source.replace(text, edited(old, new, text))


def with_body(force, body, source=PLAIN):
    text = variants.function(source, f"{force}_force")
    return source.replace(text, text[:text.index("{")] + "{\n" + body + "\n}\n")


def line_of(source, words):
    return source.count("\n", 0, source.index(words)) + 1


class Causes(GradeCase):
    def assertOneSlip(self, source, part, place, words=".", *options):
        results = self.grade(source, *options)
        code = [test for test in results["tests"] if test["tags"][0] not in ("split", "stuck", "story")]
        self.assertEqual([test["tags"][0] for test in code if test["score"] < test["max_score"]], [part],
                         results["tests"])
        self.assertEqual(sum(len(test["extra_data"]["findings"]) for test in code), 1, results.text(part))
        self.assertTrue(0.6 <= results.score(part) / results.test(part)["max_score"] <= 0.85, results.text(part))
        finding, = results.findings(part)
        self.assertIn({"file": "flocker.c", "line": line_of(source, place)}, finding["lines"], results.text(part))
        self.assertRegex(finding["text"], words)
        return results


class Credit(Causes):
    def test_static_on_the_sum(self):
        self.assertOneSlip(within("separation", "WeightedForce force =", "static WeightedForce force ="), "separation",
                           "static WeightedForce force =", "different answers to the same situation")

    def test_a_sum_that_starts_at_one(self):
        self.assertOneSlip(within("separation", "{0, 0}", "{1, 0}"), "separation", "force = {1, 0}", "still pushes")

    def test_a_loop_that_goes_too_far(self):
        self.assertOneSlip(within("separation", "i < count", "i <= count", GUARDED), "separation", "i <= count")

    def test_the_wrong_switch(self):
        source = edited("if (f->does_centering)", "if (f->follows_light)", GUARDED)
        self.assertOneSlip(source, "centering", "made.centering =", "only its own switch")

    def test_swapped_arguments(self):
        source = edited("arrow(weight, seen[i].angle + M_PI)", "force_make(seen[i].angle + M_PI, weight)")
        self.assertOneSlip(source, "separation", "force_make", "takes the weight first")

    def test_a_count_that_starts_at_one(self):
        self.assertOneSlip(within("alignment", "band = 0", "band = 1"), "alignment", "band = 1")

    def test_forces_that_are_summed_and_not_stored(self):
        source = re.sub(r"made\.(clearance|separation|alignment|centering|following) =", r"WeightedForce \1 =", PLAIN)
        source = re.sub(r"total, made\.", "total, ", source)
        self.assertOneSlip(source, "deliberate", "WeightedForce clearance =", "works out clearance, .* and following")

    def test_a_force_that_deliberate_triples(self):
        source = edited("= separation_force(f, percepts, count)",
                        "= force_scale(separation_force(f, percepts, count), 3)")
        self.assertOneSlip(source, "deliberate", "force_scale(separation_force", "separation is right")

    def test_a_slip_in_a_helper_is_charged_once(self):
        source = edited("weight * sin(angle)", "-weight * sin(angle)")
        results = self.assertOneSlip(source, "clearance", "-weight * sin")
        self.assertIn("shown under clearance", results.text("following"))

    def test_an_unset_sum_costs_nothing_and_is_a_finding(self):
        source = within("separation", "force = {0, 0};", "force;")
        results = self.grade(source)
        self.assertLoses(results)
        finding, = results.findings("separation")
        self.assertIn("`force` is used before it is given a value", finding["text"])
        self.assertEqual([line["line"] for line in finding["lines"]], [line_of(source, "WeightedForce force;")])

    def test_a_colour_that_only_the_code_knows(self):
        source = edited("seen[i].category == LIGHT &&", "(seen[i].category == LIGHT || seen[i].color.g == 254) &&")
        self.assertOneSlip(source, "following", "254")

    def test_a_table_of_the_public_probes(self):
        """It fills its table from the public probes, which are asked first, and sees nothing in any other."""
        learner = starting("following_force", "static unsigned char known[1 << 17]; static int calls; LOOK")
        remembers = ("unsigned key = count ? (unsigned)(seen->distance * 1e6) % sizeof known : 0; "
                     "if (f->follows_light && calls++ < PUBLIC) known[key] = 1; if (!known[key]) count = 0;")
        public = int(re.search(r"right in all (\d+)", self.grade(PLAIN).text("following"))[1])
        source = learner.replace("LOOK", remembers.replace("PUBLIC", str(public)))
        results = self.grade(source, "--seed", "1")
        self.assertIn("hidden", results.text("following"))
        self.assertLessEqual(results.score("following"), 3)


class Habits(Causes):
    """Slips that no change of one word undoes."""

    def test_a_chain_of_comparisons(self):
        source = within("alignment", "f->separation < d && d < f->detection", "f->separation < d < f->detection")
        self.assertOneSlip(source, "alignment", "< d < f->detection")

    def test_a_category_that_is_not_compared(self):
        source = edited("seen[i].category != OBSTACLE && seen[i].category != PREDATOR",
                        "!(seen[i].category == OBSTACLE || PREDATOR)")
        self.assertOneSlip(source, "clearance", "|| PREDATOR")

    def test_a_variable_that_hides_another(self):
        source = edited("closest = &seen[i];", "const Percept *closest = &seen[i];")
        self.assertOneSlip(source, "following", "*closest = &seen[i]")

    def test_a_best_distance_that_starts_afresh_in_each_turn(self):
        source = with_body("following", """WeightedForce force = {0, 0};
            for (size_t i = 0; i < count; i++) {
                double best = INFINITY;
                if (seen[i].category == LIGHT && seen[i].distance < best) {
                    best = seen[i].distance;
                    force = arrow(f->follow_weight, seen[i].angle);
                }
            }
            return force;""")
        self.assertOneSlip(source, "following", "double best")

    def test_no_test_for_the_nearest(self):
        source = edited(" && (!closest || seen[i].distance < closest->distance)", "")
        results = self.assertOneSlip(source, "following", "== LIGHT")
        self.assertIn("One slip", results.text("following"))

    def test_beside_a_macro_that_quotes_its_argument(self):
        source = '#define SETTING(name) flocker_setting(self, #name)\n' + edited(
            "total = {1, 0}", "total = {2, 0 * SETTING(separation)}")
        results = self.assertOneSlip(source, "deliberate", "total = {2")
        self.assertIn("One slip", results.text("deliberate"))

    def test_the_body_of_a_macro(self):
        source = "#define AWAY(angle) ((angle) + M_PI / 2)\n" + edited("seen[i].angle + M_PI", "AWAY(seen[i].angle)")
        self.assertOneSlip(source, "separation", "#define AWAY")


class Junk(Causes):
    """Each of these ignores what a force must depend on."""

    BODIES = ["return count ? arrow(f->separation_weight * f->separation / seen[0].distance, seen[0].angle + M_PI) "
              ": arrow(0, 0);",
              "return count ? arrow(f->follow_weight, seen[0].angle) : arrow(0, 0);",
              "return count ? arrow(f->alignment_weight, seen[count - 1].orientation) : arrow(0, 0);",
              "WeightedForce sum = {0, 0}; for (size_t i = 0; i < count; i++) sum = force_add(sum, seen[i].towards); "
              "return sum;",
              "for (size_t i = 0; i < count; i++) if (seen[i].category != OBSTACLE) return arrow(2, 1); "
              "return arrow(0, 0);",
              "return arrow(count, 0);"]

    def shares(self, source):
        results = self.grade(source)
        return [results.score(force) / 12 for force in variants.FORCES]

    def test_a_single_slip_always_outranks_junk(self):
        """Five forces at a time get junk, and five a slip each. Then each gets one more slip."""
        chance = random.Random(22)
        for body in self.BODIES[:2] + chance.sample(self.BODIES[2:], 1):
            junk = PLAIN
            for force in variants.FORCES:
                junk = with_body(force, body, junk)
            self.assertLessEqual(max(self.shares(junk)), 0.25, body)
        source = slip_maker.without_comments(PLAIN)
        starts = [line_of(source, f"WeightedForce {force}_force") for force in variants.FORCES]
        slips = [slip for slip in slip_maker.in_turn(source, chance) if "{" not in slip.text or "(" in slip.text]
        for _ in range(2):
            first = [chance.choice([slip for slip in slips if slip.function == start]) for start in starts]
            second = [chance.choice([slip for slip in slips if slip.function == one.function and slip.line != one.line])
                      for one in first]
            once = self.shares(slip_maker.with_slips(source, first))
            self.assertGreater(min(once), 0.25, first)
            for share, more in zip(once, self.shares(slip_maker.with_slips(source, first + second))):
                self.assertLessEqual(more, share, first + second)


class Sentences(Causes):
    def said(self, source, part):
        results = self.grade(source)
        self.assertLoses(results, part)
        return results.text(part)

    def test_a_number_typed_in_on_one_side(self):
        source = within("alignment", "f->separation < d && d < f->detection",
                        "d < (seen[i].angle < 0 ? 250 : f->detection)")
        said = self.said(source, "alignment")
        self.assertIn("out to 250 px whatever `detection` is", said)
        self.assertNotIn("250 px whatever `separation`", said)

    def test_the_fading_reading_with_typed_numbers_and_no_mean(self):
        source = edited("arrow(f->centering_weight, atan2(y, x))", "arrow(hypot(x, y) * 7 / 190, atan2(y, x))")
        self.assertNotRegex(self.said(source, "centering"), "should make no difference|Right so far: [^.]*combining")

    def test_a_step_is_not_a_trend(self):
        source = edited("f->separation_weight * f->separation / seen[i].distance",
                        "f->separation_weight / seen[i].distance * (seen[i].distance < f->separation / 10 ? 0.5 : 1)")
        self.assertNotIn("shrinks as", self.said(source, "separation"))

    def test_the_example_of_a_fixed_weight_has_that_weight(self):
        source = within("clearance", "f->obstacle_weight * f->clearance / seen[i].distance", "85",
                        within("clearance", "return force;", "return force.fx ? force : arrow(1, 0);",
                               edited(">= f->cone", ">= f->cone / 2")))
        self.assertRegex(self.said(source, "clearance"), r"always 85\b(?:(?!yours).)*yours weight 85 ")

    def test_an_unset_best(self):
        source = with_body("following", """double best;
            WeightedForce force = {0, 0};
            for (size_t i = 0; i < count; i++) {
                if (seen[i].category == LIGHT && seen[i].distance < best) {
                    best = seen[i].distance;
                    force = arrow(f->follow_weight, seen[i].angle);
                }
            }
            return force;""")
        results = self.assertOneSlip(source, "following", "double best;", "`best` is used before it is given a value")
        self.assertNotIn("stores it", results.text("following"))

    def test_a_whole_number_for_the_weight(self):
        self.assertOneSlip(within("separation", "double weight", "int weight"), "separation", "int weight", "fraction")


class OtherAssignments(Causes):
    def assignment(self, settings, force, body):
        """Returns the solution, whose one force is `body`."""
        source = f"""#include "flocker.h"
static const Percept *nearest(const Percept *seen, size_t count, Category category)
{{
    const Percept *best = NULL;
    for (const Percept *p = seen; p < seen + count; p++) {{
        best = p->category == category && (!best || p->distance < best->distance) ? p : best;
    }}
    return best;
}}
static WeightedForce push(const Flocker *self, const Percept *seen, size_t count)
{{
    const Percept *light = nearest(seen, count, LIGHT);
    WeightedForce force = {{0, 0}};
    /* BEGIN SOLUTION */
{body}
    /* END SOLUTION */
    return force;
}}
Decision deliberate(Flocker *self, const Percept *seen, size_t count)
{{
    WeightedForce force = push(self, seen, count);
    show_force(self, "{force}", force);
    return (Decision){{.turn = force_angle(force_add(force, (WeightedForce){{1, 0}})), .speed = self->max_speed}};
}}
"""
        self.write("task/README.md", "# One force\n")
        self.write("task/solution/flocker.c", source)
        self.write("task/assignment.xml", f'<assignment name="task" steers="flocker">{settings}'
                                          f'<force name="{force}" points="20"/><deliberate points="20"/></assignment>')
        return source

    def test_seek_in_place_of_arrive(self):
        right = self.assignment('<setting name="slowing" unit="px" default="90" from="40" to="180"/>', "arrive", """
    if (light) {
        double wanted = self->max_speed * fmin(1, light->distance / flocker_setting(self, "slowing"));
        force = force_make(wanted, light->angle);
        force.fx -= self->speed;
    }""")
        source = re.sub(r" \* fmin.*;", ";", right)
        results = self.assertOneSlip(source, "arrive", "double wanted", ".", "--assignment", "task", "flocker.c")
        self.assertEqual(results.aspects("arrive"), ["weight"])

    def test_a_predator_should_switch_it_off(self):
        right = self.assignment('<setting name="fear" unit="px" default="70" from="30" to="140"/>', "graze", """
    const Percept *predator = nearest(seen, count, PREDATOR);
    bool is_afraid = predator && predator->distance < flocker_setting(self, "fear");
    if (light && !is_afraid) force = force_make(2, light->angle);""")
        self.assertOneSlip(edited(" && !is_afraid", "", right), "graze", "if (light)",
                           "predator .* should switch it off", "--assignment", "task", "flocker.c")

    def test_leaving_oneself_out_of_a_mean(self):
        right = self.assignment('<setting name="reach" unit="px" default="60" from="25" to="130"/>', "mean", """
    WeightedForce sum = {1, 0};
    int n = 1;
    for (size_t i = 0; i < count; i++) {
        if (seen[i].category == BOID && seen[i].distance < flocker_setting(self, "reach")) {
            sum = force_add(sum, seen[i].along);
            n++;
        }
    }
    if (n > 0) force = force_scale(sum, 1.0 / n);""")
        source = edited("n = 1;", "n = 0;", edited("sum = {1, 0}", "sum = {0, 0}", right))
        self.assertOneSlip(source, "mean", "sum = {0, 0}", ".", "--assignment", "task", "flocker.c")


class Episodes(Causes):
    def assertShows(self, assignment, old, new, part, aspect):
        source = edited(old, new, (ROOT / "grader/assignments" / assignment / "solution/flocker.c").read_text())
        results = self.assertOneSlip(source, part, new, ".", "--assignment", assignment, "flocker.c")
        self.assertEqual(results.aspects(part), [aspect])

    def test_a_slip_in_memory(self):
        self.assertShows("forage", "rested + 1", "rested + 2", "feed", "memory")

    def test_a_crash_in_a_later_state_is_charged_once(self):
        self.assertShows("forage", "FLEEING && danger", "FLEEING && predator->distance", "feed", "memory")

    def test_a_slip_in_deliberate_beside_a_random_force(self):
        right = (ROOT / "tests/assignment/answers/steering/arrows.c").read_text()
        source = edited("sum = {0, 0}", "sum = {1, 0}", right)
        self.assertOneSlip(source, "deliberate", "sum = {1, 0}", ".", "--assignment", "steering", "flocker.c")

    def test_a_slip_in_chance(self):
        self.assertShows("steering", "2 * flocker_random(self) - 1", "1 * flocker_random(self) - 1", "wander", "chance")


class Lines(Causes):
    SLIP = edited("seen[i].angle + M_PI", "seen[i].angle")

    def test_reports_quote_the_line_and_the_rubric_can_hide_it(self):
        self.write("flocker.c", self.SLIP)
        quoted = "force = force_add(force, arrow(weight, seen[i].angle));"
        text = self.flockwork("grade", "--html", "page.html").stdout
        self.assertIn(f"flocker.c:{line_of(self.SLIP, quoted)}: {quoted}", " ".join(text.split()))
        self.assertIn(quoted, (self.folder / "page.html").read_text())
        self.write("quiet.txt", "lines = secret\n")
        results = self.grade(None, "--rubric", "quiet.txt")
        self.assertEqual((results.score("separation"), results.findings("separation")[0]["lines"]), (9, []))

    def test_the_same_with_every_compiler_and_seed_in_odd_code_and_other_files(self):
        self.write("angles.h", "#define HALF_TURN 180.0\ndouble beyond(double distance, double limit);\n")
        self.write("angles.c", '#include "angles.h"\ndouble beyond(double distance, double limit)\n'
                               "{\n    return distance <= limit;\n}\n")
        source = edited("seen[i].distance >= f->clearance", "beyond(seen[i].distance, f->clearance)",
                        starting("deliberate", "unusual(count);", edited("+ M_PI", "+ HALF_TURN")))
        source = '#include "angles.h"\n' + (HERE / "answers/unusual.c").read_text() + source
        named = []
        for compiler, options in (("gcc", ()), ("clang", ("--seed", "1"))):
            results = self.grade(source, *options, env={"FLOCKWORK_CC": compiler})
            named.append([finding["lines"] for part in results.lost() for finding in results.findings(part)])
        self.assertEqual(named[0], named[1])
        self.assertIn({"file": "angles.c", "line": 4}, named[0][0])
        self.assertIn({"file": "angles.h", "line": 1}, named[0][1])

    def test_code_that_cannot_be_read_is_still_graded(self):
        source = self.SLIP.replace("\n{\n", "\nBEGIN\n").replace("\n}\n", "\nEND\n")
        results = self.grade("#define BEGIN {\n#define END }\n" + source)
        self.assertLoses(results, "separation")
        self.assertEqual(results.score("separation"), 9)


class OwnSenses(Causes):
    """The forces of `ants` go by what the ant carries and smells, and by nothing in sight."""

    def assertSays(self, old, new, part, words):
        source = edited(old, new, (ROOT / "grader/assignments/ants/solution/flocker.c").read_text())
        results = self.grade(source, "--assignment", "ants", "flocker.c")
        finding, = results.findings(part)
        self.assertRegex(finding["text"], words)
        self.assertEqual(finding["lines"][0]["line"], line_of(source, new), results.text(part))

    def test_the_load_is_named(self):
        self.assertSays("closest != NULL && !self->carrying", "closest != NULL", "food", "though `carrying` should")

    def test_the_smell_is_named(self):
        self.assertSays(".here > flocker", ".here > 2 * flocker", "outward", r"only if `smell\[0\].here` is changed")

    def test_no_boid_is_spoken_of(self):
        self.assertSays('"homing"), self->nest_angle', '"homing"), 1', "home", r"^It always points [\d.]+ [a-z ]+\.$")

    def test_a_doubled_weight(self):
        self.assertSays('"homing"), self', '"homing") * 2, self', "home", "always 2 times")
