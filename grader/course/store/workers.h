/* Runs jobs in worker processes, so that a fault of ours costs one job at most. A worker is a fork,
 * and so sees all that the caller had made by then. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { WORKER_REPLY_SIZE = 2048 };

typedef struct {
    const char *doing; /* "Grading", for the progress line and for messages */
    const GPtrArray *items;

    /* Does the job for one item, in a worker. The reply starts as WORKER_REPLY_SIZE zeros. */
    bool (*work)(void *data, void *item, void *reply, GError **error);

    /* Takes a reply in the caller, in any order. `failure` is NULL, or says why there is no reply.
     * False ends the run. */
    bool (*take)(void *data, void *item, const void *reply, const char *failure, GError **error);
    void *data;
} WorkerJobs;

bool workers_run(const WorkerJobs *jobs, unsigned worker_count, GError **error);
