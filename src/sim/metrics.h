/* Figures that describe a flock: the columns of `sim --metrics`, and the window's plots. */
#pragma once

#include "world/world.h"

typedef enum {
    METRIC_POPULATION,   /* living boids */
    METRIC_POLARISATION, /* the length of their mean direction: 1 when all head the same way */
    METRIC_GROUPS,
    METRIC_NEAREST, /* the mean distance from a boid to the next */
    METRIC_LIGHTS_EATEN,
    METRIC_UNDERPOPULATED,
    METRIC_STABLE,
    METRIC_OVERPOPULATED,
    METRIC_GENERATION, /* the mean */
    METRIC_TRAIT,      /* the mean of Agent.traits[0]; the other traits follow */
    /* Couzin's angular momentum about their centre: 1 when all circle it the same way. */
    METRIC_ROTATION = METRIC_TRAIT + TRAIT_COUNT,
    METRIC_FOOD_HOME, /* the portions stored in all nests */
    METRIC_COUNT,
} Metric;

typedef struct {
    double values[METRIC_COUNT];
} Metrics;

Metrics metrics_measure(const World *world, const State *state);

/* One alone, which can be much quicker. */
double metric_measure(const World *world, const State *state, Metric metric);

/* The column of this name, or METRIC_COUNT if this world has none. */
Metric metric_find(const World *world, const char *name);

/* The column's name, or NULL where the metric means nothing in this world. Never freed. */
const char *metric_name(const World *world, Metric metric);

/* The names that any world can have, in the order of its columns, and then NULL. Never freed. */
const char *const *metric_all_names(void);

/* A group is agents of these kinds linked by distances under twice their `separation`. Gives each
 * agent the index of its group's first member, or GROUP_NONE, and returns how many there are. */
size_t groups_find(const World *world, const State *state, Mask kinds, uint32_t *groups);

#define GROUP_NONE UINT32_MAX
