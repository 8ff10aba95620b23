#include "grader/publish/bundles/release.h"

#include "base/error.h"
#include "grader/assignment/folder.h"
#include "grader/publish/autograder/platform.h"
#include "grader/publish/bundles/sources.h"
#include "grader/publish/bundles/students.h"
#include "grader/publish/bundles/web.h"
#include "grader/publish/handout/handout.h"
#include "grader/publish/handout/review.h"

#include <json-glib/json-glib.h>
#include <string.h>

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

static bool review(Grader *grader, const Rubric *rubric, GError **error)
{
    g_autoptr(Submission) solution = review_open_solution(rubric->assignment, error);
    g_autoptr(Grade) grade =
        solution != NULL
            ? review_grade_solution(grader, solution, &(GradeOptions){.self_check = true}, error)
            : NULL;
    return grade != NULL && review_assignment(grader, rubric, grade, error);
}

/* With the hand-out's files, it is an assignment that has only these rules. */
static void add_varied_solution(FileSet *tree, const char *folder, const Assignment *assignment)
{
    g_autoptr(FileSet) files = file_set_new();
    g_autoptr(GPtrArray) paths = assignment_list(assignment, "solution/*");
    g_ptr_array_extend_and_steal(paths, assignment_list(assignment, HIDDEN_FOLDER "/*"));
    for (guint i = 0; i < paths->len; i++) {
        file_set_add(files, paths->pdata[i], assignment_file(assignment, paths->pdata[i]));
    }
    file_set_add_text(files, SOLUTION_FILE, assignment->solution);
    file_set_add_all(tree, folder, files);
}

/* The tree's one assignment, and the student's folder. */
static bool add_assignment(FileSet *tree, const Grader *grader, const Rubric *rubric,
                           bool with_solution, GError **error)
{
    g_autoptr(GBytes) key = grader_key(grader, false);
    g_autoptr(FileSet) handout = handout_assignment(rubric, key, error);
    g_autoptr(FileSet) homework = handout != NULL ? handout_homework(rubric, error) : NULL;
    if (homework == NULL) {
        return false;
    }
    g_autofree char *folder = g_build_filename(SHIPPED_FOLDER, rubric->assignment->name, NULL);
    if (with_solution && rubric->assignment->is_varied) {
        add_varied_solution(tree, folder, rubric->assignment);
    } else if (with_solution) {
        g_autoptr(FileSet) whole = handout_whole_assignment(rubric->assignment);
        file_set_add_all(tree, folder, whole);
    }
    for (guint i = 0; i < handout->files->len; i++) {
        const NamedBytes *file = handout->files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        g_autofree char *among_worlds = g_build_filename("worlds", file->path, NULL);
        /* The assignment's own rubric may name students, or hold the seed. */
        if (file_set_find(tree, path) == NULL || g_str_equal(file->path, RUBRIC_FILE)) {
            file_set_add(tree, path, file->bytes);
        }
        if (!with_solution && g_str_has_prefix(file->path, SAMPLES_FOLDER "/")) {
            file_set_add(tree, among_worlds, file->bytes);
        }
    }
    file_set_add_text(tree, DEFAULT_ASSIGNMENT, rubric->assignment->name);
    file_set_add_all(tree, "student", homework);
    return true;
}

/* What a platform grades by this term. */
static void add_term(FileSet *set, const char *folder, const Grader *grader, const Rubric *rubric)
{
    g_autoptr(GBytes) key = grader_key(grader, true);
    g_autofree char *key_path = g_build_filename(folder, ANSWER_KEY_FILE, NULL);
    g_autofree char *rubric_path = g_build_filename(folder, RUBRIC_FILE, NULL);
    g_autofree char *text = rubric_to_text(rubric, false);
    file_set_add(set, key_path, key);
    file_set_add_text(set, rubric_path, text);
}

static FileSet *for_students(FileSet *tree, const Rubric *rubric, const char *seed_phrase,
                             GError **error)
{
    if (!students_adapt(tree, rubric, seed_phrase, error)) {
        return NULL;
    }
    FileSet *bundle = file_set_new();
    file_set_add_all(bundle, rubric->assignment->name, tree);
    return bundle;
}

/* Takes the files below `from` out of the tree, and puts them below `to`. */
static void move_folder(FileSet *tree, const char *from, FileSet *bundle, const char *to)
{
    g_autofree char *prefix = g_strconcat(from, "/", NULL);
    for (guint i = tree->files->len; i-- > 0;) {
        const NamedBytes *file = tree->files->pdata[i];
        if (g_str_has_prefix(file->path, prefix)) {
            g_autofree char *path = g_build_filename(to, file->path + strlen(prefix), NULL);
            file_set_add(bundle, path, file->bytes);
            g_ptr_array_remove_index(tree->files, i);
        }
    }
}

/* Leaves in the tree only what students may have. The rest goes in the term's folder. */
static bool make_public(FileSet *tree, FileSet *bundle, const char *term, const Grader *grader,
                        const Rubric *rubric, GError **error)
{
    g_autofree char *whole = g_build_filename(SHIPPED_FOLDER, rubric->assignment->name, NULL);
    g_autofree char *assignment = g_build_filename(term, TERM_ASSIGNMENT, NULL);
    g_autofree char *answers = g_build_filename(term, TERM_ANSWERS, NULL);
    move_folder(tree, whole, bundle, assignment);
    move_folder(tree, "worlds/demo", bundle, answers);
    return add_assignment(tree, grader, rubric, false, error) &&
           students_check_for_leaks(tree, rubric, NULL, error);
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
    g_autofree char *text = json_to_string(info, TRUE);
    file_set_add_text(bundle, path, text);
    return true;
}

static FileSet *for_platform(const Target *target, FileSet *tree, const Grader *grader,
                             const Rubric *rubric, bool may_run_unconfined, GError **error)
{
    g_autoptr(FileSet) bundle = file_set_new();
    if (may_run_unconfined) {
        g_autofree char *path = g_build_filename(target->term_folder, TERM_UNCONFINED, NULL);
        file_set_add_text(bundle, path,
                          "This grader gives scores even where it cannot confine code.\n");
    }
    if (target->is_public &&
        !make_public(tree, bundle, target->term_folder, grader, rubric, error)) {
        return NULL;
    }
    g_autofree char *source_folder = g_build_filename(target->grader_folder, "flockwork", NULL);
    file_set_add_all(bundle, source_folder, tree);
    if (!sources_add_template(bundle, target->grader_folder, "graders", error)) {
        return NULL;
    }
    add_term(bundle, target->term_folder, grader, rubric);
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
                name_question(bundle, rubric->assignment, error);
    return made ? g_steal_pointer(&bundle) : NULL;
}

FileSet *release_make(const Target *target, const Rubric *rubric, const char *seed_phrase,
                      bool may_run_unconfined, GError **error)
{
    g_autoptr(Grader) grader = grader_new(rubric, error);
    if (grader == NULL || !review(grader, rubric, error)) {
        return NULL;
    }
    if (target->is_page) {
        g_autoptr(GBytes) key = grader_key(grader, false);
        return web_make(rubric, key, seed_phrase, error);
    }
    g_autoptr(FileSet) tree =
        sources_gather(target->is_for_students ? FOR_STUDENTS : FOR_PLATFORMS, error);
    if (tree == NULL || !add_assignment(tree, grader, rubric, !target->is_for_students, error)) {
        return NULL;
    }
    return target->is_for_students
               ? for_students(tree, rubric, seed_phrase, error)
               : for_platform(target, tree, grader, rubric, may_run_unconfined, error);
}
