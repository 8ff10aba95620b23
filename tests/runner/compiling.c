#include "kit.h"

#include <glib/gstdio.h>

#define SIGNATURE "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)"
#define TURNS(amount) SIGNATURE "{ return (Decision){.turn = " amount "}; }\n"

static double turn_of(const char *path, const BrainOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Brain) brain = brain_open(path, options, &error);
    g_assert_no_error(error);
    g_autoptr(Runner) runner = brain_run(brain, NULL, NULL);
    return kit_decide(runner, 0).turn;
}

static char *refusal(const char *path, ErrorCode code)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(brain_open(path, &(BrainOptions){.cpu_seconds = 2}, &error));
    g_assert_error(error, FLOCKWORK_ERROR, (int)code);
    return g_strdup(error->message);
}

static void assert_refused(const char *text, const char *words)
{
    g_autofree char *message = refusal(kit_write("flocker.c", text), ERROR_BRAIN);
    assert_contains(message, words);
}

static void test_errors_name_the_line(void)
{
    assert_refused("\n\nint x = ;\n" TURNS("0"), "flocker.c:3:9: error: ");
    assert_refused("int helper(void);\n\n" TURNS("helper()"), "undefined reference to `helper'");
    assert_refused("", "flocker.c: there is no function deliberate()");
    assert_refused("int main(void) { return 0; }", "there is no function deliberate()");
    assert_refused("int deliberate(void) { return 0; }", "conflicting types");
}

static void test_messages_repeat(void)
{
    const char *text = "int helper(void);\n__asm__(\".warning\");\n" TURNS("helper()");
    g_autofree char *first = refusal(kit_write("one/flocker.c", text), ERROR_BRAIN);
    g_autofree char *second = refusal(kit_write("two/flocker.c", text), ERROR_BRAIN);
    g_assert_cmpstr(first, ==, second);
}

static void test_warnings(void)
{
    const char *text = "static int idle;\n" TURNS("0");
    for (int from_cache = 0; from_cache < 2; from_cache++) {
        g_autoptr(Brain) brain = brain_compile(source_with(NULL, text, NULL), NULL, NULL);
        assert_contains(brain->module.warnings, "flocker.c:1:12: warning: ");
    }
    g_autoptr(Brain) clean = brain_compile(source_with(NULL, TURNS("0"), NULL), NULL, NULL);
    g_assert_cmpstr(clean->module.warnings, ==, "");
}

/* Some compilers refuse these, and a student's grade must not depend on whose is used. */
static void test_old_habits_are_only_warnings(void)
{
    static const char *const habits[] = {
        "int habit(void) { return abs(-1); }\n",
        "habit(void) { return 1; }\n",
        "int habit(void) { int *none = 1 > 0; return none != NULL; }\n",
        "int habit(void) { double x = 0; int *wrong = &x; return wrong != NULL; }\n",
        "int habit(void) { int (*wrong)(int) = habit; return wrong != NULL; }\n",
        "void idle(void) { return 1; }\nint habit(void) { return 1; }\n",
        "int idle(void) { return; }\nint habit(void) { return 1; }\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
        g_autofree char *text = g_strconcat(habits[i], TURNS("habit()"), NULL);
        const char *path = kit_write("habit.c", text);
        g_assert_cmpfloat(turn_of(path, NULL), ==, 1);
        g_autoptr(Brain) brain = brain_open(path, NULL, NULL);
        assert_contains(brain->module.warnings, "habit.c:1:");
    }
}

static void test_old_habits_with_clang(void)
{
    g_autofree char *clang = g_find_program_in_path("clang");
    g_autofree char *before = g_strdup(g_getenv("FLOCKWORK_CC"));
    if (clang == NULL) {
        g_test_skip("there is no clang");
        return;
    }
    g_setenv("FLOCKWORK_CC", clang, true);
    test_old_habits_are_only_warnings();
    g_setenv("FLOCKWORK_CC", before != NULL ? before : "", true);
}

static void test_as_people_save_it(void)
{
    const char *text = "\xef\xbb\xbf#include \"flocker.h\"\r\n// caf\xc3\xa9\r\n" TURNS("__LINE__");
    g_assert_cmpfloat(turn_of(kit_write("marked.c", text), NULL), ==, 3);
    size_t size = 0;
    g_autofree char *wide = g_convert(text, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);
    g_assert_true(g_file_set_contents(kit_path("wide.c"), wide, (gssize)size, NULL));
    g_assert_cmpfloat(turn_of(kit_path("wide.c"), NULL), ==, 3);

    const char *names[] = {"a b/flocker (1).c", "flocker.c.txt", "Flocker.C", "-o.c", "@x.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_assert_cmpfloat(turn_of(kit_write(names[i], TURNS("7")), NULL), ==, 7);
    }
}

