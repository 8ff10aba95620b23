/* The names of an archive's members. */
#include "grader/submission/names.h"

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *raw = g_strndup(size > 0 ? (const char *)data : "", size);
    g_autofree char *path = names_tidy(raw, "CP437");
    g_assert_true(g_utf8_validate(path, -1, NULL) && path[0] != '/');
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_assert_false(g_strv_contains((const char *const *)parts, ".."));
    g_auto(Name) name = names_parse(path);
    g_assert_nonnull(name.stem);
    names_is_litter(path);
    g_free(names_shown(path));
    return 0;
}
