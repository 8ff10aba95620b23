#include "sweep/results.h"

#include "base/error.h"
#include "sweep/design.h"
#include "text/text.h"

#include <string.h>

enum { MOST_BYTES = 256 << 20 };

Results *results_new(GStrv header, size_t runs)
{
    Results *results = g_new0(Results, 1);
    results->header = header;
    while (strcmp(header[results->seed_column], "seed") != 0) {
        results->seed_column++;
    }
    results->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_ptr_array_set_size(results->rows, (int)runs);
    return results;
}

void results_free(Results *results)
{
    g_strfreev(results->header);
    g_ptr_array_unref(results->rows);
    g_free(results);
}

static void write_row(GStrv cells, FILE *stream)
{
    for (; cells != NULL && *cells != NULL; cells++) {
        fputs(*cells, stream);
        fputc(cells[1] != NULL ? ',' : '\n', stream);
    }
}

void results_write(const Results *results, FILE *stream)
{
    write_row(results->header, stream);
    for (guint run = 0; run < results->rows->len; run++) {
        write_row(g_ptr_array_index(results->rows, run), stream);
    }
}

/* A spreadsheet may have added quotes and empty cells, or swapped commas for semicolons and points
 * for commas. */
static GStrv split_cells(const char *line, const char *separator)
{
    GStrv cells = g_strsplit(line, separator, 0);
    for (char **cell = cells; *cell != NULL; cell++) {
        g_strstrip(g_strdelimit(g_strdelimit(*cell, "\"", ' '), ",", '.'));
    }
    for (guint count = g_strv_length(cells); count > 0 && *cells[count - 1] == '\0'; count--) {
        g_clear_pointer(&cells[count - 1], g_free);
    }
    return cells;
}

static bool is_header(GStrv cells)
{
    guint count = g_strv_length(cells);
    for (guint seed = COLUMN_FIRST_VARIED + 1; seed + 2 < count; seed++) {
        if (strcmp(cells[seed], "seed") == 0) {
            return strcmp(cells[COLUMN_RUN], "run") == 0 && strcmp(cells[COLUMN_RUNS], "runs") == 0;
        }
    }
    return false;
}

static bool are_equal(GStrv a, GStrv b)
{
    return g_strv_equal((const char *const *)a, (const char *const *)b);
}

static bool merge_row(Results *results, GStrv cells, GError **error)
{
    guint64 run = 0;
    guint64 runs = 0;
    if (g_strv_length(cells) != g_strv_length(results->header) ||
        g_strv_contains((const char *const *)cells, "") ||
        !g_ascii_string_to_unsigned(cells[COLUMN_RUNS], 10, 1, SWEEP_MOST_RUNS, &runs, NULL) ||
        !g_ascii_string_to_unsigned(cells[COLUMN_RUN], 10, 1, runs, &run, NULL)) {
        return fail(error, "this is not a whole row of a sweep; run that shard again");
    }
    for (char **cell = cells + results->seed_column; *cell != NULL; cell++) {
        char *end = NULL;
        if (!isfinite(g_ascii_strtod(*cell, &end)) || end == *cell || *end != '\0') {
            return fail(error, "\"%s\" is not a number", *cell);
        }
    }
    if (results->rows->len == 0) {
        g_ptr_array_set_size(results->rows, (int)runs);
    }
    GStrv earlier = runs == results->rows->len ? g_ptr_array_index(results->rows, run - 1) : NULL;
    if (runs != results->rows->len || (earlier != NULL && !are_equal(earlier, cells))) {
        return fail(error, "this row is from a different sweep than the rows before it");
    }
    results->rows->pdata[run - 1] = earlier != NULL ? earlier : g_strdupv(cells);
    return true;
}

static bool merge_file(Results **results, const char *path, GError **error)
{
    g_autofree char *text = text_read(path, MOST_BYTES, error);
    if (text == NULL) {
        return false;
    }
    const char separator[] = {text[strcspn(text, ",;\t")], '\0'};
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    guint line = 0;
    while (lines[line] != NULL &&
           (*g_strstrip(lines[line]) == '\0' || g_str_has_prefix(lines[line], "sep="))) {
        line++;
    }
    g_auto(GStrv) header =
        lines[line] != NULL && *separator != '\0' ? split_cells(lines[line], separator) : NULL;
    if (header == NULL || !is_header(header)) {
        return fail(error,
                    "%s:%u: this is not the header that sweep writes: run,runs,...,seed,step,...",
                    path, line + 1);
    }
    if (*results == NULL) {
        *results = results_new(g_strdupv(header), 0);
    }
    if (!are_equal((*results)->header, header)) {
        return fail(error, "%s:%u: its columns differ from those of the file before it", path,
                    line + 1);
    }
    for (line++; lines[line] != NULL; line++) {
        g_auto(GStrv) cells = split_cells(g_strstrip(lines[line]), separator);
        if (cells[0] != NULL && !merge_row(*results, cells, error)) {
            g_prefix_error(error, "%s:%u: ", path, line + 1);
            return false;
        }
    }
    return true;
}

Results *results_merge(char **paths, GError **error)
{
    g_autoptr(Results) results = NULL;
    do {
        if (!merge_file(&results, *paths, error) || results == NULL) {
            return NULL;
        }
    } while (*++paths != NULL);
    guint missing = 0;
    if (results->rows->len == 0 || g_ptr_array_find(results->rows, NULL, &missing)) {
        fail(error, "run %u is in none of these files; give the CSV of every shard", missing + 1);
        return NULL;
    }
    return g_steal_pointer(&results);
}
