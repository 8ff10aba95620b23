/* One host process, as its parent sees it. */
#pragma once

#include "runner/calls/channel.h"
#include "runner/compile.h"
#include "runner/process.h"

typedef struct {
    const Module *module;
    const Region *request;
    size_t most_answers;
    unsigned part;
    size_t memory; /* bytes that it may add to what it starts with */
} HostSetup;

/* All zeros is a child that is not running. */
typedef struct {
    Process process;
    int control;
    Region reply; /* outlasts the process, until the next start */
    char awaited; /* the word that it should say next */
    bool sanitized;
    size_t memory;
    double spent; /* CPU seconds of its earlier processes */
} HostProcess;

typedef struct {
    double call_seconds;
    double seconds_left; /* for the whole exchange */
    size_t most_calls;
    GCancellable *cancellable;
    bool locate_loops; /* get an ending from a process that is stopped for its time */
} WaitLimits;

/* Sets it to work on the request, starting a process if there is none. */
bool host_process_begin(HostProcess *child, const HostSetup *setup, GError **error);

/* Waits for the end of that work. After any Stop but STOP_NONE the process is gone. */
ExchangeEnd host_process_finish(HostProcess *child, const WaitLimits *watch, GError **error);

/* Empties the reply, making one if there is none. */
bool host_process_prepare_reply(HostProcess *child, size_t most_answers, GError **error);

Answers host_process_answers(const HostProcess *child);

double host_process_cpu_seconds(const HostProcess *child);

/* Ends the process, and frees the reply. */
void host_process_dismiss(HostProcess *child);

/* For a running child among several: on waking, it will not take our core before we have woken
 * the others. */
void host_process_wake_gently(const HostProcess *child);
