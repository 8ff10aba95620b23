/* An ordinary test from a fuzz target: it is given each file of tests/fuzz/inputs/TARGET. */
#include "base/paths.h"
#include "tests/fuzz/fuzz.h"

#include <glib.h>
#include <string.h>

static void replay(const void *path)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *inputs = paths_data("tests/fuzz/inputs");
    g_autofree char *folder = g_build_filename(inputs, strrchr(argv[0], '-') + 1, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(listing);
    for (const char *name = NULL; (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *test = g_strconcat("/", name, NULL);
        g_test_add_data_func_full(test, g_build_filename(folder, name, NULL), replay, g_free);
    }
    return g_test_run();
}
