/* Starts and watches flockwork-host, and shares memory with it. The Linux calls are all here. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPid pid; /* 0 when there is none */
    int lifeline;
} Process;

typedef struct {
    const char *const *arguments; /* after the program's name */
    const char *const *variables; /* "NAME=VALUE": it gets almost none of ours */
    const char *folder;           /* or NULL */
    int output;                   /* its standard output and error, or -1 for none */
    const int *descriptors;       /* become FD_CONTROL and those after it */
    size_t descriptor_count;
} ProcessOptions;

/* It dies, with all that it starts, when we do. */
bool process_start(Process *process, const ProcessOptions *launch, GError **error);

typedef struct {
    int status; /* as from wait() */
    double cpu_seconds;
} ProcessEnd;

/* Kills whatever is left of it and its children. */
ProcessEnd process_end(Process *process);

/* Waits, without reaping it, for a process that has closed its end of a pipe. */
void process_await(const Process *process);

double process_cpu_seconds(const Process *process);

/* With its descendants. Some kernels do not list those that are still running. */
double process_family_cpu_seconds(const Process *process);

typedef struct {
    bool asleep; /* waiting for something, which is not the same as waiting for a processor */
    size_t mapped, resident;
} ProcessState;

ProcessState process_state(const Process *process);

/* Memory that a child can map. Pages cost nothing until they are touched. */
typedef struct {
    void *memory; /* NULL when there is none */
    size_t size;
    int descriptor;
} Region;

bool region_open(Region *region, size_t size, GError **error);
void region_close(Region *region);

/* A file in memory that nobody can change, or -1. */
int sealed_file_new(GBytes *bytes, GError **error);

/* ---- The machine (pace.c) ------------------------------------------------------------------- */

typedef struct {
    double slowness; /* how many times longer than an ordinary machine it computes; at least 1 */
    double page_seconds; /* for each byte of memory that is touched for the first time */
} Pace;

/* As it was within the last few seconds. Measuring it takes about 60 ms. */
Pace machine_pace(void);

/* Whether a process that we start could have this much. */
bool machine_has_memory(size_t bytes);
