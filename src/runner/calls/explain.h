/* Puts into words what went wrong in a brain. */
#pragma once

#include "runner/calls/exchange.h"
#include "sim/fault.h"

typedef enum {
    STOP_NONE,
    STOP_DIED, /* see the ending and the signal */
    STOP_CALL_TIME,
    STOP_TOTAL_TIME,
    STOP_BLOCKED,
    STOP_MEMORY,
    STOP_GARBLED,
    STOP_ERROR, /* not the student's fault, or cancelled: the GError is set */
} Stop;

/* How an exchange ended. Every field is in range, but only `stop` and `loading` are sure. */
typedef struct {
    Stop stop;
    bool loading;
    int signal; /* that killed it before it could give an ending; or 0 */
    Ending ending;
    uint32_t deciding;
    uint32_t refused;
} ExchangeEnd;

/* Those to name in a fault. */
typedef struct {
    double call_seconds, total_seconds;
    size_t memory_mb;
} BrainLimits;

void fault_clear(Fault *fault);

/* Sets the kind, the signal and the cause. */
void fault_explain(Fault *fault, const ExchangeEnd *outcome, const BrainLimits *limits);
void fault_explain_not_finite(Fault *fault, const Response *decision);

/* Sets the message from the other fields. `world` is a name, or NULL for a probe. */
void fault_compose(Fault *fault, const char *brain, const char *world);

/* "open a file, start a process", or NULL. */
char *refusals_describe(uint32_t refused);
