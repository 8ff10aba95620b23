/* A Source from a folder on disk. */
#include "base/files.h"
#include "runner/source.h"
#include "text/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *read_code(const char *path, GError **error)
{
    struct stat about;
    if (stat(path, &about) != 0 || access(path, R_OK) != 0) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(about.st_mode)) {
        fail(error, "%s: this is %s; name a C file, such as flocker.c", path,
             S_ISDIR(about.st_mode) ? "a folder" : "not an ordinary file");
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    char *text = text_read(path, SOURCE_FILE_LIMIT, &cause);
    if (text == NULL) {
        g_autofree char *base = g_path_get_basename(path);
        bool named = g_str_has_prefix(cause->message, path);
        bool is_ours = strstr(cause->message, ": cannot read") != NULL;
        fail_as(error, is_ours ? ERROR_FAILED : ERROR_BRAIN, "%s%s", named ? base : "",
                cause->message + (named ? strlen(path) : 0));
    }
    return text;
}

/* Whether it is an ordinary file that is reached through no link, and no hidden folder. */
static bool folder_has(void *folder, const char *name)
{
    g_auto(GStrv) steps = g_strsplit(name, "/", -1);
    g_autoptr(GString) path = g_string_new(folder);
    struct stat about = {0};
    for (size_t i = 0; steps[i] != NULL; i++) {
        g_string_append_printf(path, "/%s", steps[i]);
        if (steps[i][0] == '.' || lstat(path->str, &about) != 0 || S_ISLNK(about.st_mode)) {
            return false;
        }
    }
    return S_ISREG(about.st_mode);
}

static char *folder_read(void *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return read_code(path, error);
}

Source *source_read(const char *path, GError **error)
{
    g_autofree char *given = g_path_get_dirname(path);
    g_autofree char *folder =
        g_path_is_absolute(given) ? g_strdup(given) : g_canonicalize_filename(given, NULL);
    g_autofree char *text = read_code(path, error);
    g_auto(GStrv) names = files_list(folder);
    /* It is compiled under its own name, unless a compiler would take that for something else. */
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = g_strdelimit(text_clean(base, strlen(base), 200), "\n\t\"", '_');
    bool usable = source_name_is_plain(name) && !g_str_equal(name, OUR_HEADER);
    SourcePlace disk = {folder_has, folder_read, folder, names};
    return text != NULL
               ? source_collect(&disk, folder, path, usable ? name : "flocker.c", text, error)
               : NULL;
}
