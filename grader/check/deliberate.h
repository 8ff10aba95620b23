/* Checking deliberate() in such a way that a wrong force costs nothing here. */
#pragma once

#include "grader/check/check.h"
#include "grader/key/turn.h"

/* What one reply should have been. */
typedef struct {
    Turn turn;
    double speed;       /* NaN if it cannot be judged */
    double speed_slack; /* how far rounding could move it */
} Expectation;

typedef struct {
    Check *check;
    Set off;               /* forces that are never switched on */
    Set miswired;          /* silent forces that it adds whenever it reports them */
    Expectation *expected; /* for each probe */
} DeliberateCheck;

/* The forces that belong in a probe's sum. */
static inline Set deliberate_summed(const DeliberateCheck *deliberate, const Probe *probe)
{
    return switches_get(&probe->self) | deliberate->miswired;
}

/* ASPECT_DIRECTION if the turn in one response is wrong, and ASPECT_WEIGHT if the speed is. */
Set deliberate_faults(const Check *check, const Probe *probe, const Response *response);

/* Adds a finding that this probe shows. It takes `text`. */
void deliberate_find(const DeliberateCheck *deliberate, Aspect aspect, const char *kind,
                     const char *title, const Probe *probe, char *text);

/* Says what is wrong with the turns. Returns how many slips account for them all, or 0. */
int turns_explain(const DeliberateCheck *deliberate, const GPtrArray *failures);
