#include "grader/rubric/kept_seed.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/output.h"
#include "text/text.h"

#include <string.h>

enum { LONGEST_SEED = 1000 };

static bool make_file(const char *path, bool is_own, const char *first, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *random = g_uuid_string_random();
    g_autofree char *line = g_strconcat(first != NULL ? first : random, "\n", NULL);
    return file_make_folder(folder, error) &&
           (is_own ? output_write_private : output_write_file)(path, line, strlen(line), error);
}

bool rubric_use_kept_seed(Rubric *rubric, const char *path, const char *first, GError **error)
{
    if (rubric->has_seed || rubric->refuses_seed || rubric->assignment->solution == NULL) {
        return true;
    }
    g_autofree char *own = g_build_filename(g_get_user_data_dir(), "flockwork", "seed.txt", NULL);
    path = path != NULL ? path : own;
    if (files_kind(path) == FILE_MISSING && !make_file(path, path == own, first, error)) {
        return false;
    }
    g_autofree char *line = text_read(path, LONGEST_SEED, error);
    /* A seed that was cut short would still be a seed, and would change grades unnoticed. */
    return line != NULL &&
           ((g_str_has_suffix(line, "\n") && rubric_set_seed(rubric, g_strstrip(line), NULL)) ||
            fail(error,
                 "%s: the seed of the hidden probes is damaged; put it back, or delete the file to "
                 "have a new one made",
                 path));
}
