"""A crash costs only the forces whose code it is in, however the answer is laid out."""

from grading import HERE, PLAIN, GradeCase, edited, starting, variants

LOOP = (HERE / "answers/shared_loop.c").read_text()
HERE_MARK = " /* here */"
CRASH = "*(volatile int *)0 = 1;"


def renamed(source):
    for tag, name in zip(variants.FORCES, ("dodge", "back_off", "fall_in", "huddle", "feed")):
        source = source.replace(f"{tag}_force", name)
    return source


def unguarded_food(statements, source=LOOP):
    return edited("if (food != NULL) {\n        d.following = force_make(f.follow_weight, food->angle);",
                  "{\n" + statements, source)


def whole_division(source=LOOP):
    return edited("if (n > 0) {\n        d.alignment = force_scale(d.alignment, 1.0 / n);",
                  "{\nd.alignment = force_scale(d.alignment, 100000000 / n / 1e8); /* here */", source)


class Structures(GradeCase):
    def assertCosts(self, source, *tags):
        """Each marked line is named, in order; the last serves for any more tags."""
        results = self.grade(source)
        self.assertLoses(results, *tags)
        lines = [i for i, line in enumerate(source.splitlines(), 1) if HERE_MARK in line]
        for tag, line in zip(tags, lines + lines[-1:] * len(tags)):
            self.assertIn(f"flocker.c:{line}:", results.text(tag))
        return results

    def test_no_crash(self):
        self.assertCosts(LOOP)

    def test_no_light_to_point_at(self):
        results = self.assertCosts(
            unguarded_food("d.following = force_make(f.follow_weight, food->angle); /* here */"),
            "following")
        self.assertGreater(results.score("following"), 0)
        self.assertIn("left out so that clearance, separation, alignment and centering",
                      " ".join(results["output"].split()))

    def test_crashes_on_two_lines_running(self):
        self.assertCosts(unguarded_food(
            "volatile double a = food->angle, lw = f.follow_weight; /* here */\n"
            "volatile double far = food->distance;\n"
            "d.following = force_make(far ? lw : 0, a);"), "following")

    def test_a_crash_in_a_condition(self):
        self.assertCosts(edited("food == NULL || p->distance < food->distance) {",
                                "p->distance < food->distance) {" + HERE_MARK, LOOP), "following")

    def test_no_neighbours_to_divide_by(self):
        self.assertCosts(whole_division(), "alignment")

    def test_two_forces_with_a_crash_each(self):
        self.assertCosts(whole_division(unguarded_food(
            "d.following = force_make(f.follow_weight, food->angle); /* here */")),
            "alignment", "following")

    def test_an_array_that_two_forces_share(self):
        source = edited("mates[100]", "mates[2]", edited("= p;\n            }\n            break;\n        default",
                        "= p; /* here */\n}\nbreak;\ndefault", LOOP))
        self.assertCosts(source, "alignment", "centering")

    def test_a_needless_line_in_one_branch(self):
        self.assertCosts(edited("case LIGHT:\n", f"case LIGHT:\n{CRASH}{HERE_MARK}\n", LOOP), "following")

    def test_a_wrong_force_beside_the_crash_is_still_named(self):
        source = whole_division(edited("-weight, p->angle", "weight, -p->angle", LOOP))
        results = self.grade(source)
        self.assertLoses(results, "separation", "alignment")
        self.assertEqual(results.mistakes("separation"), ["separation-mirrored"])

    def test_a_crash_that_is_no_one_forces(self):
        results = self.grade(edited("int n = 0;", "int n = 0; " + CRASH, LOOP))
        self.assertEqual(results["score"], 0)

    def test_functions_with_other_names(self):
        self.assertCosts(renamed(starting("centering_force", CRASH)), "centering")

    def test_no_light_in_such_a_function(self):
        self.assertCosts(renamed(edited(
            "return closest ? arrow(f->follow_weight, closest->angle) : (WeightedForce){0, 0};",
            "return arrow(f->follow_weight, closest->angle); /* here */")), "following")

    def test_an_endless_loop_in_such_a_function(self):
        self.assertLoses(self.grade(renamed(starting(
            "centering_force", "for (volatile int i = 0; i < 1;) {}"))), "centering")

    def test_reading_past_the_percepts_in_such_a_function(self):
        text = variants.function(PLAIN, "separation_force")
        wrong = edited("f->separation) {", "f->separation) {" + HERE_MARK, edited("i < count", "i <= count", text))
        self.assertCosts(renamed(PLAIN.replace(text, wrong)), "separation")

    def test_endless_recursion_in_such_a_function(self):
        self.assertCosts(renamed(starting(
            "alignment_force", "if (count < 999) { volatile double x = alignment_force(f, seen, count).fx;"
            " return arrow(x, x); }")), "alignment")
