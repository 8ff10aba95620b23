#include "cli/command.h"

#include "base/files.h"
#include "base/output.h"
#include "base/paths.h"
#include "command_list.h"
#include "grader/assignment/folder.h"
#include "runner/confined.h"

#include <stdio.h>
#include <string.h>

#define DECLARE(name) extern const Command command_##name;
#define LIST(name) &command_##name,

EACH_COMMAND(DECLARE)
const Command *const commands[] = {EACH_COMMAND(LIST) NULL};

SharedOptions shared_options;
static gboolean rerun;

static gboolean set_seed(const char *option, const char *value, G_GNUC_UNUSED gpointer data,
                         GError **error)
{
    guint64 seed = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 0, INT32_MAX, &seed, NULL)) {
        return fail_as(error, ERROR_USAGE, "%s %s: expected a whole number from 0 to %d", option,
                       value, INT32_MAX);
    }
    shared_options.overrides.has_seed = true;
    shared_options.overrides.seed = (int)seed;
    return TRUE;
}

static const GOptionEntry override_options[] = {
    {"seed", 0, 0, G_OPTION_ARG_CALLBACK, (gpointer)set_seed, "Decides everything that is random",
     "N"},
    {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared_options.overrides.sets,
     "Changes an attribute of a kind, or of the world; can be repeated", "KIND.ATTR=VALUE"},
    {"rerun", 0, 0, G_OPTION_ARG_NONE, &rerun,
     "Simulates a log from its first state, in place of playing it", NULL},
    {0},
};

static const GOptionEntry brain_options[] = {
    {"brain", 0, 0, G_OPTION_ARG_FILENAME, &shared_options.brain,
     "A C file, reference or reference-course (default: ./flocker.c, or else reference)", "BRAIN"},
    {"in-process", 0, 0, G_OPTION_ARG_NONE, &shared_options.in_process,
     "Runs the brain unconfined in this process, for gdb and valgrind", NULL},
    {0},
};

static const GOptionEntry assignment_options[] = {
    {"assignment", 0, 0, G_OPTION_ARG_FILENAME, &shared_options.assignment,
     "A folder or a shipped name (default: the one that the work came from, or else flocking)",
     "DIR|NAME"},
    {"variant", 0, 0, G_OPTION_ARG_FILENAME, &shared_options.variant,
     "Uses the rules that this secret phrase gives, and not the public ones", "PHRASE"},
    {"student", 0, 0, G_OPTION_ARG_FILENAME, &shared_options.student,
     "With --variant: the rules of this student alone", "ID"},
    {0},
};

GOptionEntry *command_options(const Command *command, const GOptionEntry *last)
{
    const GOptionEntry *lists[] = {command->first_options,
                                   command->options,
                                   command->takes_brain ? brain_options : NULL,
                                   command->takes_overrides ? override_options : NULL,
                                   assignment_options,
                                   last};
    GArray *options = g_array_new(true, false, sizeof(GOptionEntry));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const GOptionEntry *option = lists[i]; option != NULL && option->long_name != NULL;
             option++) {
            g_array_append_vals(options, option, 1);
        }
    }
    return (GOptionEntry *)g_array_free(options, false);
}

/* The first of these files or folders that is, or lies in, a homework folder; or NULL. */
static char *find_homework(const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (paths[i] != NULL && g_file_test(paths[i], G_FILE_TEST_EXISTS)) {
            g_autofree char *folder = g_file_test(paths[i], G_FILE_TEST_IS_DIR)
                                          ? g_strdup(paths[i])
                                          : g_path_get_dirname(paths[i]);
            g_autofree char *origin = g_build_filename(folder, HOMEWORK_ASSIGNMENT, NULL);
            if (g_file_test(origin, G_FILE_TEST_EXISTS)) {
                return g_steal_pointer(&folder);
            }
        }
    }
    return NULL;
}

static Assignment *selected;

bool command_select_assignment(const char *name, const char *homework, GError **error)
{
    Assignment *opened = assignment_select(name, homework, error);
    selected = opened != NULL ? opened : selected;
    return opened != NULL;
}

const Assignment *command_assignment(void)
{
    return selected;
}

bool command_prepare(const Command *command, char **arguments, GError **error)
{
    shared_options.overrides.start_only = rerun;
    const char *places[] = {shared_options.brain, arguments[0], "."};
    if (shared_options.student != NULL && shared_options.variant == NULL) {
        return fail_as(error, ERROR_USAGE, "--student needs --variant PHRASE");
    }
    g_autofree char *homework = command->is_homework || command->takes_brain
                                    ? find_homework(places, G_N_ELEMENTS(places))
                                    : NULL;
    if (!command_select_assignment(shared_options.assignment, homework, error)) {
        return false;
    }
    /* Whoever has the phrase wants the assignment itself, and not a student's copy of it. */
    g_autofree char *name = g_strdup(command_assignment()->name);
    bool is_copy = shared_options.assignment == NULL && homework != NULL &&
                   command_assignment()->solution == NULL;
    if (shared_options.variant != NULL && is_copy) {
        command_select_assignment(name, NULL, NULL);
    } else if (shared_options.assignment == NULL && command->is_homework &&
               !assignment_is_shipped(command_assignment()) && homework != NULL &&
               arguments[0] != NULL && !g_str_equal(homework, ".")) {
        fprintf(
            stderr,
            "note: this follows %s, which the folder's owner can change; for an official grade, "
            "give --assignment\n",
            command_assignment()->place);
    }
    return shared_options.variant == NULL ||
           assignment_select_variant(selected, shared_options.variant, shared_options.student,
                                     error);
}

