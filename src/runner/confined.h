/* The Runner of a native build, which runs its brain in hosts: confined processes. They start when
 * they are first needed, and again after a fault or a cancel. One runner serves any worlds, on one
 * thread at a time, though not always the same one. */
#pragma once

#include "runner/brain.h"

typedef struct {
    unsigned jobs;        /* hosts that share a large world; 1 */
    bool in_process;      /* for gdb and valgrind: no guards, no limits, no captured output */
    bool checked;         /* run under the sanitizers from the start; costs one more compile */
    bool echo;            /* send warnings and what it prints to standard error */
    bool diagnose;        /* locate every fault, so that errors name the line */
    bool is_graded;       /* one job, timed as on an ordinary machine; mutes a flood of prints */
    double call_seconds;  /* CPU time for one call of deliberate(), or for loading; 2 */
    double total_seconds; /* CPU time for all calls together; no limit */
    size_t memory_mb;     /* what the student's code may allocate; 128 */
    size_t print_limit;   /* bytes kept between calls of runner_take_printed; 65536 */
    GCancellable *cancellable; /* stops a call from another thread; reset it to go on */
} RunOptions;

/* The runner takes its own reference to the brain. Its runner_fault is NULL after a good call. */
Runner *brain_run(Brain *brain, const RunOptions *options, GError **error);

/* brain_open and brain_run in one. */
Runner *runner_open(const char *name, const RunOptions *options, GError **error);

/* What brain_run gives for `in_process`: the brain loaded into flockwork itself. */
Runner *in_process_runner_new(const Module *module, GError **error);

/* ---- For grading ---------------------------------------------------------------------------- */

/* `seconds` of processor time are shared by all its compiles and runners; 0 is no limit. */
RunnerMaker *confined_maker_new(double seconds);

/* After its runners. */
void confined_maker_free(RunnerMaker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunnerMaker, confined_maker_free)

/* From a C file, whose other files go with any text that the maker is given from then on.
 * `*note`, unless that is NULL, gets a constant sentence for the student, or NULL. */
Runner *confined_open(RunnerMaker *maker, const char *path, const char **note, GError **error);

/* From any name that --brain takes. It has no maker. */
Runner *confined_open_named(const char *name, GError **error);

/* Bytes that are slow to make, such as compiled code, kept under a hash. NULL if it has none. Every
 * failure is silent, as it only costs time. */
GBytes *confined_cache_find(const char *name);
void confined_cache_keep(const char *name, GBytes *bytes);

/* The same for a Module, as a GVariant of this type: its warnings, preload, code and seconds. */
#define MODULE_ENTRY "(ssayd)"
bool cache_find_module(const char *name, Module *module);
void cache_keep_module(const char *name, const Module *module);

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

/* Those in force: "seccomp, rlimits, Landlock", or "none". Free with g_free. */
char *confined_guards(void);
