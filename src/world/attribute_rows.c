/* The attribute table's built-in rows: the course's format, a world's options, and its looks. */
#include "world/attribute.h"

/* Far past any real world, and far short of where a square or a sum would overflow. */
#define BIG 1e9

#define NEMATODE BIT(KIND_NEMATODE)
#define STAR BIT(KIND_STAR)
#define FISH BIT(KIND_FISH)
#define BIRD BIT(KIND_BIRD)
#define STEERING (NEMATODE | STAR | FISH | BIRD)
#define ANIMALS (~(BIT(KIND_ROCK) | BIT(KIND_LIGHT) | BIT(KIND_NEST)))
#define STEERABLE (ANIMALS & ~STEERING)
#define EATERS                                                                                     \
    (BIT(KIND_FLOCKER) | BIT(KIND_REACTIVE_PREDATOR) | BIT(KIND_MODEL_PREDATOR) | NEMATODE)
#define EVOLVING (BIT(KIND_FLOCKER) | NEMATODE | STAR | BIRD)
#define REMEMBERING (STEERABLE | FISH | BIRD)

/* The start of a row. */
#define WORLD_ROW(label, field) .name = (label), .kinds = 0, .offset = offsetof(Settings, field)
#define AGENT_ROW(label, mask, field)                                                              \
    .name = (label), .kinds = (mask), .offset = offsetof(Blueprint, field)
#define ANY(label, field) AGENT_ROW(label, MASK_ALL, field)
#define COURSE(label, field) FLOCKING(label, BIT(KIND_FLOCKER), field)
#define SETTING(label, field) WORLD_ROW(label, options.field)
#define PLACING(label, field) AGENT_ROW(label, MASK_ALL, placement.field)
#define OPTION(label, mask, field) AGENT_ROW(label, mask, profile.options.field)
#define FLOCKING(label, mask, field) AGENT_ROW(label, mask, profile.flocking.field)

/* Each takes the default, and the top of the slider. */
#define AMOUNT(value, top)                                                                         \
    .type = TYPE_NUMBER, .fallback = (value), .range = {0, BIG}, .slider = {0, (top)}
#define WHOLE(value, top)                                                                          \
    .type = TYPE_INTEGER, .fallback = (value), .range = {0, BIG}, .slider = {0, (top)}
#define SHARE(value, top)                                                                          \
    .type = TYPE_NUMBER, .fallback = (value), .range = {0, 1}, .slider = {0, (top)}
#define LENGTH(value, top) AMOUNT(value, top), .unit = "px"
#define PACE(value, top) AMOUNT(value, top), .unit = "px/step"
#define STEPS(value, top) WHOLE(value, top), .unit = "steps"
#define PERCENT(value, top) AMOUNT(value, top), .unit = "%"
#define HEALTH_RATE(value, top) SHARE(value, top), .unit = "health/step"
#define ANGLE(value, top)                                                                          \
    .type = TYPE_ANGLE, .unit = "degrees", .fallback = (value), .range = {0, (top)},               \
    .slider = {0, (top)}

#define PIXELS .type = TYPE_NUMBER, .unit = "px"
#define SPEED .type = TYPE_NUMBER, .unit = "px/step"
#define DEGREES .type = TYPE_ANGLE, .unit = "degrees"
#define CHANNEL(value)                                                                             \
    .type = TYPE_INTEGER, .fallback = (value), .range = {0, 255}, .slider = {0, 255}
#define WEIGHT(value)                                                                              \
    .type = TYPE_NUMBER, .fallback = (value), .range = {-BIG, BIG}, .slider = {0, 20}
#define SPELL(most, top)                                                                           \
    .type = TYPE_INTEGER, .unit = "steps", .range = {0, (most)}, .slider = {0, (top)}
#define SWITCH(on) .type = TYPE_SWITCH, .fallback = (on), .range = {0, 1}
#define CHOICE(names) .type = TYPE_CHOICE, .choices = (names), .range = {0, G_N_ELEMENTS(names) - 2}
#define BEARING .type = TYPE_ANGLE, .unit = "degrees", .range = {-BIG, BIG}, .slider = {0, 360}
#define TILT .type = TYPE_ANGLE, .unit = "degrees", .range = {-90, 90}, .slider = {-90, 90}
#define COMPONENT(value)                                                                           \
    .type = TYPE_NUMBER, .fallback = (value), .range = {-BIG, BIG}, .slider = {-1, 1}

