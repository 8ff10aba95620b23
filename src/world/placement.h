/* Many agents at seeded random places, from one element. */
#pragma once

#include "base/random.h"
#include "world/landmarks.h"

/* Adds an element's agent to the start, with the blueprint's id, or `count` of them. */
void placement_add(World *world, const Blueprint *blueprint, Origin origin);

/* Call once the start is complete. Counted agents get their places, and ids after all others. On
 * false, *line is the element at fault, and the message has no "file:line". */
bool placement_settle(World *world, int *line, GError **error);

/* What a newcomer must keep clear of: rocks, or for a rock everything else. */
Landmarks *placement_hindrances(const World *world, const State *state, Category newcomer);

/* Gives blueprint->agent a random free place in the placement's region, which is centred on where
 * it stands, and a heading. False if it finds no room. */
bool placement_scatter(const Space *space, const Landmarks *hindrances, Random *random,
                       Blueprint *blueprint);
