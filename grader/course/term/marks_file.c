#include "grader/course/term/term.h"

#include "base/error.h"
#include "base/paths.h"
#include "text/formats.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define COPIES FOLDER_CACHE "/marks"

/* A file in the results folder whose name starts so, and ends in .csv, is taken in. */
#define RETURNED_PREFIX "marked"

/* The path, from the results folder, at which a copy of these bytes is kept. */
static const char *copy_name(const char *prefix, GBytes *bytes)
{
    return intern_printf(COPIES "/%s%.12s.csv", prefix, digest_bytes(bytes));
}

/* Notes what the file now holds. Each version that held marks is kept, in case the file is ever
 * deleted or spoilt. `bytes` is NULL for a pipe. */
static bool back_up(MarksFile *file, const Term *term, GBytes *bytes, GError **error)
{
    file->digest = bytes != NULL ? digest_bytes(bytes) : NULL;
    bool holds_marks = false;
    for (guint i = 0; i < term->roster->students->len; i++) {
        const Student *student = term->roster->students->pdata[i];
        holds_marks = holds_marks || student_has_marks(student) || student->marks.comment != NULL ||
                      student->marks.is_shortlisted || student_is_marked(student, MARK_DAYS_LATE);
    }
    if (!holds_marks || bytes == NULL) {
        return true;
    }
    history_set(term, WHOLE_CLASS, "marks-copy", copy_name("", bytes));
    return folder_keep(term->folder, copy_name("", bytes), bytes, error);
}

static void returned_clear(void *returned)
{
    g_clear_pointer(&((ReturnedFile *)returned)->bytes, g_bytes_unref);
}

static void add_returned(GArray *files, const Folder *folder, const char *path)
{
    ReturnedFile returned = {.path = path, .bytes = file_bytes(path)};
    returned.is_known = returned.bytes != NULL &&
                        folder_has(folder->path, copy_name(RETURNED_PREFIX "-", returned.bytes));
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
        const char *path = intern_path(below, *name);
        if (g_pattern_match_simple(RETURNED_PREFIX "*.csv", *name) &&
            !paths_same_file(path, file->path)) {
            add_returned(files, folder, path);
        }
    }
    return files;
}

/* When the file was last written, in the form of a MarkDecision's times. */
static const char *time_saved(const char *path)
{
    struct stat about = {0};
    stat(path, &about);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(about.st_mtim.tv_sec);
    const char *second = time != NULL ? intern_take(g_date_time_format(time, "%FT%T")) : "";
    return intern_printf("%s.%03ldZ", second, about.st_mtim.tv_nsec / 1000000);
}

/* Records each mark that differs from the last run's as decided at `saved`, when marks.csv was. */
static void notice_edits(const Term *term, const char *saved)
{
    for (guint i = 0; i < term->roster->students->len; i++) {
        const Student *student = term->roster->students->pdata[i];
        for (MarksColumn column = 0; column <= MARKS_COMMENT; column++) {
            if (marks_heading(student->assignment, column) == NULL) {
                continue;
            }
            MarkDecision last = decision_get(term, student, column);
            if (strcmp(marks_text(&student->marks, column), last.value) != 0) {
                last.value = marks_text(&student->marks, column);
                /* The edit came after the decision that it replaced, whatever the clocks say. */
                last.time = strcmp(saved, last.time) > 0 ? saved : last.time;
                decision_set(term, student, column, last);
            }
        }
    }
}

/* The first marks that are seen in a folder have no time. If a version that kept none has used the
 * folder, the files that it took in give them theirs. */
static void date_first_marks(const MarksFile *file, const Term *term, Sheet *table)
{
    g_autoptr(GArray) taken =
        find_returned(file, term->folder, intern_path(term->folder->path, COPIES));
    notice_edits(term, "");
    returned_apply(term, taken, table, "", NULL);
}

