#include "grader/course/term/history.h"

#include "base/error.h"
#include "sheet/sheet.h"

#include <stdlib.h>
#include <string.h>

#define HISTORY_FILE FOLDER_CACHE "/history.ini"
#define STUDENT_PREFIX "student "
/* A history that names no assignment is from a version that had only this one. */
#define FIRST_ASSIGNMENT "flocking"

/* The version of the whole folder. Raise it when a file that later runs read changes its form. */
enum { HISTORY_VERSION = 1 };

static bool check_assignment(GKeyFile *history, const Folder *folder, const char *ours,
                             GError **error)
{
    g_autofree char *recorded = g_key_file_get_string(history, "class", "assignment", NULL);
    const char *theirs = recorded != NULL ? recorded : FIRST_ASSIGNMENT;
    return strcmp(theirs, ours) == 0 ||
           fail(error,
                "%s: nothing was changed, as these results are for the assignment \"%s\", and this "
                "run is for \"%s\"; give --assignment as before, or give -o another folder",
                folder->path, theirs, ours);
}

GKeyFile *history_read(const Folder *folder, const Assignment *assignment, GError **error)
{
    g_autofree char *path = g_build_filename(folder->path, HISTORY_FILE, NULL);
    g_autoptr(GKeyFile) history = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    bool is_first = !g_key_file_load_from_file(history, path, G_KEY_FILE_NONE, &cause) &&
                    g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    int version = g_key_file_get_integer(history, "class", "version", NULL);
    if (is_first || (cause == NULL && version == HISTORY_VERSION &&
                     check_assignment(history, folder, assignment->name, error))) {
        g_key_file_set_integer(history, "class", "version", HISTORY_VERSION);
        g_key_file_set_string(history, "class", "assignment", assignment->name);
        return g_steal_pointer(&history);
    }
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
    }
    return NULL;
}

bool history_write(GKeyFile *history, Folder *folder, GError **error)
{
    gsize length = 0;
    g_autofree char *text = g_key_file_to_data(history, &length, NULL);
    /* Newer GLibs leave a blank line where the last group was removed. */
    while (length >= 2 && text[length - 1] == '\n' && text[length - 2] == '\n') {
        length--;
    }
    return folder_put_lasting(folder, HISTORY_FILE, text, length, error);
}

static char *group_of_id(const char *id)
{
    g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
    return g_strconcat(STUDENT_PREFIX, escaped, NULL);
}

char *history_group(const Student *student)
{
    return group_of_id(student->id);
}

char *history_group_id(const char *group)
{
    return g_str_has_prefix(group, STUDENT_PREFIX)
               ? g_uri_unescape_string(group + strlen(STUDENT_PREFIX), NULL)
               : NULL;
}

char *history_get(GKeyFile *history, const char *group, const char *key)
{
    char *text = g_key_file_get_string(history, group, key, NULL);
    return text != NULL ? text : g_strdup("");
}

/* The absolute path with its links followed, since ".." from a link leads elsewhere. */
static char *real_path(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, NULL); /* for a file that is not there yet */
    g_autofree char *name = g_path_get_basename(path);
    return real_parent != NULL ? g_canonicalize_filename(real != NULL ? real : name, real_parent)
                               : g_canonicalize_filename(path, NULL);
}

char *history_path_to(const char *folder, const char *path)
{
    g_autofree char *real_folder = real_path(folder);
    g_autofree char *target = real_path(path);
    g_auto(GStrv) from = g_strsplit(real_folder, "/", -1);
    g_auto(GStrv) to = g_strsplit(target, "/", -1);
    size_t shared = 0;
    while (from[shared] != NULL && g_strcmp0(from[shared], to[shared]) == 0) {
        shared++;
    }
    g_autofree char *down = g_strjoinv("/", to + shared);
    GString *way = g_string_new(down);
    for (size_t i = shared; from[i] != NULL; i++) {
        g_string_prepend(way, "../");
    }
    return g_string_free(way, FALSE);
}

char *history_path_from(const Folder *folder, const char *kept)
{
    g_autofree char *real_folder = real_path(folder->path);
    return g_canonicalize_filename(kept, real_folder);
}

static bool has_first_row(const Sheet *sheet, size_t *header)
{
    *header = 0;
    return sheet->rows->len > 0 && strcmp(sheet_cell(sheet, 0, 1), "id") == 0;
}

