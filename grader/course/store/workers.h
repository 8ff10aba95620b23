/* Runs numbered jobs in worker processes, so that a fault of ours costs one job at most. A worker
 * is a fork, and so sees all that the caller had made by then. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *doing; /* "Grading", for the progress line and for messages */
    size_t count;
    size_t reply_size; /* at most PIPE_BUF, so that it crosses a pipe in one piece */

    bool (*is_needed)(void *data, size_t index); /* NULL if all are */

    /* In a worker. The reply starts as zeros. */
    void (*work)(void *data, size_t index, void *reply);

    /* In the caller, in any order. `failure` is NULL, or says why there is no reply. False ends the
     * run. */
    bool (*take)(void *data, size_t index, const void *reply, const char *failure, GError **error);
    void *data;
} WorkerJobs;

bool workers_run(const WorkerJobs *jobs, unsigned worker_count, GError **error);
