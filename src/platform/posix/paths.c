#include "base/paths.h"

#include "base/config.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* NULL in a build tree. */
static char *install_prefix;

/* Looks upwards from the program, so that an install still works after it is moved. */
static char *find_prefix(const char *program)
{
    char *folder = g_path_get_dirname(program);
    for (int level = 0; level < 5; level++) {
        g_autofree char *data = g_build_filename(folder, FLOCKWORK_DATA_DIR, "worlds", NULL);
        if (g_file_test(data, G_FILE_TEST_IS_DIR)) {
            return folder;
        }
        char *parent = g_path_get_dirname(folder);
        g_free(folder);
        folder = parent;
    }
    g_free(folder);
    return g_strdup(FLOCKWORK_PREFIX);
}

void paths_init(const char *program)
{
    g_autofree char *self = realpath("/proc/self/exe", NULL);
    if (self == NULL) {
        g_autofree char *found = g_find_program_in_path(program);
        self = found != NULL ? realpath(found, NULL) : NULL;
    }
    g_autofree char *build = realpath(FLOCKWORK_BUILD_DIR, NULL);
    static const char *const folders[] = {"/src/", "/grader/", "/tests/"};
    bool is_in_build = false;
    for (size_t i = 0; self != NULL && build != NULL && i < G_N_ELEMENTS(folders); i++) {
        is_in_build |=
            g_str_has_prefix(self, build) && g_str_has_prefix(self + strlen(build), folders[i]);
    }
    if (self != NULL && !is_in_build) {
        install_prefix = find_prefix(self);
    }
}

static char *installed(const char *folder, const char *name)
{
    return g_build_filename(g_path_is_absolute(folder) ? "/" : install_prefix, folder, name, NULL);
}

char *paths_data(const char *relative)
{
    return install_prefix != NULL ? installed(FLOCKWORK_DATA_DIR, relative)
                                  : g_build_filename(FLOCKWORK_SOURCE_DIR, relative, NULL);
}

char *paths_built(const char *relative)
{
    g_autofree char *name = g_path_get_basename(relative);
    return install_prefix != NULL ? installed(FLOCKWORK_HELPERS_DIR, name)
                                  : g_build_filename(FLOCKWORK_BUILD_DIR, relative, NULL);
}

bool paths_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a != NULL && b != NULL && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

const char *flockwork_version(void)
{
    return FLOCKWORK_VERSION;
}
