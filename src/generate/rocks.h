/* The two ways in which the generator lays rocks. Each leaves all the open ground in one piece. */
#pragma once

#include "base/random.h"
#include "world/world.h"

/* Rocks that stand apart, of sizes up to `largest`. False if there is no room for so many. */
bool rocks_scatter(World *world, Random *random, int count, double largest);

/* The walls of a maze: of `count` rocks, or of as many as it takes if that is negative. */
bool rocks_build_maze(World *world, Random *random, int count);

/* Whether a square of this size would touch none of the rocks, which come first in the world. */
bool rocks_leave_room(const World *world, Vector centre, double size);

/* A whole number of pixels along each side, which keeps the file easy to read and to edit. */
Vector random_place(Random *random, const Space *space);
