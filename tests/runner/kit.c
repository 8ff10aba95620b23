#include "kit.h"

#include "base/paths.h"

#include <ftw.h>
#include <stdio.h>

static char *folder;

void kit_init(int *argc, char ***argv)
{
    folder = g_dir_make_tmp("flockwork-test-XXXXXX", NULL);
    g_assert_nonnull(folder);
    g_setenv("XDG_CACHE_HOME", kit_path("cache"), true);
    paths_init((*argv)[0]);
    g_test_init(argc, argv, NULL);
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place)
{
    (void)about, (void)type, (void)place;
    return remove(path);
}

int kit_run(void)
{
    int status = g_test_run();
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    g_free(folder);
    return status;
}

const char *kit_path(const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

const char *kit_write(const char *name, const char *text)
{
    g_autofree char *parent = g_path_get_dirname(kit_path(name));
    g_mkdir_with_parents(parent, 0700);
    remove(kit_path(name)); /* some GLibs do not truncate */
    g_assert_true(
        g_file_set_contents_full(kit_path(name), text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return kit_path(name);
}

char *kit_text(const char *top, const char *body)
{
    static const char *const headers[] = {
        "assert", "errno", "fcntl",  "signal",   "stdio",    "stdlib",
        "string", "time",  "unistd", "sys/mman", "sys/stat", "arpa/inet",
    };
    GString *text = g_string_new("#include \"flocker.h\"\n");
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_string_append_printf(text, "#include <%s.h>\n", headers[i]);
    }
    g_string_append_printf(text,
                           "#line %d\n%s\n"
                           "Decision deliberate(Flocker *self, const Percept *percepts, "
                           "size_t count) { Decision d = {0};\n%s\nreturn d; }\n",
                           TOP_LINE, top, body);
    return g_string_free(text, FALSE);
}

Runner *kit_runner(const char *top, const char *body, const RunOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = kit_text(top, body);
    g_autoptr(Brain) brain = brain_compile(source_with(NULL, text, NULL), NULL, &error);
    g_assert_no_error(error);
    Runner *runner = brain_run(brain, options, &error);
    g_assert_no_error(error);
    return runner;
}

Situation kit_situation(double speed)
{
    static const Percept percepts[] = {
        {.category = BOID, .distance = 30, .angle = 0.5},
        {.category = LIGHT, .distance = 70, .angle = -1},
    };
    return (Situation){.self = {.speed = speed, .max_speed = 4}, .percepts = percepts, .count = 2};
}

Response kit_decide(Runner *runner, double speed)
{
    g_autoptr(GError) error = NULL;
    Situation situation = kit_situation(speed);
    Response decision = {0};
    size_t answered = 0;
    runner_answer(runner, &situation, 1, &decision, &answered, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(answered, ==, 1);
    g_assert_null(runner_fault(runner, false));
    return decision;
}

const Fault *kit_fault(Runner *runner, double speed)
{
    g_autoptr(GError) error = NULL;
    Situation situation = kit_situation(speed);
    Response decision;
    size_t answered = 1;
    g_assert_false(runner_answer(runner, &situation, 1, &decision, &answered, &error));
    g_assert_error(error, FLOCKWORK_ERROR, ERROR_BRAIN);
    g_assert_cmpuint(answered, ==, 0);
    g_assert_cmpstr(error->message, ==, runner_fault(runner, false)->message);
    return runner_fault(runner, false);
}
