/* Numbered jobs, shared among threads. It is not in the portable part. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `thread` counts from 0, so that each thread can keep something of its own from job to job. */
typedef bool (*ThreadJob)(void *data, size_t index, unsigned thread, GError **error);

/* Does the jobs from 0 to count - 1 in up to `threads` threads, the caller's among them.
 * It shows progress as `doing`. After a job fails, or Ctrl-C, it starts no more. */
bool threads_run(const char *doing, size_t count, unsigned threads, ThreadJob job, void *data,
                 GError **error);
