#include "cli/command.h"
#include "grader/assignment/folder.h"
#include "grader/grade/grade.h"
#include "grader/publish/autograder/platform.h"
#include "grader/rubric/kept_seed.h"
#include "runner/confined.h"

static char *term_folder, *output = "-";
static gboolean unconfined;

static const GOptionEntry options[] = {
    {"term", 0, 0, G_OPTION_ARG_FILENAME, &term_folder,
     "Grades by the rubric and probes that `release` put in this folder", "DIR"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
     "Writes the result here, and not to standard output", "FILE"},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined,
     "Runs the student's code even where it cannot be confined", NULL},
    {0},
};

static char *term_file(const char *name)
{
    return term_folder != NULL ? g_build_filename(term_folder, name, NULL) : NULL;
}

static bool term_has(const char *name)
{
    g_autofree char *path = term_file(name);
    return path != NULL && g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Selects the assignment that the term's folder has, if it has one, with this student's rules. */
static const Assignment *term_assignment(const char *submission, GError **error)
{
    g_autofree char *folder = term_file(TERM_ASSIGNMENT);
    if (term_has(TERM_PHRASE)) {
        g_autofree char *path = term_file(TERM_PHRASE);
        g_autofree char *phrase = NULL;
        g_autofree char *email = g_file_get_contents(path, &phrase, NULL, error)
                                     ? gradescope_email(submission, error)
                                     : NULL;
        Assignment *own = email != NULL ? assignment_select(folder, NULL, error) : NULL;
        return own != NULL && assignment_select_variant(own, phrase, email, error) ? own : NULL;
    }
    if (!term_has(TERM_ASSIGNMENT)) {
        return command_assignment();
    }
    g_autofree char *answers = term_file(TERM_ANSWERS);
    world_offer_folder(answers);
    return assignment_select(folder, NULL, error);
}

/* Code that is not confined could read the hidden probes, or write its own result. */
static bool check_guards(GError **error)
{
    return unconfined || term_has(TERM_UNCONFINED) || guards_suffice(guards_in_force()) ||
           fail(error, "students' code cannot be confined on this machine, so it could change its "
                       "own score. Use a machine that allows seccomp, or release the grader again "
                       "with --unconfined");
}

/* NULL for a fault of ours. */
static char *result_for(const Platform *platform, const char *path, GError **error)
{
    const Assignment *assignment = check_guards(error) ? term_assignment(path, error) : NULL;
    if (assignment == NULL) {
        return NULL;
    }
    if (!brain_has_reference()) {
        fail(error, "the reference brains, which judge the worlds, are missing; build it again");
        return NULL;
    }
    bool has_own_rules = term_has(TERM_PHRASE);
    g_autofree char *rubric_path = has_own_rules ? NULL : term_file(RUBRIC_FILE);
    g_autofree char *probes_path = has_own_rules ? NULL : term_file(ANSWER_KEY_FILE);
    g_autoptr(Rubric) rubric = rubric_read(assignment, rubric_path, error);
    if (rubric == NULL ||
        (term_folder == NULL && !rubric_use_kept_seed(rubric, NULL, NULL, error))) {
        return NULL;
    }
    g_autoptr(Grader) grader = grader_new_from(rubric, probes_path, error);
    if (grader == NULL) {
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    g_autoptr(Submission) submission = submission_open(assignment, path, &cause);
    if (g_error_matches(cause, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        return platform_unreadable(platform, assignment, cause->message);
    }
    if (submission == NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    if (submission->is_empty) {
        return platform_unreadable(platform, assignment,
                                   submission->notes->len > 0 ? submission->notes->pdata[0]
                                                              : "no file was handed in.");
    }
    g_autoptr(Grade) grade = grade_submission(grader, submission, NULL, error);
    return grade != NULL ? platform->graded(grade) : NULL;
}

static bool run(char **arguments, GError **error)
{
    const Platform *platform = platform_find(arguments[0]);
    if (platform == NULL) {
        return fail_as(error, ERROR_USAGE,
                       "the PLATFORM is gradescope, autolab or prairielearn, not \"%s\"",
                       arguments[0]);
    }
    if (!command_keeps_input(output, arguments[1], error)) {
        return false;
    }
    g_autoptr(GError) fault = NULL;
    char *result = result_for(platform, arguments[1], &fault);
    return command_write(output, fault == NULL ? result : platform->failed(fault->message),
                         error) &&
           (fault == NULL ||
            fail(error, "The grader failed, so there is no grade: %s", fault->message));
}

const Command command_autograde = {
    .name = "autograde",
    .arguments = "PLATFORM PATH",
    .summary = "Grade one submission for gradescope, autolab or prairielearn",
    .examples = "flockwork autograde autolab handin.zip\n"
                "flockwork autograde prairielearn handin.zip -o results.json\n",
    .options = options,
    .min_arguments = 2,
    .max_arguments = 2,
    .run = run,
};
