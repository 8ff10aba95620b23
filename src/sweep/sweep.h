/* Running one world over many settings and seeds. */
#pragma once

#include "base/shard.h"
#include "runner/confined.h"
#include "sweep/design.h"
#include "sweep/results.h"

typedef struct {
    const char *name; /* of the world, for messages */
    const char *text; /* its file */
    char **sets;      /* for every run */
    const Design *design;
    const char *brain; /* opened only if some run has a flocker; NULL for the default */
    bool in_process;
    int steps;
    unsigned jobs;
    Shard shard;
} Sweep;

/* The metrics of each run's last state. They do not depend on the jobs or the shards. */
Results *sweep_run(const Sweep *sweep, GError **error);
