/* `flockwork view`. The window is a program of its own, so that no other command needs GTK. */
#include "base/paths.h"
#include "cli/command.h"
#include "runner/brain.h"
#include "session/native/launch.h"
#include "session/native/playlist.h"

#include <errno.h>
#include <unistd.h>

static Launch given = {.select = -1, .history_mb = 256};

static const GOptionEntry options[] = {
    {"versus", 0, 0, G_OPTION_ARG_FILENAME, &given.versus,
     "Run a second brain beside the first, in step", "BRAIN"},
    {"paused", 0, 0, G_OPTION_ARG_NONE, &given.paused, "Wait for Play", NULL},
    {"step", 0, 0, G_OPTION_ARG_INT, &given.step, "Run up to this step, and pause", "N"},
    {"select", 0, 0, G_OPTION_ARG_INT, &given.select, "Start with this agent selected", "ID"},
    {"ghost", 0, 0, G_OPTION_ARG_NONE, &given.ghost, "Lay the sample run under a course world",
     NULL},
    {"present", 0, 0, G_OPTION_ARG_NONE, &given.present, "Start in full screen, for a hall", NULL},
    {"theme", 0, 0, G_OPTION_ARG_STRING, &given.theme, "light or dark (default: the desktop's)",
     "THEME"},
    {"history", 0, 0, G_OPTION_ARG_INT, &given.history_mb,
     "Megabytes of memory to keep for rewinding (default 256)", "MB"},
    {0},
};

static bool check_options(GError **error)
{
    if (given.theme != NULL && !g_str_equal(given.theme, "light") &&
        !g_str_equal(given.theme, "dark")) {
        return fail_as(error, ERROR_USAGE, "--theme is light or dark, not \"%s\"", given.theme);
    }
    return command_check_range("--step", given.step, 0, INFINITY, error) &&
           command_check_range("--history", given.history_mb, 1, INFINITY, error);
}

/* A brain that does not compile is left for the window to show. */
static bool check_brain(const char *name, GError **error)
{
    if (name == NULL || g_file_test(name, G_FILE_TEST_IS_REGULAR)) {
        return true;
    }
    g_autoptr(Brain) brain = brain_open(name, NULL, error);
    return brain != NULL;
}

static bool check_worlds(char **names, GError **error)
{
    for (char **name = names; *name != NULL; name++) {
        if (g_file_test(*name, G_FILE_TEST_IS_DIR) || g_str_equal(*name, READY_LECTURE)) {
            continue;
        }
        if (g_str_equal(*name, "-") || (g_file_test(*name, G_FILE_TEST_EXISTS) &&
                                        !g_file_test(*name, G_FILE_TEST_IS_REGULAR))) {
            return fail(error,
                        "%s: the window watches its world's file, so it cannot take a pipe; "
                        "save the world first",
                        *name);
        }
        g_autoptr(World) world = command_open_world(*name, error);
        if (world == NULL) {
            return false;
        }
    }
    return true;
}

static bool has_display(void)
{
    static const char *const names[] = {"DISPLAY", "WAYLAND_DISPLAY", "GDK_BACKEND"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *value = g_getenv(names[i]);
        if (value != NULL && *value != '\0') {
            return true;
        }
    }
    return false;
}

static bool run(char **arguments, GError **error)
{
    if (!check_options(error) || !check_worlds(arguments, error) ||
        !check_brain(shared_options.brain, error) || !check_brain(given.versus, error)) {
        return false;
    }
    g_autofree char *program = paths_built("src/window/flockwork-view");
    if (!g_file_test(program, G_FILE_TEST_IS_EXECUTABLE)) {
        return fail(error, "this flockwork was built without its window. Install GTK 3 "
                           "(libgtk-3-dev) and build it again, or use `flockwork render`.");
    }
    if (!has_display()) {
        return fail(error, "there is no display to open a window on. Log in with `ssh -X`, or "
                           "make a picture with `flockwork render WORLD -o picture.png`.");
    }

    Launch launch = given;
    launch.assignment = command_assignment()->folder;
    launch.variant = shared_options.variant != NULL ? shared_options.variant : "";
    launch.student = shared_options.student != NULL ? shared_options.student : "";
    launch.brain = shared_options.brain != NULL ? shared_options.brain : "";
    launch.versus = given.versus != NULL ? given.versus : "";
    launch.theme = given.theme != NULL ? given.theme : "";
    launch.in_process = shared_options.in_process;
    launch.overrides = shared_options.overrides;
    g_autofree char *text = launch_to_text(&launch);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, text, NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command_line = g_strv_builder_end(builder);
    execv(program, command_line);
    return fail(error, "cannot start %s: %s", program, g_strerror(errno));
}

const Command command_view = {
    .name = "view",
    .arguments = "[WORLD...]",
    .summary = "Watch, debug and edit worlds in a window",
    .examples = "flockwork view fo1 --ghost\n"
                "flockwork view split.xml --paused\n"
                "flockwork view fl2 --brain flocker.c --versus reference\n"
                "flockwork view stories/ --present\n",
    .options = options,
    .max_arguments = G_MAXUINT,
    .takes_overrides = true,
    .takes_brain = true,
    .run = run,
};
