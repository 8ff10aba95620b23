/* The usual deliberate(): it turns along inertia plus the forces that are switched on. */
#pragma once

#include "grader/key/probe.h"

typedef struct {
    WeightedForce sum;
    double angle;
    double slack;  /* how far rounding could move it */
    bool is_clear; /* false if it is not fit to grade */
} Turn;

/* Of this set of the response's forces, and an inertia of this weight. */
Turn turn_of(const Response *response, Set forces, double inertia);

static inline bool turn_agrees(Turn turn, double angle)
{
    return fabs(angle - turn.angle) <= turn.slack;
}

/* The weight of inertia with which these forces give this turn; NaN if that cannot be told. */
double turn_inertia(const Response *response, Set forces, double angle);
