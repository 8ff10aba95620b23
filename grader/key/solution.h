/* An assignment's solution, as something to put probes to while a key is made. */
#pragma once

#include "grader/key/probe.h"
#include "runner/runner.h"

/* What is taken as deliberate()'s answer: fx is a turn, and fy a speed. */
typedef enum {
    TAKES_BOTH,
    TAKES_SPEED,
    TAKES_OWN_TURN, /* only what it turns beyond the sum of inertia and its forces */
} Taking;

#define CALL_LIMIT_SECONDS 0.5

typedef struct {
    const Assignment *assignment;
    Runner *runners[MAX_READINGS]; /* the solution under each reading; these are borrowed */
    size_t reading_count;
    size_t part;
    unsigned long long random_state;
    size_t *calls;    /* counts those made for the whole key */
    GError **failure; /* gets the first failure, after which every answer is zero */
    Taking taking;
} Solution;

/* One for each probe. Free with g_free. */
Response *solution_respond(const Solution *solution, size_t reading, const GPtrArray *probes);

/* Fills in the probes' answers. */
void solution_answer(const Solution *solution, const GPtrArray *probes);

/* Fills in their answers and tolerances. A probe that is not fit to grade gets a tolerance of NaN:
 * the least nudge to one of these inputs changes its answer, as it sits on a threshold or a tie, or
 * in a sum that nearly cancels. */
void solution_settle(const Solution *solution, const GPtrArray *probes, Set inputs);