static void tell_of_returned(const MarksFile *file, const Term *term, const ReturnedFile *returned)
{
    const char *shown = intern_shown(returned->path);
    const char *last_copy = history_get(term, WHOLE_CLASS, "marks-taken");
    if (returned->is_known) {
        printf("%s was already taken in, and changes nothing\n", shown);
    } else {
        printf("Took the marks of %s into %s\n", shown, file->path);
    }
    if (returned->undone > 0) {
        roster_warn(term->roster,
                    "%s: %u of its changes, already taken in, went from marks.csv afterwards. If a "
                    "spreadsheet saved over them, they are in %s",
                    shown, returned->undone,
                    intern_path(term->folder->path, *last_copy != '\0' ? last_copy : COPIES));
    }
}

/* The table as the file should now hold it, which is in UTF-8 unless its encoding was only assumed.
 * A wrong guess would then garble it for good, so it keeps its bytes, and --encoding can still put
 * that right. NULL if it cannot keep them. */
static GBytes *table_bytes(const Sheet *table, const char *path)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    sheet_write(table, csv);
    g_autofree char *notice = NULL;
    g_free(text_read_typed(path, SHEET_MOST_BYTES, &notice, NULL));
    if (notice == NULL) {
        return g_string_free_to_bytes(g_string_prepend(g_steal_pointer(&csv), CSV_BOM));
    }
    g_autofree char *saved = NULL;
    g_autofree char *whole = g_file_get_contents(path, &saved, NULL, NULL)
                                 ? g_convert(saved, -1, "UTF-8", FALLBACK, NULL, NULL, NULL)
                                 : NULL;
    char *text =
        whole != NULL ? g_convert(csv->str, -1, FALLBACK, "UTF-8", NULL, NULL, NULL) : NULL;
    return text != NULL ? g_bytes_new_take(text, strlen(text)) : NULL;
}

static bool take_returned(MarksFile *file, const Term *term, Sheet *table, const char *saved,
                          GError **error)
{
    if (!returned_apply(term, file->returned, table, saved, error)) {
        return false;
    }
    bool has_news = false;
    for (guint i = 0; i < file->returned->len; i++) {
        has_news |= !g_array_index(file->returned, ReturnedFile, i).is_known;
    }
    g_autoptr(GBytes) merged = has_news ? table_bytes(table, file->path) : NULL;
    if (has_news && merged == NULL) {
        return fail(error,
                    "%s: nothing was changed, as adding the new marks could garble this file. Give "
                    "its encoding, as in --encoding windows-1252, or save it as UTF-8",
                    file->path);
    }
    if (has_news && !folder_write(file->path, merged, error)) {
        return false;
    }
    for (guint i = 0; i < file->returned->len; i++) {
        tell_of_returned(file, term, &g_array_index(file->returned, ReturnedFile, i));
    }
    if (!has_news) {
        return true;
    }
    history_set(term, WHOLE_CLASS, "marks-taken", copy_name("", merged));
    /* If the run stopped without the history, the next would take these changes for edits. */
    return back_up(file, term, merged, error) && history_write(term, error);
}

static bool check_none_is_lost(const MarksFile *file, const Term *term, GError **error)
{
    const char *copy = history_get(term, WHOLE_CLASS, "marks-copy");
    return *copy == '\0' || !folder_has(term->folder->path, copy) ||
           fail(error,
                "%s: this file had marks in it, and is gone. Put back its copy, %s/%s, or delete "
                "that too to go on without them",
                file->path, term->folder->path, copy);
}

/* Whether the results folder at `path` keeps its marks in the file `marks`. */
static bool keeps_marks_in(const char *path, const char *marks)
{
    g_autoptr(GKeyFile) history = g_key_file_new();
    g_key_file_load_from_file(history, intern_path(path, FOLDER_CACHE "/history.ini"),
                              G_KEY_FILE_NONE, NULL);
    g_autofree char *kept = g_key_file_get_string(history, "class", "marks", NULL);
    return kept != NULL && paths_same_file(history_path_from(path, kept), marks);
}

/* An earlier release kept the whole path of --marks, which leads out of a term's folder that has
 * been copied or moved since. So each folder above the results is tried in place of each one above
 * the marks. The file there is ours if the original results still lie at the matching place, or if
 * the old file is gone and this one is as the last run saw it. */
