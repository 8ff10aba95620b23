"""Right answers with habits of their own, and wrong ones that are on no list."""

from grading import PLAIN, GradeCase, edited, starting

STDLIB = "#include <stdlib.h>\n"


class Right(GradeCase):
    def test_a_pi_of_two_decimals_in_the_turn(self):
        for turn in ("atan2(total.fy, total.fx) * 180 / 3.14 * M_PI / 180",
                     "atan(total.fy / total.fx) + (total.fx < 0 ? copysign(3.14, total.fy) : 0)"):
            self.assertLoses(self.grade(edited("atan2(total.fy, total.fx)", turn), "--seed", "1"))

    def test_an_epsilon_beside_a_distance(self):
        source = edited("/ seen[i].distance", "/ (seen[i].distance + 0.001)")
        self.assertLoses(self.grade(source, "--seed", "1"))

    def test_a_leak(self):
        results = self.grade(STDLIB + starting(
            "deliberate", "volatile char *kept = malloc(1 << 20); kept[0] = 1;"))
        self.assertLoses(results)
        self.assertIn("never frees", results["output"])
        self.assertNotIn("switched off", results["output"])

    def test_asking_for_gnu_extensions(self):
        self.assertLoses(self.grade("#define _GNU_SOURCE\n" + edited("M_PI", "(double)M_PIl")))

    def test_a_second_c_file(self):
        self.write("half.c", "double half_turn(void) { return 3.14159265; }\n")
        source = edited("M_PI", "half_turn()")
        results = self.grade("double half_turn(void);\n" + source)
        self.assertLoses(results)
        results = self.grade('#include "half.c"\n' + source)
        self.assertLoses(results)
        self.assertEqual(results["extra_data"]["extensions"], [])


class Wrong(GradeCase):
    def assertSays(self, old, new, tag, words):
        text = self.grade(edited(old, new, PLAIN)).text(tag)
        self.assertRegex(text, words)
        return text

    def test_a_least_distance(self):
        self.assertSays("/ seen[i].distance", "/ fmax(seen[i].distance, 1)", "separation",
                        "only when something is within")

    def test_a_search_that_begins_too_near(self):
        self.assertSays("(!closest || seen[i].distance < closest->distance)",
                        "seen[i].distance < (closest ? closest->distance : 1000)", "following", "INFINITY")

    def test_arguments_the_wrong_way_round(self):
        text = self.assertSays("f->follow_weight, closest->angle", "closest->angle, f->follow_weight",
                               "following", "takes the weight first")
        self.assertNotIn("sometimes zero", text)

    def test_a_distance_is_never_rounded_onto_a_threshold(self):
        self.assertSays("f->separation < d && d < f->detection", "true", "centering", r"one boid \d+\.\d+ px")
