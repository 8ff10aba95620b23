#include "grader/course/term/marks_file.h"

#include "base/error.h"
#include "base/output.h"
#include "base/paths.h"
#include "grader/course/term/history.h"
#include "grader/course/term/returned.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

void marks_file_clear(MarksFile *file)
{
    g_free(file->path);
    g_clear_pointer(&file->bytes, g_bytes_unref);
    g_clear_pointer(&file->returned, g_hash_table_unref);
}

/* Below the results folder. */
static char *copy_name(const char *prefix, GBytes *bytes)
{
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_strdup_printf(FOLDER_CACHE "/marks/%s%.12s.csv", prefix, hash);
}

static bool is_in_folder(const Folder *folder, const char *relative)
{
    g_autofree char *path = g_build_filename(folder->path, relative, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Each version that held marks is kept, in case the file is ever deleted or spoilt. */
static bool back_up(const MarksFile *file, Folder *folder, const Roster *roster, GKeyFile *history,
                    GError **error)
{
    bool holds_marks = false;
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        holds_marks = holds_marks || student_has_marks(student) || student->marks.comment != NULL ||
                      student->marks.is_shortlisted ||
                      !isnan(student->marks.numbers[MARK_DAYS_LATE]);
    }
    if (!holds_marks || file->bytes == NULL) {
        return true;
    }
    g_autofree char *copy = copy_name("", file->bytes);
    g_key_file_set_string(history, "class", "marks-copy", copy);
    return folder_put_bytes(folder, copy, file->bytes, error);
}

static void find_returned(MarksFile *file, const MarksOptions *options, const Folder *folder)
{
    file->returned =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (char **path = options->returned; path != NULL && *path != NULL; path++) {
        g_hash_table_insert(file->returned, g_strdup(*path), file_bytes(*path));
    }
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    for (const char *name = NULL; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        if (g_pattern_match_simple(RETURNED_PREFIX "*.csv", name) &&
            !paths_same_file(path, file->path)) {
            g_hash_table_insert(file->returned, g_strdup(path), file_bytes(path));
        }
    }
}

static bool take_returned(MarksFile *file, const Sheet *table, const Rubric *rubric, Folder *folder,
                          Roster *roster, GKeyFile *history, GError **error)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(file->returned), (GCompareFunc)strcmp);
    for (const GList *path = paths; path != NULL; path = path->next) {
        GBytes *bytes = g_hash_table_lookup(file->returned, path->data);
        g_autofree char *copy = bytes != NULL ? copy_name(RETURNED_PREFIX "-", bytes) : NULL;
        if (copy == NULL || !is_in_folder(folder, copy)) {
            g_ptr_array_add(fresh, path->data);
        }
    }
    if (fresh->len == 0) {
        return true;
    }
    g_autofree char *text = returned_apply(fresh, table, roster, rubric, history, error);
    if (text == NULL || !output_write_file(file->path, text, strlen(text), error)) {
        return false;
    }
    for (guint i = 0; i < fresh->len; i++) {
        g_autofree char *shown = g_filename_display_name(fresh->pdata[i]);
        printf("Took the marks of %s into %s\n", shown, file->path);
    }
    g_clear_pointer(&file->bytes, g_bytes_unref);
    file->bytes = g_bytes_new(text, strlen(text));
    return back_up(file, folder, roster, history, error);
}

static bool check_none_is_lost(const MarksFile *file, const Folder *folder, GKeyFile *history,
                               GError **error)
{
    g_autofree char *copy = history_get(history, "class", "marks-copy");
    return *copy == '\0' || !is_in_folder(folder, copy) ||
           fail(error,
                "%s: this file had marks in it, and is gone. Put back its copy, %s/%s, or delete "
                "that too to go on without them",
                file->path, folder->path, copy);
}

/* --marks is remembered, so that leaving it out takes nobody's marks away. */
bool marks_file_read(MarksFile *file, const MarksOptions *options, Folder *folder, Roster *roster,
                     GKeyFile *history, GError **error)
{
    static const char *const lookalikes[] = {"marks.xlsx", "marks.xls", "marks.ods",
                                             "marks.numbers"};
    for (size_t i = 0; i < G_N_ELEMENTS(lookalikes); i++) {
        if (is_in_folder(folder, lookalikes[i])) {
            roster_warn(roster, "%s is not read; save it as CSV", lookalikes[i]);
        }
    }
    if (options->marks != NULL) {
        g_autofree char *absolute = g_canonicalize_filename(options->marks, NULL);
        g_key_file_set_string(history, "class", "marks", absolute);
    }
    g_autofree char *elsewhere = g_key_file_get_string(history, "class", "marks", NULL);
    const char *named = options->marks != NULL ? options->marks : elsewhere;
    file->path = named != NULL ? g_strdup(named) : g_build_filename(folder->path, MARKS_FILE, NULL);
    find_returned(file, options, folder);
    if (named == NULL && !g_file_test(file->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        if (!check_none_is_lost(file, folder, history, error)) {
            return false;
        }
        if (g_hash_table_size(file->returned) == 0) {
            return true;
        }
        if (!marks_file_start(file, folder, roster, options->rubric, error)) {
            return false;
        }
    }
    g_clear_pointer(&file->bytes, g_bytes_unref);
    file->bytes = file_bytes(file->path);
    g_autoptr(Sheet) table = marks_open(file->path, error);
    return table != NULL && marks_read(table, roster, options->rubric, error) &&
           back_up(file, folder, roster, history, error) &&
           take_returned(file, table, options->rubric, folder, roster, history, error);
}

bool marks_file_start(MarksFile *file, Folder *folder, const Roster *roster, const Rubric *rubric,
                      GError **error)
{
    if (file->bytes != NULL || g_file_test(file->path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    char *template = marks_template(roster, rubric);
    file->bytes = g_bytes_new_take(template, strlen(template));
    return folder_put_bytes(folder, MARKS_FILE, file->bytes, error);
}

bool marks_file_finish(const MarksFile *file, Folder *folder, GError **error)
{
    GHashTableIter each;
    void *path = NULL;
    void *bytes = NULL;
    for (g_hash_table_iter_init(&each, file->returned);
         g_hash_table_iter_next(&each, &path, &bytes);) {
        g_autofree char *copy = bytes != NULL ? copy_name(RETURNED_PREFIX "-", bytes) : NULL;
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *inside = g_build_filename(folder->path, name, NULL);
        if (copy != NULL && !folder_put_bytes(folder, copy, bytes, error)) {
            return false;
        }
        if (paths_same_file(path, inside) && file_holds(inside, bytes)) {
            g_remove(inside);
        }
    }
    return true;
}
