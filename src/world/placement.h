/* Many agents at seeded random places, from one element. */
#pragma once

#include "world/world.h"

/* Adds an element's agent to the start, with the blueprint's id, or `count` of them. */
void placement_add(World *world, const Blueprint *blueprint, Origin origin);

/* Call once the start is complete. Counted agents get their places, and ids after all others. */
void placement_settle(World *world);
