/* A shard of a sweep. */
#include "sweep/results.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = tmpfile();
    g_assert_true(fwrite(data, 1, size, file) == size && fflush(file) == 0);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", fileno(file));
    g_autoptr(GError) error = NULL;
    g_autoptr(Results) results = results_merge((char *[]){path, NULL}, &error);
    g_assert_true((results == NULL) != (error == NULL));
    for (guint run = 0; results != NULL && run < results->rows->len; run++) {
        g_assert_cmpuint(g_strv_length(results->rows->pdata[run]), ==, results->check_column + 1);
    }
    fclose(file);
    return 0;
}
