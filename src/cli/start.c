#include "cli/command.h"
#include "grader/assignment/folder.h"
#include "grader/grade/grade.h"
#include "grader/publish/handout/handout.h"

#include <stdio.h>

static char *rubric_path;

static const GOptionEntry options[] = {
    {"rubric", 0, 0, G_OPTION_ARG_FILENAME, &rubric_path,
     "The hand-out, and the grades in that folder, follow this rubric", "FILE"},
    {0},
};

/* What tells later commands in the folder which assignment it is. */
static FileSet *origin_files(const Rubric *rubric, GError **error)
{
    g_autoptr(FileSet) set = file_set_new();
    if (assignment_is_shipped(rubric->assignment) && rubric_path == NULL) {
        file_set_take_text(set, HOMEWORK_ASSIGNMENT,
                           g_strconcat(rubric->assignment->name, "\n", NULL));
        return g_steal_pointer(&set);
    }
    g_autoptr(Grader) grader = grader_new(rubric, error);
    g_autoptr(GBytes) key = grader != NULL ? grader_key(grader, false) : NULL;
    g_autoptr(FileSet) handout = key != NULL ? handout_assignment(rubric, key, error) : NULL;
    if (handout == NULL) {
        return NULL;
    }
    file_set_add_all(set, HOMEWORK_ASSIGNMENT, handout);
    return g_steal_pointer(&set);
}

/* The work of one assignment must not be graded as another's. */
static bool check_origin(const char *folder, GError **error)
{
    g_autofree char *origin = g_build_filename(folder, HOMEWORK_ASSIGNMENT, NULL);
    g_autofree char *declarations = g_build_filename(folder, ASSIGNMENT_FILE, NULL);
    if (g_file_test(declarations, G_FILE_TEST_EXISTS)) {
        return fail(error, "%s: this is an assignment's own folder; name another for the homework",
                    folder);
    }
    g_autoptr(Assignment) earlier =
        g_file_test(origin, G_FILE_TEST_EXISTS) ? assignment_of_homework(folder, NULL) : NULL;
    return earlier == NULL || g_str_equal(earlier->name, command_assignment()->name) ||
           fail(error, "%s: this folder has the assignment %s; name another for %s", folder,
                earlier->name, command_assignment()->name);
}

/* The README that is there stays, so the rules that it states must stay too. */
static bool check_rules(const char *folder, const FileSet *origin, GError **error)
{
    static const char *const paths[] = {HOMEWORK_ASSIGNMENT, HOMEWORK_ASSIGNMENT "/" README_FILE};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *path = g_build_filename(folder, paths[i], NULL);
        g_autofree char *before = NULL;
        GBytes *bytes = file_set_find(origin, paths[i]);
        g_autofree char *now = bytes != NULL ? bytes_as_text(bytes) : NULL;
        if (g_file_get_contents(path, &before, NULL, NULL) && g_strcmp0(before, now) != 0) {
            return fail(error,
                        "%s: this folder was started with other rules or points; name a new "
                        "one, and move the work into it",
                        folder);
        }
    }
    return true;
}

static bool run(char **arguments, GError **error)
{
    const char *folder = arguments[0];
    g_autoptr(Rubric) rubric =
        check_origin(folder, error) ? command_open_rubric(rubric_path, NULL, error) : NULL;
    g_autoptr(FileSet) homework = rubric != NULL ? handout_homework(rubric, error) : NULL;
    g_autoptr(FileSet) files = homework != NULL ? origin_files(rubric, error) : NULL;
    if (files == NULL || !check_rules(folder, files, error)) {
        return false;
    }
    for (guint i = 0; i < homework->files->len; i++) {
        const NamedBytes *file = homework->files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->path, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
            file_set_add(files, file->path, file->bytes);
        } else if (!g_str_has_prefix(file->path, "images/")) {
            fprintf(stderr, "%s is already there, and is left as it is.\n", path);
        }
    }
    if (!file_set_save(files, folder, error)) {
        return false;
    }
    printf("The assignment is in %s. Begin with README.md there.\n", folder);
    return true;
}

const Command command_start = {
    .name = "start",
    .arguments = "FOLDER",
    .summary = "Put the assignment and its starter files in a folder",
    .examples = "flockwork start flocking\n"
                "flockwork start warm-up --assignment vehicles\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run,
};