/* Version 1.0 kept the names of the pages only in grades.csv. */
static void recall_old_slugs(GKeyFile *history, const Folder *folder)
{
    g_autofree char *path = g_build_filename(folder->path, "grades.csv", NULL);
    g_autoptr(Sheet) sheet = sheet_read(path, path, has_first_row, "", NULL);
    for (size_t column = 0; sheet != NULL && column < sheet_width(sheet, 0); column++) {
        bool is_pages = strcmp(sheet_cell(sheet, 0, column), "feedback") == 0;
        for (size_t row = 1; is_pages && row < sheet->rows->len; row++) {
            g_autofree char *id = csv_plain(sheet_cell(sheet, row, 1));
            g_autofree char *group = group_of_id(id);
            g_autofree char *slug = g_path_get_basename(sheet_cell(sheet, row, column));
            slug[strcspn(slug, ".")] = '\0';
            if (g_key_file_has_group(history, group) &&
                !g_key_file_has_key(history, group, "page-name", NULL)) {
                g_key_file_set_string(history, group, "page-name", slug);
            }
        }
    }
}

static void follow_changed_ids(GKeyFile *history, const Roster *roster)
{
    g_autoptr(GHashTable) by_name = roster_index_names(roster);
    g_auto(GStrv) groups = g_key_file_get_groups(history, NULL);
    for (char **old = groups; *old != NULL; old++) {
        g_autofree char *id = history_group_id(*old);
        g_autofree char *name = history_get(history, *old, "name");
        g_autofree char *key = name_key(name);
        const Student *student = id != NULL && !g_hash_table_contains(roster->by_id, id)
                                     ? g_hash_table_lookup(by_name, key)
                                     : NULL;
        g_autofree char *group = student != NULL ? history_group(student) : NULL;
        if (group != NULL && !g_key_file_has_group(history, group)) {
            g_auto(GStrv) keys = g_key_file_get_keys(history, *old, NULL, NULL);
            for (char **each = keys; *each != NULL; each++) {
                g_autofree char *value = g_key_file_get_value(history, *old, *each, NULL);
                g_key_file_set_value(history, group, *each, value);
            }
            g_key_file_remove_group(history, *old, NULL);
        }
    }
}

void history_recognise(GKeyFile *history, Roster *roster, const Folder *folder)
{
    recall_old_slugs(history, folder);
    follow_changed_ids(history, roster);
    /* Students keep the page name that they had. A newcomer never gets one that was someone else's.
     */
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) groups = g_key_file_get_groups(history, NULL);
    for (char **group = groups; *group != NULL; group++) {
        g_hash_table_insert(taken, history_get(history, *group, "page-name"), g_strdup(*group));
    }
    g_hash_table_remove_all(roster->slugs);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        g_autofree char *group = history_group(student);
        char *slug = history_get(history, group, "page-name");
        if (!g_regex_match_simple("^[a-z0-9-]+$", slug, 0, 0) ||
            strcmp(g_hash_table_lookup(taken, slug), group) != 0) {
            g_free(slug);
            slug = g_strdup(student->slug);
            for (unsigned n = 2; g_hash_table_contains(taken, slug); n++) {
                g_free(slug);
                slug = g_strdup_printf("%s-%u", student->slug, n);
            }
            g_hash_table_insert(taken, g_strdup(slug), g_strdup(group));
        }
        g_free(student->slug);
        student->slug = slug;
        g_hash_table_add(roster->slugs, slug);
        g_key_file_set_string(history, group, "page-name", slug);
    }
}

bool history_check_losses(GKeyFile *history, const Roster *roster, const char *download,
                          const Folder *folder, GError **error)
{
    guint had = 0;
    guint lost = 0;
    g_auto(GStrv) groups = g_key_file_get_groups(history, NULL);
    for (char **group = groups; *group != NULL; group++) {
        g_autofree char *id = history_group_id(*group);
        g_autofree char *status = history_get(history, *group, "status");
        if (id != NULL && (strcmp(status, status_name(STATUS_GRADED)) == 0 ||
                           strcmp(status, status_name(STATUS_ZERO)) == 0)) {
            const Student *student = g_hash_table_lookup(roster->by_id, id);
            had++;
            lost += student == NULL || student->parts->len == 0 || student->problem != NULL;
        }
    }
    g_autofree char *adding = g_strdup_printf("To add late work, give the whole download too:\n  "
                                              "flockwork class DOWNLOAD -o %s --add %s\n",
                                              folder->path, download != NULL ? download : "");
    return lost == 0 || 2 * lost < had ||
           fail(error,
                "%s: nothing was changed, as %u of the %u students who were graded here have no "
                "work in this run, and would lose their grades.\n"
                "%sFor another class or section, give -o another folder. If they have really left, "
                "add --drop-students",
                folder->path, lost, had, download != NULL ? adding : "");
}