#define TRAIT(n)                                                                                   \
    AGENT_ROW("trait-" #n, EVOLVING, agent.traits[(n)-1]),                                         \
        .type = TYPE_NUMBER, .fallback = 1, .range = {0, 1000},                                    \
        .help = "An inherited factor on attribute " #n " in its kind's list of traits."
#define MEMORY(n)                                                                                  \
    AGENT_ROW("memory-" #n, REMEMBERING, agent.memory[n]),                                         \
        .type = TYPE_NUMBER, .range = {-INFINITY, INFINITY},                                       \
        .help = "What it remembers, which its brain has as memory[" #n "]."

#define SCENT(n)                                                                                   \
    {SETTING("scent-" #n, scents[n].name), .type = TYPE_TEXT,                                      \
     .help = "Gives the world scent " #n ", under this name."},                                    \
        {SETTING("spread-" #n, scents[n].spread), SHARE(0.1, 1),                                   \
         .help = "How much of it passes from each cell to the four beside it, in a step."},        \
    {                                                                                              \
        SETTING("fade-" #n, scents[n].fade), SHARE(0.01, 0.1),                                     \
            .help = "How much of it is lost in a step."                                            \
    }

static const char *const boundaries[] = {"wrap", "bounce", "dish", NULL};
static const char *const clicks[] = {"select", "rock", "food", NULL};
static const char *const crowdings[] = {"none", "underpopulated", "stable", "overpopulated", NULL};
static const char *const backdrops[] = {"plain", "microscope", "night", "sea", "sky", NULL};
static const char *const shapes[] = {"auto", "dart",  "worm",  "star", "fish",
                                     "ball", "lines", "wings", "ant",  NULL};
/* After the first three, these are in the order of session/charts.c. */
static const char *const plots[] = {"auto",      "none",       "forces",  "population",
                                    "crowding",  "stable",     "traits",  "polarisation",
                                    "rotation",  "groups",     "nearest", "lights_eaten",
                                    "food_home", "generation", NULL};
static const char *const tints[] = {"auto", "none", "varied", "random", "state", NULL};

// clang-format off
const Attribute built_in_attributes[] = {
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
    {ANY("speed", agent.speed), SPEED, .range = {-BIG, BIG}, .slider = {0, 20},
     .original = true, .help = "How fast it is going."},
    {ANY("size", profile.size), PIXELS, .fallback = 15, .range = {1e-6, BIG}, .slider = {1, 200},
     .original = true, .help = "The side of the square that others run into."},
    {ANY("forwardMax", profile.forward_max), SPEED, .fallback = 4, .range = {0, BIG}, .slider = {0, 20},
     .original = true, .help = "Its top speed."},
    {ANY("backwardMax", profile.backward_max), SPEED, .range = {0, BIG}, .slider = {0, 20},
     .original = true, .help = "Its top speed in reverse."},
    {ANY("accelMax", profile.accel_max), SPEED, .fallback = 10, .range = {0, BIG}, .slider = {0, 20},
     .original = true, .help = "The most speed that it can gain in a step."},
    {ANY("decelMax", profile.decel_max), SPEED, .fallback = 10, .range = {0, BIG}, .slider = {0, 20},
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

    {COURSE("clear", avoids_obstacles), SWITCH(true),
     .original = true, .help = "Switches the clearance force on."},
    {COURSE("evade", avoids_collisions), SWITCH(true),
     .original = true, .help = "Switches the separation force on."},
    {COURSE("align", aligns_with_neighbors), SWITCH(true),
     .original = true, .help = "Switches the alignment force on."},
    {COURSE("center", does_centering), SWITCH(true),
     .original = true, .help = "Switches the centering force on."},
    {COURSE("follow", follows_light), SWITCH(true),
     .original = true, .help = "Switches the following force on."},
    {COURSE("clearance", clearance), LENGTH(140, 400),
     .original = true, .help = "Obstacles and predators nearer than this are in the way."},
    {COURSE("cone", cone), DEGREES, .fallback = 60, .range = {0, BIG}, .slider = {0, 180},
     .original = true, .help = "Only obstacles within this angle of its heading are in the way."},
    {COURSE("separation", separation), LENGTH(50, 200),
     .original = true, .help = "Boids nearer than this are too close."},
    {COURSE("detection", detection), LENGTH(250, 500),
     .original = true, .help = "Boids further than this are not neighbours."},
    {COURSE("ow", obstacle_weight), WEIGHT(2), .original = true, .help = "The weight of clearance."},
    {COURSE("sw", separation_weight), WEIGHT(2), .original = true, .help = "The weight of separation."},
    {COURSE("aw", alignment_weight), WEIGHT(5), .original = true, .help = "The weight of alignment."},
    {COURSE("cw", centering_weight), WEIGHT(10), .original = true, .help = "The weight of centering."},
    {COURSE("lw", follow_weight), WEIGHT(5), .original = true, .help = "The weight of following."},

    /* Space and boundary. */
    {WORLD_ROW("depth", space.depth), LENGTH(0, 0),
     .help = "The size of the world from surface to floor. With 0 it is flat."},
    {WORLD_ROW("boundary", space.boundary), CHOICE(boundaries),
     .help = "What the edges do: join up, act as walls, or give way to the largest round dish that fits."},
    {AGENT_ROW("z", MASK_ALL, agent.z), .type = TYPE_NUMBER, .unit = "px", .range = {-BIG, BIG},
     .help = "Its distance below the surface, in a world with depth."},
    {AGENT_ROW("pitch", MASK_ALL, agent.pitch), TILT,
     .help = "How steeply it dives, in a world with depth. Negative climbs."},
    {OPTION("bounces", MASK_ALL, bounces), SWITCH(true),
     .help = "Whether a wall mirrors its heading. If not, it slides along the wall."},

    /* Flow. */
    {SETTING("wind", wind), PACE(0, 5), .help = "How fast the wind blows."},
    {SETTING("wind-heading", wind_heading), BEARING, .help = "The way that a steady wind blows."},
    {SETTING("wind-pitch", wind_pitch), TILT, .help = "How steeply a steady wind blows down, in a world with depth."},
    {SETTING("wind-wander", wind_wander), STEPS(0, 1000),
     .help = "How long the wind takes to veer from one random direction to the next. With 0 it is steady."},
    {SETTING("surge", surge), PACE(0, 5), .help = "The top speed of a current that swings to and fro."},
    {SETTING("surge-heading", surge_heading), BEARING, .help = "The way that the surge goes first."},
    {SETTING("surge-period", surge_period), .type = TYPE_INTEGER, .unit = "steps", .fallback = 240,
     .range = {4, BIG}, .slider = {20, 1000}, .help = "How long the surge takes to go there and back."},
    {OPTION("drift", MASK_ALL, drift), SHARE(1, 1), .help = "How much of the wind and surge carries it along."},

    /* Scents, signals, and carrying food. */
    SCENT(0), SCENT(1), SCENT(2), SCENT(3),
    {SETTING("scent-cell", scent_cell), .type = TYPE_NUMBER, .unit = "px", .fallback = 4, .range = {1e-6, BIG},
     .help = "The side of the squares of ground that hold scent."},
    {OPTION("antenna", STEERABLE, antenna), LENGTH(12, 40),
     .gives_way = true, .help = "How far from its centre it smells."},
    {OPTION("antenna-angle", STEERABLE, antenna_angle), ANGLE(40, 180),
     .gives_way = true, .help = "How far its left and right antennae point from straight ahead."},
    {OPTION("ignores-boids", STEERABLE, ignores_boids), SWITCH(false),
     .gives_way = true, .help = "Leaves boids out of its percepts. A crowded colony that goes by scent then runs much faster."},
    {OPTION("signals", STEERABLE, signals), .type = TYPE_INTEGER, .range = {0, MOST_SIGNALS},
     .gives_way = true, .help = "Its brain can show the signals from 1 to this."},
    {AGENT_ROW("signal", MASK_ALL, agent.signal), .is_byte = true, .type = TYPE_INTEGER, .range = {0, MOST_SIGNALS},
     .gives_way = true, .help = "The signal that it shows to whoever sees it. With 0 it shows none."},
    {OPTION("carries", BIT(KIND_FLOCKER), carries), SWITCH(false),
     .gives_way = true, .help = "Makes it pick up food and drop it at a nest, in place of eating it."},
    {AGENT_ROW("carrying", BIT(KIND_FLOCKER), agent.carrying), SWITCH(false),
     .gives_way = true, .help = "Whether it holds a portion of food."},
    {AGENT_ROW("portions", BIT(KIND_LIGHT), agent.portions), .type = TYPE_INTEGER, .fallback = 1,
     .range = {1, MOST_PORTIONS}, .help = "How many times it can be eaten or picked up."},
    {AGENT_ROW("stored", BIT(KIND_NEST), agent.portions), WHOLE(0, 0), .help = "How many portions have been brought to it."},

    /* The window. */
    {SETTING("steps-per-frame", steps_per_frame), .type = TYPE_INTEGER, .fallback = 1,
     .range = {1, 1000}, .slider = {1, 20}, .help = "How many steps pass between two frames on screen."},
    {SETTING("click", click), CHOICE(clicks), .help = "What a click on empty ground does in the window."},

    /* Placement. */
    {PLACING("count", count), .type = TYPE_INTEGER, .fallback = -1, .range = {0, MOST_AGENTS},
     .help = "Makes this many agents, at random places."},
    {PLACING("within", within), LENGTH(0, 0), .help = "Places them no further than this from x and y. With 0, anywhere."},
    {PLACING("within-x", within_box.x), LENGTH(0, 0), .help = "Places them no further than this to either side of x."},
    {PLACING("within-y", within_box.y), LENGTH(0, 0), .help = "The same for y."},
    {PLACING("within-z", within_box.z), LENGTH(0, 0), .help = "The same for z."},
    {PLACING("unison", unison), SHARE(0, 0), .help = "How closely they keep to `heading`: 0 is any way, and 1 is exactly."},
    {PLACING("palette", palette), .type = TYPE_INTEGER, .range = {0, 360},
     .help = "Gives each one of this many colours at random, in place of r, g and b."},

    /* Life. */
    {SETTING("regrow", regrow), .type = TYPE_NUMBER, .unit = "lights/step", .range = {0, 10000}, .slider = {0, 1},
     .help = "How fast new lights appear, at random places."},
    {SETTING("food-cap", food_cap), WHOLE(20, 200), .help = "No light appears while there are this many."},
    {OPTION("life", ANIMALS, life), SWITCH(false), .help = "Makes its health change, so that it can die and give birth."},
    {OPTION("perception", ANIMALS, perception), LENGTH(0, 150),
     .help = "It counts the neighbours nearer than this. With 0, crowding does not touch it."},
    {OPTION("fewest", ANIMALS, fewest), WHOLE(2, 12), .help = "With fewer neighbours than this it is underpopulated."},
    {OPTION("most", ANIMALS, most), WHOLE(3, 12), .help = "With more neighbours than this it is overpopulated."},
    {OPTION("thrive", ANIMALS, thrive), HEALTH_RATE(0.014, 0.05), .help = "What it gains while stable."},
    {OPTION("wither", ANIMALS, wither), HEALTH_RATE(0.009, 0.05), .help = "What it loses while under- or overpopulated."},
    {OPTION("digestion", EATERS, digestion), STEPS(90, 600), .help = "How long it stays fed after a meal."},
    {OPTION("nourish", EATERS, nourish), HEALTH_RATE(0.008, 0.05), .help = "What it gains while fed."},
    {OPTION("hunger", EATERS, hunger), HEALTH_RATE(0.002, 0.02), .help = "What it loses while not fed."},
    {OPTION("lifespan", ANIMALS, lifespan), STEPS(0, 5000), .help = "The age at which it dies. With 0 there is none."},
    {OPTION("maturity", ANIMALS, maturity), STEPS(35, 300),
     .help = "The spell at full health before a birth. It lengthens as its kind nears `cap`."},
    {OPTION("cap", ANIMALS, cap), WHOLE(300, 1000), .help = "Births never take its kind past this many."},
    {OPTION("birth-health", ANIMALS, birth_health), .type = TYPE_NUMBER, .fallback = 0.5,
     .range = {0.01, 1}, .slider = {0.05, 1}, .help = "The health of parent and child after a birth."},
    {OPTION("inherit", EVOLVING, inherit), SWITCH(true),
     .help = "Whether a child's traits start from its parent's. If not, they start from 1."},
    {OPTION("mutation", EVOLVING, mutation), SHARE(0.15, 1), .help = "The most that a trait changes at birth, as a share of itself."},

    /* What life has done to one agent. */
    {AGENT_ROW("health", ANIMALS, agent.health), SHARE(1, 1), .help = "Its life force. With `life`, it dies at 0."},
    {AGENT_ROW("crowding", ANIMALS, agent.crowding), CHOICE(crowdings), .is_byte = true, .help = "What its number of neighbours made it in the last step."},
    {AGENT_ROW("fed", EATERS, agent.fed), STEPS(0, 0), .help = "How long until its last meal wears off."},
    {AGENT_ROW("ripeness", ANIMALS, agent.ripeness), STEPS(0, 0), .help = "How long it has been at full health."},
    {AGENT_ROW("age", ANIMALS, agent.age), STEPS(0, 0), .help = "How long it has had `life`."},
    {AGENT_ROW("generation", ANIMALS, agent.generation), WHOLE(0, 0), .help = "One more than its parent's."},
    {TRAIT(1)}, {TRAIT(2)}, {TRAIT(3)}, {TRAIT(4)}, {TRAIT(5)},
    {MEMORY(0)}, {MEMORY(1)}, {MEMORY(2)}, {MEMORY(3)}, {MEMORY(4)}, {MEMORY(5)}, {MEMORY(6)}, {MEMORY(7)},

    /* The scenes' kinds. */
    {OPTION("min-speed", STEERING, min_speed), PACE(0, 10), .help = "The slowest that it chooses to go."},
    {FLOCKING("clearance", STEERING, clearance), LENGTH(40, 200), .help = "It keeps away from rocks and predators nearer than this."},
    {FLOCKING("ow", NEMATODE | STAR | FISH, obstacle_weight), AMOUNT(5, 10), .help = "The weight of keeping off rocks, predators and walls."},
    {FLOCKING("separation", NEMATODE | STAR | BIRD, separation), LENGTH(25, 100), .help = "The radius of separation."},
    {FLOCKING("sw", NEMATODE | STAR, separation_weight), AMOUNT(2, 5), .help = "The weight of separation."},
    {FLOCKING("aw", NEMATODE | STAR, alignment_weight), AMOUNT(0.5, 5), .help = "The weight of alignment."},
    {FLOCKING("cw", NEMATODE | STAR, centering_weight), AMOUNT(0.55, 5), .help = "The weight of cohesion."},
    {OPTION("max-force", NEMATODE | STAR, max_force), AMOUNT(0.05, 0.5), .unit = "px/step/step",
     .help = "The most that one rule can change its velocity, before the rule's weight."},
    {OPTION("wander", NEMATODE | STAR, wander), ANGLE(40, 180), .help = "How far to either side of its heading it may aim as it cruises."},

    {OPTION("align-radius", NEMATODE, align_radius), LENGTH(40, 150), .help = "The radius of alignment."},
    {OPTION("cohere-radius", NEMATODE, cohere_radius), LENGTH(50, 150), .help = "The radius of cohesion."},
    {OPTION("scent", NEMATODE, scent), LENGTH(80, 500), .help = "It seeks the closest food nearer than this."},
    {FLOCKING("lw", NEMATODE, follow_weight), AMOUNT(2.2, 10), .help = "The weight of seeking food."},
    {OPTION("pace", NEMATODE, pace), SHARE(0.5, 1), .help = "The share of `forwardMax` that it can reach when not fed."},

    {OPTION("crowded-push", STAR, crowded_push), AMOUNT(0.8, 5), .help = "How much harder it separates when overpopulated: 1 is twice as hard."},
    {OPTION("lonely-pull", STAR, lonely_pull), AMOUNT(0.3, 5), .help = "How much harder it coheres when underpopulated."},
    {OPTION("lonely-reach", STAR, lonely_reach), AMOUNT(0.3, 5), .help = "How much further it looks when underpopulated."},

    {FLOCKING("separation", FISH, separation), LENGTH(70, 200), .help = "It gives way to the nearest fish in view that is closer than this."},
    {OPTION("max-climb", FISH, max_climb), ANGLE(1, 30), .help = "The most that its pitch can change in a step."},
    {OPTION("max-pitch", FISH, max_pitch), ANGLE(30, 85), .help = "The steepest that it climbs or dives."},
    {OPTION("patience", FISH, patience), .type = TYPE_INTEGER, .unit = "steps", .fallback = 500,
     .range = {1, BIG}, .slider = {20, 2000}, .help = "The longest that it seeks one point."},
    {OPTION("school", FISH, school), WHOLE(0, 8), .help = "Fish with the same number seek points near each other. With 0 it swims alone."},

    {FLOCKING("detection", BIRD, detection), LENGTH(80, 500), .help = "The radius of cohesion and alignment."},
    {FLOCKING("cw", BIRD, centering_weight), PERCENT(0.12, 2), .help = "Cohesion: how much of the way to its neighbours' mean position is added to its velocity."},
    {FLOCKING("sw", BIRD, separation_weight), PERCENT(1.6, 10), .help = "Separation: the same for its mean displacement from those too close."},
    {FLOCKING("aw", BIRD, alignment_weight), PERCENT(4, 50), .help = "Alignment: the same for the mean difference in velocity."},
    {OPTION("ww", BIRD, wind_weight), PERCENT(1.2, 20), .help = "The same for the wind's velocity."},
    {OPTION("dw", BIRD, direction_weight), PERCENT(2.5, 20), .help = "The same for the change that would have it fly in its direction at top speed."},
    {FLOCKING("ow", BIRD, obstacle_weight), PERCENT(25, 100), .help = "The same for top speed away from rocks and predators."},
    {OPTION("direction-x", BIRD, direction.x), COMPONENT(1), .help = "The direction that it holds to: how much of it is along x."},
    {OPTION("direction-y", BIRD, direction.y), COMPONENT(0), .help = "How much is along y."},
    {OPTION("direction-z", BIRD, direction.z), COMPONENT(0), .help = "How much is down, in a world with depth."},
    {OPTION("rebound", BIRD, rebound), SHARE(0.8, 1), .help = "After a bounce its direction is mirrored until it is this share of the way back."},

    /* How it is drawn. */
    {WORLD_ROW("backdrop", look.backdrop), CHOICE(backdrops),
     .help = "What is drawn behind the agents. A microscope needs a flat world."},
    {WORLD_ROW("trails", look.trails), SPELL(MAX_TRAIL_STEPS, 200),
     .help = "How long the trail behind each agent takes to fade."},
    {WORLD_ROW("fade-in", look.fade_in), SPELL(100000, 0),
     .help = "How long the picture takes to brighten at the start, like a lamp."},
    {WORLD_ROW("caption", look.caption), .type = TYPE_TEXT,
     .help = "What to notice. It is shown under the world while it is presented."},
    {WORLD_ROW("try", look.suggestion), .type = TYPE_TEXT,
     .help = "What to try. It is shown beside the caption."},
    {WORLD_ROW("sliders", look.sliders), .type = TYPE_TEXT,
     .help = "Up to six sliders to present it with, as in: cw, aw=0..2 (order), world.wind. The default is the forces' weights, and none gives none."},
    {WORLD_ROW("plot", look.plot), CHOICE(plots),
     .help = "The plot to present it with; auto is polarisation, if there are sliders, and forces is one agent's arrows laid tip to tail."},
    {WORLD_ROW("versus", look.versus), .type = TYPE_TEXT,
     .help = "Settings for a second run, which the window and the page show beside the first, as in: aw=0, cw=3."},

    {AGENT_ROW("shape", MASK_ALL, profile.look.shape), CHOICE(shapes),
     .help = "How its body is drawn; auto is its kind's usual shape."},
    {AGENT_ROW("tint", MASK_ALL, profile.look.tint), CHOICE(tints),
     .help = "The colour it is drawn in: its own (none), one near that (varied), any (random), or one that shows how crowded it is (state). Others still see its own."},
    {0},
};
// clang-format on
