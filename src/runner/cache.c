/* Each entry is one file, named by its key, that is renamed into place. So any number of processes
 * can share the folder, and one that is damaged is found out by its checksum. */
#include "base/disk.h"
#include "base/files.h"
#include "runner/confined.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

enum { MAX_ENTRIES = 200, LARGEST_ENTRY = 512 << 10, CHECKSUM_LENGTH = 64 };

/* NULL unless it is ours alone: code that someone else put there would be run. */
static char *cache_folder(void)
{
    g_autofree char *folder =
        g_build_filename(g_get_user_cache_dir(), "flockwork", "brains-1", NULL);
    GStatBuf about;
    bool private = g_mkdir_with_parents(folder, 0700) == 0 && g_stat(folder, &about) == 0 &&
                   about.st_uid == geteuid() && (about.st_mode & 022) == 0;
    return private ? g_steal_pointer(&folder) : NULL;
}

GBytes *confined_cache_find(const char *name)
{
    g_autofree char *folder = cache_folder();
    g_autofree char *path = folder != NULL ? g_build_filename(folder, name, NULL) : NULL;
    g_autoptr(GBytes) whole = path != NULL ? file_bytes(path) : NULL;
    size_t size = whole != NULL ? g_bytes_get_size(whole) : 0;
    if (size < CHECKSUM_LENGTH) {
        return NULL;
    }
    g_autoptr(GBytes) body = g_bytes_new_from_bytes(whole, CHECKSUM_LENGTH, size - CHECKSUM_LENGTH);
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, body);
    if (memcmp(checksum, g_bytes_get_data(whole, NULL), CHECKSUM_LENGTH) != 0) {
        return NULL;
    }
    g_utime(path, NULL);
    return g_steal_pointer(&body);
}

typedef struct {
    char *path;
    gint64 used;
} CacheEntry;

static int latest_first(const void *a, const void *b)
{
    gint64 first = ((const CacheEntry *)a)->used;
    gint64 second = ((const CacheEntry *)b)->used;
    return (first < second) - (first > second);
}

static void make_room(const char *folder)
{
    g_auto(GStrv) names = files_list(folder);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(CacheEntry));
    for (char **name = names; *name != NULL; name++) {
        CacheEntry entry = {.path = g_build_filename(folder, *name, NULL)};
        GStatBuf about;
        entry.used = g_stat(entry.path, &about) == 0 ? about.st_mtime : 0;
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, latest_first);
    for (guint i = 0; i < entries->len; i++) {
        g_autofree char *path = g_array_index(entries, CacheEntry, i).path;
        if (i + 1 >= MAX_ENTRIES) {
            g_remove(path);
        }
    }
}

void confined_cache_keep(const char *name, GBytes *bytes)
{
    g_autofree char *folder = cache_folder();
    size_t size = 0;
    const void *body = g_bytes_get_data(bytes, &size);
    if (folder == NULL || size > LARGEST_ENTRY) {
        return;
    }
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, body, size);
    g_autoptr(GString) whole = g_string_append_len(g_string_new(checksum), body, (gssize)size);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    make_room(folder);
    g_file_set_contents_full(path, whole->str, (gssize)whole->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}
