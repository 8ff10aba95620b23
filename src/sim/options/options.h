/* The parts of a step that follow the deciding: moving, and what a world's options bring. */
#pragma once

#include "sim/collide.h"
#include "sim/sim.h"

/* Randomness in [-1, 1] that takes a new value every `period` steps, and eases between them. */
double noise_at(int seed, uint64_t purpose, uint64_t id, int64_t step, int period);

/* The velocity of the wind, and of wind and surge together, in the step that follows `step`. */
Vector wind_at(const World *world, int step);
Vector flow_at(const World *world, int step);

/* Points away from the walls within `margin` of a place. Each adds a length of 1 at the wall,
 * fading to 0 at the margin. */
Vector boundary_inward(const Space *space, Vector place, double margin);

/* In file order, each living agent turns, changes speed and moves. `kinds` are those that the state
 * holds. Adds to `events`, and marks the newly dead. */
void move_all(const World *world, State *state, const Plan *plan, Mask kinds, Solids *solids,
              GArray *events);

/* Whether health, crowding or meals matter to such an agent. */
bool profile_has_life(const Profile *profile);

/* Health, death, birth and new food, after everyone has moved. Reads this step's events, and adds
 * to them. */
void life_step(const World *world, State *state, GArray *events);
