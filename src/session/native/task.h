/* Slow work in a thread, such as compiling or grading, whose result comes back in the main loop. */
#pragma once

#include <gio/gio.h>

typedef struct {
    /* Runs in the thread. It gives NULL if it sets the error. */
    void *(*work)(void *order, GCancellable *cancellable, GError **error);

    /* Takes the result. It is never called once the task is stopped, so `data` may be gone. */
    void (*done)(void *data, void *result, const GError *error);

    GDestroyNotify free_order; /* may be NULL */
    GDestroyNotify free_result;
} TaskKind;

/* Stops the task in *running, if there is one, and puts a new one there until it is done. */
void task_start(GCancellable **running, const TaskKind *kind, void *order, void *data);
void task_stop(GCancellable **running);
