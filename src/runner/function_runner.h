/* A Runner that calls a function in this process. It does the sensing, the notes and the plan, and
 * puts faults into words; whatever confines the function, and notices that it failed, is the
 * caller's. */
#pragma once

#include "runner/calls/explain.h"
#include "runner/runner.h"

typedef struct {
    /* One call of deliberate(). STOP_NONE if it returned; with STOP_DIED, `why` says how. */
    Stop (*call)(void *data, Flocker *self, const Percept *percepts, size_t count,
                 Decision *decision, Ending *why);

    /* The rest may be NULL, and are as in RunnerMethods. `restart` comes after each fault too. */
    void (*restart)(void *data);
    void (*set_limits)(void *data, double call_seconds, double total_seconds);
    double (*seconds_used)(void *data);
    char *(*take_printed)(void *data);
    void (*free)(void *data);

    /* Sets the file, line, function and trail of each fault, before `restart`. The strings are for
     * g_free. */
    void (*locate)(void *data, Fault *fault);

    size_t memory_mb; /* the limit to name */
} FunctionCalls;

/* `calls` must outlive it. The caller may set the runner's maker, text and warnings. */
Runner *function_runner_new(const FunctionCalls *calls, void *data);

/* During a `call` for a step of a world: whose it is, as an index into the state. */
size_t function_runner_deciding(void);
