#include "grader/publish/bundles/release.h"
#include "base/number.h"
#include "base/output.h"
#include "base/paths.h"
#include "cli/command.h"
#include "grader/rubric/kept_seed.h"
#include "grader/rubric/policy.h"
#include "session/native/playlist.h"

#include <stdio.h>

static char *target_name, *output_path, *rubric_path, *seed, *per_student;
static gboolean unconfined;

static const GOptionEntry options[] = {
    {"for", 0, 0, G_OPTION_ARG_STRING, &target_name,
     "students, web, lecture, gradescope, autolab or prairielearn", "WHOM"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path,
     "The zip to write; for students it can also be a .tar.gz, and for web or lecture it is a "
     "folder",
     "FILE"},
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

/* What a platform's grader does not do, and so leaves to the instructor. */
static void tell_what_is_left(const Rubric *rubric, const Policy *policy)
{
    if (!rubric->has_seed) {
        fputs("warning: with no seed there are no hidden probes, so a table of the public answers "
              "earns the points for code\n",
              stderr);
    }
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

/* The ready lecture is about the course's flocker. Another assignment gets its own worlds. */
static bool add_usual_worlds(GPtrArray *playlist, const Assignment *assignment, GError **error)
{
    if (gallery_suits_demos(assignment)) {
        g_autofree char *ready = paths_data("worlds/" READY_LECTURE);
        return playlist_add(playlist, ready, error);
    }
    g_autoptr(GPtrArray) own = assignment_list(assignment, "worlds/*.xml");
    for (guint i = 0; i < own->len; i++) {
        g_autofree char *path = assignment_path(assignment, own->pdata[i]);
        g_ptr_array_add(playlist, item_new(path));
    }
    g_autofree char *scenes = paths_data("worlds/scenes");
    return playlist_add(playlist, scenes, error);
}

static bool release_lecture(char **names, GError **error)
{
    static const Target target = {"lecture", .is_for_students = true, .is_page = true};
    if (!check_usage(&target, error)) {
        return false;
    }
    g_autofree char *checker = g_build_filename(output_path, "checker.js", NULL);
    if (files_kind(checker) == FILE_PLAIN) {
        return fail_as(error, ERROR_USAGE, "%s is the students' page; give -o another folder",
                       output_path);
    }
    g_autoptr(Rubric) rubric = command_open_rubric(rubric_path, NULL, error);
    g_autoptr(GPtrArray) playlist = playlist_new();
    bool listed =
        rubric != NULL && (*names != NULL || add_usual_worlds(playlist, rubric->assignment, error));
    for (; listed && *names != NULL; names++) {
        listed = playlist_add(playlist, *names, error);
    }
    g_autoptr(GArray) worlds = g_array_new(false, false, sizeof(LectureWorld));
    bool has_solution = false;
    bool has_stories = false;
    for (guint i = 0; listed && i < playlist->len; i++) {
        const PlaylistItem *item = playlist->pdata[i];
        g_array_append_vals(
            worlds, &(LectureWorld){item->path, item->brain, item->title, item->foreign}, 1);
        has_stories = has_stories || item->foreign;
    }
    g_autoptr(FileSet) site = listed ? lecture_make(rubric, worlds, &has_solution, error) : NULL;
    if (site == NULL || !web_save(site, output_path, error)) {
        return false;
    }
    fprintf(stderr, "Wrote %s. Open its index.html, or put the folder on any web host.\n",
            output_path);
    fputs(
        has_solution
            ? "It holds the compiled solution, and the whole text of its worlds, which may answer "
              "the homework. Keep it from students until their work is in.\n"
            : "It holds no solution, but it has the whole text of its worlds.\n",
        stderr);
    if (has_stories) {
        fputs("It also holds your students' worlds, titles and compiled code.\n", stderr);
    }
    return true;
}

static bool run(char **arguments, GError **error)
{
    if (target_name != NULL && g_ascii_strcasecmp(target_name, "lecture") == 0) {
        return release_lecture(arguments, error);
    }
    if (*arguments != NULL) {
        return fail_as(error, ERROR_USAGE, "only --for lecture takes worlds, such as \"%s\"",
                       *arguments);
    }
    const Target *target = target_name != NULL ? target_find(target_name) : NULL;
    if (target == NULL) {
        return fail_as(
            error, ERROR_USAGE,
            "give --for with students, web, lecture, gradescope, autolab or prairielearn");
    }
    g_autoptr(Rubric) rubric =
        check_usage(target, error) ? command_open_rubric(rubric_path, seed, error) : NULL;
    g_autoptr(Policy) policy = rubric != NULL ? policy_read(rubric, NULL, error) : NULL;
    if (policy == NULL ||
        (!target->is_for_students && !rubric_use_kept_seed(rubric, NULL, NULL, error))) {
        return false;
    }
    Release release = {target, rubric, seed, per_student != NULL ? shared_options.variant : NULL,
                       unconfined};
    g_autoptr(FileSet) bundle = release_make(&release, error);
    if (bundle == NULL) {
        g_prefix_error(error, "Nothing was released: ");
        return false;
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
    if (!target->is_for_students) {
        tell_what_is_left(rubric, policy);
    }
    fprintf(stderr, "Wrote %s. %s\n", output_path, target->next_step);
    return true;
}

const Command command_release = {
    .name = "release",
    .arguments = "--for WHOM -o FILE [WORLD...]",
    .summary = "Make the bundle or the page to hand out, a lecture, or a grader to upload",
    .examples = "flockwork release --for students -o flocking.zip\n"
                "flockwork release --for lecture -o talk split stuck results/playlist\n"
                "flockwork release --for gradescope --rubric rubric.txt -o autograder.zip\n",
    .options = options,
    .max_arguments = G_MAXUINT,
    .run = run,
};
