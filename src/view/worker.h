/* A thread that steps a world, so that the window answers while a brain thinks. */
#pragma once

#include "brain/brain.h"
#include "view/history.h"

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
    char *refusals;     /* see host_refusals */
} Job;

typedef struct Worker Worker;

/* Called from the main loop. The job is freed afterwards. */
typedef void (*JobDone)(void *data, const Job *job);

Worker *worker_new(bool in_process, JobDone done, void *data);
void worker_free(Worker *worker);

/* One at a time. The job's references are copied. */
void worker_start(Worker *worker, const Job *job);
bool worker_is_busy(const Worker *worker);

/* How long the present job has been running; 0 if there is none. */
double worker_seconds(const Worker *worker);

/* Ends the present job soon. It is still reported. */
void worker_cancel(Worker *worker);

/* How long any job may go on before it reports. Tests set 0 for the slowest machine, which reports
 * each step, and hours for the fastest. Call it before there is a worker. */
void worker_set_batch_time(gint64 microseconds);

/* Small worlds explain everyone, so that selecting an agent never calls the brain again. */
Interest interest_for(const State *state, Interest wanted);
