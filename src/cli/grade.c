#include "grader/grade/grade.h"
#include "base/paths.h"
#include "base/progress.h"
#include "cli/command.h"
#include "grader/publish/handout/review.h"
#include "grader/report/report.h"

#define FAILURES_FOLDER "flockwork-failures"

static gboolean as_json, self_check, show_hidden, print_rubric, no_failures;
static char *html_path, *rubric_path, *seed, *failures_path;

static const GOptionEntry options[] = {
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Prints Gradescope's results.json", NULL},
    {"html", 0, 0, G_OPTION_ARG_FILENAME, &html_path, "Also writes a page with pictures", "FILE"},
    {"failures", 0, 0, G_OPTION_ARG_FILENAME, &failures_path,
     "Saves the failing situations here, and not in ./" FAILURES_FOLDER, "DIR"},
    {"no-failures", 0, 0, G_OPTION_ARG_NONE, &no_failures,
     "Puts those worlds in the report, and saves none", NULL},
    {"rubric", 0, 0, G_OPTION_ARG_FILENAME, &rubric_path, "Grades by this rubric", "FILE"},
    {"print-rubric", 0, 0, G_OPTION_ARG_NONE, &print_rubric,
     "Prints the rubric in use, to edit, and grades nothing", NULL},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed, "Adds hidden probes, made from this seed", "SEED"},
    {"show-hidden", 0, 0, G_OPTION_ARG_NONE, &show_hidden, "Describes a hidden probe that fails",
     NULL},
    {"self-check", 0, 0, G_OPTION_ARG_NONE, &self_check,
     "Grades the assignment's solution, and says what is wrong with the assignment", NULL},
    {0},
};

static bool check_page_path(const char *graded, const Submission *submission, GError **error)
{
    bool is_input = paths_same_file(html_path, graded) || paths_same_file(html_path, rubric_path);
    g_autoptr(GPtrArray) files = submission_files(submission);
    for (guint i = 0; i < files->len; i++) {
        is_input |= paths_same_file(html_path, ((SubmissionFile *)files->pdata[i])->origin);
    }
    return !is_input || fail(error,
                             "%s: the page would replace this file; give --html a name such "
                             "as grade.html",
                             html_path);
}

/* A folder that cannot be written to is no reason to go without a grade. */
static bool save_failures(Grade *grade, const Submission *submission, GError **error)
{
    const char *brain = submission->code != NULL ? submission->code->origin : NULL;
    brain = paths_same_file("flocker.c", brain) ? NULL : brain;
    if (failures_path != NULL) {
        return grade_save_examples(grade, failures_path, brain, error);
    }
    g_autoptr(GError) unsaved = NULL;
    if (!no_failures && !grade_save_examples(grade, FAILURES_FOLDER, brain, &unsaved)) {
        fprintf(stderr, "warning: %s\n", unsaved->message);
    }
    return true;
}

static bool report(const Grade *grade, const char *graded, GError **error)
{
    if (g_strcmp0(html_path, "-") != 0) {
        const char *no_color = g_getenv("NO_COLOR");
        bool color =
            g_log_writer_supports_color(fileno(stdout)) && (no_color == NULL || *no_color == '\0');
        if (!command_write("-", as_json ? grade_to_json(grade) : grade_to_text(grade, color),
                           error)) {
            return false;
        }
    }
    g_autofree char *whole = g_canonicalize_filename(graded, NULL);
    g_autofree char *name = g_filename_display_basename(whole);
    return html_path == NULL ||
           command_write(html_path, grade_to_html(grade, self_check ? "Self-check" : name, error),
                         error);
}

static bool check_usage(char **arguments, GError **error)
{
    if (arguments[0] != NULL && (self_check || print_rubric)) {
        return fail_as(error, ERROR_USAGE, "%s takes no PATH",
                       self_check ? "--self-check" : "--print-rubric");
    }
    if (as_json && g_strcmp0(html_path, "-") == 0) {
        return fail_as(error, ERROR_USAGE, "--json and --html cannot both have standard output");
    }
    return failures_path == NULL || !no_failures ||
           fail_as(error, ERROR_USAGE, "give --failures or --no-failures, and not both");
}

static bool run(char **arguments, GError **error)
{
    g_autoptr(Rubric) rubric =
        check_usage(arguments, error) ? command_open_rubric(rubric_path, seed, error) : NULL;
    if (rubric == NULL) {
        return false;
    }
    if (print_rubric) {
        g_autofree char *points = rubric_to_text(rubric, true);
        g_autofree char *term = rubric_term_to_text(rubric);
        return command_write("-", g_strconcat(points, term, NULL), error);
    }
    const char *path = arguments[0] != NULL ? arguments[0] : command_work_folder();
    g_autoptr(Submission) submission = self_check
                                           ? review_open_solution(rubric->assignment, error)
                                           : submission_open(rubric->assignment, path, error);
    if (submission == NULL || (html_path != NULL && !check_page_path(path, submission, error))) {
        return false;
    }
    g_autoptr(Grader) grader = grader_new(rubric, error);
    GradeOptions chosen = {html_path != NULL, self_check, show_hidden};
    g_autoptr(Grade) grade =
        grader != NULL ? (self_check ? review_grade_solution : grade_submission)(grader, submission,
                                                                                 &chosen, error)
                       : NULL;
    if (grade == NULL) {
        g_prefix_error(error, "The grader failed, so there is no grade: ");
        return false;
    }
    /* The signal may have reached the student's code too, and look like a crash. */
    bool is_done = interrupt_check(error) && save_failures(grade, submission, error) &&
                   report(grade, path, error) &&
                   (!self_check || review_assignment(grader, rubric, grade, error));
    g_autofree char *blind_spots = is_done && self_check ? blind_spots_find(grader) : NULL;
    if (blind_spots != NULL) {
        fprintf(stderr, "\nnote: wrong answers could get full marks in these places:\n%s",
                blind_spots);
    }
    return is_done;
}

const Command command_grade = {
    .name = "grade",
    .arguments = "[PATH]",
    .summary = "Grade a folder, an archive or a C file, and explain each lost point",
    .examples = "flockwork grade\n"
                "flockwork grade --html grade.html\n"
                "flockwork grade handin.zip --rubric rubric.txt --json\n",
    .options = options,
    .max_arguments = 1,
    .is_homework = true,
    .stops_scripts = true,
    .run = run,
};
