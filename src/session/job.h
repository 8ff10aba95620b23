/* A job is a few steps of a run. A worker makes them away from what is on screen, so that the
 * screen answers while a brain thinks. */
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

/* Makes this the job's one result, where the brain could not be started. */
void job_fail(Job *job, const char *fault);

/* Called from the main loop. The job is freed afterwards. */
typedef void (*JobDone)(void *data, const Job *job);

/* The first member of each platform's worker. */
typedef struct {
    JobDone done;
    void *data;
    Job *job; /* NULL while it is idle */

    /* These belong to whichever thread does the job. Each may be NULL. */
    Runner *runner;
    Model *model;
    Sim *sim; /* of that model */
} Worker;

/* Fills in the results. The mind is that of the worker's runner, or NULL. */
void job_do(Job *job, Worker *worker, Mind *mind);

/* Call before the worker's runner is changed. */
void worker_drop_sim(Worker *worker);

/* ---- For each platform: native/worker.c uses a thread, and the page works between pictures -- */

Worker *worker_new(bool in_process, JobDone done, void *data);
void worker_free(Worker *worker);

/* Keeps this brain, or none, alive for the jobs to come. */
void worker_keep_brain(Worker *worker, Brain *brain);

/* One at a time. The job's references are copied. */
void worker_start(Worker *worker, const Job *job);

/* How long the present job has been running; 0 if there is none. */
double worker_seconds(const Worker *worker);

/* Ends the present job soon. It is still reported. */
void worker_cancel(Worker *worker);
bool worker_is_cancelled(const Worker *worker);

/* Whether it is time to show what the job has made so far. */
bool worker_is_late(const Worker *worker);

/* How long any job may go on before it reports. Tests set 0 for the slowest machine, which reports
 * each step, and hours for the fastest. Call it before there is a worker. */
void worker_set_batch_time(gint64 microseconds);
