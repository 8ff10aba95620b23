#include "grader/course/pages/pages.h"

#include "base/error.h"
#include "base/progress.h"
#include "grader/course/term/term.h"
#include "grader/report/report.h"

#include <math.h>
#include <string.h>

static void add_line(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_line(GString *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append(text, text->len > 0 ? "\n" : "");
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

static void describe_parts(GString *text, const Student *student, const Rubric *rubric)
{
    const double *numbers = student->marks.numbers;
    for (size_t part = 0; part < rubric->assignment->part_count; part++) {
        if (!isnan(numbers[part]) && rubric->points[part] > 0) {
            add_line(text, "Marked by hand: %s %s / %s.", mark_name(rubric->assignment, part),
                     points_text(numbers[part]).text, points_text(rubric->points[part]).text);
        } else if (student_is_unmarked(student, part) && rubric->by_hand[part]) {
            add_line(text, "A person has still to mark %s.", mark_name(rubric->assignment, part));
        }
    }
    if (!isnan(numbers[MARK_BONUS])) {
        add_line(text, "%s by hand: %s.", numbers[MARK_BONUS] < 0 ? "Taken off" : "Added",
                 points_text(fabs(numbers[MARK_BONUS])).text);
    }
    if (student_is_floored(student)) {
        add_line(text, "That is more than the points earned, and a total stops at 0.");
    }
}

/* All that a student needs to see how the total follows from the parts: the comment, the marks by
 * hand and any penalty, a line each. */
static char *explain_total(const Roster *roster, const Student *student, const Rubric *rubric)
{
    static const char *const causes[STATUS_COUNT] = {
        [STATUS_MISSING] = "Nothing was handed in.",
        [STATUS_UNREADABLE] = "What was handed in could not be opened.",
        [STATUS_FAILED] = "The grader failed on this work. That is not your fault, and not a zero.",
    };
    GString *text = g_string_new(student->marks.comment);
    if (student->grade == NULL) {
        add_line(text, "%s", causes[student->status]);
    } else {
        describe_parts(text, student, rubric);
    }
    if (student->status == STATUS_UNREADABLE) {
        add_line(text, "%s", student->problem);
    }
    if (!isnan(student->marks.numbers[MARK_TOTAL])) {
        add_line(text, "The total was set by hand.");
    }
    g_autofree char *lateness = lateness_describe(roster, student);
    if (lateness != NULL) {
        add_line(text, "%s", lateness);
    }
    return g_string_free(text, FALSE);
}

/* Takes a copy of their record, or NULL if they have none. */
static Grade *with_marks(Grade *copy, const Roster *roster, const Student *student,
                         const Rubric *rubric)
{
    Grade *grade = copy != NULL ? copy : grade_new(rubric->assignment);
    for (size_t i = 0; i < grade->part_count; i++) {
        bool is_marked = !isnan(student->marks.numbers[i]);
        double points = round(100 * student_part_points(student, i)) / 100;
        if (is_marked || (rubric->by_hand[i] && !isnan(points))) {
            result_mark(&grade->parts[i], points,
                        is_marked ? "marked by hand" : "there is no work to mark");
        }
    }
    grade->points = round(100 * student_total(roster, student)) / 100;
    grade->max_points = rubric_total(rubric);
    grade->comment = explain_total(roster, student, rubric);
    return grade;
}

Grade *handback_grade(const Roster *roster, const Student *student, const Rubric *rubric)
{
    g_autoptr(Data) data = student->grade != NULL ? grade_to_data(student->grade) : NULL;
    return with_marks(data != NULL ? grade_from_data(rubric->assignment, data) : NULL, roster,
                      student, rubric);
}

char *handback_page(const Roster *roster, const Student *student, const Rubric *rubric,
                    const char *title, GError **error)
{
    /* Only the stored record has the figures. */
    const Grade *kept = student->grade;
    Grade *stored = kept != NULL ? store_load(kept->assignment, kept->folder) : NULL;
    if (kept != NULL && stored == NULL) {
        fail(error, "%s: the result has gone; run the command again", kept->folder);
        return NULL;
    }
    g_autoptr(Grade) grade = with_marks(stored, roster, student, rubric);
    return grade_to_html(grade, title, error);
}

static bool write_feedback(Folder *folder, const Roster *roster, const Student *student,
                           const Rubric *rubric, GError **error)
{
    g_autofree char *page = handback_page(roster, student, rubric, student->name, error);
    g_autofree char *relative = g_strdup_printf("feedback/%s.html", student->slug);
    return page != NULL && folder_put_text(folder, relative, page, error);
}

static bool write_sources(Folder *folder, const Student *student, GError **error)
{
    for (size_t i = 0; student->grade != NULL && i < student->grade->files->len; i++) {
        const char *name = student->grade->files->pdata[i];
        g_autofree char *from = store_file_path(student->grade, name);
        g_autofree char *to = g_build_filename(FOLDER_SOURCES, student->slug, name, NULL);
        if (!folder_put_copy(folder, to, from, error)) {
            return false;
        }
    }
    return true;
}

bool handback_write(Folder *folder, const Roster *roster, const Rubric *rubric, GError **error)
{
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        progress_show("Writing pages", i, roster->students->len);
        if (!interrupt_check(error) || !write_feedback(folder, roster, student, rubric, error) ||
            !write_sources(folder, student, error)) {
            return false;
        }
    }
    progress_clear();
    g_autofree char *skeleton = assignment_starter(rubric->assignment, "flocker.c", error);
    return skeleton != NULL &&
           folder_put_text(folder, "sources/skeleton/flocker.c", skeleton, error);
}
