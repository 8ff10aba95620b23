/* A sweep's table. Its columns are `run`, `runs`, each varied attribute, `seed`, `step`, the
 * metrics, `sweep_id` and `check`. No cell holds a comma or a quote. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

enum { SWEEP_MOST_RUNS = 1000000 };
enum { COLUMN_RUN, COLUMN_RUNS, COLUMN_FIRST_VARIED };

typedef struct {
    GStrv header;
    size_t seed_column, id_column, check_column;
    GPtrArray *rows; /* GStrv for each run, in order; NULL where another shard has it */
} Results;

/* `varied` and `metrics` hold the names of those columns. */
Results *results_new(GPtrArray *varied, GPtrArray *metrics, size_t runs);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

const char *results_cell(const Results *results, guint run, size_t column);
void results_write(const Results *results, FILE *stream);

/* Puts the shards' files together. Every run must be there, and unchanged. Warns on standard
 * error of the columns and rows that it leaves out. */
Results *results_merge(char **paths, GError **error);

/* Each metric against the first varied attribute: the mean over the seeds, in a band from the
 * least to the greatest, with a line for each setting of the other attributes. */
bool results_plot(const Results *results, const char *path, GError **error);

/* Each name and value has one spelling, which can be found again from whatever a spreadsheet makes
 * of it. */
typedef enum {
    COLUMN_IS_FOREIGN, /* sweep does not write it */
    COLUMN_IS_OWN,     /* every sweep has it */
    COLUMN_IS_VARIED,
    COLUMN_IS_METRIC,
} ColumnSort;

/* Sets *name, which is never freed, to our spelling; for a foreign column, to `text`. */
ColumnSort column_find(const char *text, const char **name);

/* Our spelling of a number, a switch or a word. Free with g_free. */
char *column_spell(ColumnSort sort, const char *text);

/* A number of nine digits that stands for `text`. Free with g_free. */
char *column_digest(const char *text);

/* The digest of a row's first `count` cells and their names, in whatever order they stand. */
char *column_check(char *const *names, char *const *cells, size_t count);
