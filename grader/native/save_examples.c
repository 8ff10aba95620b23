/* Examples as files, which never replace or remove one of the student's. */
#include "base/disk.h"
#include "base/error.h"
#include "base/output.h"
#include "grader/evidence/example.h"
#include "grader/grade/grade.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

enum { MOST_NAMES_TRIED = 100 };

#define SEAL_START "<!-- flockwork grade replaces this file unless it is edited: "

/* The text with a last line that only this text could have. */
static char *sealed(const char *text, size_t size)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, (gssize)size);
    return g_strdup_printf("%.*s" SEAL_START "%.12s -->\n", (int)size, text, sum);
}

/* Whether it is missing, or just as we wrote it. */
static bool may_replace(const char *path)
{
    enum { LARGEST_EXAMPLE = 1 << 20 };
    GStatBuf status;
    if (g_lstat(path, &status) != 0) {
        return errno == ENOENT;
    }
    g_autofree char *text = NULL;
    size_t size = 0;
    if (!S_ISREG(status.st_mode) || status.st_size > LARGEST_EXAMPLE ||
        !g_file_get_contents(path, &text, &size, NULL)) {
        return false;
    }
    const char *seal = strstr(text, SEAL_START);
    g_autofree char *whole = seal != NULL ? sealed(text, (size_t)(seal - text)) : NULL;
    return whole != NULL && strlen(whole) == size && g_str_equal(whole, text);
}

static bool save_example(Finding *finding, const char *folder, const char *brain, GError **error)
{
    if (!file_make_folder(folder, error)) {
        return false;
    }
    const char *name = finding->world_name;
    g_autofree char *text =
        sealed(g_bytes_get_data(finding->world, NULL), g_bytes_get_size(finding->world));
    for (int attempt = 1; attempt <= MOST_NAMES_TRIED; attempt++) {
        g_autofree char *file = attempt == 1 ? g_strdup_printf("%s.xml", name)
                                             : g_strdup_printf("%s-%d.xml", name, attempt);
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && may_replace(path)) {
            finding->world_is_saved = true;
            g_free(finding->command);
            finding->command = example_command(path, brain);
            return output_write_file(path, text, strlen(text), error);
        }
    }
    return fail(error, "%s: found no free name for a world", folder);
}

/* The folder goes too if that empties it. */
static void remove_old_examples(const char *folder)
{
    g_auto(GStrv) names = files_list(folder);
    bool removed = false;
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        removed |= g_str_has_suffix(path, ".xml") && may_replace(path) && g_remove(path) == 0;
    }
    if (removed) {
        g_rmdir(folder);
    }
}

bool grade_save_examples(Grade *grade, const char *folder, const char *brain, GError **error)
{
    if (grade->code == CODE_COMPILED) {
        remove_old_examples(folder);
    }
    for (size_t part = 0; part < grade->part_count; part++) {
        const GPtrArray *findings = grade->parts[part].findings;
        for (size_t i = 0; i < findings->len && result_is_shown(&grade->parts[part]); i++) {
            Finding *finding = findings->pdata[i];
            if (finding->world != NULL && !save_example(finding, folder, brain, error)) {
                return false;
            }
        }
    }
    return true;
}
