/* measure.h: what an assignment's measures.c can use, with all that flocker.h has.
 *
 * A measure is a function `double NAME(const Snapshot *now)`. It is called at the start of a run,
 * and after every step. Its static variables start afresh with each run, so they can keep a tally.
 * It may return NAN where there is nothing to measure, and such a run meets no goal.
 *
 * As in a world file, x runs right and y runs down. Angles are in radians.
 */
#pragma once

#include "flocker.h"

/* One living agent. */
typedef struct {
    int id; /* it keeps this from step to step */
    Category category;
    bool is_steered; /* the student's code steers it */
    bool carrying;   /* a portion of food */
    int signal;
    double x, y, z; /* z is 0 in a flat world */
    double heading; /* from 0 to 2 * M_PI: 0 is right, and M_PI / 2 is down */
    double speed;
    double size;
} Thing;

/* The whole world at one step. */
typedef struct {
    int step; /* 0 at the start */
    double width, height;
    bool wraps; /* its edges join up */

    /* As in `flockwork sim --metrics`. */
    double polarisation, rotation, lights_eaten, food_home;

    size_t count;
    Thing things[]; /* in the order of the world file */
} Snapshot;

/* The arrow from one to the other, the short way round: fx is along x, and fy along y. */
static inline WeightedForce arrow_between(const Snapshot *now, const Thing *from, const Thing *to)
{
    WeightedForce arrow = {to->x - from->x, to->y - from->y};
    if (now->wraps) {
        arrow = (WeightedForce){remainder(arrow.fx, now->width), remainder(arrow.fy, now->height)};
    }
    return arrow;
}
