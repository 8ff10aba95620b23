/* A Brain is a compiled flocker.c. A Host runs one in confined processes.
 *
 * An error with the code ERROR_BRAIN is the fault of the student's code. G_IO_ERROR_CANCELLED
 * comes from the caller's GCancellable. Any other error is ours or the machine's, and must never
 * become a grade. Every options pointer may be NULL, and a zero field means the default.
 */
#pragma once

#include "sim/fault.h"
#include "sim/sim.h"

#include <gio/gio.h>

/* ---- Compiling ------------------------------------------------------------------------------ */

/* Counted references. Any thread may use one. */
typedef struct Brain Brain;

/* CPU seconds that are left, for everything that is done with one student's code. A brain takes the
 * time of its compilers and hosts from it. It must outlive them, and is for one thread. */
typedef struct {
    double seconds;
} Allowance;

typedef struct {
    const char *const *defines; /* "NAME" or "NAME=VALUE", ending with NULL */
    bool no_cache;              /* neither read the cache nor write it */
    bool for_debugger;          /* unoptimised, with symbols: for HostOptions.in_process */
    double cpu_seconds;         /* for all the programs of one compile; 5 */
    Allowance *allowance;       /* or NULL; no compile goes beyond it */
    const Brain *beside;        /* or NULL; text can include the headers that this one has */
    GCancellable *cancellable;
} BrainOptions;

#define BRAIN_REFERENCE "reference"
#define BRAIN_REFERENCE_COURSE "reference-course"

/* What BRAIN means when it is left out: "flocker.c" if that file is here, else "reference". At the
 * top of the students' bundle it is "student/flocker.c". */
const char *brain_default_name(void);
bool brain_is_reference(const char *name);

/* The references are this text, which must last, or NULL; or else the two that were built with
 * flockwork, as they are at first. */
void brain_set_reference(const char *text, bool prebuilt);

/* False in the students' bundle. */
bool brain_has_reference(void);

/* `name` is a C file, a reference, or NULL for the default. A file that is not text, does not
 * compile or has no deliberate() gives ERROR_BRAIN, with the compiler's words in the message.
 * Messages name the file without its folder, so they are the same wherever it lies. */
Brain *brain_open(const char *name, const BrainOptions *options, GError **error);

/* From UTF-8 text, which can include flocker.h and the C library only. `name` is for messages. */
Brain *brain_compile_text(const char *name, const char *text, const BrainOptions *options,
                          GError **error);

/* A text that changes when the compiler does, or NULL if there is none. Free with g_free. */
char *compiler_identity(void);

Brain *brain_ref(Brain *brain);
void brain_unref(Brain *brain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Brain, brain_unref)

/* "flocker.c", "reference". */
const char *brain_name(const Brain *brain);

/* The compiler's warnings, safe to show; "" if there are none. */
const char *brain_warnings(const Brain *brain);

/* A sentence for the student on what was made of their own flocker.h; NULL if it adds nothing. */
const char *brain_header_note(const Brain *brain);

/* The files that it was made from, for watching: the C file, then its own headers, then NULL.
 * Empty for a reference and for text. */
const char *const *brain_files(const Brain *brain);

/* The C file as it was compiled; NULL for a reference. */
const char *brain_text(const Brain *brain);

/* ---- Running -------------------------------------------------------------------------------- */

/* One thread at a time, though not always the same one. Processes start when they are first
 * needed, and again at the next call after a fault or a cancel. One Host serves any worlds. */
typedef struct Host Host;

typedef struct {
    unsigned jobs;             /* processes that share a large world; 1 */
    bool in_process;           /* for gdb and valgrind: no guards, no limits, no captured output */
    bool checked;              /* run under the sanitizers from the start; costs one more compile */
    bool echo;                 /* send warnings (host_open) and what it prints to standard error */
    bool diagnose;             /* call host_diagnose on every fault, so that errors name the line */
    bool mutes_floods;         /* for one job: after millions of prints, compile printing out */
    double call_seconds;       /* CPU time for one call of deliberate(), or for loading; 2 */
    double total_seconds;      /* CPU time for all calls together, restarts included; no limit */
    size_t memory_mb;          /* what the student's code may allocate; 128 */
    size_t print_limit;        /* bytes kept between calls of host_take_printed; 65536 */
    GCancellable *cancellable; /* stops a call from another thread; reset it to go on */
} HostOptions;

/* Takes its own reference to the brain. */
Host *host_new(Brain *brain, const HostOptions *options, GError **error);

/* brain_open and host_new in one. Commands set `echo` and `diagnose`. */
Host *host_open(const char *name, const HostOptions *options, GError **error);

void host_free(Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)

Brain *host_brain(const Host *host);

/* For sim_new. A turn or a speed that is not finite is a fault. */
Mind *host_mind(Host *host);

/* Decides them in order, in one exchange. Responses are as they were returned, NaN included.
 * `*answered` says how many were filled in, so after a fault it is the index of the one at fault:
 * call again with those after it to carry on. */
bool host_probe(Host *host, const Situation *situations, size_t count, Response *responses,
                size_t *answered, GError **error);

/* Ends the processes, so that the next call finds the student's static variables as new. */
void host_restart(Host *host);

/* Replaces the two time limits, and counts `total_seconds` from now. */
void host_set_limits(Host *host, double call_seconds, double total_seconds);

/* The CPU time that its processes have used since host_new. */
double host_cpu_seconds(const Host *host);

/* What was printed since the last call of this, safe to show, or NULL. Free with g_free. */
char *host_take_printed(Host *host);

/* What the code has tried and been refused, as in "open a file, start a process", or NULL. The
 * call failed with EPERM and the code ran on, so this is no fault. Free with g_free. */
char *host_refusals(const Host *host);

/* ---- Faults --------------------------------------------------------------------------------- */

/* Why the last call gave ERROR_BRAIN, or NULL. It lasts until the next call. */
const Fault *host_fault(const Host *host);

/* After a crash or an exit, runs that one decision again under the sanitizers, and adds the line
 * and a closer cause to host_fault, which it returns. The first use costs one more compile.
 * With HostOptions.diagnose an endless loop gets a line too, but which of its lines is chance. */
const Fault *host_diagnose(Host *host);

/* ---- Guards --------------------------------------------------------------------------------- */

typedef struct {
    bool seccomp, rlimits, landlock;
} Guards;

/* Which guards work on this machine, found by setting them up in a process. */
Guards guards_in_force(void);

/* The floor for grading other people's code. */
static inline bool guards_suffice(Guards guards)
{
    return guards.seccomp && guards.rlimits;
}

/* "seccomp, rlimits, Landlock", or "none". Free with g_free. */
char *guards_describe(Guards guards);
