"""Reports that once misled, and what stands beside a finding."""

import re

from grading import PLAIN, GradeCase, edited, starting, variants

STDLIB = "#include <stdlib.h>\n"


def within(function, old, new, source=PLAIN):
    text = variants.function(source, function)
    return source.replace(text, edited(old, new, text))


class Findings(GradeCase):
    def assertFinds(self, source, tag, aspects, words=".", never="^$"):
        results = self.grade(source)
        self.assertLoses(results, tag)
        self.assertEqual(results.aspects(tag), aspects, results.text(tag))
        self.assertRegex(results.text(tag), words)
        self.assertNotRegex(" ".join(finding["text"] for finding in results.findings(tag)), never)
        return results


class OnceMisleading(Findings):
    def test_140_typed_in(self):
        self.assertFinds(edited(">= f->clearance", ">= 140"), "clearance", ["when"],
                         "out to 140 px whatever `clearance` is", "behind|angle")
        twice = self.assertFinds(edited("f->clearance", "140"), "clearance", ["when"], never="behind")
        self.assertEqual([line["line"] for line in twice.findings("clearance")[0]["lines"]], [18, 22])

    def test_force_make_is_not_blamed_where_it_is_never_called(self):
        source = edited("arrow(f->follow_weight, closest->angle)",
                        "(WeightedForce){closest->distance, closest->angle}")
        self.assertFinds(source, "following", ["direction", "weight"], never="force_make")

    def test_the_search_starts_from_the_first_percept(self):
        source = edited("closest = NULL", "closest = count > 0 ? seen : NULL")
        self.assertFinds(source, "following", ["when"], "also acts on boids, predators and obstacles",
                         "straight ahead")

    def test_the_search_starts_from_the_first_distance(self):
        source = edited("(!closest || seen[i].distance < closest->distance)",
                        "seen[i].distance < (closest ? closest : seen)->distance")
        self.assertFinds(source, "following", ["combining"], "never acts on the first thing")

    def test_predators_in_centering(self):
        source = within("centering_force", "category == BOID", "category <= PREDATOR")
        self.assertFinds(source, "centering", ["when"], "also acts on predators", "extension")

    def test_the_first_light_with_a_weight_of_120(self):
        source = edited("(!closest || seen[i].distance < closest->distance)", "!closest",
                        edited("f->follow_weight", "120"))
        self.assertFinds(source, "following", ["weight", "combining"], "always 120.*only the first light")

    def test_two_slips_earn_less_than_one_and_more_than_nothing(self):
        weak = edited("f->separation_weight * f->separation /", "f->separation_weight /")
        both = edited("seen[i].angle + M_PI", "-seen[i].angle", weak)
        self.assertEqual(self.assertFinds(weak, "separation", ["weight"]).score("separation"), 9)
        results = self.assertFinds(both, "separation", ["direction", "weight"], "Right so far: when and combining")
        self.assertEqual(results.score("separation"), 6)

    def test_a_loop_from_1_earns_as_much_as_no_test_of_category(self):
        from_one = self.assertFinds(within("separation_force", "i = 0", "i = 1"), "separation",
                                    ["combining"], "never acts on the first thing")
        untested = self.assertFinds(within("separation_force", "seen[i].category == BOID && ", ""),
                                    "separation", ["when"])
        self.assertEqual([from_one.score("separation"), untested.score("separation")], [9, 9])

    def test_a_push_with_nothing_to_act_on_is_not_taken_for_the_weight(self):
        source = within("separation_force", "return force;", "return force.fx ? force : arrow(1, 0);",
                        edited("f->separation / seen[i].distance", "1"))
        self.assertFinds(source, "separation", ["when", "weight"], "not change with the distance", "category")

    def test_a_whole_number_for_the_best_distance(self):
        self.assertFinds(edited("< closest->distance", "< (int)closest->distance"), "following",
                         ["combining"], "another order")

    def test_rounding_is_never_printed(self):
        source = edited("arrow(weight, seen[i].angle + M_PI)", "arrow(-weight / 2, seen[i].angle)",
                        edited("force_scale(force, 1 / band)", "force_scale(force, 1.0003 / band)"))
        results = self.grade(source)
        self.assertEqual([results.aspects(tag) for tag in results.lost()], [["weight"]] * 2)
        for tag in results.lost():
            self.assertNotRegex(results.text(tag).split("To see it")[0], r"\de-\d|should be.*1 times| 1 times")


class Warnings(Findings):
    def assertWarns(self, source, tag, aspect, marked):
        line = next(i for i, text in enumerate(source.splitlines(), 1) if marked in text)
        self.assertFinds(source, tag, [aspect], f"warning flocker.c:{line}: ")

    def test_abs_of_a_double(self):
        self.assertWarns(STDLIB + edited("fabs", "abs"), "clearance", "when", "abs(")

    def test_and_within_or(self):
        source = within("separation_force", "seen[i].category == BOID &&",
                        "seen[i].category == PREDATOR || seen[i].category == BOID &&")
        self.assertWarns(source, "separation", "when", "== PREDATOR ||")

    def test_a_result_thrown_away(self):
        source = within("separation_force", "force = force_add", "force_add")
        self.assertWarns(source, "separation", "when", "            force_add(")

    def test_a_warning_stays_with_its_own_force(self):
        results = self.grade(STDLIB + edited("fabs", "abs", edited("f->separation < d && ", "")))
        self.assertEqual([tag for tag in results.lost() if "warning" in results.text(tag)], ["clearance"])

    def test_a_forgotten_return_is_one_message(self):
        self.write("flocker.c", edited("    return made;\n", "    /* return it */\n"))
        text = self.flockwork("grade").stdout
        self.assertEqual(len(re.findall("without returning", " ".join(text.split()))), 1)
        self.assertNotRegex(text, "expected|see it")
        self.assertIn("Total: 72/100", text)


class Pictures(GradeCase):
    def test_each_finding_has_its_own_and_its_world(self):
        source = edited("f->clearance", "140", edited("side * f->cone", "side * M_PI / 4"))
        self.grade(starting("following_force", "count = count > 1 ? 1 : count;", source), "--html", "page.html")
        articles = re.findall(r"(?s)<article>.*?</article>", (self.folder / "page.html").read_text())
        captions = [re.findall("<figcaption>(.*?)<", article)[-1] for article in articles]
        self.assertEqual(captions, ["Where it should act", "Which way it should point",
                                    "The weight, as one thing moves away", "Expected"])
        self.assertTrue(all('class="world"' in article for article in articles))
