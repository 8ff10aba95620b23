#include "grader/course/term/term.h"

#include "base/error.h"
#include "base/output.h"
#include "base/progress.h"
#include "grader/assignment/stamp.h"
#include "grader/course/roster/people.h"

#include <string.h>

typedef struct {
    const Roster *roster;
    GHashTable *by_id, *by_other_id, *by_name;
    bool is_same_platform;
} AddedLookup;

static void *look_up(GHashTable *index, KeyOf key_of, const char *text, bool *is_shared)
{
    const char *key = text != NULL ? key_of(text) : "";
    void *student = NULL;
    if (*key != '\0' && g_hash_table_lookup_extended(index, key, NULL, &student)) {
        *is_shared = *is_shared || student == NULL;
    }
    return student;
}

/* What the clones' names start with; NULL in any other layout. */
static char *title_of_clones(const Roster *roster)
{
    for (guint i = 0; roster->layout->title_end != '\0' && i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        if (student->login != NULL && g_strcmp0(student->id, student->download_name) == 0 &&
            g_str_has_suffix(student->id, student->login)) {
            return g_strndup(student->id, strlen(student->id) - strlen(student->login));
        }
    }
    return NULL;
}

/* Indexes the students by the login_key of their student number, login and address, and of the name
 * that their clone would have. */
static GHashTable *index_other_ids(const Roster *roster)
{
    GHashTable *index = map_new();
    g_autofree char *title = title_of_clones(roster);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        roster_index_add(index, login_key, student->listed_id, student);
        roster_index_add(index, login_key, student->login, student);
        roster_index_add(index, login_key, student->email, student);
        if (title != NULL && student->login != NULL) {
            roster_index_add(index, login_key, intern_printf("%s%s", title, student->login),
                             student);
        }
    }
    return index;
}

/* Finds a student by a platform's own number. The same number may be someone else's on another
 * platform, or a team's in Moodle, so neither of those counts. */
static Student *find_by_platform_id(const AddedLookup *lookup, const Student *other)
{
    Student *student = g_hash_table_lookup(lookup->roster->by_id, other->id);
    if (student == NULL || !lookup->is_same_platform || !student->has_platform_id) {
        return NULL;
    }
    bool may_be_a_team = student->team != NULL && lookup->roster->layout == layout_find("moodle");
    return !may_be_a_team || strstr(name_squash(other->name), name_squash(student->name)) != NULL
               ? student
               : NULL;
}

static Student *find_by_school_id(const AddedLookup *lookup, const Student *other, bool *is_shared)
{
    Student *student = g_hash_table_lookup(lookup->roster->by_id, other->id);
    const char *ids[] = {other->id, other->login, other->email};
    for (size_t i = 0; i < G_N_ELEMENTS(ids) && student == NULL; i++) {
        student = look_up(lookup->by_id, id_key, ids[i], is_shared);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ids) && student == NULL; i++) {
        student = look_up(lookup->by_other_id, login_key, ids[i], is_shared);
        bool has_other_address = student != NULL && student->email != NULL && other->email != NULL;
        student = has_other_address ? NULL : student;
    }
    return student;
}

static Student *find_student(const AddedLookup *lookup, const Student *other, bool *is_shared)
{
    Student *student = other->has_platform_id ? find_by_platform_id(lookup, other)
                                              : find_by_school_id(lookup, other, is_shared);
    if (student != NULL) {
        return student;
    }
    /* On one platform, another id is another person, whatever their name. */
    bool has_own_id = lookup->is_same_platform && strcmp(other->id, other->name) != 0;
    bool is_twin = false;
    student = look_up(lookup->by_name, name_key, other->name, has_own_id ? &is_twin : is_shared);
    bool is_known = student != NULL && (student->has_platform_id || student_has_work(student));
    return has_own_id && is_known ? NULL : student;
}

/* Sets `*work`, unless there is nothing that can be opened. False only for a fault of the machine.
 */
static bool open_work(const Student *student, Submission **work, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(Submission) opened =
        student_has_files(student) ? student_open_work(student, &fault) : NULL;
    *work = opened != NULL && !opened->is_empty ? g_steal_pointer(&opened) : NULL;
    return fault_is_not_ours(&fault, error);
}

static bool is_replaced(const SubmissionFile *old, const GPtrArray *added)
{
    for (guint i = 0; i < added->len; i++) {
        const SubmissionFile *file = added->pdata[i];
        /* An empty file is what a failed download leaves. */
        if (!file->untouched && file->bytes != NULL && g_bytes_get_size(file->bytes) > 0 &&
            g_ascii_strcasecmp(names_base(file->role), names_base(old->role)) == 0) {
            return true;
        }
    }
    return false;
}

/* Gives `other` a copy of each earlier file that its work does not replace. */
static bool keep_the_rest(const Submission *earlier, const Submission *added, Student *other,
                          const char *scratch, GError **error)
{
    g_autoptr(GPtrArray) old_files = submission_files(earlier);
    g_autoptr(GPtrArray) new_files = submission_files(added);
    for (guint i = 0; i < old_files->len; i++) {
        SubmissionFile *file = old_files->pdata[i];
        /* A draft that was passed over then must not be taken for the work now. */
        bool is_draft = file->is_attempt && g_ptr_array_find(earlier->extras, file, NULL);
        if (file->bytes == NULL || file->untouched || is_draft || is_replaced(file, new_files)) {
            continue;
        }
        const char *path = intern_printf("%s/kept %s %u", scratch, other->slug, i);
        student_add_part(other, file->role, path, 0);
        if (!folder_write(path, file->bytes, error)) {
            return false;
        }
    }
    /* Code that stays still answers the rules that it was handed in for. */
    if (earlier->stamp == NULL || added->stamp != NULL ||
        (added->code != NULL && !added->code->untouched)) {
        return true;
    }
    const char *path = intern_printf("%s/stamp %s", scratch, other->slug);
    student_add_part(other, STAMP_FILE, path, 0);
    return output_write_file(path, earlier->stamp, strlen(earlier->stamp), error);
}

