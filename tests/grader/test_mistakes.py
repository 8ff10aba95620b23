"""Every reading and every mistake of catalogue/, and some that are not there.

Each mistake is tried in its first form, and several forces have one at once. FLOCKWORK_WHOLE=1 tries every form alone.
"""

import os
import re
from itertools import zip_longest

import mutate
from grading import (ENTRIES, PLAIN, SINGLE, GradeCase, edited, starting,
                     variant, variants)

SECOND_READINGS = ["clearance-left", "alignment-full-weight", "centering-fading",
                   "following-within-detection"]


class RightAnswers(GradeCase):
    def test_each_reading(self):
        for entry in ENTRIES.values():
            if entry.is_reading and entry.forms[0]:
                with self.subTest(entry.id):
                    self.assertLoses(self.grade(variant(entry.id)))

    def test_other_styles_under_several_seeds(self):
        for source in (PLAIN, SINGLE, variant(), variant(*SECOND_READINGS)):
            for seed in ("1", "autumn term"):
                self.assertLoses(self.grade(source, "--seed", seed))

    def test_harmless_habits(self):
        source = edited("M_PI", "3.14")
        source = edited("/ seen[i].distance", "/ (seen[i].distance + 1e-6)", source)
        source = edited("made.speed = self->max_speed", "made.speed = 1000", source)
        self.assertLoses(self.grade(source))

    def test_sorting_a_copy_of_what_is_seen(self):
        order = ("#include <stdlib.h>\n#include <string.h>\n#include \"flocker.h\"\n"
                 "static int nearer(const void *a, const void *b) { double by = ((Percept *)a)->"
                 "distance - ((Percept *)b)->distance; return (by > 0) - (by < 0); }\n")
        sort = ("Percept sorted[count]; memcpy(sorted, percepts, sizeof sorted); "
                "qsort(sorted, count, sizeof(Percept), nearer); percepts = sorted;")
        self.assertLoses(self.grade(order + starting("deliberate", sort)))

    def test_either_side_of_each_obstacle_exactly_ahead(self):
        source = edited("seen[i].angle > 0 ?",
                        "(seen[i].angle == 0 ? (int)seen[i].distance % 2 : seen[i].angle > 0) ?")
        self.assertLoses(self.grade(source))


class KnownMistakes(GradeCase):
    def assertCostAndNamed(self, *choices):
        """Each choice is an entry and one of its forms."""
        with self.subTest([f"{entry.id} {form + 1}" for entry, form in choices]):
            results = self.grade(variants.whole_source(*choices))
            self.assertLoses(results, *(entry.tag for entry, _ in choices))
            for entry, _ in choices:
                self.assertEqual(results.mistakes(entry.tag)[-1:], [entry.id])
                for finding in results.findings(entry.tag):
                    self.assertIn(finding["text"], results.text(entry.tag))
                    words = finding["text"].replace("Half a turn is M_PI", "")  # as the README says
                    self.assertIsNone(re.search(r"->|M_PI|[*/=;]\s*\w+\(", words))

    def test_each_costs_its_own_tag_and_is_named(self):
        mistakes = {tag: [entry for entry in variants.entries(tag) if not entry.is_reading] for tag in variants.TAGS}
        if os.environ.get("FLOCKWORK_WHOLE"):
            for entry in sum(mistakes.values(), []):
                for form in range(len(entry.forms)):
                    self.assertCostAndNamed((entry, form))
            return
        for tags in (variants.TAGS[::2], variants.TAGS[1::2]):
            for entries in zip_longest(*(mistakes[tag] for tag in tags)):
                self.assertCostAndNamed(*((entry, 0) for entry in entries if entry))

    def assertNames(self, ids, readings=()):
        results = self.grade(variant(*ids, *readings))
        named = [each for tag in variants.TAGS for each in results.mistakes(tag)]
        self.assertCountEqual(named, ids)

    def test_under_the_second_readings(self):
        self.assertNames(["clearance-no-cone", "alignment-angle-for-orientation",
                          "centering-too-close-included", "following-not-closest"], SECOND_READINGS)

    def test_two_in_every_function(self):
        self.assertNames(["clearance-one-only", "clearance-defaults", "separation-mirrored",
                          "separation-weight-lacks-factor", "alignment-raw-angles",
                          "alignment-divides-by-zero", "centering-directions-averaged",
                          "centering-too-close-included", "following-all-lights",
                          "following-limited-to-cone", "deliberate-wrong-inertia",
                          "deliberate-not-full-speed"])

    def test_five_in_one_force(self):
        self.assertNames(["clearance-weight-lacks-factor", "clearance-one-only",
                          "clearance-predators-ignored", "clearance-not-cone-edge",
                          "clearance-range-is-detection"])

    def test_one_default_typed_in(self):
        results = self.grade(edited("f->obstacle_weight", "2"))
        self.assertEqual(results.mistakes("clearance"), ["clearance-defaults"])
        self.assertIn("does not change with `obstacle_weight`", results.text("clearance"))

    def test_whole_number_division_by_zero(self):
        source = edited("return band == 0 ? force : force_scale(force, 1 / band);",
                        "return force_scale(force, (1000000 / (int)band) / 1e6);")
        results = self.grade(source)
        self.assertLoses(results, "alignment")
        self.assertEqual(results.mistakes("alignment"), ["alignment-divides-by-zero"])
        self.assertGreater(results.score("alignment"), 0)


