#include "grader/course/term/term.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#define HISTORY_FILE FOLDER_CACHE "/history.ini"
#define STUDENT_PREFIX "student "
/* A history that names no assignment is from a version that had only this one. */
#define FIRST_ASSIGNMENT "flocking"

/* The version of the whole folder. Raise it when a file that later runs read changes its form. */
enum { HISTORY_VERSION = 1 };

static const char *group_of(const char *id)
{
    g_autofree char *escaped = id != WHOLE_CLASS ? g_uri_escape_string(id, NULL, FALSE) : NULL;
    return escaped != NULL ? intern_printf(STUDENT_PREFIX "%s", escaped) : "class";
}

const char *history_get(const Term *term, const char *id, const char *key)
{
    const char *text = intern_take(g_key_file_get_string(term->history, group_of(id), key, NULL));
    return text != NULL ? text : "";
}

void history_set(const Term *term, const char *id, const char *key, const char *text)
{
    if (text != NULL) {
        g_key_file_set_string(term->history, group_of(id), key, text);
    } else {
        g_key_file_remove_key(term->history, group_of(id), key, NULL);
    }
}

const char *history_swap(const Term *term, const char *id, const char *key, const char *text)
{
    const char *before = history_get(term, id, key);
    history_set(term, id, key, text);
    return before;
}

GPtrArray *history_ids(const Term *term)
{
    GPtrArray *ids = g_ptr_array_new();
    g_auto(GStrv) groups = g_key_file_get_groups(term->history, NULL);
    for (char **group = groups; *group != NULL; group++) {
        g_autofree char *id = g_str_has_prefix(*group, STUDENT_PREFIX)
                                  ? g_uri_unescape_string(*group + strlen(STUDENT_PREFIX), NULL)
                                  : NULL;
        if (id != NULL) {
            list_add(ids, id);
        }
    }
    return ids;
}

void history_forget(const Term *term, const char *id)
{
    g_key_file_remove_group(term->history, group_of(id), NULL);
}

static const char *decision_key(const Student *student, MarksColumn column)
{
    return intern_printf("decision on %s", marks_heading(student->assignment, column));
}

MarkDecision decision_get(const Term *term, const Student *student, MarksColumn column)
{
    gsize length = 0;
    g_auto(GStrv) kept = g_key_file_get_string_list(term->history, group_of(student->id),
                                                    decision_key(student, column), &length, NULL);
    return length >= 5 ? (MarkDecision){intern(kept[0]), intern(kept[1]), intern(kept[2]),
                                        intern(kept[3]), intern(kept[4])}
                       : (MarkDecision){"", "", "", "", ""};
}

void decision_set(const Term *term, const Student *student, MarksColumn column,
                  MarkDecision decision)
{
    const char *list[] = {decision.time, decision.value, decision.returned_time,
                          decision.returned_before, decision.returned_after};
    g_key_file_set_string_list(term->history, group_of(student->id), decision_key(student, column),
                               list, G_N_ELEMENTS(list));
}

bool history_read(Term *term, GError **error)
{
    const char *path = intern_path(term->folder->path, HISTORY_FILE);
    term->history = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    bool is_first = !g_key_file_load_from_file(term->history, path, G_KEY_FILE_NONE, &cause) &&
                    g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    int version = g_key_file_get_integer(term->history, "class", "version", NULL);
    if (version > HISTORY_VERSION) {
        return fail(
            error,
            "%s: a later flockwork wrote this folder; use that version, or give -o another folder",
            path);
    }
    if (!is_first && cause != NULL && cause->domain == G_FILE_ERROR) {
        return fail(error, "%s: cannot read: %s", path, cause->message);
    }
    if (!is_first && (cause != NULL || version != HISTORY_VERSION)) {
        return fail(
            error,
            "%s: this record of the last run is damaged. Delete it, and give every option again, "
            "--marks too",
            path);
    }
    g_key_file_set_integer(term->history, "class", "version", HISTORY_VERSION);
    const char *ours = term->rubric->assignment->name;
    const char *recorded = history_swap(term, WHOLE_CLASS, "assignment", ours);
    const char *theirs = *recorded != '\0' ? recorded : FIRST_ASSIGNMENT;
    return is_first || strcmp(theirs, ours) == 0 ||
           fail(error,
                "%s: nothing was changed, as these results are for the assignment \"%s\", and this "
                "run is for \"%s\"; give --assignment as before, or give -o another folder",
                term->folder->path, theirs, ours);
}

bool history_write(const Term *term, GError **error)
{
    gsize length = 0;
    g_autofree char *text = g_key_file_to_data(term->history, &length, NULL);
    /* Newer GLibs leave a blank line where the last group was removed. */
    while (length >= 2 && text[length - 1] == '\n' && text[length - 2] == '\n') {
        text[--length] = '\0';
    }
    return folder_keep_text(term->folder, HISTORY_FILE, text, error);
}

/* The absolute path with its links followed, since ".." from a link leads elsewhere. */
static const char *real_path(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL); /* for a file that is not there yet */
    g_autofree char *name = g_path_get_basename(path);
    return intern_take(real_parent != NULL
                           ? g_canonicalize_filename(real != NULL ? real : name, real_parent)
                           : g_canonicalize_filename(path, NULL));
}

