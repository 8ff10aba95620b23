#include "grader/course/term/term.h"

#include "grader/course/term/history.h"
#include "sheet/sheet.h"

#include <math.h>
#include <string.h>

#define CHANGES_HEADINGS "name,id,before,after,changes\n"

typedef struct {
    GKeyFile *history;
    GString *csv;
    GPtrArray *lines;
} ChangeList;

static void add_change(ChangeList *changed, const char *name, const char *id, const char *before,
                       const char *after, const char *what)
{
    csv_add_text(changed->csv, name);
    csv_add_text(changed->csv, id);
    csv_add_number(changed->csv, before);
    csv_add_number(changed->csv, after);
    csv_add_text(changed->csv, what);
    g_string_append_c(changed->csv, '\n');
    g_autofree char *label = student_label(name, id);
    g_ptr_array_add(changed->lines,
                    g_strdup_printf("%s: %s -> %s (%s)", label, *before != '\0' ? before : "none",
                                    *after != '\0' ? after : "none", what));
}

static void record(GKeyFile *history, const char *group, const char *key, const char *now,
                   GString *what)
{
    g_autofree char *before = history_get(history, group, key);
    if (strcmp(before, now) != 0) {
        g_string_append_printf(what, "%s%s %s to %s", what->len > 0 ? ", " : "", key,
                               *before != '\0' ? before : "none", *now != '\0' ? now : "none");
    }
    g_key_file_set_string(history, group, key, now);
}

static void compare_student(ChangeList *changed, const Roster *roster, const Student *student,
                            const char *group)
{
    GKeyFile *history = changed->history;
    bool is_new = !g_key_file_has_key(history, group, "status", NULL);
    g_autofree char *before = history_get(history, group, "total");
    PointsText after = points_text(student_total(roster, student));
    g_autoptr(GString) what = g_string_new(NULL);
    record(history, group, "status", status_name(student->status), what);
    for (size_t part = 0; part < roster->assignment->part_count; part++) {
        record(history, group, mark_name(roster->assignment, part),
               points_text(student_part_points(student, part)).text, what);
    }
    record(history, group, "bonus", points_text(student->marks.numbers[MARK_BONUS]).text, what);
    double penalty = student_penalty(student);
    record(history, group, "late penalty", points_text(penalty > 0 ? penalty : NAN).text, what);
    g_autoptr(GString) what_total = g_string_new(NULL);
    record(history, group, "total", after.text, what_total);
    g_key_file_set_string(history, group, "name", student->name);
    /* Someone who gains or loses a grade altogether needs no list of its parts. */
    if (*before == '\0' || *after.text == '\0') {
        g_string_truncate(what, strcspn(what->str, ","));
    }
    if (is_new ? student->status != STATUS_MISSING || *after.text != '\0'
               : what->len + what_total->len > 0) {
        add_change(changed, student->name, student->id, before, after.text,
                   is_new          ? "new"
                   : what->len > 0 ? what->str
                                   : what_total->str);
    }
}

GPtrArray *changes_record(GKeyFile *history, const Roster *roster)
{
    g_autoptr(GString) csv = g_string_new(CHANGES_HEADINGS);
    ChangeList changed = {history, csv, g_ptr_array_new_with_free_func(g_free)};
    g_auto(GStrv) groups = g_key_file_get_groups(history, NULL);
    bool is_first = true;
    for (char **group = groups; *group != NULL; group++) {
        is_first = is_first && !g_key_file_has_key(history, *group, "status", NULL);
    }
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        g_autofree char *group = history_group(student);
        compare_student(&changed, roster, student, group);
    }
    for (char **group = groups; *group != NULL; group++) {
        g_autofree char *id = history_group_id(*group);
        if (id != NULL && !g_hash_table_contains(roster->by_id, id)) {
            g_autofree char *name = history_get(history, *group, "name");
            g_autofree char *before = history_get(history, *group, "total");
            add_change(&changed, name, id, before, "", "no longer in the export");
            g_key_file_remove_group(history, *group, NULL);
        }
    }
    if (is_first) {
        g_ptr_array_set_size(changed.lines, 0);
    } else if (changed.lines->len > 0) {
        g_key_file_set_string(history, "class", "changes", csv->str);
    }
    return changed.lines;
}

char *changes_table(GKeyFile *history)
{
    char *changes = g_key_file_get_string(history, "class", "changes", NULL);
    return changes != NULL ? changes : g_strdup(CHANGES_HEADINGS);
}
