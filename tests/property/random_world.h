/* Seeded worlds that use every kind and, through the attribute table, every attribute. */
#pragma once

#include "base/random.h"
#include "world/world.h"

typedef enum {
    VALUES_USUAL,   /* within the sliders */
    VALUES_EXTREME, /* at the ends of the ranges too, with agents on one spot */
} Values;

World *random_world(Random *random, Values values);
