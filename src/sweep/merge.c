/* Joining the shards' files, which may have been through a spreadsheet. */
#include "base/error.h"
#include "sheet/sheet.h"
#include "sim/metrics.h"
#include "sweep/results.h"

#include <string.h>

enum { MOST_BYTES = 256 << 20, LONGEST_SHOWN = 60 };

/* Where a file has one of the table's columns. */
typedef struct {
    guint place;
    ColumnSort sort;
} ColumnSource;

typedef struct {
    Results *results;  /* NULL until the first header */
    char *first_id;    /* the sweep_id of the first row... */
    char *first_place; /* ...and its file and line */

    const Sheet *sheet;
    size_t row;            /* the one being read */
    ColumnSource *sources; /* for each of the table's columns */
} Merge;

static void merge_clear(Merge *merge)
{
    g_clear_pointer(&merge->results, results_free);
    g_free(merge->first_id);
    g_free(merge->first_place);
    g_free(merge->sources);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_clear)

static bool has_name(GPtrArray *names, const char *name, guint *place)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, place);
}

static bool is_header(const Sheet *sheet, size_t row)
{
    bool has_run = false;
    bool has_runs = false;
    for (size_t i = 0; i < sheet_width(sheet, row); i++) {
        has_run |= g_ascii_strcasecmp(sheet_cell(sheet, row, i), "run") == 0;
        has_runs |= g_ascii_strcasecmp(sheet_cell(sheet, row, i), "runs") == 0;
    }
    return has_run && has_runs;
}

static bool find_header(const Sheet *sheet, size_t *header)
{
    *header = 0;
    while (*header < sheet->rows->len && !is_header(sheet, *header)) {
        (*header)++;
    }
    return *header < sheet->rows->len;
}

static const char *cell_at(const Merge *merge, size_t column)
{
    return sheet_cell(merge->sheet, merge->row, column);
}

static int line_of(const Merge *merge)
{
    return sheet_line(merge->sheet, merge->row);
}

/* `what` is the file's own text. */
static void warn_of_leaving_out(const Merge *merge, const char *sort, const char *what)
{
    g_autofree char *shown = text_clean(what, MIN(strlen(what), LONGEST_SHOWN), LONGEST_SHOWN);
    fprintf(stderr, "%s:%d: warning: the %s \"%s\" is not a sweep's, and is left out\n",
            merge->sheet->name, line_of(merge), sort, g_strdelimit(shown, "\n", ' '));
}

static Results *results_for(GPtrArray *names, GPtrArray *varied)
{
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (const char *const *name = metric_all_names(); *name != NULL; name++) {
        if (metrics->len <= METRIC_LIGHTS_EATEN || has_name(names, *name, NULL)) {
            g_ptr_array_add(metrics, (gpointer)*name);
        }
    }
    return results_new(varied, metrics, 0);
}

static bool take_header(Merge *merge, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) varied = g_ptr_array_new();
    for (size_t i = 0; i < sheet_width(merge->sheet, merge->row); i++) {
        const char *name = NULL;
        ColumnSort sort = column_find(cell_at(merge, i), &name);
        if (sort == COLUMN_IS_FOREIGN) {
            if (*name != '\0') {
                warn_of_leaving_out(merge, "column", name);
            }
        } else if (has_name(names, name, NULL)) {
            return fail(error, "two columns are called %s; rename one", name);
        } else if (merge->results != NULL &&
                   !g_strv_contains((const char *const *)merge->results->header, name)) {
            return fail(error, "this has a column %s, which the shard before it has not", name);
        } else if (sort == COLUMN_IS_VARIED) {
            g_ptr_array_add(varied, (gpointer)name);
        }
        g_ptr_array_add(names, (gpointer)name);
    }
    if (varied->len == 0) {
        return fail(error, "no column is named for what was varied, as in flocker.aw");
    }
    merge->results = merge->results != NULL ? merge->results : results_for(names, varied);
    merge->sources = g_renew(ColumnSource, merge->sources, merge->results->check_column + 1);
    for (size_t i = 0; i <= merge->results->check_column; i++) {
        const char *name = NULL;
        merge->sources[i].sort = column_find(merge->results->header[i], &name);
        if (!has_name(names, name, &merge->sources[i].place)) {
            return fail(error, "the column %s is missing", name);
        }
    }
    return true;
}

static GStrv row_in_our_spelling(const Merge *merge)
{
    GStrv row = g_new0(char *, merge->results->check_column + 2);
    for (size_t i = 0; i <= merge->results->check_column; i++) {
        ColumnSource source = merge->sources[i];
        row[i] = column_spell(source.sort, cell_at(merge, source.place));
    }
    return row;
}

