#include "grader/publish/bundles/release.h"
#include "base/number.h"
#include "base/output.h"
#include "cli/command.h"
#include "grader/publish/autograder/platform.h"
#include "grader/publish/bundles/web.h"
#include "grader/rubric/kept_seed.h"
#include "grader/rubric/policy.h"

#include <stdio.h>

static char *target_name, *output_path, *rubric_path, *seed, *per_student;
static gboolean unconfined;

static const GOptionEntry options[] = {
    {"for", 0, 0, G_OPTION_ARG_STRING, &target_name,
     "students, web, gradescope, autolab or prairielearn", "WHOM"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path,
     "The zip to write; for students it can also be a .tar.gz, and for web it is a folder", "FILE"},
    {"rubric", 0, 0, G_OPTION_ARG_FILENAME, &rubric_path, "Grades by this rubric", "FILE"},
    {"seed", 0, 0, G_OPTION_ARG_FILENAME, &seed,
     "Makes a grader's hidden probes from this, and not from your kept seed", "SEED"},
    {"per-student", 0, 0, G_OPTION_ARG_STRING, &per_student,
     "With --variant, on Gradescope: each student has rules of their own", "email"},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined,
     "Lets a grader give scores where it cannot confine students' code", NULL},
    {0},
};

static bool check_usage(const Target *target, GError **error)
{
    if (per_student != NULL &&
        (shared_options.variant == NULL || !g_str_equal(per_student, "email") ||
         !g_str_equal(target->name, "gradescope"))) {
        return fail_as(error, ERROR_USAGE,
                       "give --per-student email, with --variant and --for gradescope. For one "
                       "student's hand-out, give --student ID; to grade a download, use `class`");
    }
    if (unconfined && target->is_for_students) {
        return fail_as(error, ERROR_USAGE, "--unconfined is for a platform's grader");
    }
    if (target->is_page) {
        return output_path != NULL
                   ? web_may_write(output_path, error)
                   : fail_as(error, ERROR_USAGE, "name the folder to write, as in -o site");
    }
    if (output_path == NULL) {
        return fail_as(error, ERROR_USAGE, "name the file to write, as in -o %s.zip", target->name);
    }
    if (!target->is_for_students && packing_of(output_path) != PACKING_ZIP) {
        return fail_as(error, ERROR_USAGE, "the bundle for %s is a zip; give -o %s.zip",
                       target->name, target->name);
    }
    return command_keeps_input(output_path, rubric_path, error);
}

/* Of the rubric, to the instructor and the platform. */
static void tell_what_is_left(const Rubric *rubric, const Policy *policy)
{
    for (size_t i = 0; i < rubric->assignment->part_count; i++) {
        if (rubric->by_hand[i] && rubric->points[i] > 0) {
            fprintf(stderr,
                    "The %s points for %s are left to a person, and not in this grader's score: "
                    "add a manually graded question for them on the platform.\n",
                    number_text(rubric->points[i]).text, rubric->assignment->parts[i].name);
        }
    }
    if (policy->due != NULL) {
        fputs("warning: this grader does not apply the rubric's due time or late penalty; set them "
              "on the platform, or run `flockwork class` on its download\n",
              stderr);
    }
}

static bool run(char **arguments, GError **error)
{
    (void)arguments;
    const Target *target = target_name != NULL ? target_find(target_name) : NULL;
    if (target == NULL) {
        return fail_as(error, ERROR_USAGE,
                       "give --for with students, web, gradescope, autolab or prairielearn");
    }
    g_autoptr(Rubric) rubric =
        check_usage(target, error) ? command_open_rubric(rubric_path, seed, error) : NULL;
    g_autoptr(Policy) policy = rubric != NULL ? policy_read(rubric, NULL, error) : NULL;
    if (policy == NULL ||
        (!target->is_for_students && !rubric_use_kept_seed(rubric, NULL, NULL, error))) {
        return false;
    }
    g_autoptr(FileSet) bundle = release_make(target, rubric, seed, unconfined, error);
    if (bundle == NULL) {
        g_prefix_error(error, "Nothing was released: ");
        return false;
    }
    if (per_student != NULL) {
        own_rules_pack(bundle, target->term_folder, rubric, shared_options.variant);
    }
    if (!target->is_for_students) {
        output_keep_private(NULL);
    }
    if (!(target->is_page ? web_save : file_set_write)(bundle, output_path, error)) {
        return false;
    }
    NumberText total = number_text(rubric_total(rubric));
    fprintf(stderr, "The solution scores %s/%s, and the starter files 0.\n", total.text,
            total.text);
    if (!target->is_for_students && !rubric->has_seed) {
        fputs("warning: with no seed there are no hidden probes, so a table of the public answers "
              "earns the points for code\n",
              stderr);
    }
    if (!target->is_for_students) {
        tell_what_is_left(rubric, policy);
    }
    fprintf(stderr, "Wrote %s. %s\n", output_path, target->next_step);
    return true;
}

const Command command_release = {
    .name = "release",
    .arguments = "--for WHOM -o FILE",
    .summary = "Make the bundle or the page to hand out, or a grader to upload",
    .examples = "flockwork release --for students -o flocking.zip\n"
                "flockwork release --for gradescope --rubric rubric.txt -o autograder.zip\n",
    .options = options,
    .run = run,
};