static void test_own_names(void)
{
    const char *text =
        "int main(void) { return 1; }\n"
        "__attribute__((noinline)) double step(double x) { return x + 5; }\n"
        "double time = 2;\n"
        "inline double twice(double x) { return 2 * x; }\n" TURNS("twice(step(time))");
    const char *path = kit_write("names.c", text);
    g_assert_cmpfloat(turn_of(path, NULL), ==, 14);
    g_assert_cmpfloat(turn_of(path, &(BrainOptions){.for_debugger = true}), ==, 14);
}

static void test_headers(void)
{
    kit_write("own/flocker.h", "#error this is not the header\n");
    kit_write("own/helpers.h", "#include \"flocker.h\"\r\n#include \"more/deep.h\"\r\n");
    kit_write("own/more/deep.h", "#include \"../Flocker.h\"\n#include \"../last.h\"\n");
    kit_write("own/last.h", "#define AMOUNT 11\n");
    const char *path = kit_write("own/flocker.c", "#include \"helpers.h\"\n" TURNS("AMOUNT"));
    g_assert_cmpfloat(turn_of(path, NULL), ==, 11);
    kit_write("own/last.h", "#define AMOUNT 12\n");
    g_assert_cmpfloat(turn_of(path, NULL), ==, 12);

    g_autoptr(Brain) brain = brain_open(path, NULL, NULL);
    const char *files[] = {path, kit_path("own/helpers.h"), kit_path("own/more/deep.h"),
                           kit_path("own/last.h"), NULL};
    g_assert_cmpstrv(brain_files(brain), files);
}

static void test_defines(void)
{
    const char *path = kit_write("defines.c", TURNS("AMOUNT"));
    const char *one[] = {"AMOUNT", NULL};
    const char *five[] = {"AMOUNT=2 + 3", NULL};
    g_assert_cmpfloat(turn_of(path, &(BrainOptions){.defines = one}), ==, 1);
    g_assert_cmpfloat(turn_of(path, &(BrainOptions){.defines = five}), ==, 5);
}

static void test_bad_names(void)
{
    g_autofree char *missing = refusal(kit_path("absent.c"), ERROR_FAILED);
    assert_contains(missing, "absent.c: cannot read");
    g_autofree char *folder = refusal(kit_path(""), ERROR_FAILED);
    assert_contains(folder, "this is a folder");
    g_autofree char *misspelt = refusal("refrence", ERROR_FAILED);
    assert_contains(misspelt, "did you mean \"reference\"?");
}

