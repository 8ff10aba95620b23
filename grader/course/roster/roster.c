#include "grader/course/roster/roster.h"

#include "base/error.h"
#include "grader/submission/names.h"

#include <string.h>

enum { LONGEST_SLUG = 60, SLUG_HASH_LENGTH = 8 };

static void student_free(void *data)
{
    Student *student = data;
    g_array_unref(student->parts);
    grade_free(student->grade);
    score_clear(student);
    g_free(student->id);
    g_free(student->name);
    g_free(student->label);
    g_free(student->email);
    g_free(student->login);
    g_free(student->listed_id);
    g_free(student->section);
    g_free(student->team);
    g_free(student->download_name);
    g_free(student->attempt_id);
    g_clear_pointer(&student->submitted, g_date_time_unref);
    g_clear_pointer(&student->extension, g_date_time_unref);
    g_free(student->slug);
    g_free(student->problem);
    g_free(student);
}

Roster *roster_new(const Assignment *assignment)
{
    Roster *roster = g_new0(Roster, 1);
    roster->assignment = assignment;
    roster->students = g_ptr_array_new_with_free_func(student_free);
    roster->set_aside = g_ptr_array_new_with_free_func(student_free);
    roster->layout = layout_find("plain");
    roster->zone = g_time_zone_new_local();
    roster->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    roster->slugs = g_hash_table_new(g_str_hash, g_str_equal);
    roster->warnings = g_ptr_array_new_with_free_func(g_free);
    return roster;
}

void roster_free(Roster *roster)
{
    g_hash_table_unref(roster->by_id);
    g_hash_table_unref(roster->slugs);
    g_ptr_array_unref(roster->students);
    g_ptr_array_unref(roster->set_aside);
    g_time_zone_unref(roster->zone);
    g_ptr_array_unref(roster->warnings);
    g_free(roster);
}

