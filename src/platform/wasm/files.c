/* Files in memory, where there is no disk. A folder is there if a file is in it. */
#include "base/files.h"

#include "base/config.h"
#include "base/paths.h"
#include "text/formats.h"

#include <errno.h>
#include <string.h>

/* Path -> GBytes. */
static GHashTable *all_files(void)
{
    static GHashTable *files;
    if (files == NULL) {
        files =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    }
    return files;
}

void files_add(const char *path, const void *bytes, size_t size)
{
    g_hash_table_insert(all_files(), g_strdup(path), g_bytes_new(bytes, size));
}

FileKind files_kind(const char *path)
{
    g_auto(GStrv) names = files_list(path);
    return g_hash_table_contains(all_files(), path) ? FILE_PLAIN
           : names[0] != NULL                       ? FILE_FOLDER
                                                    : FILE_MISSING;
}

FILE *files_stream(const char *path, size_t *size)
{
    GBytes *bytes = g_hash_table_lookup(all_files(), path);
    if (bytes == NULL) {
        errno = ENOENT;
        return NULL;
    }
    const void *data = g_bytes_get_data(bytes, size);
    return fmemopen((void *)(data != NULL ? data : ""), *size, "r");
}

GStrv files_list(const char *folder)
{
    g_autofree char *prefix = g_build_filename(folder, "/", NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter each;
    void *path = NULL;
    for (g_hash_table_iter_init(&each, all_files()); g_hash_table_iter_next(&each, &path, NULL);) {
        if (g_str_has_prefix(path, prefix)) {
            const char *rest = (char *)path + strlen(prefix);
            g_hash_table_add(names, g_strndup(rest, strcspn(rest, "/")));
        }
    }
    g_autofree char **list = (char **)g_hash_table_get_keys_as_array(names, NULL);
    return g_strdupv(list);
}

char *text_unpack_taking(const char *name, char *bytes, size_t size, GError **error)
{
    return text_decode_taking(name, bytes, size, error);
}

char *paths_data(const char *relative)
{
    return g_strdup(relative);
}

const char *flockwork_version(void)
{
    return FLOCKWORK_VERSION;
}
