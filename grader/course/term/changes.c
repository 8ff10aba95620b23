#include "grader/course/term/term.h"

#include <string.h>

#define CHANGES_HEADINGS "name,id,before,after,changes\n"

/* A source is kept here under the digest of its table, and before that is written. So wherever a
 * run is killed, the next one knows the table for its own. */
#define SOURCES FOLDER_CACHE "/issued"

static const char *or_none(const char *text)
{
    return *text != '\0' ? text : "none";
}

static void add_change(GString *csv, GPtrArray *lines, const char *name, const char *id,
                       const char *before, const char *after, const char *what)
{
    csv_add_text(csv, name);
    csv_add_text(csv, id);
    csv_add_number(csv, before);
    csv_add_number(csv, after);
    csv_add_row(csv, what, NULL);
    list_add(lines, intern_printf("%s: %s -> %s (%s)", student_label(name, id), or_none(before),
                                  or_none(after), what));
}

/* Records one figure, and adds words to `changed` if it is not as it was. */
static void record(const Term *term, const Student *student, const char *key, const char *now,
                   GPtrArray *changed)
{
    const char *before = history_swap(term, student->id, key, now);
    if (strcmp(before, now) != 0) {
        list_add(changed, intern_printf("%s %s to %s", key, or_none(before), or_none(now)));
    }
}

static void compare_student(const Term *term, const Student *student, GString *csv,
                            GPtrArray *lines)
{
    bool is_new = *history_get(term, student->id, "status") == '\0';
    const char *before = history_get(term, student->id, "total");
    const char *after = points_text(student_total(term->roster, student));
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    record(term, student, "status", status_names[student->status], changed);
    for (size_t part = 0; part < student->assignment->part_count; part++) {
        record(term, student, mark_name(student->assignment, part),
               points_text(student_part_points(student, part)), changed);
    }
    record(term, student, "bonus", points_text(student->marks.numbers[MARK_BONUS]), changed);
    double penalty = student_penalty(student);
    record(term, student, "late penalty", points_text(penalty > 0 ? penalty : NAN), changed);
    /* Someone who gains or loses a grade altogether needs no list of its parts. The total is only
     * named if nothing else explains it. */
    guint named = *before == '\0' || *after == '\0' || changed->len == 0 ? 1 : changed->len;
    record(term, student, "total", after, changed);
    history_set(term, student->id, "name", student->name);
    if (is_new ? student->status != STATUS_MISSING || *after != '\0' : changed->len > 0) {
        g_ptr_array_set_size(changed, (int)named);
        add_change(csv, lines, student->name, student->id, before, after,
                   is_new ? "new" : intern_join(", ", changed));
    }
}

GPtrArray *changes_record(const Term *term)
{
    g_autoptr(GString) csv = g_string_new(CHANGES_HEADINGS);
    g_autoptr(GPtrArray) ids = history_ids(term);
    GPtrArray *lines = g_ptr_array_new();
    bool is_first = true;
    for (guint i = 0; i < ids->len; i++) {
        is_first = is_first && *history_get(term, ids->pdata[i], "status") == '\0';
    }
    for (guint i = 0; i < term->roster->students->len; i++) {
        compare_student(term, term->roster->students->pdata[i], csv, lines);
    }
    for (guint i = 0; i < ids->len; i++) {
        const char *id = ids->pdata[i];
        if (!g_hash_table_contains(term->roster->by_id, id)) {
            add_change(csv, lines, history_get(term, id, "name"), id,
                       history_get(term, id, "total"), "", "no longer in the export");
            history_forget(term, id);
        }
    }
    if (is_first) {
        g_ptr_array_set_size(lines, 0);
    } else if (lines->len > 0) {
        history_set(term, WHOLE_CLASS, "changes", csv->str);
    }
    return lines;
}

const char *changes_table(const Term *term)
{
    const char *changes = history_get(term, WHOLE_CLASS, "changes");
    return *changes != '\0' ? changes : CHANGES_HEADINGS;
}

const char *issued_source(const Folder *folder, const char *name, const char *path)
{
    const char *sources = intern_path(folder->path, intern_path(SOURCES, name));
    const char *source = intern_path(sources, digest_file(path));
    return g_file_test(source, G_FILE_TEST_IS_REGULAR) ? source : NULL;
}

static bool save_edits(const Term *term, const char *name, GBytes *table, GBytes *source,
                       GError **error)
{
    const char *path = intern_path(term->folder->path, name);
    g_autoptr(GBytes) edited =
        issued_source(term->folder, name, path) == NULL ? file_bytes(path) : NULL;
    if (edited == NULL || g_bytes_equal(edited, table) || g_bytes_equal(edited, source)) {
        return true;
    }
    const char *aside = intern_printf("edited-%.8s-%s", digest_bytes(edited), name);
    roster_warn(term->roster,
                "%s was edited, and every run writes it anew. Your version is kept as %s; marks "
                "count only in marks.csv",
                name, aside);
    return folder_keep(term->folder, aside, edited, error);
}

bool issued_put(const Term *term, const char *name, GBytes *table, GBytes *source, GError **error)
{
    const char *digest = digest_bytes(table);
    if (!save_edits(term, name, table, source, error) ||
        !folder_keep(term->folder, intern_printf(SOURCES "/%s/%s", name, digest), source, error) ||
        !folder_put(term->folder, name, table, error)) {
        return false;
    }
    const char *sources = intern_path(term->folder->path, intern_path(SOURCES, name));
    g_auto(GStrv) listed = files_list(sources);
    for (char **each = listed; *each != NULL; each++) {
        if (strcmp(*each, digest) != 0) {
            file_remove_tree(intern_path(sources, *each));
        }
    }
    return true;
}
