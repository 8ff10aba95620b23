#include "grader/course/pages/pages.h"

#include "base/error.h"
#include "base/paths.h"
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

static const char *page_path(const Student *student)
{
    return intern_printf("feedback/%s.html", student->slug);
}

static GBytes *make_page(const Term *term, const Student *student, const char *title,
                         GError **error)
{
    const Grade *kept = student->grade;
    Grade *stored = kept != NULL ? store_load(kept->assignment, kept->folder, true) : NULL;
    if (kept != NULL && stored == NULL) {
        fail(error, "%s: the result has gone; run the command again", kept->folder);
        return NULL;
    }
    g_autoptr(Grade) grade = with_marks(stored, term, student);
    char *page = grade_to_html(grade, title, error);
    return page != NULL ? g_bytes_new_take(page, strlen(page)) : NULL;
}

GBytes *handback_page(const Term *term, const Student *student, const char *title, GError **error)
{
    const char *path = intern_path(term->folder->path, page_path(student));
    GBytes *written = g_str_equal(title, student->name) ? file_bytes(path) : NULL;
    return written != NULL ? written : make_page(term, student, title, error);
}

/* A digest of a page and of all that it is made from. `grade` has the digest of the figures. */
static const char *stamp_of(GBytes *page, const Grade *grade, const char *title,
                            const char *templates)
{
    g_autoptr(Data) data = grade_to_data(grade);
    g_autofree char *xml = data_to_xml(data);
    /* The page is large, and only has to show accidental damage, so a quick hash will do. */
    g_autofree char *all = g_strdup_printf("%zu %u %s %s %s", g_bytes_get_size(page),
                                           g_bytes_hash(page), templates, xml, title);
    return digest_text(all);
}

/* Filling the template is most of the work of a rerun, so a page that is up to date is left. */
static bool write_page(const Term *term, const Student *student, const char *templates,
                       GError **error)
{
    g_autoptr(Grade) grade = handback_grade(term, student);
    g_autoptr(GBytes) old = file_bytes(intern_path(term->folder->path, page_path(student)));
    const char *stamp = old != NULL ? stamp_of(old, grade, student->name, templates) : NULL;
    if (g_strcmp0(stamp, history_get(term, student->id, "page")) == 0) {
        return folder_put(term->folder, page_path(student), old, error);
    }
    g_autoptr(GBytes) page = make_page(term, student, student->name, error);
    history_set(term, student->id, "page",
                page != NULL ? stamp_of(page, grade, student->name, templates) : NULL);
    return page != NULL && folder_put(term->folder, page_path(student), page, error);
}

static bool write_student(const Term *term, const Student *student, const char *templates,
                          GError **error)
{
    bool written = write_page(term, student, templates, error);
    for (size_t i = 0; written && student->grade != NULL && i < student->grade->files->len; i++) {
        const char *name = student->grade->files->pdata[i];
        const char *path = intern_printf(FOLDER_SOURCES "/%s/%s", student->slug, name);
        written = folder_put_copy(term->folder, path, store_file_path(student->grade, name), error);
    }
    return written;
}

bool handback_write(const Term *term, GError **error)
{
    const char *templates = flockwork_version();
    for (const char *const *file = report_files; *file != NULL; file++) {
        templates =
            intern_take(g_strconcat(templates, digest_file(intern_take(paths_data(*file))), NULL));
    }
    const GPtrArray *students = term->roster->students;
    for (guint i = 0; i < students->len; i++) {
        progress_show("Writing pages", i, students->len);
        if (!interrupt_check(error) || !write_student(term, students->pdata[i], templates, error)) {
            return false;
        }
    }
    progress_clear();
    g_autofree char *skeleton = assignment_starter(term->rubric->assignment, "flocker.c", error);
    return skeleton != NULL &&
           folder_put_text(term->folder, "sources/skeleton/flocker.c", skeleton, error);
}
