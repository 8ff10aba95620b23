/* A host: one confined process that runs a brain, as its parent sees it. */
#pragma once

#include "runner/base_runner.h"
#include "runner/confined.h"
#include "runner/process.h"

/* What all the hosts of one runner are given, and held to. */
typedef struct {
    const Module *module;
    RunOptions options; /* with every default filled in */
    Region request;
    size_t most_answers; /* that a reply has room for */
    size_t most_calls;   /* in this exchange */
    double seconds_left; /* for the whole of it */
} HostTerms;

/* All zeros is a host that is not running. */
typedef struct {
    Process process;
    int control;
    Region reply; /* outlasts the process, until the next start */
    char awaited; /* the word that it should say next */
    bool sanitized;
    size_t memory;   /* bytes that it may add to what it starts with */
    double spent;    /* the brain's seconds, in this process and the earlier ones */
    double clock;    /* this process's CPU time, when `spent` was brought up to date */
    size_t resident; /* the most memory that it has been seen to hold */
    double forgiven; /* CPU time that the memory took, and that is still to be taken off */
} Host;

/* Sets it to work on its part of the request, starting a process if there is none. */
bool host_begin(Host *host, const HostTerms *terms, unsigned part, GError **error);

/* Waits for the end of that work. After any Stop but STOP_NONE the process is gone. */
ExchangeEnd host_finish(Host *host, const HostTerms *terms, GError **error);

Answers host_answers(const Host *host);

/* Ends the process, and frees the reply. */
void host_dismiss(Host *host);

/* Sets the file, the line and the function, if the ending passed through the student's code. The
 * error is set only if the machine failed. */
bool fault_locate(Fault *fault, const Ending *ending, const Module *module, const Source *source,
                  GCancellable *cancellable, GError **error);
