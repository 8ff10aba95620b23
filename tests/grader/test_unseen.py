"""Assignments whose rules are unlike the shipped ones: the key must find every edge by itself."""

import json

from grading import HERE, GradeCase, Results, edited

RELEASED_SOLUTION = (HERE / "answers/released.c").read_text()


def each(condition, action, before="", after=""):
    return (f"{before} for (size_t i = 0; i < count; i++) {{ const Percept *p = &seen[i];\n"
            f"if ({condition}) {{ {action} }} }} {after}")


def push(weight, angle):
    return f"f = force_add(f, force_make({weight}, {angle}));"


# Each force, and slips in it with the aspect that they spoil.
FORCES = {
    "behind": (each('p->category == PREDATOR && fabs(p->angle) > M_PI - SET("rear") && p->distance < 120',
                    push("1 + p->speed", "p->angle + 1")),
               [('SET("rear") &&', 'SET("rear") * 1.05 &&', "when"), ("1 + p->speed", "1 + self->speed", "weight")]),
    "ring": (each('p->category == LIGHT && fabs(p->distance - SET("radius")) < 2', push(2, "p->angle + M_PI / 2")),
             [('")) < 2)', '")) < 2.5)', "when"), ("+ M_PI / 2", "- M_PI / 2", "direction")]),
    "beacon": (each("p->category == LIGHT && p->distance > 900 && p->distance < 2500", push(1, "p->angle")),
               [(" && p->distance < 2500", "", "when"), ("> 900", "> 899", "when")]),
    "red": (each("p->category == LIGHT && p->color.r > 200 && p->color.g < 60", push(3, "p->angle")),
            [("r > 200", "r >= 200", "when"), ("g < 60", "g < 50", "when")]),
    "slowest": (each("p->category == BOID && p->speed < least", "least = p->speed; f = force_make(2, p->angle);",
                     "double least = 1e9;"),
                [("least = p->speed;", "", "combining"), ("make(2, p->angle);", "make(2, p->orientation);", "direction")]),
    "press": (each("p->category == BOID && p->distance < 60", push(1, "p->angle + M_PI") + "n++;", "int n = 0;",
                   "if (n > 10) { f = force_scale(f, 2); }"),
              [("n > 10", "n >= 10", "combining"), ("n > 10", "n > 11", "combining")]),
    "quorum": (each("p->category == OBSTACLE && p->distance < 90", "k++;", "int k = 0;",
                    'if (k >= SET("quorum")) { f = force_make(4, 1); }'),
               [("k >= SET", "k > SET", "when"), ("< 90", "< 91", "when")]),
    "timid": (each("p->category == LIGHT && p->distance < 100", push(1, "p->angle"))
              + each("p->category == PREDATOR && p->distance < 40", "f = force_make(0, 0);"),
              [("< 40", "< 42", "combining"), ("< 40", "< 38", "combining")]),
    "drag": ('if (self->speed > 3.1) { f = force_make(self->speed, M_PI); }',
             [("if (self->speed > 3.1)", "", "when"), ("make(self->speed,", "make(self->max_speed,", "weight")]),
}
BRAKING = each('p->category == OBSTACLE && p->distance < SET("radius") / 4 && fabs(p->angle) < 0.3',
               "made.speed = self->max_speed / 2;")
SUMMING = "made.turn = force_angle(sum); made.speed = self->max_speed;" + BRAKING
SETTINGS = ('<setting name="rear" type="angle" default="25"/><setting name="radius" default="150"/>'
            '<setting name="quorum" type="integer" default="6" from="3" to="12"/>'
            '<setting name="on" type="switch" default="true"/>')


def code(bodies, ending):
    text = '#include "flocker.h"\n#define SET(name) flocker_setting(self, name)\n'
    text += "Decision deliberate(Flocker *self, const Percept *seen, size_t count)\n{\n"
    text += "Decision made = {0};\n/* BEGIN SOLUTION */\nWeightedForce sum = {1, 0};\n"
    for i, (name, body) in enumerate(bodies.items()):
        text += ('if (SET("on")) ' if i < 2 else "") + (
            f'{{ WeightedForce f = {{0, 0}};\n{body}\nshow_force(self, "{name}", f); sum = force_add(sum, f); }}\n')
    return f"{text}{ending}\n/* END SOLUTION */\nreturn made;\n}}\n"