const char *history_path_to(const char *folder, const char *path)
{
    g_auto(GStrv) from = g_strsplit(real_path(folder), "/", -1);
    g_auto(GStrv) to = g_strsplit(real_path(path), "/", -1);
    size_t shared = 0;
    while (from[shared] != NULL && g_strcmp0(from[shared], to[shared]) == 0) {
        shared++;
    }
    const char *way = intern_take(g_strjoinv("/", to + shared));
    for (size_t i = shared; from[i] != NULL; i++) {
        way = intern_printf("../%s", way);
    }
    return way;
}

const char *history_path_from(const char *folder, const char *kept)
{
    return intern_take(g_canonicalize_filename(kept, real_path(folder)));
}

static bool has_first_row(const Sheet *sheet, size_t *header)
{
    *header = 0;
    return sheet->rows->len > 0 && strcmp(sheet_cell(sheet, 0, 1), "id") == 0;
}

/* Version 1.0 kept the names of the pages only in grades.csv. */
static void recall_old_slugs(const Term *term)
{
    const char *path = intern_path(term->folder->path, "grades.csv");
    g_autoptr(Sheet) sheet = sheet_read(path, path, has_first_row, "", NULL);
    size_t column = sheet != NULL ? sheet_find(sheet, 0, "^feedback$") : NO_COLUMN;
    for (size_t row = 1; column != NO_COLUMN && row < sheet->rows->len; row++) {
        g_autofree char *id = csv_plain(sheet_cell(sheet, row, 1));
        g_autofree char *slug = g_path_get_basename(sheet_cell(sheet, row, column));
        slug[strcspn(slug, ".")] = '\0';
        if (g_key_file_has_group(term->history, group_of(id)) &&
            *history_get(term, id, "page-name") == '\0') {
            history_set(term, id, "page-name", slug);
        }
    }
}

static void follow_changed_ids(const Term *term)
{
    g_autoptr(GHashTable) by_name = roster_index_names(term->roster, name_key);
    g_autoptr(GPtrArray) ids = history_ids(term);
    for (guint i = 0; i < ids->len; i++) {
        const char *old = ids->pdata[i];
        const Student *student =
            g_hash_table_lookup(by_name, name_key(history_get(term, old, "name")));
        if (student == NULL || g_hash_table_contains(term->roster->by_id, old) ||
            g_key_file_has_group(term->history, group_of(student->id))) {
            continue;
        }
        g_auto(GStrv) keys = g_key_file_get_keys(term->history, group_of(old), NULL, NULL);
        for (char **key = keys; key != NULL && *key != NULL; key++) {
            g_autofree char *value = g_key_file_get_value(term->history, group_of(old), *key, NULL);
            g_key_file_set_value(term->history, group_of(student->id), *key, value);
        }
        history_forget(term, old);
    }
}

void history_recognise(const Term *term)
{
    recall_old_slugs(term);
    follow_changed_ids(term);
    /* Students keep their page's name. A newcomer never gets one that was someone else's. */
    g_autoptr(GHashTable) owners = map_new();
    g_autoptr(GPtrArray) ids = history_ids(term);
    for (guint i = 0; i < ids->len; i++) {
        map_put(owners, history_get(term, ids->pdata[i], "page-name"), ids->pdata[i]);
    }
    for (guint i = 0; i < term->roster->students->len; i++) {
        Student *student = term->roster->students->pdata[i];
        const char *slug = history_get(term, student->id, "page-name");
        if (*slug == '\0' || slug[strspn(slug, G_CSET_a_2_z G_CSET_DIGITS "-")] != '\0' ||
            g_strcmp0(g_hash_table_lookup(owners, slug), student->id) != 0) {
            slug = student->slug;
            for (unsigned n = 2; g_hash_table_contains(owners, slug); n++) {
                slug = intern_printf("%s-%u", student->slug, n);
            }
            map_put(owners, slug, student->id);
        }
        student->slug = slug;
        history_set(term, student->id, "page-name", slug);
    }
}

bool history_check_losses(const Term *term, const char *download, GError **error)
{
    guint had = 0;
    guint lost = 0;
    g_autoptr(GPtrArray) ids = history_ids(term);
    for (guint i = 0; i < ids->len; i++) {
        const char *status = history_get(term, ids->pdata[i], "status");
        if (g_str_equal(status, status_names[STATUS_GRADED]) ||
            g_str_equal(status, status_names[STATUS_ZERO])) {
            const Student *student = g_hash_table_lookup(term->roster->by_id, ids->pdata[i]);
            had++;
            lost += student == NULL || !student_has_files(student);
        }
    }
    const char *adding = download == NULL
                             ? ""
                             : intern_printf("To add late work, give the whole download too:\n  "
                                             "flockwork class DOWNLOAD -o %s --add %s\n",
                                             term->folder->path, download);
    return lost == 0 || 2 * lost < had ||
           fail(error,
                "%s: nothing was changed, as %u of the %u students who were graded here have no "
                "work in this run, and would lose their grades.\n"
                "%sFor another class or section, give -o another folder. If they have really left, "
                "add --drop-students",
                term->folder->path, lost, had, adding);
}
