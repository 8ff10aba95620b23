#include "grader/publish/bundles/release.h"

#include "grader/assignment/folder.h"
#include "grader/publish/autograder/platform.h"
#include "grader/publish/bundles/parts.h"
#include "grader/publish/handout/review.h"
#include "runner/confined.h"

#include <glib/gstdio.h>

#define DEMOS "worlds/demo"

const Target *target_find(const char *name)
{
    static const Target targets[] = {
        {"students", true,
         .next_step = "It was searched for the solution, the demo worlds and the "
                      "seed, and has none."},
        {"web", true, .is_page = true,
         .next_step = "Put the folder on any web host, and give students its address. It was "
                      "searched for the solution and the seed, and has neither."},
        {"gradescope", false, "", "term", NULL,
         .next_step =
             "Upload it as the assignment's autograder, on Ubuntu 22.04. Keep it from students."},
        {"autolab", false, "grader", "term", "autograde.tar",
         .next_step = "Unzip it, and follow its README.md. Keep it from students."},
        {"prairielearn", false, "image", "question/tests", NULL, .is_public = true,
         .next_step = "Unzip it, and follow its README.md. Keep it from students."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (g_ascii_strcasecmp(name, targets[i].name) == 0) {
            return &targets[i];
        }
    }
    return NULL;
}

/* All that a review depends on, packed together. */
static GBytes *review_inputs(const Rubric *rubric, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    GStatBuf program = {0};
    g_stat("/proc/self/exe", &program);
    g_autoptr(FileSet) all = handout_whole_assignment(assignment);
    file_set_add_text(all, "variant", assignment->is_varied ? assignment->solution : "");
    file_set_take_text(all, "rubric", rubric_to_text(rubric, true));
    file_set_take_text(all, "compiler", compiler_identity());
    file_set_take_text(
        all, "program",
        g_strdup_printf("%jd %jd", (intmax_t)program.st_size, (intmax_t)program.st_mtime));
    return file_set_pack(all, PACKING_TAR, error);
}

/* A review takes most of a release's time, so one that was passed is remembered. */
static bool review(Grader *grader, const Rubric *rubric, GError **error)
{
    g_autoptr(GBytes) inputs = review_inputs(rubric, error);
    if (inputs == NULL) {
        return false;
    }
    g_autofree char *name = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, inputs);
    g_autoptr(GBytes) passed = confined_cache_find(name);
    if (passed != NULL) {
        return true;
    }
    g_autoptr(Submission) solution = review_open_solution(rubric->assignment, error);
    g_autoptr(Grade) grade =
        solution != NULL
            ? review_grade_solution(grader, solution, &(GradeOptions){.self_check = true}, error)
            : NULL;
    if (grade == NULL || !review_assignment(grader, rubric, grade, error)) {
        return false;
    }
    passed = g_bytes_new_static("passed", strlen("passed"));
    confined_cache_keep(name, passed);
    return true;
}

/* The hand-out, and all that it takes to grade officially. A variant has only its own rules. */
static void add_official(FileSet *set, const char *folder, const Assignment *assignment,
                         const FileSet *handout)
{
    g_autoptr(FileSet) secrets =
        assignment->is_varied ? file_set_new() : handout_whole_assignment(assignment);
    if (assignment->is_varied) {
        handout_add_files(secrets, assignment, "solution/*");
        handout_add_files(secrets, assignment, HIDDEN_FOLDER "/*");
        file_set_add_text(secrets, SOLUTION_FILE, assignment->solution);
    }
    /* The assignment's own rubric may name students, or hold the seed. */
    file_set_add(secrets, RUBRIC_FILE, file_set_find(handout, RUBRIC_FILE));
    file_set_add_all(set, folder, handout);
    file_set_add_all(set, folder, secrets);
}

/* The source of flockwork, with the one assignment and the student's folder. Only a grader that is
 * not public gets the solution and the demo worlds. */
static FileSet *source_tree(const Release *release, const FileSet *handout, const FileSet *homework,
                            GError **error)
{
    const Target *target = release->target;
    const Assignment *assignment = release->rubric->assignment;
    g_autoptr(FileSet) tree =
        sources_gather(target->is_for_students ? FOR_STUDENTS : FOR_PLATFORMS, error);
    if (tree == NULL) {
        return NULL;
    }
    g_autofree char *folder = g_build_filename(SHIPPED_FOLDER, assignment->name, NULL);
    file_set_add_text(tree, DEFAULT_ASSIGNMENT, assignment->name);
    file_set_add_all(tree, "student", homework);
    if (!target->is_for_students && !target->is_public) {
        add_official(tree, folder, assignment, handout);
        return sources_add(tree, DEMOS, DEMOS, "\\.xml$", error) ? g_steal_pointer(&tree) : NULL;
    }
    file_set_add_all(tree, folder, handout);
    file_set_add_some(tree, "worlds", handout, "^" SAMPLES_FOLDER "/");
    bool is_fit = (target->is_public || students_adapt(tree, assignment, error)) &&
                  students_check_for_leaks(tree, release, error);
    return is_fit ? g_steal_pointer(&tree) : NULL;
}

