/* A Runner of the student's code that leaves out the lines which the part in hand does not need. */
#pragma once

#include "grader/grade/omittable.h"
#include "runner/runner.h"

typedef struct {
    LineRange lines;
    unsigned users; /* a bit for each force that needs them */
} Omission;

typedef struct {
    Runner runner;
    GArray *omissions; /* Omission */
    size_t part;       /* a force; or else deliberate(), which needs those that are switched on */
    bool counts_loops; /* so that a long one is a FAULT_TIME at once, with its line */
    bool loop_stopped; /* that was the last fault */
    GArray *helpers;   /* LineRange: each function but deliberate() */

    Runner *copy;
    bool can_count_loops; /* which costs time even while it does not */
    Mind mind;
    Fault fault;
    double call_seconds;
} Omitter;

/* NULL if it cannot be made, with an error only for a fault of ours. Free it as a Runner. */
Omitter *omitter_new(const Runner *original, bool counts_loops, GError **error);

/* Sets counts_loops, which may take another compile. False, as above, if that fails. */
bool omitter_count_loops(Omitter *omitter, GError **error);
