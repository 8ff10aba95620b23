/* An answer to each shipped assignment, written from its README, into which slips can be put. */
#pragma once

#include "base/random.h"
#include "grader/check/finding.h"
#include "runner/runner.h"

typedef struct {
    int kind;    /* 0 for none */
    double size; /* from 0 to 1 */
} Slip;

/* One force has at most one slip in each aspect. */
typedef struct {
    size_t force;
    Slip slips[ASPECT_COUNT];
} SlippedAnswer;

Slip slip_draw(Random *random);

/* The one that is answered, which the test selects. */
extern const Assignment *slipped_assignment;

/* The answer must outlive it. */
Runner *slipped_runner_new(SlippedAnswer *answer);
