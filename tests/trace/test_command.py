"""`flockwork trace`: the lines that ran, and how each kind of value is put into words."""

import json

from support import ROOT, Case

WORLD = """<world><flocker x="100" y="100" heading="0"/><rock x="200" y="100"/>
<runner x="100" y="130"/></world>"""


class Trace(Case):
    def trace(self, *words):
        self.write("world.xml", WORLD)
        return json.loads(self.flockwork("trace", "world.xml", "--json", *words).stdout)

    def write_brain(self, body, top=""):
        """The body is from line 4."""
        self.write("flocker.c", f'#include "flocker.h"\n{top}\n'
                   "Decision deliberate(Flocker *self, const Percept *percepts, size_t count) {\n"
                   f"{body}\nreturn (Decision){{0}};\n}}\n")

    def trace_of(self, body, top=""):
        self.write_brain(body, top)
        return self.trace()

    @staticmethod
    def facts(line, kind):
        return {fact["name"]: fact["value"].replace("\n", "") for fact in line[kind]}

    def test_each_kind_of_value_in_several_files(self):
        lines = self.trace("--step", "2", "--brain", ROOT / "tests/trace/several/flocker.c")["lines"]

        def at(number, file="flocker.c"):
            return [line for line in lines if (line["file"], line["line"]) == (file, number)]

        self.assertEqual(self.facts(at(9)[0], "changed"),
                         {"thought": "{count: 1, weights: {1, 2, 0}, mood: HUNGRY, next: NULL}"})
        self.assertEqual(self.facts(at(10)[0], "changed"), {"nearest": "not set yet"})
        self.assertIn("next: → {count: 0, weights: {0}, mood: SCARED", self.facts(at(12)[0], "variables")["thought"])
        self.assertEqual(self.facts(at(13)[0], "changed"), {"self->memory[1]": "6"})
        calls = at(3, "nudge.c")
        self.assertEqual([(line["depth"], self.facts(line, "changed")["times"]) for line in calls],
                         [(2, "2"), (3, "1"), (4, "0")])
        self.assertEqual(self.facts(calls[0], "changed")["angle"], "1.5708 (90.0°)")
        back = at(7, "nudge.c")[-1]
        self.assertEqual(self.facts(back, "variables")["times"], "2")
        self.assertRegex(self.facts(back, "variables")["push"], r"^→ push \{.*\} \(weight 3\.\d+ at \d+\.\d°\)$")
        self.assertEqual([(line["percept"], self.facts(line, "read")["p->category"], line["results"][0]["value"])
                          for line in at(18)], [(0, "OBSTACLE", "false"), (1, "BOID", "true")])
        self.assertIn("→ percepts[1] {category: BOID, distance: ", self.facts(at(19)[0], "variables")["p"])
        self.assertNotIn("p", self.facts(at(22)[0], "variables"))

    def test_a_whole_number_is_seen_to_lose_its_fraction(self):
        self.write_brain("int weight = 20 / percepts[1].distance;")
        self.write("world.xml", WORLD)
        self.assertRegex(self.flockwork("trace", "world.xml").stdout,
                         r"flocker.c:4 +int weight = .*\n +· percepts\[1\].distance is 30\n"
                         r" +» 0.66667 loses its fraction; weight = 0\n")

    def test_a_crash_is_traced_up_to_its_line(self):
        trace = self.trace_of("double sum = 0;\nfor (size_t i = 0; i <= count; i++)\nsum += percepts[i].distance;\n"
                              "self->memory[0] = sum;")
        last = trace["lines"][-1]
        self.assertEqual((trace["returned"], last["line"], self.facts(last, "variables")["i"]), (False, 6, "2"))
        self.assertIn("past the", trace["outcome"])

    def test_an_endless_loop_is_traced_up_to_the_limit(self):
        self.write_brain("while (count > 0) {\nself->memory[0]++;\n}")
        self.write("world.xml", WORLD)
        self.assertRegex(self.flockwork("trace", "world.xml").stdout,
                         r"The trace is full after \d+ lines, and the call goes on. The call .*endless loop\?\n$")

    def test_a_static_variable_is_pointed_out(self):
        self.assertIn("starts afresh", self.trace_of("calls++;", top="int calls;")["outcome"])

    def test_types_that_cannot_be_laid_out_are_not_guessed(self):
        top = "union U { int a; float b; }; struct B { int a : 3; int b; }; struct S { int a; char t[2 + 2]; int z; };"
        lines = self.trace_of("union U u = {1};\nstruct B b = {1, 2};\nstruct S s = {7, {1}, 9};", top)["lines"]
        shown = self.facts(lines[-1], "variables")
        self.assertEqual([shown[name] for name in "ubs"], ["…", "…", "{a: 7, …}"])

    def test_what_cannot_be_traced_gets_a_plain_message(self):
        self.write("world.xml", WORLD)
        self.write_brain("")
        self.assertIn("Select a living flocker", self.flockwork("trace", "world.xml", "--select", "2", status=1).stderr)
        self.write("flocker.c", '#include "flocker.h"\n#define BRAIN Decision deliberate(Flocker *s, const Percept *p, '
                   "size_t n) { return (Decision){0}; }\nBRAIN\n")
        self.assertIn("This code cannot be traced", self.flockwork("trace", "world.xml", status=1).stderr)
