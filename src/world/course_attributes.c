/* The rows of the course's format, and the few that any world needs beside them. */
#include "world/attribute.h"

/* Far past any real world, and far short of where a square or a sum would overflow. */
#define BIG 1e9

#define ANY(label, field) AGENT_ROW(label, MASK_ALL, field)
#define FLOCKING(label, field) AGENT_ROW(label, BIT(KIND_FLOCKER), profile.flocking.field)

#define PIXELS .type = TYPE_NUMBER, .unit = "px"
#define PACE .type = TYPE_NUMBER, .unit = "px/step"
#define DEGREES .type = TYPE_ANGLE, .unit = "degrees"
#define SWITCH(on) .type = TYPE_SWITCH, .fallback = (on), .range = {0, 1}
#define CHANNEL(value)                                                                             \
    .type = TYPE_INTEGER, .fallback = (value), .range = {0, 255}, .slider = {0, 255}
#define WEIGHT(value)                                                                              \
    .type = TYPE_NUMBER, .fallback = (value), .range = {-BIG, BIG}, .slider = {0, 20}
#define RADIUS(value, most) PIXELS, .fallback = (value), .range = {0, BIG}, .slider = {0, (most)}

// clang-format off
const Attribute course_attributes[] = {
    {WORLD_ROW("width", space.width), PIXELS, .fallback = 500, .range = {1e-3, BIG},
     .original = true, .help = "The size of the world from left to right."},
    {WORLD_ROW("height", space.height), PIXELS, .fallback = 500, .range = {1e-3, BIG},
     .original = true, .help = "The size of the world from top to bottom."},
    {WORLD_ROW("time", time), .type = TYPE_NUMBER, .unit = "ms", .fallback = 50, .range = {0, BIG},
     .slider = {5, 200}, .original = true, .help = "How long each frame stays on screen."},
    {WORLD_ROW("debug", debug), SWITCH(false),
     .original = true, .help = "Shows the step number."},
    {WORLD_ROW("runnable", runnable), SWITCH(true),
     .original = true, .help = "Whether the world runs on after the states recorded in its file."},
    {WORLD_ROW("logfile", logfile), .type = TYPE_TEXT,
     .original = true, .help = "Where to record the run: a new file or an earlier log, below the current folder."},
    {WORLD_ROW("seed", seed), .type = TYPE_INTEGER, .fallback = 1, .range = {0, INT32_MAX},
     .help = "Decides everything that is random."},
    {WORLD_ROW("title", title), .type = TYPE_TEXT,
     .help = "A name to show to an audience."},

    {ANY("id", agent.id), .type = TYPE_INTEGER, .range = {0, BIG},
     .original = true, .help = "Names the agent in logs. A counter supplies it if it is missing."},
    {ANY("x", agent.x), PIXELS, .fallback = 250, .range = {-BIG, BIG},
     .original = true, .help = "Its distance from the left edge."},
    {ANY("y", agent.y), PIXELS, .fallback = 250, .range = {-BIG, BIG},
     .original = true, .help = "Its distance from the top edge."},
    {ANY("heading", agent.heading), DEGREES, .range = {-BIG, BIG}, .slider = {0, 360},
     .original = true, .help = "The way it faces: 0 is right, and 90 is down."},
    {ANY("speed", agent.speed), PACE, .range = {-BIG, BIG}, .slider = {0, 20},
     .original = true, .help = "How fast it is going."},
    {ANY("size", profile.size), PIXELS, .fallback = 15, .range = {1e-6, BIG}, .slider = {1, 200},
     .original = true, .help = "The side of the square that others run into."},
    {ANY("forwardMax", profile.forward_max), PACE, .fallback = 4, .range = {0, BIG}, .slider = {0, 20},
     .original = true, .help = "Its top speed."},
    {ANY("backwardMax", profile.backward_max), PACE, .range = {0, BIG}, .slider = {0, 20},
     .original = true, .help = "Its top speed in reverse."},
    {ANY("accelMax", profile.accel_max), PACE, .fallback = 10, .range = {0, BIG}, .slider = {0, 20},
     .original = true, .help = "The most speed that it can gain in a step."},
    {ANY("decelMax", profile.decel_max), PACE, .fallback = 10, .range = {0, BIG}, .slider = {0, 20},
     .original = true, .help = "The most speed that it can lose in a step, or gain from rest."},
    {ANY("maxTurn", profile.max_turn), DEGREES, .fallback = 6, .range = {0, BIG}, .slider = {0, 180},
     .original = true, .help = "The most that it can turn in a step. From 180 up it can face any way."},
    {ANY("strength", profile.strength), .type = TYPE_NUMBER, .range = {-BIG, BIG}, .slider = {0, 10},
     .original = true, .help = "Whoever runs into something stronger dies."},
    {ANY("viewAngle", profile.view_angle), DEGREES, .fallback = 180, .range = {0, BIG}, .slider = {0, 180},
     .original = true, .help = "How far it sees to each side. From 180 up it sees all round."},
    {ANY("sight", profile.sight), PIXELS, .fallback = INFINITY, .range = {0, INFINITY}, .slider = {0, 500},
     .help = "The furthest that it senses."},
    {ANY("r", profile.r), CHANNEL(0), .original = true, .help = "How much red is in its colour."},
    {ANY("g", profile.g), CHANNEL(0), .original = true, .help = "How much green."},
    {ANY("b", profile.b), CHANNEL(255), .original = true, .help = "How much blue."},
    {ANY("debug", profile.debug), SWITCH(false),
     .original = true, .help = "Draws its forces."},
    {ANY("with-extensions", profile.with_extensions), SWITCH(false),
     .original = true, .help = "Lets the brain's extensions act."},

    {FLOCKING("clear", avoids_obstacles), SWITCH(true),
     .original = true, .help = "Switches the clearance force on."},
    {FLOCKING("evade", avoids_collisions), SWITCH(true),
     .original = true, .help = "Switches the separation force on."},
    {FLOCKING("align", aligns_with_neighbors), SWITCH(true),
     .original = true, .help = "Switches the alignment force on."},
    {FLOCKING("center", does_centering), SWITCH(true),
     .original = true, .help = "Switches the centering force on."},
    {FLOCKING("follow", follows_light), SWITCH(true),
     .original = true, .help = "Switches the following force on."},
    {FLOCKING("clearance", clearance), RADIUS(140, 400),
     .original = true, .help = "Obstacles and predators nearer than this are in the way."},
    {FLOCKING("cone", cone), DEGREES, .fallback = 60, .range = {0, BIG}, .slider = {0, 180},
     .original = true, .help = "Only obstacles within this angle of its heading are in the way."},
    {FLOCKING("separation", separation), RADIUS(50, 200),
     .original = true, .help = "Boids nearer than this are too close."},
    {FLOCKING("detection", detection), RADIUS(250, 500),
     .original = true, .help = "Boids further than this are not neighbours."},
    {FLOCKING("ow", obstacle_weight), WEIGHT(2), .original = true, .help = "The weight of clearance."},
    {FLOCKING("sw", separation_weight), WEIGHT(2), .original = true, .help = "The weight of separation."},
    {FLOCKING("aw", alignment_weight), WEIGHT(5), .original = true, .help = "The weight of alignment."},
    {FLOCKING("cw", centering_weight), WEIGHT(10), .original = true, .help = "The weight of centering."},
    {FLOCKING("lw", follow_weight), WEIGHT(5), .original = true, .help = "The weight of following."},
    {0},
};
// clang-format on
