#include "grader/course/roster/roster.h"

#include "grader/record/result.h"

const char *mark_name(const Assignment *assignment, size_t mark)
{
    return mark == MARK_BONUS              ? "bonus"
           : mark == MARK_TOTAL            ? "total"
           : mark == MARK_DAYS_LATE        ? "days late"
           : mark < assignment->part_count ? assignment->parts[mark].name
                                           : NULL;
}

double student_part_points(const Student *student, size_t part)
{
    return student_is_marked(student, part) ? student->marks.numbers[part]
           : student->grade != NULL         ? result_points(&student->grade->parts[part])
                                            : NAN;
}

/* NAN if the total does not come from the parts. */
static double sum_of_points(const Student *student)
{
    double sum = student_is_marked(student, MARK_BONUS) ? student->marks.numbers[MARK_BONUS] : 0;
    for (size_t part = 0; part < student->assignment->part_count; part++) {
        sum += student_part_points(student, part);
    }
    return student->grade != NULL && !student_is_marked(student, MARK_TOTAL)
               ? round(100 * sum) / 100
               : NAN;
}

double student_earned(const Roster *roster, const Student *student)
{
    if (student_is_marked(student, MARK_TOTAL)) {
        return student->marks.numbers[MARK_TOTAL];
    }
    bool is_zero = student->status == STATUS_MISSING && roster->zero_missing;
    return is_zero || student_is_floored(student) ? 0 : sum_of_points(student);
}

double student_penalty(const Student *student)
{
    double earned = sum_of_points(student);
    double penalty = earned * student->lateness.percent / 100 + student->lateness.points;
    return earned > 0 ? MIN(round(100 * penalty) / 100, earned) : 0;
}

double student_total(const Roster *roster, const Student *student)
{
    return student_earned(roster, student) - student_penalty(student);
}

bool student_is_floored(const Student *student)
{
    return sum_of_points(student) < 0;
}

bool student_has_marks(const Student *student)
{
    bool has = false;
    for (size_t mark = 0; mark <= MARK_TOTAL; mark++) {
        has = has || student_is_marked(student, mark);
    }
    return has;
}

bool student_is_unmarked(const Student *student, size_t part)
{
    return part < MAX_PARTS && student->grade != NULL && student->grade->parts[part].for_a_person &&
           !student_is_marked(student, part) && !student_is_marked(student, MARK_TOTAL);
}

static bool is_stale(const Student *student, size_t mark)
{
    return student->marks.is_stale[mark];
}

static const char *name_marks(const Student *student, bool (*is_wanted)(const Student *, size_t))
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t mark = 0; mark < MARK_COUNT; mark++) {
        if (is_wanted(student, mark)) {
            g_ptr_array_add(names, (char *)mark_name(student->assignment, mark));
        }
    }
    return names->len > 0 ? intern_take(words_join(names, "and")) : NULL;
}

const char *student_unmarked(const Student *student)
{
    return name_marks(student, student_is_unmarked);
}

const char *student_stale_marks(const Student *student)
{
    return name_marks(student, is_stale);
}

bool student_lacks_penalty(const Student *student)
{
    return (student->lateness.is_unknown || student->lateness.is_unchecked) &&
           student->grade != NULL && !student_is_marked(student, MARK_TOTAL);
}

/* Where the whole class is unchecked, one warning says so. */
static bool is_late_by_unknown(const Student *student)
{
    return student->lateness.is_unknown && student_lacks_penalty(student);
}

bool student_needs_look(const Student *student)
{
    return student_stale_marks(student) != NULL || is_late_by_unknown(student) ||
           (student->grade != NULL ? student->grade->needs_look
                                   : student->problem != NULL && *student->problem != '\0');
}

const char *student_notes(const Student *student)
{
    GString *notes = g_string_new(NULL);
    const char *stale = student_stale_marks(student);
    if (stale != NULL) {
        g_string_append_printf(notes,
                               "The mark for %s is older than the work, and still counts: change "
                               "it, or confirm it in marking.html. ",
                               stale);
    }
    if (is_late_by_unknown(student)) {
        g_string_append(notes, "No late penalty was applied, as it is not known how late this is: "
                               "give its \"days late\" in marks.csv. ");
    }
    if (student->added_from != NULL) {
        g_string_append_printf(notes, "Added from %s. ", student->added_from);
    }
    for (guint i = 0; student->grade != NULL && i < student->grade->staff_notes->len; i++) {
        g_string_append_printf(notes, "%s ", (const char *)student->grade->staff_notes->pdata[i]);
    }
    g_string_append(notes,
                    student->grade == NULL && student->problem != NULL ? student->problem : "");
    return intern_take(g_strchomp(g_string_free(notes, FALSE)));
}

const char *points_text(double points)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = round(points * 100) / 100 + 0.0;
    return isnan(points) ? "" : intern(g_ascii_formatd(text, sizeof text, "%.10g", rounded));
}
