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
#define JOURNAL FOLDER_CACHE "/written.txt"

static bool fail_to_write(const char *path, GError **error)
{
    return fail(error, "%s: cannot write: %s", path, g_strerror(errno));
}

bool folder_has(const char *path, const char *relative)
{
    return g_file_test(intern_path(path, relative), G_FILE_TEST_EXISTS);
}

static bool is_ours_to_use(const char *path, GError **error)
{
    static const char *const reports[] = {
        "grades.csv",   "changes.csv", "similar.csv",   "index.html",   "feedback",
        "gallery",      "playlist",    "similar",       "sources",      "gradebook.csv",
        "marking.html", "marking",     "shortlist",     "feedback.zip", "feedback.csv",
        "comments.csv", "upload.csv",  "standings.csv", "matches.csv",  "final",
        "replays",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(reports); i++) {
        if (folder_has(path, reports[i]) &&
            files_kind(intern_path(path, FOLDER_CACHE)) != FILE_FOLDER) {
            return fail(error,
                        "%s: this would be overwritten, and there is no %s beside it to show that "
                        "flockwork wrote it; move it away, or give -o another folder",
                        intern_path(path, reports[i]), FOLDER_CACHE);
        }
    }
    return true;
}

static bool take_lock(Folder *folder, bool is_shard, GError **error)
{
    const char *path = intern_path(folder->path, FOLDER_CACHE "/lock");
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
    g_autofree char *text = NULL;
    g_file_get_contents(intern_path(folder->path, JOURNAL), &text, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (**line != '\0' && strstr(*line, "../") == NULL) {
            map_add(folder->written_before, *line);
        }
    }
}

Folder *folder_open(const char *path, bool is_shard, GError **error)
{
    g_autoptr(Folder) folder = g_new(Folder, 1);
    *folder = (Folder){intern(path), NULL, -1, map_new(), map_new(), map_new()};
    const char *scratches = intern_path(path, FOLDER_CACHE "/scratch");
    if (!is_ours_to_use(path, error) ||
        !file_make_folder(intern_path(path, FOLDER_RESULTS), error) ||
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
    g_hash_table_unref(folder->results);
    g_free(folder->scratch);
    g_free(folder);
}

const char *folder_result_path(const char *path, const char *key)
{
    return intern_path(intern_path(path, FOLDER_RESULTS), key);
}

/* In one step, so that half of it is never seen. */
static void discard(const Folder *folder, const char *path)
{
    const char *bin = intern_path(folder->scratch, "discarded");
    if (g_rename(path, bin) == 0) {
        file_remove_tree(bin);
    }
}

bool folder_keep_result(Folder *folder, const char *made, const char *key, GError **error)
{
    const char *path = folder_result_path(folder->path, key);
    discard(folder, path);
    /* Another shard may just have kept the same result, for a student with the same files. */
    return g_rename(made, path) == 0 || errno == ENOTEMPTY || errno == EEXIST ||
           fail_to_write(path, error);
}

bool folder_write(const char *path, GBytes *bytes, GError **error)
{
    size_t size = g_bytes_get_size(bytes);
    return output_write_file(path, size > 0 ? g_bytes_get_data(bytes, NULL) : "", size, error);
}

bool folder_keep(Folder *folder, const char *relative, GBytes *bytes, GError **error)
{
    const char *path = intern_path(folder->path, relative);
    const char *draft = intern_path(folder->scratch, "draft");
    g_autofree char *parent = g_path_get_dirname(path);
    return file_holds(path, bytes) ||
           (file_make_folder(parent, error) && folder_write(draft, bytes, error) &&
            output_replace(draft, path, error));
}

bool folder_keep_text(Folder *folder, const char *relative, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return folder_keep(folder, relative, bytes, error);
}

static bool add_to_journal(const Folder *folder, const char *relative, GError **error)
{
    const char *path = intern_path(folder->path, JOURNAL);
    FILE *journal = fopen(path, "ae");
    if (journal == NULL) {
        return fail_to_write(path, error);
    }
    fprintf(journal, "%s\n", relative);
    return fclose(journal) == 0 || fail_to_write(path, error);
}

bool folder_put(Folder *folder, const char *relative, GBytes *bytes, GError **error)
{
    map_add(folder->written_now, relative);
    return (g_hash_table_contains(folder->written_before, relative) ||
            add_to_journal(folder, relative, error)) &&
           folder_keep(folder, relative, bytes, error);
}

bool folder_put_text(Folder *folder, const char *relative, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return folder_put(folder, relative, bytes, error);
}

bool folder_put_copy(Folder *folder, const char *relative, const char *from, GError **error)
{
    g_autoptr(GBytes) bytes = file_bytes(from);
    return bytes != NULL ? folder_put(folder, relative, bytes, error)
                         : fail(error, "%s: the result has gone; run the command again", from);
}

/* With the folders that it leaves empty. */
static void remove_report(const Folder *folder, const char *relative)
{
    g_autofree char *rest = g_strdup(relative);
    g_remove(intern_path(folder->path, rest));
    for (char *slash = NULL; (slash = strrchr(rest, '/')) != NULL;) {
        *slash = '\0';
        g_remove(intern_path(folder->path, rest));
    }
}

bool folder_sweep(Folder *folder, GError **error)
{
    g_autoptr(GList) before = g_hash_table_get_keys(folder->written_before);
    for (const GList *item = before; item != NULL; item = item->next) {
        if (!g_hash_table_contains(folder->written_now, item->data)) {
            remove_report(folder, item->data);
        }
    }
    g_auto(GStrv) listed = files_list(intern_path(folder->path, FOLDER_RESULTS));
    for (char **key = listed; *key != NULL; key++) {
        if (!g_hash_table_contains(folder->results, *key)) {
            discard(folder, folder_result_path(folder->path, *key));
        }
    }
    g_autoptr(GList) now =
        g_list_sort(g_hash_table_get_keys(folder->written_now), (GCompareFunc)g_strcmp0);
    g_autoptr(GString) journal = g_string_new(NULL);
    for (const GList *item = now; item != NULL; item = item->next) {
        g_string_append_printf(journal, "%s\n", (const char *)item->data);
    }
    return folder_keep_text(folder, JOURNAL, journal->str, error);
}