/* A bare name means the shipped world, even beside a file that is called so. */
static void mention_own_world(const char *name)
{
    g_autofree char *own = g_strconcat(name, ".xml", NULL);
    g_auto(GStrv) here = files_list(".");
    for (char **file = here; *file != NULL; file++) {
        if (g_ascii_strncasecmp(*file, own, strlen(own)) == 0) {
            fprintf(stderr, "%s: this is the shipped world; for your own file, write %s\n", name,
                    *file);
            return;
        }
    }
}

char *command_locate_world(const char *name, GError **error)
{
    if (strcmp(name, "-") == 0) {
        return g_strdup("/dev/stdin");
    }
    char *path = world_locate(name, error);
    if (path != NULL && strcmp(path, name) != 0) {
        mention_own_world(name);
    }
    return path;
}

/* Says which brain is the default, for a world that was named in another folder. */
static void mention_brain(const char *world)
{
    g_autofree char *folder = g_path_get_dirname(world);
    if (shared_options.brain != NULL || paths_same_file(folder, ".") ||
        !g_file_test(world, G_FILE_TEST_IS_REGULAR)) {
        return;
    }
    const char *running = brain_default_name();
    g_autofree char *beside = g_build_filename(folder, "flocker.c", NULL);
    if (g_file_test(beside, G_FILE_TEST_EXISTS) && !paths_same_file(beside, running)) {
        fprintf(stderr, "%s: the brain is %s; for the one beside this world, add --brain %s\n",
                world, running, beside);
    } else if (brain_is_reference(running)) {
        fprintf(stderr,
                "%s: the brain is %s, as there is no flocker.c here; --brain names another\n",
                world, running);
    }
}

bool command_open_runner(const World *world, const char *name, unsigned jobs, Runner **runner,
                         GError **error)
{
    if (!sim_needs_mind(world) && shared_options.brain == NULL) {
        return true;
    }
    mention_brain(name);
    RunOptions options = {jobs, shared_options.in_process, .echo = true, .diagnose = true};
    *runner = runner_open(shared_options.brain, &options, error);
    return *runner != NULL;
}

bool command_check_range(const char *option, double value, double low, double high, GError **error)
{
    return (value >= low && value <= high) ||
           (isinf(high)
                ? fail_as(error, ERROR_USAGE, "%s must be %.10g or more", option, low)
                : fail_as(error, ERROR_USAGE, "%s must be from %.10g to %.10g", option, low, high));
}

World *command_open_world(const char *name, GError **error)
{
    g_autofree char *path = command_locate_world(name, error);
    World *world = path != NULL ? world_read(path, &shared_options.overrides, error) : NULL;
    for (guint i = 0; world != NULL && i < world->warnings->len; i++) {
        fprintf(stderr, "%s\n", (const char *)g_ptr_array_index(world->warnings, i));
    }
    return world;
}

Rubric *command_open_rubric(const char *path, const char *seed, GError **error)
{
    g_autoptr(Rubric) rubric = rubric_read(command_assignment(), path, error);
    g_autoptr(GError) wrong = NULL;
    if (rubric != NULL && seed != NULL && !rubric_set_seed(rubric, seed, &wrong)) {
        fail_as(error, ERROR_USAGE, "--seed: %s", wrong->message);
        return NULL;
    }
    for (size_t i = 0; rubric != NULL && i < rubric->warnings->len; i++) {
        fprintf(stderr, "%s\n", (const char *)rubric->warnings->pdata[i]);
    }
    return g_steal_pointer(&rubric);
}

const char *command_work_folder(void)
{
    bool is_top = !g_file_test("flocker.c", G_FILE_TEST_EXISTS) &&
                  g_file_test("student/flocker.c", G_FILE_TEST_EXISTS) &&
                  g_file_test("grader/meson.build", G_FILE_TEST_EXISTS);
    return is_top ? "student" : ".";
}

bool command_write(const char *path, char *text, GError **error)
{
    g_autofree char *taken = text;
    return taken != NULL &&
           output_write_file(path != NULL ? path : "-", taken, strlen(taken), error);
}

/* Also for files that are yet to be written. */
static bool is_same_file(const char *a, const char *b)
{
    if (a == NULL || b == NULL) {
        return false;
    }
    if (strcmp(a, "-") != 0 && g_file_test(a, G_FILE_TEST_EXISTS)) {
        return paths_same_file(a, b);
    }
    g_autofree char *full_a = g_canonicalize_filename(a, NULL);
    g_autofree char *full_b = g_canonicalize_filename(b, NULL);
    return strcmp(full_a, full_b) == 0;
}

bool command_keeps_input(const char *output, const char *input, GError **error)
{
    return !is_same_file(output, input) ||
           fail(error, "%s: this is an input, and would be lost; write to another file", output);
}

/* Opening a named pipe would be noticed at its other end, so only files are tried. */
static bool can_write(const char *path, GError **error)
{
    if (path == NULL ||
        (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))) {
        return true;
    }
    g_autoptr(Output) trial = output_open(path, error);
    return trial != NULL;
}

bool command_check_outputs(const char *const *outputs, size_t output_count, const World *world,
                           GError **error)
{
    for (size_t i = 0; i < output_count; i++) {
        if (!command_keeps_input(outputs[i], world->path, error) ||
            !command_keeps_input(outputs[i], shared_options.brain, error) ||
            !command_keeps_input(outputs[i], "flocker.c", error) || !can_write(outputs[i], error)) {
            return false;
        }
        for (size_t j = 0; j < i; j++) {
            if (is_same_file(outputs[i], outputs[j])) {
                return fail_as(error, ERROR_USAGE, "two outputs cannot both go to %s", outputs[i]);
            }
        }
    }
    return true;
}
