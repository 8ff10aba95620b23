/* The rows for a world's options, and for the kinds that the scenes add. */
#include "world/attribute.h"

// clang-format off
const Attribute option_attributes[] = {
    {AGENT_ROW("count", MASK_ALL, placement.count), .type = TYPE_INTEGER, .fallback = -1,
     .range = {0, 2000000}, .help = "Makes this many agents, at random places."},
    {0},
};
// clang-format on
