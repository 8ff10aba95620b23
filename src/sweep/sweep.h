/* Running one world over many settings and seeds. */
#pragma once

#include "base/shard.h"
#include "runner/confined.h"
#include "sweep/results.h"
#include "world/read.h"

/* One --vary. */
typedef struct {
    char *name;   /* KIND.ATTR */
    GStrv values; /* as a file would give them */
    size_t count;
} Varied;

/* Which runs a sweep makes: every combination of the values, times the seeds. */
typedef struct {
    GArray *varied; /* Varied; the last changes fastest */
    int first_seed;
    size_t seeds;
    size_t runs;
} Design;

/* Each of `varies` is KIND.ATTR=FROM:TO:STEP or KIND.ATTR=A,B,C. */
Design *design_new(char **varies, int first_seed, size_t seeds, GError **error);
void design_free(Design *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Design, design_free)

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