static const char *follow_whole_path(const Term *term, const char *old)
{
    const char *folder = history_path_from(term->folder->path, ".");
    const char *last_copy = history_get(term, WHOLE_CLASS, "marks-copy");
    g_autoptr(GBytes) last_seen = file_bytes(intern_path(folder, last_copy));
    bool is_gone = !g_file_test(old, G_FILE_TEST_EXISTS);
    for (int top = (int)strlen(folder); top > 0; top--) {
        bool ends_name = folder[top] == '/' || folder[top] == '\0';
        for (const char *rest = old; ends_name && rest != NULL; rest = strchr(rest + 1, '/')) {
            const char *here = intern_printf("%.*s%s", top, folder, rest);
            const char *original = intern_printf("%.*s%s", (int)(rest - old), old, folder + top);
            /* The usual marks.csv may be what the instructor's file was once copied from. */
            bool is_usual = g_str_equal(here, intern_path(folder, MARKS_FILE));
            if (is_gone ? !is_usual && last_seen != NULL && file_holds(here, last_seen)
                        : files_kind(here) == FILE_PLAIN && keeps_marks_in(original, old)) {
                return here;
            }
        }
    }
    return old;
}

/* --marks is remembered, so that leaving it out takes nobody's marks away. */
bool marks_file_read(MarksFile *file, const Term *term, const char *path, char **returned,
                     GError **error)
{
    static const char *const lookalikes[] = {"marks.xlsx", "marks.xls", "marks.ods",
                                             "marks.numbers"};
    const char *folder = term->folder->path;
    for (size_t i = 0; i < G_N_ELEMENTS(lookalikes); i++) {
        if (folder_has(folder, lookalikes[i])) {
            roster_warn(term->roster, "%s is not read; save it as CSV", lookalikes[i]);
        }
    }
    const char *kept = history_get(term, WHOLE_CLASS, "marks");
    if (path == NULL && *kept != '\0') {
        path = *kept == '/' ? follow_whole_path(term, kept) : history_path_from(folder, kept);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            return fail(error,
                        "%s: the last run kept its marks in this file, which is not there; give "
                        "--marks with the place where it is now",
                        path);
        }
    }
    history_set(term, WHOLE_CLASS, "marks", path != NULL ? history_path_to(folder, path) : NULL);
    file->path = path != NULL ? path : intern_path(folder, MARKS_FILE);
    file->returned = find_returned(file, term->folder, folder);
    for (; returned != NULL && *returned != NULL; returned++) {
        add_returned(file->returned, term->folder, *returned);
    }
    bool is_first = *history_swap(term, WHOLE_CLASS, "marks-dated", "true") == '\0';
    if (path == NULL && !g_file_test(file->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        if (!check_none_is_lost(file, term, error)) {
            return false;
        }
        if (file->returned->len == 0) {
            return true;
        }
        if (!marks_file_start(file, term, error)) {
            return false;
        }
    }
    g_autoptr(GBytes) bytes = file_bytes(file->path);
    g_autoptr(Sheet) table = marks_open(file->path, error);
    if (table == NULL || !marks_read(table, term->roster, term->rubric, error)) {
        return false;
    }
    if (is_first) {
        date_first_marks(file, term, table);
    }
    const char *saved = time_saved(file->path);
    notice_edits(term, saved);
    return back_up(file, term, bytes, error) && take_returned(file, term, table, saved, error);
}

bool marks_file_start(MarksFile *file, const Term *term, GError **error)
{
    if (file->digest != NULL || g_file_test(file->path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autoptr(GBytes) template = marks_template(term->roster, term->rubric);
    file->digest = digest_bytes(template);
    return folder_keep(term->folder, MARKS_FILE, template, error);
}

bool marks_file_finish(const MarksFile *file, Folder *folder, GError **error)
{
    for (guint i = 0; i < file->returned->len; i++) {
        const char *path = g_array_index(file->returned, ReturnedFile, i).path;
        GBytes *bytes = g_array_index(file->returned, ReturnedFile, i).bytes;
        const char *inside = intern_path(folder->path, names_base(path));
        if (bytes != NULL &&
            !folder_keep(folder, copy_name(RETURNED_PREFIX "-", bytes), bytes, error)) {
            return false;
        }
        if (paths_same_file(path, inside) && file_holds(inside, bytes)) {
            g_remove(inside);
        }
    }
    return true;
}