class Unseen(GradeCase):
    def declare(self, names, solution, settings=SETTINGS):
        forces = "".join(f'<force name="{name}" points="12" {"switch=%r" % "on" if i < 2 else ""}/>'
                         for i, name in enumerate(names))
        self.write("odd/assignment.xml", f'<assignment name="odd" steers="reactive-predator">{settings}'
                                         f'{forces}<deliberate points="16"/></assignment>')
        self.write("odd/README.md", "# Odd\n")
        self.write("odd/solution/flocker.c", solution)

    def faults(self, source, assignment="odd"):
        self.write("work/flocker.c", source)
        results = Results(json.loads(self.flockwork(
            "grade", "work", "--json", "--no-failures", "--assignment", assignment).stdout))
        return {test["name"]: results.aspects(test["name"]) for test in results["tests"]
                if test["status"] != "passed" and test["name"] not in ("split", "stuck", "story")}

    def test_each_slip_costs_its_own_aspect(self):
        right = {name: body for name, (body, _) in FORCES.items()}
        self.declare(FORCES, code(right, SUMMING))
        backwards = edited("size_t i = 0; i < count; i++", "size_t i = count; i-- > 0;", code(right, SUMMING))
        self.assertEqual(self.faults(edited("p->distance", "(float)p->distance", backwards)), {})
        for turn, braking in enumerate([("/ 4", "/ 4.2"), ("= self->max_speed / 2", "/= 2")]):
            wrong = {name: edited(*slips[turn][:2], body) for name, (body, slips) in FORCES.items()}
            expected = {name: [slips[turn][2]] for name, (_, slips) in FORCES.items()}
            self.assertEqual(self.faults(code(wrong, SUMMING)), expected)
            self.assertEqual(self.faults(code(right, edited(*braking, SUMMING))), {"deliberate": ["weight"]})

    def test_a_deliberate_that_is_no_sum(self):
        right = {name: FORCES[name][0] for name in ("behind", "ring", "press")}
        ending = "made.turn = tanh(sum.fy); made.speed = self->max_speed / (1 + force_weight(sum));"
        self.declare(right, code(right, ending))
        wrong = dict(right, press=edited("+ M_PI", "", right["press"]))
        self.assertEqual(self.faults(code(wrong, ending)), {"press": ["direction"]})
        self.assertEqual(self.faults(code(right, edited("tanh", "atan", ending))), {"deliberate": ["direction"]})

    def test_a_solution_that_could_grade_nobody(self):
        for body, words in {
            "static int calls; f.fx = ++calls;": "depends on earlier calls",
            "f.fx = 1 / (double)count;": "infinite or not a number",
            "": "never acts in any probe",
            'f.fx = SET("raer");': 'did you mean "rear"',
        }.items():
            self.declare(["odd"], code({"odd": body}, SUMMING))
            done = self.flockwork("grade", "--self-check", "--assignment", "odd", status=1)
            self.assertRegex(done.stderr, f"assignment.xml:1: the solution's odd .*{words}")

    def test_a_switch_or_a_setting_that_is_ignored(self):
        self.declare(["ring"], edited('if (SET("on"))', "", code({"ring": FORCES["ring"][0]}, SUMMING)))
        said = self.flockwork("grade", "--self-check", "--assignment", "odd", status=1).stderr
        self.assertRegex(said, '(?s)ring ignores its switch.*"rear" is never read.*"quorum" is never read')
        self.assertNotIn('"radius"', said)

    def test_a_copy_without_the_parents_ifdefs_keeps_its_readings(self):
        self.write("child/assignment.xml", '<assignment name="child" extends="flocking"/>')
        self.write("child/solution/flocker.c", RELEASED_SOLUTION)
        course = "#define COURSE_READING\n" + RELEASED_SOLUTION
        self.assertEqual(self.faults(course, "child"), {})
        self.write("child/solution/flocker.c", edited("flocking->follow_weight", "3", RELEASED_SOLUTION))
        self.assertEqual(self.faults(edited("flocking->follow_weight", "3", course), "child"), {"following": ["when"]})
