/* Which runs a sweep makes: every combination of the values, times the seeds. */
#pragma once

#include "world/read.h"

enum { SWEEP_MOST_RUNS = 1000000 };

/* One --vary. */
typedef struct {
    char *name;   /* KIND.ATTR */
    GStrv values; /* as a file would give them */
    size_t count;
} Varied;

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

bool design_varies(const Design *design, const char *name);

/* Runs count from 0. */
const char *design_value(const Design *design, size_t run, size_t varied);
int design_seed(const Design *design, size_t run);

/* How many runs lie between one value of this --vary and the next. */
size_t design_stride(const Design *design, size_t varied);

/* `fixed` followed by the run's own values, as for --set. */
GStrv design_sets(const Design *design, size_t run, char **fixed);
