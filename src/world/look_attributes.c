/* The rows that say how a world is drawn. */
#include "world/attribute.h"

static const char *const backdrops[] = {"plain", "microscope", "night", "sea", "sky", NULL};
static const char *const shapes[] = {"auto", "dart",  "worm",  "star", "fish",
                                     "ball", "lines", "wings", "ant",  NULL};
static const char *const tints[] = {"auto", "none", "varied", "random", "state", NULL};

#define CHOICE(names) .type = TYPE_CHOICE, .choices = (names), .range = {0, G_N_ELEMENTS(names) - 2}
#define STEPS(most, slide)                                                                         \
    .type = TYPE_INTEGER, .unit = "steps", .range = {0, (most)}, .slider = {0, (slide)}

// clang-format off
const Attribute look_attributes[] = {
    {WORLD_ROW("backdrop", look.backdrop), CHOICE(backdrops),
     .help = "What is drawn behind the agents. A microscope needs a flat world."},
    {WORLD_ROW("trails", look.trails), STEPS(MAX_TRAIL_STEPS, 200),
     .help = "How long the trail behind each agent takes to fade."},
    {WORLD_ROW("fade-in", look.fade_in), STEPS(100000, 0),
     .help = "How long the picture takes to brighten at the start, like a lamp."},

    {AGENT_ROW("shape", MASK_ALL, profile.look.shape), CHOICE(shapes),
     .help = "How its body is drawn; auto is its kind's usual shape."},
    {AGENT_ROW("tint", MASK_ALL, profile.look.tint), CHOICE(tints),
     .help = "The colour it is drawn in: its own (none), one near that (varied), any (random), or one that shows how crowded it is (state). Others still see its own."},
    {0},
};
// clang-format on
