#include "base/files.h"

#include <sys/stat.h>

FileKind files_kind(const char *path)
{
    struct stat facts;
    return stat(path, &facts) != 0  ? FILE_MISSING
           : S_ISDIR(facts.st_mode) ? FILE_FOLDER
                                    : FILE_PLAIN;
}

FILE *files_stream(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rbe");
    struct stat facts;
    bool known = file != NULL && fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode);
    *size = known ? (size_t)facts.st_size : 0;
    return file;
}

GStrv files_list(const char *folder)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (listing != NULL && (name = g_dir_read_name(listing)) != NULL) {
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}
