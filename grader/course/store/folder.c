#include "grader/course/store/folder.h"

#include "base/error.h"
#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* One path a line: every report file that a run may have left. */
#define JOURNAL "written.txt"

static bool fail_to_write(const char *path, GError **error)
{
    return fail(error, "%s: cannot write: %s", path, g_strerror(errno));
}

static bool is_ours_to_use(const Folder *folder, GError **error)
{
    static const char *const reports[] = {
        "grades.csv",   "changes.csv", "similar.csv",   "index.html",   "feedback",
        "gallery",      "playlist",    "similar",       "sources",      "gradebook.csv",
        "marking.html", "marking",     "shortlist",     "feedback.zip", "feedback.csv",
        "comments.csv", "upload.csv",  "standings.csv", "matches.csv",  "final",
        "replays",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_autofree char *path = g_build_filename(folder->path, reports[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS) &&
            !g_file_test(folder->cache, G_FILE_TEST_IS_DIR)) {
            return fail(error,
                        "%s: this would be overwritten, and there is no %s beside it to show that "
                        "flockwork wrote it; move it away, or give -o another folder",
                        path, FOLDER_CACHE);
        }
    }
    return true;
}

static bool take_lock(Folder *folder, bool is_shard, GError **error)
{
    g_autofree char *path = g_build_filename(folder->cache, "lock", NULL);
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock < 0) {
        return fail_to_write(path, error);
    }
    /* Any other failure is a file system without locks, where we can only go on. */
    int kind = is_shard ? LOCK_SH : LOCK_EX;
    if (flock(folder->lock, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        g_printerr("%s: waiting for another run that is using this folder\n", folder->path);
        flock(folder->lock, kind);
    }
    return true;
}

static void read_journal(Folder *folder)
{
    g_autofree char *path = g_build_filename(folder->cache, JOURNAL, NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (**line != '\0' && strstr(*line, "../") == NULL) {
            g_hash_table_add(folder->written_before, g_strdup(*line));
        }
    }
}

Folder *folder_open(const char *path, bool is_shard, GError **error)
{
    g_autoptr(Folder) folder = g_new0(Folder, 1);
    folder->path = g_strdup(path);
    folder->cache = g_build_filename(path, FOLDER_CACHE, NULL);
    folder->lock = -1;
    folder->written_before = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    folder->written_now = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *results = folder_result_path(path, "");
    g_autofree char *scratches = g_build_filename(folder->cache, "scratch", NULL);
    if (!is_ours_to_use(folder, error) || !file_make_folder(results, error) ||
        !take_lock(folder, is_shard, error)) {
        return NULL;
    }
    if (!is_shard) {
        file_remove_tree(scratches);
        read_journal(folder);
    }
    g_autofree char *scratch = g_build_filename(scratches, "XXXXXX", NULL);
    if (g_mkdir_with_parents(scratches, 0777) != 0 || g_mkdtemp(scratch) == NULL) {
        fail_to_write(scratches, error);
        return NULL;
    }
    folder->scratch = g_steal_pointer(&scratch);
    return g_steal_pointer(&folder);
}

void folder_free(Folder *folder)
{
    if (folder->scratch != NULL) {
        file_remove_tree(folder->scratch);
    }
    if (folder->lock >= 0) {
        close(folder->lock);
    }
    g_hash_table_unref(folder->written_before);
    g_hash_table_unref(folder->written_now);
    g_free(folder->path);
    g_free(folder->cache);
    g_free(folder->scratch);
    g_free(folder);
}

char *folder_result_path(const char *path, const char *key)
{
    return g_build_filename(path, FOLDER_CACHE, "results", key, NULL);
}

/* In one step, so that half of it is never seen. */
static void discard(const Folder *folder, const char *path)
{
    g_autofree char *bin = g_build_filename(folder->scratch, "discarded", NULL);
    if (g_rename(path, bin) == 0) {
        file_remove_tree(bin);
    }
}

bool folder_keep_result(Folder *folder, const char *made, const char *key, GError **error)
{
    g_autofree char *path = folder_result_path(folder->path, key);
    discard(folder, path);
    /* Another shard may just have kept the same result, for a student with the same files. */
    return g_rename(made, path) == 0 || errno == ENOTEMPTY || errno == EEXIST ||
           fail_to_write(path, error);
}

bool folder_put_lasting(Folder *folder, const char *relative, const void *data, size_t size,
                        GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, relative, NULL);
    g_autofree char *before = NULL;
    gsize size_before = 0;
    if (g_file_get_contents(path, &before, &size_before, NULL) && size_before == size &&
        memcmp(before, data, size) == 0) {
        return true;
    }
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *draft = g_build_filename(folder->scratch, "draft", NULL);
    return file_make_folder(parent, error) && output_write_file(draft, data, size, error) &&
           output_replace(draft, path, error);
}

bool folder_put_bytes(Folder *folder, const char *relative, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    return folder_put_lasting(folder, relative, size > 0 ? data : "", size, error);
}

static bool add_to_journal(const Folder *folder, const char *relative, GError **error)
{
    g_autofree char *path = g_build_filename(folder->cache, JOURNAL, NULL);
    FILE *journal = fopen(path, "ae");
    if (journal == NULL) {
        return fail_to_write(path, error);
    }
    fprintf(journal, "%s\n", relative);
    return fclose(journal) == 0 || fail_to_write(path, error);
}

bool folder_put(Folder *folder, const char *relative, const void *data, size_t size, GError **error)
{
    g_hash_table_add(folder->written_now, g_strdup(relative));
    return (g_hash_table_contains(folder->written_before, relative) ||
            add_to_journal(folder, relative, error)) &&
           folder_put_lasting(folder, relative, data, size, error);
}

bool folder_put_text(Folder *folder, const char *relative, const char *text, GError **error)
{
    return folder_put(folder, relative, text, strlen(text), error);
}

bool folder_put_copy(Folder *folder, const char *relative, const char *from, GError **error)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    return g_file_get_contents(from, &data, &size, error) &&
           folder_put(folder, relative, data, size, error);
}

/* With the folders that it leaves empty. */
static void remove_report(const Folder *folder, const char *relative)
{
    g_autofree char *rest = g_strdup(relative);
    for (char *slash = rest; slash != NULL;) {
        g_autofree char *path = g_build_filename(folder->path, rest, NULL);
        g_remove(path);
        slash = strrchr(rest, '/');
        if (slash != NULL) {
            *slash = '\0';
        }
    }
}

bool folder_sweep(Folder *folder, GHashTable *results, GError **error)
{
    g_autoptr(GList) before = g_hash_table_get_keys(folder->written_before);
    for (const GList *item = before; item != NULL; item = item->next) {
        if (!g_hash_table_contains(folder->written_now, item->data)) {
            remove_report(folder, item->data);
        }
    }
    g_autofree char *results_path = folder_result_path(folder->path, "");
    g_auto(GStrv) listed = files_list(results_path);
    for (char **key = listed; *key != NULL; key++) {
        g_autofree char *path = folder_result_path(folder->path, *key);
        if (!g_hash_table_contains(results, path)) {
            discard(folder, path);
        }
    }
    g_autoptr(GList) now =
        g_list_sort(g_hash_table_get_keys(folder->written_now), (GCompareFunc)g_strcmp0);
    g_autoptr(GString) journal = g_string_new(NULL);
    for (const GList *item = now; item != NULL; item = item->next) {
        g_string_append_printf(journal, "%s\n", (const char *)item->data);
    }
    return folder_put_lasting(folder, FOLDER_CACHE "/" JOURNAL, journal->str, journal->len, error);
}
