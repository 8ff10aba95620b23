/* Whether a world's options make sense together. */
#pragma once

#include "world/world.h"

/* On false, *line is the line at fault, or 0 for <world> itself. The message has no "file:line". */
bool world_check(const World *world, int *line, GError **error);
