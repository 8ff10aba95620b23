/* An assignment's solution, as something to put probes to while a key is made. */
#pragma once

#include "grader/key/episode.h"
#include "runner/runner.h"

/* What is taken as deliberate()'s answer: fx is a turn, and fy a speed. */
typedef enum {
    TAKES_BOTH,
    TAKES_SPEED,
    TAKES_OWN_TURN, /* only what it turns beyond the sum of inertia and its forces */
    TAKES_FURTHER,  /* in place of both, its signal and its scents */
} Taking;

#define CALL_LIMIT_SECONDS 0.5

typedef struct {
    const Assignment *assignment;
    Runner *runners[MAX_READINGS]; /* the solution under each reading; these are borrowed */
    size_t reading_count;
    size_t part;
    size_t *calls;    /* counts those made for the whole key */
    GError **failure; /* gets the first failure, after which every answer is zero */
    Taking taking;

    /* What its text mentions. Nothing is spent on looking for the rest. */
    Set further; /* senses (see input_is_further), with INPUT_CATEGORY for nests */
    bool may_remember, may_draw, may_act_further;
} Solution;

static inline bool solution_is_force(const Solution *solution)
{
    return solution->part < declared_in_use()->force_count;
}

/* Fills in what its text mentions. */
void solution_skim(Solution *solution);

/* Under the first reading. */
void solution_play(const Solution *solution, GArray *takes);

/* The part of a response that a probe keeps as its answer. */
WeightedForce solution_answer_in(const Solution *solution, const Probe *probe,
                                 const Response *response);

/* One for each probe. All get the same random numbers, so that two can be compared. Free with
 * g_free. */
Response *solution_respond(const Solution *solution, size_t reading, const GPtrArray *probes);

/* Fills in the probes' answers. */
void solution_answer(const Solution *solution, const GPtrArray *probes);

/* Fills in their answers and tolerances. A probe that is not fit to grade gets a tolerance of NaN:
 * the least nudge to one of these inputs changes its answer, as it sits on a threshold or a tie, or
 * in a sum that nearly cancels. */
void solution_settle(const Solution *solution, const GPtrArray *probes, Set inputs);
