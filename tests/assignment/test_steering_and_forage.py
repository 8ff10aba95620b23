"""Two shipped assignments: one with chance, and one with memory."""

import re

from homework import Homework, Slip
from support import Case

DRAW = 'flocker_setting(self, "jitter") * (2 * flocker_random(self) - 1)'


class Steering(Homework, Case):
    NAME = "steering"
    SLIPS = [
        Slip(DRAW, "0", "wander", "chance: .* in all 1000 tries. It should be random"),
        Slip(DRAW, "1.1 * " + DRAW, "wander", "chance: .* (varies too much|too high)"),
        Slip("(2 * flocker_random(self) - 1)", "flocker_random(self)", "wander", "chance: .* too high"),
        Slip("*angle +=", "*angle = 0; double unkept = 0; angle = &unkept; *angle +=", "wander",
             "memory: .* keeps nothing in self->memory"),
        Slip("WeightedForce middle", "*angle = fmax(-2, fmin(*angle, 2)); WeightedForce middle", "wander", "chance: "),
        Slip('flocker_setting(self, "horizon")', "1e9", "pursue", "`horizon`"),
        Slip("force_weight(sum) > most", "false", "deliberate", "weight: .*speed"),
    ]


class Forage(Homework, Case):
    NAME = "forage"
    SLIPS = [
        Slip("state = (State)self->memory[0];", "", "feed", "memory: .* It remembers nothing"),
        Slip("rested >=", "rested >", "feed",
             "memory: After the predator has gone, the force stays zero for .* It should do so for .* and then act"),
        Slip("speed = 0;", "speed = self->memory[1] > 10;", "deliberate",
             "memory: After the predator has gone, it rests for 10 steps. It should do so for"),
        Slip('"safe")', '"safe") * 1.01', "flee", "memory: .*the predator has moved .* It should stay zero"),
        Slip("? rested + 1 : 0", "? rested + 1 : state == FEEDING ? 0 : rested", "deliberate",
             "memory: .* rests for"),
        Slip("FLEEING && danger", "FLEEING && predator->distance", "feed",
             "memory: After the predator has gone, it stops before it gives an answer"),
        Slip("double rested = self->memory[1];", "static double rested; rested = state == RESTING ? rested + 1 : 0;",
             "feed deliberate", "memory: .* static or global variable"),
    ]

    def test_an_answer_with_no_states_is_told_what_it_forgets(self):
        stateless = re.sub(r"(?s)state = \(State\).*?(?=/\* END)",
                           'if (predator && predator->distance < flocker_setting(self, "alarm")) state = FLEEING;',
                           self.solution)
        failed = self.failures(stateless)
        self.assertLessEqual({"feed", "flee"}, set(failed))
        self.assertRegex(failed["flee"][0], "^memory: .*predator.* It remembers nothing")
