/* What a flocker senses of itself: its signal, its load, the way to the nest, and the scents. */
#pragma once

#include "world/world.h"

/* Those fields lie side by side in a Flocker, so that they can be sent to a host as one block. */
enum {
    FELT_OFFSET = offsetof(Flocker, signal),
    FELT_BYTES = offsetof(Flocker, notes) - FELT_OFFSET,
};

/* The state's living nests, as Agent pointers in file order. */
GPtrArray *nests_list(const World *world, const State *state);

/* The nearest of them, and the way to it. NULL if there is none, or if `nests` is NULL. */
Agent *nest_nearest(const World *world, const GPtrArray *nests, const Agent *agent, Vector *way);

/* Sets that block of `self`. */
void flocker_feel(Flocker *self, const World *world, const State *state, const GPtrArray *nests,
                  const Agent *agent);

/* The whole Flocker that deliberate() gets for this agent, but for its notes. */
Flocker flocker_of(const World *world, const State *state, const Agent *agent);
