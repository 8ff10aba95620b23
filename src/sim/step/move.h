/* The second half of a step, in which what was decided is done. */
#pragma once

#include "sim/collide.h"
#include "sim/sim.h"

/* Before anyone moves: memories and signals change, and scent is laid. */
void act_on_deeds(const World *world, State *state, const Plan *plan);

/* In file order, each living agent turns, changes speed and moves. `kinds` are those that the state
 * holds. Adds to `events`, and marks the newly dead. */
void move_all(const World *world, State *state, const Plan *plan, Mask kinds, Solids *solids,
              GArray *events);

/* After everyone has moved: whoever has carried food into a nest drops it. */
void deliver_food(const World *world, State *state);
