"""Two shipped assignments: one with chance, and one with memory."""

from homework import Homework, Slip
from support import Case

DRAW = 'flocker_setting(self, "jitter") * (2 * flocker_random(self) - 1)'
ALL = "feed flee deliberate"


class Steering(Homework, Case):
    NAME = "steering"
    SLIPS = [
        Slip(DRAW, "0", "wander", "chance: .* in all 1000 tries. It should be random"),
        Slip(DRAW, "1.1 * " + DRAW, "wander", "chance: .* (varies too much|too high)"),
        Slip(DRAW, "0.9 * " + DRAW, "wander", "chance: .* (varies too little|too low)"),
        Slip("(2 * flocker_random(self) - 1)", "flocker_random(self)", "wander", "chance: .* too high"),
        Slip("*angle +=", "*angle = 0; double unkept = 0; angle = &unkept; *angle +=", "wander",
             "memory: .* keeps nothing in self->memory"),
        Slip("    WeightedForce middle", "*angle = fmax(-2, fmin(*angle, 2)); WeightedForce middle", "wander", "chance: "),
        Slip('flocker_setting(self, "horizon")', "1e9", "pursue evade", "`horizon`"),
        Slip("fmin(light->distance / flocker_setting(self, \"slowing\"), 1)", "1", "arrive", "`slowing`"),
        Slip("force_weight(sum) > most", "false", "deliberate", "weight: .*speed"),
    ]


class Forage(Homework, Case):
    NAME = "forage"
    SLIPS = [
        Slip("state = (State)self->memory[0];", "", ALL, "memory: .* It should rest.* It remembers nothing"),
        Slip("rested >=", "rested >", "feed deliberate",
             "memory: After the predator has gone, it rests for 26 steps. It should do so for 25 steps, and then move"),
        Slip('flocker_setting(self, "rest")', "10", "feed deliberate",
             "memory: After the predator has gone, it rests for 10 steps. It should do so for 25 steps"),
        Slip('flocker_setting(self, "safe")', "170", "flee", "memory: After the predator has moved"),
        Slip('flocker_setting(self, "safe")', '1.01 * flocker_setting(self, "safe")', "flee",
             "memory: After the predator has moved .* the force acts. It should stay zero"),
        Slip("? rested + 1 : 0", "? rested + 1 : state == FEEDING ? 0 : rested", "feed deliberate", "memory: .* rests for"),
        Slip("if (danger <", "if (state != RESTING && danger <", "feed flee",
             "memory: After a predator .* has come into sight, the force stays zero. It should act"),
        Slip("state == FLEEING && danger", "state == FLEEING && predator->distance + 0 * danger", ALL,
             "memory: After the predator has gone, it stops before it gives an answer"),
        Slip("double rested = self->memory[1];", "static double rested; if (state != RESTING) rested = 0; else rested++;",
             "feed deliberate", "memory: .* static or global variable"),
    ]