static char *make_slug(const Roster *roster, const char *id, const char *name)
{
    g_autofree char *both = strcmp(id, name) == 0 ? g_strdup(id) : g_strconcat(name, " ", id, NULL);
    g_autofree char *ascii = g_str_to_ascii(both, "C");
    GString *slug = g_string_new(NULL);
    for (const char *at = ascii; *at != '\0' && slug->len < LONGEST_SLUG; at++) {
        if (g_ascii_isalnum(*at)) {
            g_string_append(slug, slug->len > 0 && !g_ascii_isalnum(at[-1]) ? "-" : "");
            g_string_append_c(slug, g_ascii_tolower(*at));
        }
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    while (slug->len == 0 || g_hash_table_contains(roster->slugs, slug->str)) {
        g_string_append_printf(slug, "%s%.*s", slug->len > 0 ? "-" : "", SLUG_HASH_LENGTH, hash);
    }
    return g_string_free(slug, FALSE);
}

Student *roster_enrol(Roster *roster, const char *id, const char *name)
{
    g_autofree char *shown_id = names_shown(id);
    Student *student = g_hash_table_lookup(roster->by_id, shown_id);
    if (student != NULL) {
        return student;
    }
    student = g_new0(Student, 1);
    student->id = g_steal_pointer(&shown_id);
    student->name = names_shown(name);
    student->label = student_label(student->name, student->id);
    student->slug = make_slug(roster, student->id, student->name);
    student->status = STATUS_MISSING;
    student->parts = g_array_new(FALSE, FALSE, sizeof(SubmissionPart));
    g_array_set_clear_func(student->parts, submission_part_clear);
    student->assignment = roster->assignment;
    score_init(student);
    g_ptr_array_add(roster->students, student);
    g_hash_table_insert(roster->by_id, student->id, student);
    g_hash_table_add(roster->slugs, student->slug);
    return student;
}

Student *roster_enrol_apart(Roster *roster, const char *id, const char *name)
{
    g_autoptr(GString) unused = g_string_new(id);
    for (int copy = 2; g_hash_table_contains(roster->by_id, unused->str); copy++) {
        g_string_printf(unused, "%s#%d", id, copy);
    }
    return roster_enrol(roster, unused->str, name);
}

void roster_set_aside(Roster *roster, Student *student)
{
    guint index = 0;
    g_ptr_array_find(roster->students, student, &index);
    g_hash_table_remove(roster->by_id, student->id);
    g_hash_table_remove(roster->slugs, student->slug);
    g_ptr_array_add(roster->set_aside, g_ptr_array_steal_index(roster->students, index));
}

bool name_is_among(const char *listed, const char *wanted)
{
    g_autofree char *valid = g_utf8_make_valid(wanted, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autofree char *escaped = g_regex_escape_string(composed, -1);
    g_autofree char *pattern = g_strdup_printf("(^|, | and )%s($|, | and |/)", escaped);
    return listed != NULL && g_regex_match_simple(pattern, listed, G_REGEX_CASELESS, 0);
}

static bool select_by(Roster *roster, bool is_team, char *const *wanted, GError **error)
{
    const char *noun = is_team ? "team" : "section";
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (char *const *name = wanted; *name != NULL; name++) {
        bool has_anyone = false;
        for (guint i = 0; i < roster->students->len; i++) {
            Student *student = roster->students->pdata[i];
            char *own = is_team ? student->team : student->section;
            if (name_is_among(own, *name)) {
                g_hash_table_add(kept, student);
                has_anyone = true;
            } else if (own != NULL &&
                       !g_ptr_array_find_with_equal_func(known, own, g_str_equal, NULL)) {
                g_ptr_array_add(known, own);
            }
        }
        if (!has_anyone) {
            g_ptr_array_add(known, NULL);
            g_autofree char *list = g_strjoinv("; ", (char **)known->pdata);
            return fail(error, "--%s %s: nobody is in that %s. %s%s", noun, *name, noun,
                        *list != '\0' ? "There are: "
                                      : "None is known; give a --roster with a column for it",
                        list);
        }
    }
    for (guint i = roster->students->len; i-- > 0;) {
        if (!g_hash_table_contains(kept, roster->students->pdata[i])) {
            roster_set_aside(roster, roster->students->pdata[i]);
        }
    }
    return true;
}

bool roster_select(Roster *roster, char *const *sections, char *const *teams, GError **error)
{
    return (sections == NULL || select_by(roster, false, sections, error)) &&
           (teams == NULL || select_by(roster, true, teams, error));
}

void roster_warn(Roster *roster, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(roster->warnings, names_shown(text));
}

bool student_has_work(const Student *student)
{
    return student->parts->len > 0 || student->problem != NULL;
}

void student_share_work(Student *student, const Student *sender)
{
    for (guint i = 0; i < sender->parts->len; i++) {
        SubmissionPart part = g_array_index(sender->parts, SubmissionPart, i);
        part.name = g_strdup(part.name);
        part.path = g_strdup(part.path);
        g_array_append_val(student->parts, part);
    }
    g_free(student->download_name);
    g_free(student->attempt_id);
    g_clear_pointer(&student->submitted, g_date_time_unref);
    student->download_name = g_strdup(sender->download_name);
    student->attempt_id = g_strdup(sender->attempt_id);
    student->submitted = sender->submitted != NULL ? g_date_time_ref(sender->submitted) : NULL;
    student->problem = g_strdup(sender->problem);
    student->section = student->section != NULL ? student->section : g_strdup(sender->section);
    student->status = sender->status;
    student->attempts = sender->attempts;
    student->late = sender->late;
}

const char *status_name(Status status)
{
    static const char *const names[STATUS_COUNT] = {"graded", "zero", "missing", "unreadable",
                                                    "grader failed"};
    return names[status];
}

char *student_label(const char *name, const char *id)
{
    return *name == '\0' || strcmp(name, id) == 0 ? g_strdup(id)
                                                  : g_strdup_printf("%s (%s)", name, id);
}
