/* A few steps of a run, to be made away from what is on screen. */
#pragma once

#include "runner/runner.h"
#include "session/history.h"
#include "sim/sim.h"

/* Whose arrows a plan has. */
typedef struct {
    Explain explain;
    int32_t also;
} Interest;

typedef struct {
    Moment *from;
    bool decide_first; /* `from` has no plan that will do */
    size_t steps;      /* at most: it stops early, so that progress can be shown */
    Brain *brain;      /* or NULL */
    unsigned brain_serial;
    bool fresh_host; /* start with the brain's static variables as new */
    Interest interest;

    GArray *records;    /* the result: Record, for consecutive frames */
    GPtrArray *printed; /* for each of them, what the brain printed, or NULL */
    char *refusals;     /* see runner_refusals */
} Job;

/* Small worlds explain everyone, so that selecting an agent never calls the brain again. */
Interest interest_for(const State *state, Interest wanted);

/* With no results yet, and a reference to `from`. The brain is only borrowed. */
Job *job_copy(const Job *job);
void job_free(Job *job);

/* What a job needs of whoever runs the brain. Each function is given `data`. */
typedef struct {
    Sim *sim; /* of the world that the job starts from */
    void *data;
    char *(*take_printed)(void *data);
    int32_t (*agent_at_fault)(void *data);
    bool (*is_cancelled)(void *data);
    bool (*is_late)(void *data); /* it is time to show what has been made */
} Stepper;

/* Fills in the results. */
void job_do(Job *job, const Stepper *stepper);

/* Makes this the job's one result, where the brain could not be started. */
void job_fail(Job *job, const char *fault);
