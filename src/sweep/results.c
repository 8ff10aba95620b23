#include "sweep/results.h"

static void add_names(GPtrArray *header, const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++) {
        g_ptr_array_add(header, names->pdata[i]);
    }
}

Results *results_new(const GPtrArray *varied, const GPtrArray *metrics, size_t runs)
{
    Results *results = g_new0(Results, 1);
    g_autoptr(GPtrArray) header = g_ptr_array_new();
    g_ptr_array_add(header, "run");
    g_ptr_array_add(header, "runs");
    add_names(header, varied);
    results->seed_column = header->len;
    g_ptr_array_add(header, "seed");
    g_ptr_array_add(header, "step");
    add_names(header, metrics);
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
