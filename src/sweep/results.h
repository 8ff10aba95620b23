/* A sweep's table. Its columns are `run`, `runs`, each varied attribute, `seed`, `step`, and then
 * the metrics. No cell holds a comma or a quote. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

enum { COLUMN_RUN, COLUMN_RUNS, COLUMN_FIRST_VARIED };

typedef struct {
    GStrv header;
    size_t seed_column;
    GPtrArray *rows; /* GStrv for each run, in order; NULL where another shard has it */
} Results;

/* Takes the header. */
Results *results_new(GStrv header, size_t runs);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

void results_write(const Results *results, FILE *stream);

/* Puts the shards' files together. Every run must be there. */
Results *results_merge(char **paths, GError **error);

/* Each metric against the first varied attribute: the mean over the seeds, in a band from the
 * least to the greatest, with a line for each setting of the other attributes. */
bool results_plot(const Results *results, const char *path, GError **error);