class UnknownMistakes(GradeCase):
    def assertSays(self, source, tag, words):
        results = self.grade(source)
        self.assertLoses(results, tag)
        self.assertEqual(results.mistakes(tag), [])
        self.assertIn(words, results.text(tag))
        return results

    def test_constant_factor(self):
        results = self.assertSays(edited("f->follow_weight", "1.5 * f->follow_weight"), "following",
                                  "weight is always 1.5 times")
        self.assertEqual(results.score("following"), 9)

    def test_constant_angle(self):
        self.assertSays(edited("+ M_PI", "+ M_PI / 2"), "separation", "90 degrees to the left of where")

    def test_only_with_several(self):
        results = self.assertSays(edited("1 / band", "1 / band / band"), "alignment",
                                  "With several things it points the right way")
        self.assertIn("2 boids", results.text("alignment"))

    def test_only_in_a_crowd(self):
        source = starting("separation_force", "count = count > 64 ? 64 : count;")
        self.assertSays(source, "separation", "wrong only in a crowd")

    def test_a_static_sum(self):
        source = edited("    double x = 0;", "    static double x = 0;")
        self.assertSays(source, "centering", "different answers to the same situation")

    def test_an_extension_that_acts_with_the_flag_off(self):
        self.assertSays(edited("seen[i].category == BOID && seen[i].distance <",
                               "seen[i].color.g == 0 && seen[i].category == BOID && "
                               "seen[i].distance <"), "separation", "colour is changed")
        scatter = ("for (size_t i = 0; i < count; i++) { if (percepts[i].category == PREDATOR) "
                   "{ total = force_add(total, arrow(-9, percepts[i].angle)); } } made.turn =")
        self.assertSays(edited("made.turn =", scatter), "deliberate", "only when there are predators")

    def test_a_weight_that_ignores_distance(self):
        source = edited("f->separation_weight * f->separation / seen[i].distance", "2")
        self.assertSays(source, "separation", "weight is always 2, whatever")

    def test_atan(self):
        self.assertSays(edited("atan2(y, x)", "atan(y / x)"), "centering", "atan() cannot")
        self.assertSays(edited("atan2(total.fy, total.fx)", "atan(total.fy / total.fx)"),
                        "deliberate", "atan() cannot")

    def test_a_rare_mistake_is_not_taken_for_a_known_one(self):
        source = edited("seen[i].distance < closest->", "(int)seen[i].distance < (int)closest->")
        self.assertSays(source, "following", "2 lights")

    def test_a_crash_with_nothing_to_act_on(self):
        self.assertSays(edited("return closest ?", "return true ?"), "following",
                        "only when there is nothing to act on")

    def test_a_limited_turn(self):
        source = edited("atan2(total.fy, total.fx)", "fmax(-0.5, fmin(0.5, force_angle(total)))")
        self.assertSays(source, "deliberate", "always 28.6 degrees")

    def test_forces_that_disturb_each_other(self):
        source = edited("if (flocking->does_centering)", "else if (flocking->does_centering)",
                        variant())
        self.assertSays(source, "deliberate", "changes your centering")

    def test_the_wrong_switch_costs_only_its_own_force(self):
        own, other = "if (flocking->does_centering)", "if (flocking->aligns_with_neighbors)"
        adding = "sum = force_add(sum, decision.centering);"
        for source in (edited(own, other, variant()),
                       edited(own, "if (!flocking->does_centering)", variant()),
                       edited(adding, f"}} {own} {{ {adding}", edited(own, other, variant()))):
            results = self.assertSays(source, "centering", "answers to the wrong switch")
            self.assertNotIn("always zero", results.text("centering"))

    def test_a_force_that_misses_its_field_costs_only_itself(self):
        for elsewhere in ("WeightedForce kept", "decision.alignment"):
            source = edited("decision.centering = ", f"{elsewhere} = ", variant())
            source = edited("sum, decision.centering", f"sum, {elsewhere.split()[-1]}", source)
            self.assertSays(source, "centering", "stores it in the `centering` field")

    def test_the_wrong_switch_hides_no_mistake_in_deliberate(self):
        results = self.grade(edited("if (flocking->does_centering)",
                                    "if (flocking->aligns_with_neighbors)",
                                    variant("deliberate-wrong-inertia")))
        self.assertLoses(results, "centering", "deliberate")
        self.assertEqual(results.mistakes("deliberate"), ["deliberate-wrong-inertia"])

    def test_two_readings_by_turns(self):
        source = edited("force_scale(force, 1 / band)",
                        "force_scale(force, band > 2 ? 1 / band : "
                        "f->alignment_weight / force_weight(force))")
        results = self.grade(source)
        self.assertLoses(results, "alignment")
        self.assertEqual(results.mistakes("alignment"), ["alignment-mixed-readings"])

    def test_a_sample_of_mechanical_mutants(self):
        outcomes = [(mutate.try_mutant(mutant, self.folder), mutant.name)
                    for mutant in list(mutate.mutants())[::47]]
        fine = ("caught", "equivalent", "does not compile")
        self.assertEqual([each for each in outcomes if each[0] not in fine], [])
        self.assertGreater(sum(outcome == "caught" for outcome, _ in outcomes), 10)


class DoingNothing(GradeCase):
    def decide(self, fields):
        return self.grade('#include "flocker.h"\n'
                          "Decision deliberate(Flocker *self, const Percept *p, size_t n)\n"
                          f"{{ return (Decision){{{fields}}}; }}\n")

    def test_full_speed_ahead_earns_nothing(self):
        self.assertEqual(self.decide(".speed = self->max_speed")["score"], 0)

    def test_a_constant_force_earns_nothing(self):
        results = self.decide(".following = {self->flocking.follow_weight, 0}, .centering = {10, 0}")
        self.assertEqual(results["score"], 0)

    def test_one_force_is_enough_for_deliberate(self):
        source = PLAIN
        for tag in variants.FORCES[1:]:
            source = starting(f"{tag}_force", "count = 0;", source)
        results = self.grade(source)
        self.assertLoses(results, *variants.FORCES[1:])
        self.assertEqual(results["score"], 12 + 16)