/* What a platform grades by this term. */
static FileSet *term_files(const Release *release, const Grader *grader, const FileSet *handout,
                           GError **error)
{
    const Rubric *rubric = release->rubric;
    g_autoptr(FileSet) term = file_set_new();
    g_autoptr(GBytes) key = grader_key(grader, true);
    file_set_add(term, ANSWER_KEY_FILE, key);
    file_set_take_text(term, RUBRIC_FILE, rubric_to_text(rubric, false));
    if (release->may_run_unconfined) {
        file_set_add_text(term, TERM_UNCONFINED,
                          "This grader gives scores even where it cannot confine code.\n");
    }
    if (release->own_rules != NULL) {
        g_autoptr(FileSet) whole = handout_whole_assignment(rubric->assignment);
        file_set_take_text(whole, RUBRIC_FILE, rubric_to_text(rubric, true));
        file_set_add_all(term, TERM_ASSIGNMENT, whole);
        file_set_add_text(term, TERM_PHRASE, release->own_rules);
    }
    if (release->target->is_public) {
        add_official(term, TERM_ASSIGNMENT, rubric->assignment, handout);
        return sources_add(term, TERM_ANSWERS, DEMOS, "\\.xml$", error) ? g_steal_pointer(&term)
                                                                        : NULL;
    }
    return g_steal_pointer(&term);
}

/* PrairieLearn tells questions apart by UUID. One that is made from the assignment's name stays the
 * same when the assignment is released again. */
static bool name_question(FileSet *bundle, const Assignment *assignment, GError **error)
{
    static const char path[] = "question/info.json";
    if (file_set_find(bundle, path) == NULL) {
        return true;
    }
    g_autofree char *template = bytes_as_text(file_set_find(bundle, path));
    g_autoptr(JsonNode) info = json_from_string(template, error);
    if (info == NULL) {
        return false;
    }
    g_autofree char *name = g_strconcat("flockwork ", assignment->name, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    g_autofree char *uuid = g_strdup_printf("%.8s-%.4s-4%.3s-8%.3s-%.12s", hash, hash + 8,
                                            hash + 12, hash + 15, hash + 18);
    /* Courses already have the flocking question under the template's own UUID. */
    if (!g_str_equal(assignment->name, "flocking")) {
        json_object_set_string_member(json_node_get_object(info), "uuid", uuid);
    }
    json_object_set_string_member(json_node_get_object(info), "title", assignment->title);
    return file_set_take_text(bundle, path, json_to_string(info, TRUE));
}

static FileSet *for_platform(const Release *release, const FileSet *tree, const FileSet *term,
                             GError **error)
{
    const Target *target = release->target;
    g_autoptr(FileSet) bundle = file_set_new();
    g_autofree char *source_folder = g_build_filename(target->grader_folder, "flockwork", NULL);
    file_set_add_all(bundle, source_folder, tree);
    file_set_add_all(bundle, target->term_folder, term);
    if (!sources_add_template(bundle, target->grader_folder, "graders", error)) {
        return NULL;
    }
    if (target->inner_tar != NULL) {
        g_autofree char *template = g_strconcat(target->name, "-tar", NULL);
        g_autoptr(GBytes) tar = sources_add_template(bundle, "", template, error)
                                    ? file_set_pack(bundle, PACKING_TAR, error)
                                    : NULL;
        if (tar == NULL) {
            return NULL;
        }
        g_ptr_array_set_size(bundle->files, 0);
        file_set_add(bundle, target->inner_tar, tar);
    }
    bool made = sources_add_template(bundle, "", target->name, error) &&
                name_question(bundle, release->rubric->assignment, error);
    return made ? g_steal_pointer(&bundle) : NULL;
}

FileSet *release_make(const Release *release, GError **error)
{
    const Rubric *rubric = release->rubric;
    g_autoptr(Grader) grader = grader_new(rubric, error);
    if (grader == NULL || !review(grader, rubric, error)) {
        return NULL;
    }
    g_autoptr(GBytes) public_key = grader_key(grader, false);
    g_autoptr(FileSet) handout = handout_assignment(rubric, public_key, error);
    g_autoptr(FileSet) homework = handout != NULL ? handout_homework(rubric, error) : NULL;
    if (homework == NULL || release->target->is_page) {
        return homework != NULL ? web_make(release, handout, homework, error) : NULL;
    }
    g_autoptr(FileSet) tree = source_tree(release, handout, homework, error);
    if (tree != NULL && release->target->is_for_students) {
        FileSet *bundle = file_set_new();
        file_set_add_all(bundle, rubric->assignment->name, tree);
        return bundle;
    }
    g_autoptr(FileSet) term = tree != NULL ? term_files(release, grader, handout, error) : NULL;
    return term != NULL ? for_platform(release, tree, term, error) : NULL;
}
