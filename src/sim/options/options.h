/* The parts of a step that a world's options bring. */
#pragma once

#include "sim/sim.h"

/* How far the flow carries everything but rocks in this step. */
Vector flow_at(const World *world, int step);

/* Brings an agent that has just moved back inside the world. */
void boundary_keep(const Space *space, const Profile *profile, Agent *agent);

/* Health, death and birth, after everyone has moved. Reads this step's events, and adds to them. */
void life_step(const World *world, State *state, GArray *events);
