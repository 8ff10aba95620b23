/* Finds the agents near a point, flat or in depth, with the same result as checking them all. */
#pragma once

#include "world/world.h"

typedef struct {
    uint32_t index; /* into the state */
    Vector offset;  /* the shortest way to it */
    double distance;
} Neighbor;

typedef struct Grid Grid;
Grid *grid_new(void);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* Takes a snapshot of where the living agents of these categories are. `reach` is the usual radius
 * of a search, and affects only the speed; 0 picks one from the density. */
void grid_build(Grid *grid, const World *world, const State *state, Mask categories, double reach);

/* The same, for chosen agents: indices into the state, in order. */
void grid_build_from(Grid *grid, const World *world, const State *state, const uint32_t *members,
                     size_t count, double reach);

/* Everyone within `radius` but the agent with the index `except`, in file order. The answer lasts
 * until the next search. */
const Neighbor *grid_near(Grid *grid, Vector centre, double radius, size_t except, size_t *count);

/* The same, in an order that is quicker to give. */
const Neighbor *grid_near_unsorted(Grid *grid, Vector centre, double radius, size_t except,
                                   size_t *count);

/* The closest but `except`, the first in file order among equals. False if there is nobody. */
bool grid_nearest(Grid *grid, Vector centre, size_t except, Neighbor *nearest);

#define GRID_NOBODY SIZE_MAX