static void take_work(Roster *roster, Student *student, Student *other, const char *path,
                      bool is_same_layout)
{
    if (student->team != NULL && other->team == NULL) {
        roster_warn(roster, "the work in %s counts for %s alone, and not for the rest of %s", path,
                    student->label, student->team);
        /* Their feedback must not go to the team. */
        student->download_name = student->attempt_id = NULL;
    }
    /* The platform takes feedback only under names of its own. */
    if (!is_same_layout) {
        other->download_name = student->download_name;
        other->attempt_id = student->attempt_id;
    }
    other->attempts = student->attempts;
    other->section = NULL;
    g_array_set_size(student->parts, 0);
    student_share_work(student, other);
    student->team = other->team;
    student->added_from = intern_shown(path);
}

static bool add_work(Roster *roster, Student *student, Student *other, const char *path,
                     const char *scratch, bool is_same_layout, GError **error)
{
    if (student->submitted != NULL && other->submitted != NULL &&
        g_date_time_compare(student->submitted, other->submitted) > 0) {
        roster_warn(roster, "the work of %s in %s is not graded, as they handed in again later",
                    student->label, path);
        return true;
    }
    g_autoptr(Submission) earlier = NULL;
    g_autoptr(Submission) added = NULL;
    if (!open_work(student, &earlier, error) ||
        (earlier != NULL && !open_work(other, &added, error)) ||
        (added != NULL && !keep_the_rest(earlier, added, other, scratch, error))) {
        return false;
    }
    if (earlier != NULL && added == NULL) {
        roster_warn(roster,
                    "the work of %s in %s cannot be opened, so what they had handed in stays",
                    student->label, path);
        return true;
    }
    if (student->parts->len > 0) {
        roster_warn(roster,
                    "the work of %s in %s is graded in place of the same files that they had "
                    "handed in; their other files stay",
                    student->label, path);
    }
    take_work(roster, student, other, path, is_same_layout);
    return interrupt_check(error);
}

static Roster *read_added(const char *path, const Folder *folder, ExportOptions options,
                          const char *scratch, GError **error)
{
    g_autoptr(Listing) listing = listing_read(path, folder->path, error);
    if (listing == NULL || !file_make_folder(scratch, error)) {
        return NULL;
    }
    bool is_told = options.layout != NULL || options.pattern != NULL;
    Roster *added = is_told ? export_read(listing, options, scratch, NULL) : NULL;
    options.layout = options.pattern = NULL;
    return added != NULL ? added : export_read(listing, options, scratch, error);
}

bool additions_merge(Roster *roster, const Folder *folder, const char *path, ExportOptions options,
                     bool has_gradebook, GError **error)
{
    static unsigned count;
    const char *scratch = intern_printf("%s/added-%u", folder->scratch, count++);
    g_autoptr(Roster) added = read_added(path, folder, options, scratch, error);
    if (added == NULL) {
        return false;
    }
    teams_share_added(roster, added);
    g_autoptr(GHashTable) by_id = roster_index_ids(roster);
    g_autoptr(GHashTable) by_name = roster_index_names(roster, name_key);
    g_autoptr(GHashTable) by_other_id = index_other_ids(roster);
    const char *book = roster->layout->gradebook;
    AddedLookup lookup = {roster, by_id, by_other_id, by_name,
                          added->layout == roster->layout ||
                              (book != NULL && g_strcmp0(book, added->layout->gradebook) == 0)};
    g_autoptr(GHashTable) givers = g_hash_table_new(NULL, NULL);
    g_ptr_array_extend(roster->warnings, added->warnings, NULL, NULL);
    for (guint i = 0; i < added->students->len; i++) {
        Student *other = added->students->pdata[i];
        bool is_shared = false;
        Student *student = find_student(&lookup, other, &is_shared);
        const Student *giver = g_hash_table_lookup(givers, student);
        if (student == NULL && is_shared) {
            return fail(error,
                        "%s: \"%s\" fits more than one student; name it by an id from "
                        "grades.csv",
                        path, other->name);
        }
        if (giver != NULL) {
            return fail(error, "%s: \"%s\" and \"%s\" are both %s; keep one of them", path,
                        giver->name, other->name, student->label);
        }
        if (student == NULL) {
            student = roster_enrol_apart(roster, other->id, other->name);
            student->has_platform_id = other->has_platform_id && lookup.is_same_platform;
            roster_warn(roster,
                        "%s in %s is nobody in the download%s. If they are, name their work by "
                        "their id in grades.csv",
                        student->label, path,
                        has_gradebook ? " or the gradebook, so enter that grade by hand"
                                      : ", and joins the class");
        }
        g_hash_table_insert(givers, student, other);
        if (other->parts->len > 0 && !student->is_elsewhere &&
            !add_work(roster, student, other, path, scratch, added->layout == roster->layout,
                      error)) {
            return false;
        }
    }
    return true;
}
