"""Assignments as instructors write them."""

import json
import re

from support import ROOT, Case

GUIDE, REFERENCE, MANUAL = ((ROOT / f"docs/authors/{name}.md").read_text()
                            for name in ["README", "assignments", "memory"])
DECLARATIONS, EXTENDING = (re.findall(r"```xml\n(.*?)```", page, re.S)[0] for page in [GUIDE, REFERENCE])
FUNCTION, CALL = re.findall(r"```c\n(.*?)```", GUIDE, re.S)[:2]
FLOCKING = ROOT / "grader/assignments/flocking"

GUARD_XML = """<assignment name="guard" steers="model-predator">
  <force name="watch" points="30"/>
  <setting name="arc" type="angle" default="70" from="20" to="150"/>
  <setting name="keen" type="integer" default="3" from="1" to="6"/>
  <deliberate points="10" inertia="0"/>
</assignment>
"""
GUARD_C = """#include "flocker.h"

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    Decision decision = {0};
    /* BEGIN SOLUTION */
    WeightedForce watch = {0, 0};
    for (size_t i = 0; i < count; i++) {
        if (percepts[i].category == BOID && fabs(percepts[i].angle) < flocker_setting(self, "arc")) {
            watch = force_add(watch, force_make(flocker_setting(self, "keen"), percepts[i].angle));
        }
    }
    show_force(self, "watch", watch);
    decision.turn = force_angle(watch);
    decision.speed = self->max_speed / 2;
    /* END SOLUTION */
    return decision;
}
"""
ONLY_SHY_C = f"""#include "flocker.h"
{FUNCTION}
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{{
    WeightedForce sum = {{1, 0}};
    /* BEGIN SOLUTION */
{CALL}
    /* END SOLUTION */
    return (Decision){{.turn = force_angle(sum), .speed = self->max_speed}};
}}
"""


def with_shyness(solution):
    before, head, rest = solution.rpartition("/* Called for every flocker")
    return before + FUNCTION + "\n" + head + rest.replace("    decision.turn =", CALL + "    decision.turn =")


class AuthorCase(Case):
    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def write_shy(self):
        """As the manual's example of `extends`."""
        self.write("shy/assignment.xml", EXTENDING)
        self.write("shy/README.md", "# Shy\n\nBack away from lights.\n")
        return self.write("shy/solution/flocker.c", with_shyness((FLOCKING / "solution/flocker.c").read_text()))

    def write_only_shy(self):
        """The same without flocking's five forces, so that its key is quick to make."""
        self.write_shy()
        self.edit("shy/assignment.xml", 'extends="flocking"', 'steers="flocker"')
        self.write("shy/solution/flocker.c", ONLY_SHY_C)

    def write_guard(self):
        self.write("guard/assignment.xml", GUARD_XML)
        self.write("guard/README.md", "# Guard\n\nTurn to the boids in your arc.\n")
        return self.write("guard/solution/flocker.c", GUARD_C)

    def scores(self, *arguments, **options):
        done = self.flockwork("grade", "--json", "--no-failures", *arguments, **options)
        return {test["tags"][0]: test["score"] for test in json.loads(done.stdout)["tests"]}
