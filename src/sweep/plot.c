#include "base/number.h"
#include "picture/export.h"
#include "sweep/results.h"
#include "text/text.h"

#include <string.h>

enum { MOST_LINES = 8, PANEL_WIDTH = 420, PANEL_HEIGHT = 320 };

/* The runs that share all their settings. */
typedef struct {
    double x;
    guint first, end;
} PointSum;

static bool same_settings(const Results *results, guint a, guint b)
{
    for (size_t column = COLUMN_FIRST_VARIED; column < results->seed_column; column++) {
        if (strcmp(results_cell(results, a, column), results_cell(results, b, column)) != 0) {
            return false;
        }
    }
    return true;
}

/* The settings of a run, but for the first. Free with g_free. */
static char *label_of(const Results *results, guint run)
{
    GString *label = g_string_new(NULL);
    for (size_t column = COLUMN_FIRST_VARIED + 1; column < results->seed_column; column++) {
        g_string_append_printf(label, "%s%s=%s", label->len > 0 ? " " : "", results->header[column],
                               results_cell(results, run, column));
    }
    return g_string_free(label, FALSE);
}

/* Each line is an array of PointSum. Words stand at 0, 1, 2..., and the axis's label says which is
 * where. */
static GPtrArray *gather_lines(const Results *results, GString *x_label)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint first = 0, end = 0; first < results->rows->len; first = end) {
        while (end < results->rows->len && same_settings(results, first, end)) {
            end++;
        }
        g_autofree char *label = label_of(results, first);
        GArray *line = g_hash_table_lookup(by_label, label);
        if (line == NULL) {
            line = g_array_new(FALSE, FALSE, sizeof(PointSum));
            g_ptr_array_add(lines, line);
            g_hash_table_insert(by_label, g_steal_pointer(&label), line);
        }
        const char *value = results_cell(results, first, COLUMN_FIRST_VARIED);
        PointSum point = {line->len, first, end};
        if (!text_number(value, &point.x, NULL) && line == lines->pdata[0]) {
            g_string_append_printf(x_label, ", %u: %s", line->len, value);
        }
        g_array_append_val(line, point);
    }
    return lines;
}

static Series series_of(const Results *results, GArray *line, size_t column, GPtrArray *owned)
{
    size_t count = line->len;
    double *x = g_new0(double, 4 * count);
    double *mean = x + count;
    double *low = mean + count;
    double *high = low + count;
    g_ptr_array_add(owned, x);
    g_array_sort(line, number_compare); /* by x, which is the first field */
    for (size_t i = 0; i < count; i++) {
        PointSum point = g_array_index(line, PointSum, i);
        x[i] = point.x;
        low[i] = INFINITY;
        high[i] = -INFINITY;
        for (guint run = point.first; run < point.end; run++) {
            double value = 0;
            text_number(results_cell(results, run, column), &value, NULL);
            mean[i] += value;
            low[i] = MIN(low[i], value);
            high[i] = MAX(high[i], value);
        }
        mean[i] /= point.end - point.first;
    }
    char *label = label_of(results, g_array_index(line, PointSum, 0).first);
    g_ptr_array_add(owned, label);
    return (Series){label, x, mean, low, high, count};
}

bool results_plot(const Results *results, const char *path, GError **error)
{
    g_autoptr(GString) x_label = g_string_new(results->header[COLUMN_FIRST_VARIED]);
    g_autoptr(GPtrArray) lines = gather_lines(results, x_label);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    size_t first_metric = results->seed_column + 2;
    size_t count = results->id_column - first_metric;
    size_t shown = MIN(lines->len, MOST_LINES);
    if (shown < lines->len) {
        g_string_append_printf(x_label, " (%zu of %u lines shown)", shown, lines->len);
    }
    g_autofree Plot *plots = g_new0(Plot, count);
    g_autofree Series *series = g_new0(Series, count * shown);
    for (size_t metric = 0; metric < count; metric++) {
        for (size_t i = 0; i < shown; i++) {
            GArray *line = lines->pdata[shown > 1 ? i * (lines->len - 1) / (shown - 1) : 0];
            series[metric * shown + i] = series_of(results, line, first_metric + metric, owned);
        }
        plots[metric] = (Plot){
            .title = results->header[first_metric + metric],
            .x_label = x_label->str,
            .series = &series[metric * shown],
            .series_count = shown,
            .dots = results->rows->len <= 40 * lines->len,
        };
    }
    PictureSize size = {3 * PANEL_WIDTH, (int)MIN((count + 2) / 3, 8) * PANEL_HEIGHT, 1};
    return export_plots(path, plots, count, size, error);
}
