#include "session/native/watch.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdbool.h>

enum { POLL_MILLISECONDS = 100 };

struct FileWatch {
    GHashTable *stamps; /* by path */
    bool pending;
    guint timer;
    void (*changed)(void *data);
    void *data;
};

static char *stamp_of(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "etag::value,standard::size,unix::inode",
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL);
    if (info == NULL) {
        return g_strdup("");
    }
    return g_strdup_printf("%s %" G_GOFFSET_FORMAT " %" G_GUINT64_FORMAT,
                           g_file_info_get_etag(info), g_file_info_get_size(info),
                           g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_UNIX_INODE));
}

static gboolean poll_files(gpointer data)
{
    FileWatch *watch = data;
    bool moving = false;
    GHashTableIter files;
    gpointer path = NULL;
    gpointer old = NULL;
    g_hash_table_iter_init(&files, watch->stamps);
    while (g_hash_table_iter_next(&files, &path, &old)) {
        char *stamp = stamp_of(path);
        moving = moving || !g_str_equal(stamp, old);
        g_hash_table_iter_replace(&files, stamp);
    }
    bool settled = watch->pending && !moving;
    watch->pending = moving;
    if (settled) {
        watch->changed(watch->data);
    }
    return G_SOURCE_CONTINUE;
}

FileWatch *watch_new(void (*changed)(void *data), void *data)
{
    FileWatch *watch = g_new0(FileWatch, 1);
    watch->stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    watch->timer = g_timeout_add(POLL_MILLISECONDS, poll_files, watch);
    watch->changed = changed;
    watch->data = data;
    return watch;
}

void watch_free(FileWatch *watch)
{
    g_source_remove(watch->timer);
    g_hash_table_unref(watch->stamps);
    g_free(watch);
}

void watch_add(FileWatch *watch, const char *path)
{
    if (!g_hash_table_contains(watch->stamps, path)) {
        g_hash_table_insert(watch->stamps, g_strdup(path), stamp_of(path));
    }
}

void watch_add_since(FileWatch *watch, const char *path, gint64 time)
{
    if (g_hash_table_contains(watch->stamps, path)) {
        return;
    }
    watch_add(watch, path);
    GStatBuf status;
    if (g_stat(path, &status) == 0) {
        gint64 saved = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
        /* A file from a clock that is ahead has not just been saved. */
        watch->pending = watch->pending || (saved >= time && saved <= g_get_real_time());
    }
}

void watch_clear(FileWatch *watch)
{
    g_hash_table_remove_all(watch->stamps);
    watch->pending = false;
}
