#include "grader/course/roster/roster.h"

#include "base/error.h"
#include "text/text.h"

#include <string.h>

enum { LONGEST_SLUG = 60, SLUG_HASH_LENGTH = 8 };

const char *const status_names[STATUS_COUNT] = {"graded", "zero", "missing", "unreadable",
                                                "grader failed"};

static void student_free(void *data)
{
    Student *student = data;
    g_array_unref(student->parts);
    grade_free(student->grade);
    g_free(student->marks.comment);
    g_clear_pointer(&student->lateness.due, g_date_time_unref);
    g_clear_pointer(&student->submitted, g_date_time_unref);
    g_clear_pointer(&student->extension, g_date_time_unref);
    g_free(student);
}

Roster *roster_new(const Assignment *assignment)
{
    Roster *roster = g_new0(Roster, 1);
    roster->assignment = assignment;
    roster->students = g_ptr_array_new_with_free_func(student_free);
    roster->set_aside = g_ptr_array_new_with_free_func(student_free);
    roster->layout = layout_find("plain");
    roster->by_id = map_new();
    roster->slugs = map_new();
    roster->warnings = g_ptr_array_new();
    return roster;
}

void roster_free(Roster *roster)
{
    g_hash_table_unref(roster->by_id);
    g_hash_table_unref(roster->slugs);
    g_ptr_array_unref(roster->students);
    g_ptr_array_unref(roster->set_aside);
    g_ptr_array_unref(roster->warnings);
    g_free(roster);
}

static const char *make_slug(const Roster *roster, const char *id, const char *name)
{
    g_autofree char *ascii =
        g_str_to_ascii(strcmp(id, name) == 0 ? id : intern_printf("%s %s", name, id), "C");
    GString *slug = g_string_new(NULL);
    for (const char *at = ascii; *at != '\0' && slug->len < LONGEST_SLUG; at++) {
        if (g_ascii_isalnum(*at)) {
            g_string_append(slug, slug->len > 0 && !g_ascii_isalnum(at[-1]) ? "-" : "");
            g_string_append_c(slug, g_ascii_tolower(*at));
        }
    }
    while (slug->len == 0 || g_hash_table_contains(roster->slugs, slug->str)) {
        g_string_append_printf(slug, "%s%.*s", slug->len > 0 ? "-" : "", SLUG_HASH_LENGTH,
                               digest_text(id));
    }
    return intern_take(g_string_free(slug, FALSE));
}

Student *roster_enrol(Roster *roster, const char *id, const char *name)
{
    Student *student = g_hash_table_lookup(roster->by_id, intern_shown(id));
    if (student != NULL) {
        return student;
    }
    student = g_new(Student, 1);
    *student = (Student){roster->assignment, intern_shown(id), intern_shown(name),
                         .status = STATUS_MISSING,
                         .parts = g_array_new(FALSE, FALSE, sizeof(SubmissionPart))};
    student->label = student_label(student->name, student->id);
    student->slug = make_slug(roster, student->id, student->name);
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        student->marks.numbers[mark] = NAN;
    }
    g_ptr_array_add(roster->students, student);
    map_put(roster->by_id, student->id, student);
    map_add(roster->slugs, student->slug);
    return student;
}

Student *roster_enrol_apart(Roster *roster, const char *id, const char *name)
{
    const char *unused = id;
    for (int copy = 2; g_hash_table_contains(roster->by_id, unused); copy++) {
        unused = intern_printf("%s#%d", id, copy);
    }
    return roster_enrol(roster, unused, name);
}

void roster_set_aside(Roster *roster, Student *student)
{
    guint index = 0;
    g_ptr_array_find(roster->students, student, &index);
    g_hash_table_remove(roster->by_id, student->id);
    g_hash_table_remove(roster->slugs, student->slug);
    g_ptr_array_add(roster->set_aside, g_ptr_array_steal_index(roster->students, index));
}

/* Canvas writes "Lab 1 and Lab 2", or "A, B, and C", for someone who is in several sections.
 * `listed` may be NULL. */
static bool name_is_among(const char *listed, const char *wanted)
{
    g_autofree char *valid = g_utf8_make_valid(wanted, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autofree char *escaped = g_regex_escape_string(composed, -1);
    return listed != NULL &&
           text_matches(intern_printf("(^|, | and )%s($|, | and |/)", escaped), listed);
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
            const char *own = is_team ? student->team : student->section;
            if (name_is_among(own, *name)) {
                g_hash_table_add(kept, student);
                has_anyone = true;
            } else if (own != NULL &&
                       !g_ptr_array_find_with_equal_func(known, own, g_str_equal, NULL)) {
                list_add(known, own);
            }
        }
        if (!has_anyone) {
            return fail(error, "--%s %s: nobody is in that %s. %s%s", noun, *name, noun,
                        known->len > 0 ? "There are: "
                                       : "None is known; give a --roster with a column for it",
                        intern_join("; ", known));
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

bool student_has_work(const Student *student)
{
    return student->parts->len > 0 || student->problem != NULL;
}

bool student_has_files(const Student *student)
{
    return student->parts->len > 0 && student->problem == NULL;
}

GPtrArray *roster_with_files(const Roster *roster)
{
    GPtrArray *students = g_ptr_array_new();
    for (guint i = 0; i < roster->students->len; i++) {
        if (student_has_files(roster->students->pdata[i])) {
            g_ptr_array_add(students, roster->students->pdata[i]);
        }
    }
    return students;
}

Submission *student_open_work(const Student *student, GError **error)
{
    const SubmissionPart *parts = &g_array_index(student->parts, SubmissionPart, 0);
    return submission_open_parts(student->assignment, parts, student->parts->len, error);
}

void student_add_part(Student *student, const char *name, const char *path, guint64 order)
{
    SubmissionPart part = {(char *)intern(name), (char *)intern(path), order};
    g_array_append_val(student->parts, part);
}

void student_fill(const char **field, const char *text)
{
    if (*field == NULL && text != NULL && *text != '\0') {
        *field = intern_shown(text);
    }
}

void student_share_work(Student *student, const Student *sender)
{
    g_array_append_vals(student->parts, sender->parts->data, sender->parts->len);
    g_clear_pointer(&student->submitted, g_date_time_unref);
    student->submitted = sender->submitted != NULL ? g_date_time_ref(sender->submitted) : NULL;
    student->download_name = sender->download_name;
    student->attempt_id = sender->attempt_id;
    student->problem = sender->problem;
    student->status = sender->status;
    student->attempts = sender->attempts;
    student->late = sender->late;
    student->is_elsewhere = sender->is_elsewhere;
    student_fill(&student->section, sender->section);
}

const char *student_label(const char *name, const char *id)
{
    return *name == '\0' || strcmp(name, id) == 0 ? intern(id) : intern_printf("%s (%s)", name, id);
}
