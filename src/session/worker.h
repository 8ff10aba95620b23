/* Does a run's jobs away from what is on screen, so that the screen answers while a brain thinks.
 * native/worker.c uses a thread, and the page works between two pictures. */
#pragma once

#include "session/job.h"

/* Called from the main loop. The job is freed afterwards. */
typedef void (*JobDone)(void *data, const Job *job);

/* The first member of each platform's worker. */
typedef struct {
    JobDone done;
    void *data;
    Job *job; /* NULL while it is idle */
} Worker;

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

/* How long any job may go on before it reports. Tests set 0 for the slowest machine, which reports
 * each step, and hours for the fastest. Call it before there is a worker. */
void worker_set_batch_time(gint64 microseconds);
