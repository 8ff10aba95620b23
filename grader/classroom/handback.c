#include "grader/classroom/handback.h"

#include "base/paths.h"
#include "base/progress.h"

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

/* All that a student needs to see how the total follows from the rest of the page. */
static char *describe_marks(const Student *student, const Rubric *rubric)
{
    static const char *const causes[STATUS_COUNT] = {
        [STATUS_MISSING] = "Nothing was handed in.",
        [STATUS_UNREADABLE] = "What was handed in could not be opened.",
        [STATUS_FAILED] = "The grader failed on this work. That is not your fault, and not a zero.",
    };
    const Marks *marks = &student->marks;
    GString *text = g_string_new(marks->comment);
    if (student->result == NULL) {
        add_line(text, "%s", causes[student->status]);
    }
    if (student->status == STATUS_UNREADABLE) {
        add_line(text, "%s", student->problem);
    }
    for (Tag tag = 0; tag < TAG_COUNT && student->result != NULL; tag++) {
        if (!isnan(marks->tags[tag])) {
            add_line(text, "Marked by hand: %s %s / %s, in place of the %s below.", tag_name(tag),
                     points_text(marks->tags[tag]).text, points_text(rubric->points[tag]).text,
                     points_text(student->result->points[tag]).text);
        }
    }
    if (!isnan(marks->bonus) && student->result != NULL) {
        add_line(text, "%s by hand: %s.", marks->bonus < 0 ? "Taken off" : "Added",
                 points_text(fabs(marks->bonus)).text);
    }
    if (student_is_floored(student)) {
        add_line(text, "That is more than the points earned, and a total stops at 0.");
    }
    if (!isnan(marks->total)) {
        add_line(text, "The total was set by hand.");
    }
    if (student->late) {
        add_line(text, "This work was handed in late.");
    }
    return g_string_free(text, text->len == 0);
}

static bool write_feedback(Folder *folder, const Roster *roster, const Student *student,
                           const Rubric *rubric, GError **error)
{
    g_autofree char *body = NULL;
    if (student->result != NULL) {
        g_autofree char *path = g_build_filename(student->result->folder, RESULT_PAGE, NULL);
        if (!g_file_get_contents(path, &body, NULL, error)) {
            return false;
        }
    }
    double points = student_total(roster, student);
    g_autofree char *total = isnan(points)
                                 ? g_strdup("No grade")
                                 : g_strdup_printf("%s / %s", points_text(points).text,
                                                   points_text(rubric_total(rubric)).text);
    g_autofree char *comment = describe_marks(student, rubric);
    g_autofree char *page =
        grade_page(body != NULL ? body : "", &(PageText){student->name, total, comment});
    g_autofree char *relative = g_strdup_printf("feedback/%s.html", student->slug);
    return folder_put_text(folder, relative, page, error);
}

static bool put_files(Folder *folder, const Result *result, const char *const *names,
                      const char *below, GError **error)
{
    for (; *names != NULL; names++) {
        g_autofree char *from = result_file_path(result, *names);
        g_autofree char *to = g_build_filename(below, *names, NULL);
        if (!folder_put_copy(folder, to, from, error)) {
            return false;
        }
    }
    return true;
}

char *handback_picture_path(const Student *student)
{
    return g_strconcat("gallery/", student->slug, strrchr(student->result->picture, '.'), NULL);
}

static bool write_story(Folder *folder, const Student *student, bool anonymous, GError **error)
{
    const Result *result = student->result;
    g_autofree char *picture = g_build_filename(result->folder, result->picture, NULL);
    g_autofree char *shown = handback_picture_path(student);
    g_autofree char *below = g_strdup_printf("playlist/%03u", student->story);
    g_autofree char *number = g_strdup_printf("Story %u", student->story);
    g_autofree char *title =
        g_strconcat(anonymous ? number : student->name,
                    result->story_is_own ? "" : " (reference code)", "\n", NULL);
    g_autofree char *title_path = g_build_filename(below, "title.txt", NULL);
    return folder_put_copy(folder, shown, picture, error) &&
           folder_put_text(folder, title_path, title, error) &&
           put_files(folder, result, (const char *const[]){"story.xml", NULL}, below, error) &&
           (!result->story_is_own ||
            put_files(folder, result, (const char *const *)result->code, below, error));
}

/* The order of the alphabet would give the authors away. The keys are as good as a shuffle. */
static int compare_keys(const void *a, const void *b)
{
    return strcmp((*(Student *const *)a)->result->folder, (*(Student *const *)b)->result->folder);
}

static void number_stories(Roster *roster, bool anonymous)
{
    g_autoptr(GPtrArray) authors = g_ptr_array_new();
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        if (student->result != NULL && *student->result->picture != '\0') {
            g_ptr_array_add(authors, student);
        }
    }
    if (anonymous) {
        g_ptr_array_sort(authors, compare_keys);
    }
    for (guint i = 0; i < authors->len; i++) {
        ((Student *)authors->pdata[i])->story = i + 1;
    }
}

bool handback_write(Folder *folder, Roster *roster, const ClassOptions *options, GError **error)
{
    number_stories(roster, options->anonymous);
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        const Result *result = student->result;
        g_autofree char *sources = g_strconcat("sources/students/", student->slug, NULL);
        progress_show("Writing pages", i, roster->students->len);
        if (!interrupt_check(error) ||
            !write_feedback(folder, roster, student, options->rubric, error) ||
            (result != NULL &&
             !put_files(folder, result, (const char *const *)result->files, sources, error)) ||
            (student->story != 0 && !write_story(folder, student, options->anonymous, error))) {
            return false;
        }
    }
    progress_clear();
    g_autofree char *skeleton = paths_data("student/flocker.c");
    return folder_put_copy(folder, "sources/skeleton/flocker.c", skeleton, error);
}
