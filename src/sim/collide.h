/* What a mover runs into. Obstacles and food are squares, or cubes in a world with depth. */
#pragma once

#include "world/world.h"

typedef struct Solids Solids;
Solids *solids_new(void);
void solids_free(Solids *solids);

/* Notes where the agents of these categories are, before anyone moves. */
void solids_begin(Solids *solids, const World *world, const State *state, Mask categories);

/* Must be told how far any of them has gone since. */
void solids_moved(Solids *solids, Category category, double distance);

typedef struct {
    size_t other;    /* an index into the state */
    double fraction; /* of the path */
} Hit;

/* The first outline on the path, of these categories. Among equals, the first in file order. */
bool solids_first_hit(Solids *solids, size_t mover, Mask categories, Vector path, Hit *hit);