static void test_broken_compiler_is_not_the_students_fault(void)
{
    const char *path = kit_write("good.c", TURNS("99"));
    const char *cases[][2] = {{"false", "even an empty brain"}, {"absent-cc", "no such compiler"}};
    g_autofree char *before = g_strdup(g_getenv("FLOCKWORK_CC"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_setenv("FLOCKWORK_CC", cases[i][0], true);
        g_autofree char *message = refusal(path, ERROR_FAILED);
        assert_contains(message, cases[i][1]);
    }
    g_setenv("FLOCKWORK_CC", before != NULL ? before : "", true);
}

/* As conda lays one out: its headers are not under include/, and not all beside them is public. */
static void test_a_toolchain_with_its_own_library(void)
{
    const char *header = kit_write("tools/x86_64-own-linux-gnu/sysroot/own.h", "#define OWN 5\n");
    const char *secret = kit_write("tools/share/secret.h", "#define OWN 6\n");
    g_autofree char *before = g_strdup(g_getenv("FLOCKWORK_CC"));
    const char *compiler = kit_write("tools/bin/own-cc", "#!/bin/sh\nexec gcc \"$@\"\n");
    g_assert_cmpint(g_chmod(compiler, 0700), ==, 0);
    g_setenv("FLOCKWORK_CC", compiler, true);
    g_autofree char *allowed = g_strconcat("#include <", header, ">\n" TURNS("OWN"), NULL);
    g_assert_cmpfloat(turn_of(kit_write("allowed.c", allowed), NULL), ==, 5);
    g_autofree char *refused = g_strconcat("#include <", secret, ">\n" TURNS("OWN"), NULL);
    assert_refused(refused, "Permission denied");
    g_setenv("FLOCKWORK_CC", before != NULL ? before : "", true);
}

/* Landlock cannot allow a file on a Windows drive in WSL 2, where the checkout may be. */
static void test_the_guard_is_in_the_compilers_own_folder(void)
{
    const char *compiler =
        kit_write("picky/bin/cc",
                  "#!/bin/sh\n"
                  "case $LD_PRELOAD in ./*) [ ! -L \"$LD_PRELOAD\" ] && exec gcc \"$@\";; esac\n"
                  "exit 1\n");
    g_autofree char *before = g_strdup(g_getenv("FLOCKWORK_CC"));
    g_assert_cmpint(g_chmod(compiler, 0700), ==, 0);
    g_setenv("FLOCKWORK_CC", compiler, true);
    g_assert_cmpfloat(turn_of(kit_write("picky.c", TURNS("4")), NULL), ==, 4);
    g_setenv("FLOCKWORK_CC", before != NULL ? before : "", true);
}

static void test_limits(void)
{
    /* 10^8 semicolons: far past the limits, but an end comes without them too. */
    assert_refused("#define A(x) x x x x x x x x x x\n"
                   "#define B(x) A(A(A(A(x))))\nB(B(;))\n" TURNS("0"),
                   "the compiler was stopped at its limit");
    assert_refused("char large[40 << 20] = {1};\n" TURNS("large[count]"),
                   "the compiler was stopped at its limit on the size");
}

static GPtrArray *cache_entries(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    const char *folder = kit_path("cache/flockwork/brains-1");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    return paths;
}

static guint cache_size(void)
{
    g_autoptr(GPtrArray) entries = cache_entries();
    return entries->len;
}

static void test_cache(void)
{
    const char *path = kit_write("cached.c", TURNS("21"));
    guint before = cache_size();
    g_assert_cmpfloat(turn_of(path, &(BrainOptions){.no_cache = true}), ==, 21);
    g_assert_cmpuint(cache_size(), ==, before);
    g_assert_cmpfloat(turn_of(path, NULL), ==, 21);
    g_assert_cmpuint(cache_size(), ==, before + 1);

    /* Running the compiler would notice the cancel. */
    g_autoptr(GCancellable) cancelled = g_cancellable_new();
    g_cancellable_cancel(cancelled);
    BrainOptions cache_only = {.cancellable = cancelled};
    g_assert_cmpfloat(turn_of(path, &cache_only), ==, 21);

    g_autoptr(GPtrArray) entries = cache_entries();
    for (guint i = 0; i < entries->len; i++) {
        g_assert_cmpint(truncate(entries->pdata[i], 5000), ==, 0);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(brain_open(path, &cache_only, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpfloat(turn_of(path, NULL), ==, 21);

    for (int i = 0; i < 250; i++) {
        g_autofree char *name = g_strdup_printf("cache/flockwork/brains-1/old%d", i);
        kit_write(name, "");
    }
    g_assert_cmpfloat(turn_of(kit_write("cached.c", TURNS("22")), NULL), ==, 22);
    g_assert_cmpuint(cache_size(), ==, 200);
}

static void *compile_and_run(void *path)
{
    g_assert_cmpfloat(turn_of(path, NULL), ==, 31);
    return NULL;
}

static void test_at_the_same_time(void)
{
    const char *path = kit_write("shared.c", TURNS("31"));
    GThread *threads[6];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        threads[i] = g_thread_new(NULL, compile_and_run, (void *)path);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_thread_join(threads[i]);
    }
}

int main(int argc, char **argv)
{
    kit_init(&argc, &argv);
    g_test_add_func("/compiling/errors-name-the-line", test_errors_name_the_line);
    g_test_add_func("/compiling/messages-repeat", test_messages_repeat);
    g_test_add_func("/compiling/warnings", test_warnings);
    g_test_add_func("/compiling/old-habits", test_old_habits_are_only_warnings);
    g_test_add_func("/compiling/old-habits-with-clang", test_old_habits_with_clang);
    g_test_add_func("/compiling/as-people-save-it", test_as_people_save_it);
    g_test_add_func("/compiling/own-names", test_own_names);
    g_test_add_func("/compiling/headers", test_headers);
    g_test_add_func("/compiling/defines", test_defines);
    g_test_add_func("/compiling/bad-names", test_bad_names);
    g_test_add_func("/compiling/broken-compiler", test_broken_compiler_is_not_the_students_fault);
    g_test_add_func("/compiling/own-toolchain", test_a_toolchain_with_its_own_library);
    g_test_add_func("/compiling/guard-is-copied", test_the_guard_is_in_the_compilers_own_folder);
    g_test_add_func("/compiling/limits", test_limits);
    g_test_add_func("/compiling/cache", test_cache);
    g_test_add_func("/compiling/at-the-same-time", test_at_the_same_time);
    return kit_run();
}
