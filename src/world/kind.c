#include "world/kind.h"

#include <glib.h>

#define STILL "size=10 forwardMax=0 accelMax=0 decelMax=0 maxTurn=0 "
#define HUNTER "forwardMax=6 maxTurn=180 r=255 g=0 b=0"

static const KindRow rows[KIND_COUNT] = {
    [KIND_ROCK] = {.name = "rock",
                   .alias = "obstacle",
                   .category = OBSTACLE,
                   .original = true,
                   .defaults = STILL "drift=0 r=0 g=0 b=0",
                   .help = "A square that nothing can pass through."},
    [KIND_LIGHT] = {.name = "light",
                    .category = LIGHT,
                    .original = true,
                    .defaults = STILL "r=255 g=255 b=0",
                    .help = "Food for flockers."},
    [KIND_RUNNER] = {.name = "runner",
                     .category = BOID,
                     .original = true,
                     .defaults = "speed=4 accelMax=0 decelMax=0 maxTurn=0",
                     .help = "A boid that goes straight on."},
    [KIND_FOLLOWER] = {.name = "follower",
                       .category = BOID,
                       .original = true,
                       .defaults = "",
                       .help = "A boid that heads for the closest light, and stops on it."},
    [KIND_SHADOWER] = {.name = "shadower",
                       .category = BOID,
                       .original = true,
                       .defaults = "backwardMax=4 r=0 g=40 b=80",
                       .help = "A follower that backs up when it cannot turn tightly enough."},
    [KIND_FLOCKER] = {.name = "flocker",
                      .category = BOID,
                      .eats = BIT(LIGHT),
                      .original = true,
                      .defaults = "r=150 g=0 b=150",
                      .traits = {"ow", "sw", "aw", "cw", "lw"},
                      .help = "A boid that deliberate() steers. It eats lights."},
    [KIND_REACTIVE_PREDATOR] = {.name = "reactive-predator",
                                .category = PREDATOR,
                                .eats = BIT(BOID),
                                .original = true,
                                .defaults = HUNTER,
                                .help = "Chases the closest boid, and eats it."},
    [KIND_MODEL_PREDATOR] = {.name = "model-predator",
                             .category = PREDATOR,
                             .eats = BIT(BOID),
                             .original = true,
                             .defaults = HUNTER,
                             .help = "Cuts off the boid that it can reach soonest, and eats it."},
    [KIND_NEMATODE] = {.name = "nematode",
                       .category = BOID,
                       .eats = BIT(LIGHT),
                       .defaults = "size=32 speed=1.3 forwardMax=2.8 min-speed=0.5 maxTurn=10 "
                                   "ow=8 digestion=150 bounces=false r=60 g=70 b=25",
                       .traits = {"sw", "aw", "cw", "lw"},
                       .help = "A worm that steers by Reynolds' three rules."},
    [KIND_STAR] = {.name = "star",
                   .category = BOID,
                   .defaults = "size=10 speed=1 forwardMax=1.2 min-speed=0.3 maxTurn=20 life=true "
                               "perception=32 separation=15 sw=0.7 aw=0.8 cw=0.7 wander=70 "
                               "max-force=0.08 mutation=0.3 cap=400 r=255 g=245 b=220",
                   .traits = {"crowded-push", "lonely-pull", "lonely-reach"},
                   .help = "A boid that lives or dies by its number of neighbours."},
    [KIND_FISH] = {.name = "fish",
                   .category = BOID,
                   .defaults = "size=40 speed=1 forwardMax=1.8 min-speed=0.25 accelMax=0.03 "
                               "decelMax=0.06 maxTurn=2 viewAngle=45 clearance=60 ow=3 "
                               "bounces=false r=255 g=140 b=60",
                   .help = "Swims from point to point, and gives way to other fish."},
    [KIND_BIRD] = {.name = "bird",
                   .category = BOID,
                   .defaults = "size=20 speed=2.5 forwardMax=3.5 min-speed=1.75 maxTurn=180 "
                               "separation=30 drift=0",
                   .traits = {"sw", "aw", "cw"},
                   .help = "A point mass that flocks in three dimensions."},
    [KIND_NEST] = {.name = "nest",
                   .category = NEST_SITE,
                   .defaults = STILL "size=40 drift=0 r=150 g=105 b=60",
                   .help =
                       "A round patch of ground, where flockers drop the food that they carry."},
};

const KindRow *kind_row(Kind kind)
{
    return &rows[kind];
}

const char *category_word(Category category)
{
    static const char *const names[] = {"boid", "predator", "obstacle", "light", "nest"};
    return names[category];
}

bool kind_find(const char *name, Kind *kind)
{
    for (Kind each = 0; each < KIND_COUNT; each++) {
        if (g_ascii_strcasecmp(name, rows[each].name) == 0 ||
            (rows[each].alias != NULL && g_ascii_strcasecmp(name, rows[each].alias) == 0)) {
            *kind = each;
            return true;
        }
    }
    return false;
}
