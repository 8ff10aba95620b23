/* The turn that a student's own forces call for, and explaining one that differs. */
#pragma once

#include "grader/check/check.h"

typedef struct {
    WeightedForce sum;
    double angle;
    double slack;  /* how far rounding could move it */
    bool is_clear; /* false if it is not fit to grade */
} Turn;

/* Of this set of the decision's forces, and an inertia of this weight. */
Turn turn_of(const Decision *decision, unsigned forces, double inertia);

Turn turn_expected(const Check *check, const Probe *probe, const Decision *decision);

static inline bool turn_agrees(Turn turn, double angle)
{
    return fabs(angle - turn.angle) <= turn.slack;
}

/* Names the mistakes that would give the replies' turns. `off` forces are never switched on. */
void explain_turns(const Check *check, unsigned off);
