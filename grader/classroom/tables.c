#include "grader/classroom/tables.h"

#include "base/error.h"
#include "grader/classroom/sheet.h"

#include <math.h>
#include <string.h>

#define CHANGES_HEADINGS "name,id,before,after,changes\n"
#define STUDENT_PREFIX "student "

/* It stands for the whole folder: raise it when any file that a later run reads changes its form.
 */
enum { HISTORY_VERSION = 1 };

char *tables_grades(const Roster *roster, const Rubric *rubric)
{
    GString *csv = g_string_new("name,id,total");
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        csv_add_text(csv, tag_name(tag));
    }
    g_string_append(csv,
                    ",bonus,out_of,status,late,manual,extensions,email,feedback,notes,comment\n");
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        g_autofree char *extensions =
            extensions_describe(student->result != NULL ? student->result->extensions : 0);
        g_autofree char *page = g_strdup_printf("feedback/%s.html", student->slug);
        g_autofree char *notes = student_notes(student);
        csv_add_text(csv, student->name);
        csv_add_text(csv, student->id);
        csv_add_number(csv, points_text(student_total(roster, student)).text);
        for (Tag tag = 0; tag < TAG_COUNT; tag++) {
            csv_add_number(csv, points_text(student_tag_points(student, tag)).text);
        }
        csv_add_number(csv, points_text(student->marks.bonus).text);
        csv_add_number(csv, points_text(rubric_total(rubric)).text);
        const char *texts[] = {status_name(student->status),
                               student->late ? "late" : "",
                               student_has_marks(student) ? "manual" : "",
                               extensions,
                               student->email,
                               page,
                               notes,
                               student->marks.comment};
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++) {
            csv_add_text(csv, texts[j] != NULL ? texts[j] : "");
        }
        g_string_append_c(csv, '\n');
    }
    return g_string_free(csv, FALSE);
}

GKeyFile *history_read(const char *path, GError **error)
{
    g_autoptr(GKeyFile) history = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    if (!g_key_file_load_from_file(history, path, G_KEY_FILE_NONE, &cause) &&
        g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
        g_key_file_set_integer(history, "class", "version", HISTORY_VERSION);
        return g_steal_pointer(&history);
    }
    int version = g_key_file_get_integer(history, "class", "version", NULL);
    if (version > HISTORY_VERSION) {
        fail(error,
             "%s: a later flockwork wrote this folder; use that version, or give -o another folder",
             path);
    } else if (cause != NULL && cause->domain == G_FILE_ERROR) {
        fail(error, "%s: cannot read: %s", path, cause->message);
    } else if (cause != NULL || version != HISTORY_VERSION) {
        fail(error,
             "%s: this record of the last run is damaged. Delete it, and give every option again, "
             "--marks too",
             path);
    } else {
        return g_steal_pointer(&history);
    }
    return NULL;
}

char *history_text(GKeyFile *history)
{
    gsize length = 0;
    char *text = g_key_file_to_data(history, &length, NULL);
    /* Newer GLibs leave a blank line where the last group was removed. */
    while (length >= 2 && text[length - 1] == '\n' && text[length - 2] == '\n') {
        text[--length] = '\0';
    }
    return text;
}

typedef struct {
    GKeyFile *history;
    GString *csv;
    GPtrArray *lines;
} Comparison;

static void add_change(Comparison *comparison, const char *name, const char *id, const char *before,
                       const char *after, const char *what)
{
    csv_add_text(comparison->csv, name);
    csv_add_text(comparison->csv, id);
    csv_add_number(comparison->csv, before);
    csv_add_number(comparison->csv, after);
    csv_add_text(comparison->csv, what);
    g_string_append_c(comparison->csv, '\n');
    g_autofree char *label = student_label(name, id);
    g_ptr_array_add(comparison->lines,
                    g_strdup_printf("%s: %s -> %s (%s)", label, *before != '\0' ? before : "none",
                                    *after != '\0' ? after : "none", what));
}

static char *recall(GKeyFile *history, const char *group, const char *key)
{
    char *text = g_key_file_get_string(history, group, key, NULL);
    return text != NULL ? text : g_strdup("");
}

static void record(GKeyFile *history, const char *group, const char *key, const char *now,
                   GString *what)
{
    g_autofree char *before = recall(history, group, key);
    if (strcmp(before, now) != 0) {
        g_string_append_printf(what, "%s%s %s to %s", what->len > 0 ? ", " : "", key,
                               *before != '\0' ? before : "none", *now != '\0' ? now : "none");
    }
    g_key_file_set_string(history, group, key, now);
}

static void compare_student(Comparison *comparison, const Roster *roster, const Student *student,
                            const char *group)
{
    GKeyFile *history = comparison->history;
    bool is_new = !g_key_file_has_group(history, group);
    g_autofree char *before = recall(history, group, "total");
    PointsText after = points_text(student_total(roster, student));
    g_autoptr(GString) what = g_string_new(NULL);
    record(history, group, "status", status_name(student->status), what);
    for (Tag tag = 0; tag < TAG_COUNT; tag++) {
        record(history, group, tag_name(tag), points_text(student_tag_points(student, tag)).text,
               what);
    }
    record(history, group, "bonus", points_text(student->marks.bonus).text, what);
    g_autoptr(GString) what_total = g_string_new(NULL);
    record(history, group, "total", after.text, what_total);
    g_key_file_set_string(history, group, "name", student->name);
    /* Someone who gains or loses a grade altogether needs no list of its parts. */
    if (*before == '\0' || *after.text == '\0') {
        g_string_truncate(what, strcspn(what->str, ","));
    }
    if (is_new ? student->status != STATUS_MISSING || *after.text != '\0'
               : what->len + what_total->len > 0) {
        add_change(comparison, student->name, student->id, before, after.text,
                   is_new          ? "new"
                   : what->len > 0 ? what->str
                                   : what_total->str);
    }
}

GPtrArray *history_update(GKeyFile *history, const Roster *roster)
{
    g_autoptr(GString) csv = g_string_new(CHANGES_HEADINGS);
    Comparison comparison = {history, csv, g_ptr_array_new_with_free_func(g_free)};
    gsize group_count = 0;
    g_auto(GStrv) groups = g_key_file_get_groups(history, &group_count);
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        g_autofree char *escaped = g_uri_escape_string(student->id, NULL, FALSE);
        g_autofree char *group = g_strconcat(STUDENT_PREFIX, escaped, NULL);
        compare_student(&comparison, roster, student, group);
    }
    for (char **group = groups; *group != NULL; group++) {
        g_autofree char *id = g_str_has_prefix(*group, STUDENT_PREFIX)
                                  ? g_uri_unescape_string(*group + strlen(STUDENT_PREFIX), NULL)
                                  : NULL;
        if (id != NULL && !g_hash_table_contains(roster->by_id, id)) {
            g_autofree char *name = recall(history, *group, "name");
            g_autofree char *before = recall(history, *group, "total");
            add_change(&comparison, name, id, before, "", "no longer in the export");
            g_key_file_remove_group(history, *group, NULL);
        }
    }
    if (group_count <= 1) {
        g_ptr_array_set_size(comparison.lines, 0);
    } else if (comparison.lines->len > 0) {
        g_key_file_set_string(history, "class", "changes", csv->str);
    }
    return comparison.lines;
}

char *history_changes(GKeyFile *history)
{
    char *changes = g_key_file_get_string(history, "class", "changes", NULL);
    return changes != NULL ? changes : g_strdup(CHANGES_HEADINGS);
}
