/* Where a point can get to among square rocks, exactly and in any shape of world.
 *
 * As in the engine, it is a rock's outline that blocks, from either side: a gap of any width is a
 * way through, squares that touch are sealed, and the inside of a rock is a room of its own. */
#pragma once

#include "world/world.h"

/* The cost is the square of the number of rocks, in time and in bytes. */
enum { WAYS_MAX_ROCKS = 2500 };

typedef struct Ways Ways;

/* Everywhere that can be reached from any of `starts`, with the rocks where `state` has them. */
Ways *ways_new(const World *world, const State *state, const Vector *starts, size_t count);
void ways_free(Ways *ways);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ways, ways_free)

/* Whether any part of this square can be reached. A size of 0 asks about a point. */
bool ways_reach(const Ways *ways, Vector centre, double size);

/* Vector: the corners of one way from a start to the square, or NULL if there is none. It runs on
 * past the edge of a torus in place of wrapping. */
GArray *ways_route(const Ways *ways, Vector centre, double size);

/* Whether the line between two points meets the outline of a square that is centred on (0, 0). */
bool square_blocks(double size, Vector from, Vector to);