static bool check_row(const Results *results, GStrv row, GError **error)
{
    for (size_t i = 0; i <= results->check_column; i++) {
        if (*row[i] == '\0') {
            return fail(error, "this row has no %s; run that shard again", results->header[i]);
        }
    }
    g_autofree char *check = column_check(results->header, row, results->check_column);
    return strcmp(check, row[results->check_column]) == 0 ||
           fail(error, "this row's figures were rounded or changed after sweep wrote them; give "
                       "the file that it wrote, or save this one with every digit showing");
}

static bool take_row(Merge *merge, GError **error)
{
    Results *results = merge->results;
    g_auto(GStrv) row = row_in_our_spelling(merge);
    guint64 run = 0;
    guint64 runs = 0;
    /* A note or a row of averages. If it was once a run, that run is missed in the end. */
    if (!g_ascii_string_to_unsigned(row[COLUMN_RUNS], 10, 1, SWEEP_MOST_RUNS, &runs, NULL) ||
        !g_ascii_string_to_unsigned(row[COLUMN_RUN], 10, 1, runs, &run, NULL)) {
        guint first = 0;
        while (*cell_at(merge, first) == '\0') {
            first++;
        }
        warn_of_leaving_out(merge, "row that starts with", cell_at(merge, first));
        return true;
    }
    if (!check_row(results, row, error)) {
        return false;
    }
    if (merge->first_id == NULL) {
        merge->first_id = g_strdup(row[results->id_column]);
        merge->first_place = g_strdup_printf("%s:%d", merge->sheet->name, line_of(merge));
        g_ptr_array_set_size(results->rows, (int)runs);
    }
    if (strcmp(row[results->id_column], merge->first_id) != 0 || runs != results->rows->len) {
        return fail(error,
                    "this row is from a different sweep than %s; every shard needs the same "
                    "world, brain, --vary, --set, --steps and seeds",
                    merge->first_place);
    }
    GStrv earlier = results->rows->pdata[run - 1];
    if (earlier == NULL) {
        results->rows->pdata[run - 1] = g_steal_pointer(&row);
        return true;
    }
    return g_strv_equal((const char *const *)earlier, (const char *const *)row) ||
           fail(error, "run %s is here again, with other figures", row[COLUMN_RUN]);
}

/* Files joined by `cat` have several headers. */
static bool merge_file(Merge *merge, const char *path, GError **error)
{
    g_autoptr(Sheet) sheet =
        sheet_read_within(MOST_BYTES, path, path, find_header,
                          "this has no header such as sweep writes: run,runs,...", error);
    if (sheet == NULL) {
        return false;
    }
    merge->sheet = sheet;
    merge->row = sheet->header;
    bool taken = take_header(merge, error) && merge->results != NULL;
    while (taken && ++merge->row < sheet->rows->len) {
        taken = (is_header(sheet, merge->row) ? take_header : take_row)(merge, error);
    }
    if (!taken) {
        g_prefix_error(error, "%s:%d: ", sheet->name, line_of(merge));
    }
    return taken;
}

/* How many runs pass before a column first changes; 0 if it never does. */
static guint stride_of(const Results *results, size_t column)
{
    for (guint run = 1; run < results->rows->len; run++) {
        if (strcmp(results_cell(results, run, column), results_cell(results, 0, column)) != 0) {
            return run;
        }
    }
    return 0;
}

static void swap_cells(GStrv cells, size_t a, size_t b)
{
    char *held = cells[a];
    cells[a] = cells[b];
    cells[b] = held;
}

/* The first --vary is the one that changes most slowly. */
static void restore_order(Results *results)
{
    for (size_t a = COLUMN_FIRST_VARIED; a < results->seed_column; a++) {
        for (size_t b = a + 1; b < results->seed_column; b++) {
            guint stride = stride_of(results, a);
            if (stride > 0 && stride_of(results, b) > stride) {
                swap_cells(results->header, a, b);
                for (guint run = 0; run < results->rows->len; run++) {
                    swap_cells(results->rows->pdata[run], a, b);
                }
            }
        }
    }
}

Results *results_merge(char **paths, GError **error)
{
    g_auto(Merge) merge = {0};
    do {
        if (!merge_file(&merge, *paths, error) || merge.results == NULL) {
            return NULL;
        }
    } while (*++paths != NULL);
    guint missing = 0;
    if (merge.results->rows->len == 0 || g_ptr_array_find(merge.results->rows, NULL, &missing)) {
        fail(error, "run %u is in none of these files; give the CSV of every shard", missing + 1);
        return NULL;
    }
    restore_order(merge.results);
    return g_steal_pointer(&merge.results);
}
