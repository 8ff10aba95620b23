/* The second half of a step: in file order, each living agent turns, changes speed and moves. */
#pragma once

#include "sim/collide.h"
#include "sim/sim.h"

/* `kinds` are those that the state holds. Adds to `events`, and marks the newly dead. */
void move_all(const World *world, State *state, const Plan *plan, Mask kinds, Solids *solids,
              GArray *events);
