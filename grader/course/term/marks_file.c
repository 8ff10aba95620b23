#include "grader/course/term/marks_file.h"

#include "base/error.h"
#include "base/output.h"
#include "base/paths.h"
#include "grader/course/term/decisions.h"
#include "grader/course/term/history.h"
#include "grader/course/term/returned.h"
#include "grader/submission/names.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define COPIES FOLDER_CACHE "/marks"

void marks_file_clear(MarksFile *file)
{
    g_free(file->path);
    g_clear_pointer(&file->bytes, g_bytes_unref);
    g_clear_pointer(&file->returned, g_array_unref);
}

/* The path, from the results folder, at which a copy of these bytes is kept. */
static char *copy_name(const char *prefix, GBytes *bytes)
{
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    return g_strdup_printf(COPIES "/%s%.12s.csv", prefix, hash);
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

static void returned_clear(void *data)
{
    ReturnedFile *returned = data;
    g_free(returned->path);
    g_clear_pointer(&returned->bytes, g_bytes_unref);
}

static void add_returned(GArray *files, const Folder *folder, const char *path)
{
    ReturnedFile returned = {.path = g_strdup(path), .bytes = file_bytes(path)};
    g_autofree char *copy =
        returned.bytes != NULL ? copy_name(RETURNED_PREFIX "-", returned.bytes) : NULL;
    returned.is_known = copy != NULL && is_in_folder(folder, copy);
    g_array_append_val(files, returned);
}

/* The returned files that lie in one folder, whose path is `below`. */
static GArray *find_returned(const MarksFile *file, const Folder *folder, const char *below)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(ReturnedFile));
    g_array_set_clear_func(files, returned_clear);
    g_auto(GStrv) names = files_list(below);
    qsort(names, g_strv_length(names), sizeof *names, text_compare);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(below, *name, NULL);
        if (g_pattern_match_simple(RETURNED_PREFIX "*.csv", *name) &&
            !paths_same_file(path, file->path)) {
            add_returned(files, folder, path);
        }
    }
    return files;
}

/* When the file was last written, as a time in the form that decisions.h describes. */
static char *time_saved(const char *path)
{
    struct stat about = {0};
    stat(path, &about);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(about.st_mtim.tv_sec);
    g_autofree char *second = time != NULL ? g_date_time_format(time, "%FT%T") : g_strdup("");
    return g_strdup_printf("%s.%03ldZ", second, about.st_mtim.tv_nsec / 1000000);
}

/* The first marks that are seen in a folder have no time. If a version that kept none has used the
 * folder, the files that it took in give them theirs. */
static void date_first_marks(const MarksFile *file, const Sheet *table, const Rubric *rubric,
                             const Folder *folder, Roster *roster, GKeyFile *history)
{
    g_autofree char *copies = g_build_filename(folder->path, COPIES, NULL);
    g_autoptr(GArray) taken = find_returned(file, folder, copies);
    decisions_notice_edits(history, roster, "");
    g_free(returned_apply(taken, table, "", roster, rubric, history, NULL));
}

static void tell_of_returned(const MarksFile *file, const ReturnedFile *returned, Roster *roster,
                             const char *last_copy)
{
    g_autofree char *shown = names_shown(returned->path);
    if (returned->is_known) {
        printf("%s was already taken in, and changes nothing\n", shown);
    } else {
        printf("Took the marks of %s into %s\n", shown, file->path);
    }
    if (returned->undone > 0) {
        roster_warn(roster,
                    "%s: %u of its changes, already taken in, went from marks.csv afterwards. If a "
                    "spreadsheet saved over them, they are in %s",
                    shown, returned->undone, last_copy);
    }
}

static bool take_returned(MarksFile *file, const Sheet *table, const char *saved,
                          const Rubric *rubric, Folder *folder, Roster *roster, GKeyFile *history,
                          GError **error)
{
    g_autofree char *text =
        returned_apply(file->returned, table, saved, roster, rubric, history, error);
    bool has_news = false;
    for (guint i = 0; i < file->returned->len; i++) {
        has_news |= !g_array_index(file->returned, ReturnedFile, i).is_known;
    }
    if (text == NULL || (has_news && !output_write_file(file->path, text, strlen(text), error))) {
        return false;
    }
    g_autofree char *taken = history_get(history, "class", "marks-taken");
    g_autofree char *last_copy =
        g_build_filename(folder->path, *taken != '\0' ? taken : COPIES, NULL);
    for (guint i = 0; i < file->returned->len; i++) {
        tell_of_returned(file, &g_array_index(file->returned, ReturnedFile, i), roster, last_copy);
    }
    if (!has_news) {
        return true;
    }
    g_clear_pointer(&file->bytes, g_bytes_unref);
    file->bytes = g_bytes_new(text, strlen(text));
    g_autofree char *copy = copy_name("", file->bytes);
    g_key_file_set_string(history, "class", "marks-taken", copy);
    /* If the run stopped without the history, the next would take these changes for edits. */
    return back_up(file, folder, roster, history, error) && history_write(history, folder, error);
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
    g_autofree char *kept = g_key_file_get_string(history, "class", "marks", NULL);
    bool is_named = options->marks != NULL || kept != NULL;
    file->path = options->marks != NULL ? g_strdup(options->marks)
                 : kept != NULL         ? history_path_from(folder, kept)
                                        : g_build_filename(folder->path, MARKS_FILE, NULL);
    if (is_named) {
        g_autofree char *relative = history_path_to(folder->path, file->path);
        g_key_file_set_string(history, "class", "marks", relative);
    }
    file->returned = find_returned(file, folder, folder->path);
    for (char **path = options->returned; path != NULL && *path != NULL; path++) {
        add_returned(file->returned, folder, *path);
    }
    bool is_first = !g_key_file_get_boolean(history, "class", "marks-dated", NULL);
    g_key_file_set_boolean(history, "class", "marks-dated", TRUE);
    if (!is_named && !g_file_test(file->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        if (!check_none_is_lost(file, folder, history, error)) {
            return false;
        }
        if (file->returned->len == 0) {
            return true;
        }
        if (!marks_file_start(file, folder, roster, options->rubric, error)) {
            return false;
        }
    }
    g_clear_pointer(&file->bytes, g_bytes_unref);
    file->bytes = file_bytes(file->path);
    g_autoptr(Sheet) table = marks_open(file->path, error);
    if (table == NULL || !marks_read(table, roster, options->rubric, error)) {
        return false;
    }
    if (is_first) {
        date_first_marks(file, table, options->rubric, folder, roster, history);
    }
    g_autofree char *saved = time_saved(file->path);
    decisions_notice_edits(history, roster, saved);
    return back_up(file, folder, roster, history, error) &&
           take_returned(file, table, saved, options->rubric, folder, roster, history, error);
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
    for (guint i = 0; i < file->returned->len; i++) {
        const char *path = g_array_index(file->returned, ReturnedFile, i).path;
        GBytes *bytes = g_array_index(file->returned, ReturnedFile, i).bytes;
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
