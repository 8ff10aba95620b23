#include "sweep/results.h"

#include "base/number.h"
#include "sim/metrics.h"
#include "world/attribute.h"

#include <stdlib.h>
#include <string.h>

Results *results_new(GPtrArray *varied, GPtrArray *metrics, size_t runs)
{
    Results *results = g_new0(Results, 1);
    g_autoptr(GPtrArray) header = g_ptr_array_new();
    g_ptr_array_add(header, "run");
    g_ptr_array_add(header, "runs");
    g_ptr_array_extend(header, varied, NULL, NULL);
    results->seed_column = header->len;
    g_ptr_array_add(header, "seed");
    g_ptr_array_add(header, "step");
    g_ptr_array_extend(header, metrics, NULL, NULL);
    results->id_column = header->len;
    g_ptr_array_add(header, "sweep_id");
    results->check_column = header->len;
    g_ptr_array_add(header, "check");
    g_ptr_array_add(header, NULL);
    results->header = g_strdupv((GStrv)header->pdata);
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

const char *results_cell(const Results *results, guint run, size_t column)
{
    return ((GStrv)g_ptr_array_index(results->rows, run))[column];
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

ColumnSort column_find(const char *text, const char **name)
{
    static const char *const own[] = {"run", "runs", "seed", "step", "sweep_id", "check", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) parts = g_strsplit(lower, ".", 2);
    Mask owner = 0;
    const Attribute *varied = g_strv_length(parts) == 2 && owner_find(parts[0], &owner)
                                  ? attribute_find(owner, parts[1])
                                  : NULL;
    if (varied != NULL) {
        const char *whose = owner != 0 ? kind_row((Kind)g_bit_nth_lsf(owner, -1))->name : "world";
        g_autofree char *spelt = g_strconcat(whose, ".", varied->name, NULL);
        *name = g_intern_string(spelt);
        return COLUMN_IS_VARIED;
    }
    bool is_own = g_strv_contains(own, g_strdelimit(lower, " -", '_'));
    if (is_own || g_strv_contains(metric_all_names(), lower)) {
        *name = g_intern_string(lower);
        return is_own ? COLUMN_IS_OWN : COLUMN_IS_METRIC;
    }
    *name = text;
    return COLUMN_IS_FOREIGN;
}

char *column_spell(ColumnSort sort, const char *text)
{
    /* A space groups digits, and a lone comma is a decimal one. If not, the row's check fails. */
    g_autoptr(GString) closed_up = g_string_new(text);
    g_string_replace(closed_up, " ", "", 0);
    g_string_replace(closed_up, "\u00a0", "", 0);
    DecimalMarks marks = strchr(text, ',') != NULL ? MARKS_COMMA : MARKS_POINT;
    double value = 0;
    if (text_number_among(closed_up->str, marks, &value, NULL)) {
        NumberText number = sort == COLUMN_IS_METRIC ? number_figure(value) : number_text(value);
        return g_strdup(number.text);
    }
    bool on = false;
    return text_switch(text, &on, NULL) ? g_strdup(on ? "true" : "false")
                                        : g_ascii_strdown(text, -1);
}

char *column_digest(const char *text)
{
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hex[15] = '\0';
    return g_strdup_printf("%d", (int)(100000000 + g_ascii_strtoull(hex, NULL, 16) % 900000000));
}

char *column_check(char *const *names, char *const *cells, size_t count)
{
    g_auto(GStrv) pairs = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        pairs[i] = g_strconcat(names[i], "=", cells[i], NULL);
    }
    qsort(pairs, count, sizeof *pairs, text_compare);
    g_autofree char *all = g_strjoinv(",", pairs);
    return column_digest(all);
}
