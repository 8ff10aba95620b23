#include "grader/course/pages/pages.h"

#include "base/error.h"
#include "base/progress.h"
#include "grader/report/report.h"

static void describe_parts(GPtrArray *lines, const Student *student, const Rubric *rubric)
{
    const double *numbers = student->marks.numbers;
    for (size_t part = 0; part < rubric->assignment->part_count; part++) {
        const char *name = mark_name(rubric->assignment, part);
        if (!isnan(numbers[part]) && rubric->points[part] > 0) {
            list_say(lines, "Marked by hand: %s %s / %s.", name, points_text(numbers[part]),
                     points_text(rubric->points[part]));
        } else if (student_is_unmarked(student, part) && rubric->by_hand[part]) {
            list_say(lines, "A person has still to mark %s.", name);
        }
    }
    if (!isnan(numbers[MARK_BONUS])) {
        list_say(lines, "%s by hand: %s.", numbers[MARK_BONUS] < 0 ? "Taken off" : "Added",
                 points_text(fabs(numbers[MARK_BONUS])));
    }
    if (student_is_floored(student)) {
        list_add(lines, "That is more than the points earned, and a total stops at 0.");
    }
}

/* All that a student needs to see how the total follows from the parts: the comment, the marks by
 * hand and any penalty, a line each. */
static const char *explain_total(const Term *term, const Student *student)
{
    static const char *const causes[STATUS_COUNT] = {
        [STATUS_MISSING] = "Nothing was handed in.",
        [STATUS_UNREADABLE] = "What was handed in could not be opened.",
        [STATUS_FAILED] = "The grader failed on this work. That is not your fault, and not a zero.",
    };
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    list_add(lines, student->marks.comment);
    list_add(lines, causes[student->status]);
    if (student->grade != NULL) {
        describe_parts(lines, student, term->rubric);
    }
    list_add(lines, student->status == STATUS_UNREADABLE ? student->problem : NULL);
    list_add(lines, student_is_marked(student, MARK_TOTAL) ? "The total was set by hand." : NULL);
    list_add(lines, lateness_describe(term->roster, student));
    return intern_join("\n", lines);
}

/* Takes a copy of their record, or NULL if they have none. */
static Grade *with_marks(Grade *copy, const Term *term, const Student *student)
{
    Grade *grade = copy != NULL ? copy : grade_new(student->assignment);
    for (size_t i = 0; i < grade->part_count; i++) {
        bool is_marked = student_is_marked(student, i);
        double points = round(100 * student_part_points(student, i)) / 100;
        if (is_marked || (term->rubric->by_hand[i] && !isnan(points))) {
            result_mark(&grade->parts[i], points,
                        is_marked ? "marked by hand" : "there is no work to mark");
        }
    }
    grade->points = round(100 * student_total(term->roster, student)) / 100;
    grade->max_points = rubric_total(term->rubric);
    grade->comment = g_strdup(explain_total(term, student));
    return grade;
}

Grade *handback_grade(const Term *term, const Student *student)
{
    g_autoptr(Data) data = student->grade != NULL ? grade_to_data(student->grade) : NULL;
    return with_marks(data != NULL ? grade_from_data(student->assignment, data) : NULL, term,
                      student);
}

char *handback_page(const Term *term, const Student *student, const char *title, GError **error)
{
    /* Only the stored record has the figures. */
    const Grade *kept = student->grade;
    Grade *stored = kept != NULL ? store_load(kept->assignment, kept->folder) : NULL;
    if (kept != NULL && stored == NULL) {
        fail(error, "%s: the result has gone; run the command again", kept->folder);
        return NULL;
    }
    g_autoptr(Grade) grade = with_marks(stored, term, student);
    return grade_to_html(grade, title, error);
}

static bool write_student(const Term *term, const Student *student, GError **error)
{
    g_autofree char *page = handback_page(term, student, student->name, error);
    const char *path = intern_printf("feedback/%s.html", student->slug);
    bool written = page != NULL && folder_put_text(term->folder, path, page, error);
    for (size_t i = 0; written && student->grade != NULL && i < student->grade->files->len; i++) {
        const char *name = student->grade->files->pdata[i];
        path = intern_printf(FOLDER_SOURCES "/%s/%s", student->slug, name);
        written = folder_put_copy(term->folder, path, store_file_path(student->grade, name), error);
    }
    return written;
}

bool handback_write(const Term *term, GError **error)
{
    const GPtrArray *students = term->roster->students;
    for (guint i = 0; i < students->len; i++) {
        progress_show("Writing pages", i, students->len);
        if (!interrupt_check(error) || !write_student(term, students->pdata[i], error)) {
            return false;
        }
    }
    progress_clear();
    g_autofree char *skeleton = assignment_starter(term->rubric->assignment, "flocker.c", error);
    return skeleton != NULL &&
           folder_put_text(term->folder, "sources/skeleton/flocker.c", skeleton, error);
}
