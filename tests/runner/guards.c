/* Each attempt here is harmless if it succeeds: one fork that exits, signal 0, files in the test's
 * own folder, and a listener that the test opened. Each is also run with the guards off, to show
 * that it is the guards that stop it. */
#include "kit.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define SECRET "made-up-secret"

static void switch_off(const char *guards)
{
    g_setenv("FLOCKWORK_WITHOUT", guards, true);
}

/* Whether `attempt`, a C expression, is true in deliberate() and in a constructor alike. */
static bool succeeds(const char *attempt, const char *refusal)
{
    g_autofree char *top =
        g_strdup_printf("static int attempt(void) { return %s; } static int early;"
                        "__attribute__((constructor)) void start(void) { early = attempt(); }",
                        attempt);
    g_autoptr(Runner) runner = kit_runner(top, "d.turn = attempt(); d.speed = early;", NULL);
    Response decision = kit_decide(runner, 0);
    g_assert_cmpfloat(decision.turn, ==, decision.speed);
    g_autofree char *refusals = runner_refusals(runner);
    g_assert_cmpstr(refusals, ==, refusal);
    return decision.turn != 0;
}

static G_GNUC_PRINTF(2, 3) void assert_refused(const char *refusal, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *attempt = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!guards_in_force().seccomp) {
        g_test_skip("this machine has no seccomp");
        return;
    }
    g_assert_false(succeeds(attempt, refusal));
    switch_off("landlock");
    g_assert_false(succeeds(attempt, refusal));
    switch_off("landlock,seccomp");
    /* RLIMIT_NPROC still stops an ordinary user's fork. */
    g_assert_true(succeeds(attempt, NULL) || g_strcmp0(refusal, "start a process") == 0);
    switch_off("");
}

static void test_files(void)
{
    const char *secret = kit_write("secret.h", SECRET);
    assert_refused("open a file", "fopen(\"%s\", \"r\") != NULL", secret);
    assert_refused("open a file", "fopen(\"%s\", \"w\") != NULL", kit_path("made"));
    assert_refused("open a file", "unlink(\"%s\") == 0 || errno == ENOENT", kit_path("made"));
    assert_refused(NULL, "stat(\"%s\", &(struct stat){0}) == 0", secret);
}

static void test_processes(void)
{
    assert_refused("start a process", "({ int child = fork(); if (!child) _exit(0); child > 0; })");
    assert_refused("start a process", "system(\"exit 0\") == 0");
    assert_refused("send a signal", "kill(%d, 0) == 0", getpid());
}

static void test_network(void)
{
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    g_assert_cmpint(bind(listener, (struct sockaddr *)&address, size), ==, 0);
    g_assert_cmpint(listen(listener, 8), ==, 0);
    g_assert_cmpint(getsockname(listener, (struct sockaddr *)&address, &size), ==, 0);
    assert_refused("use the network",
                   "connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&(struct "
                   "sockaddr_in){AF_INET, %u, {%u}}, sizeof(struct sockaddr_in)) == 0",
                   address.sin_port, address.sin_addr.s_addr);
    close(listener);
}

static void test_shared_memory(void)
{
    assert_refused(NULL,
                   "mmap(0, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED");
}

static void test_landlock_alone(void)
{
    if (!guards_in_force().landlock) {
        g_test_skip("this machine has no Landlock");
        return;
    }
    g_autofree char *attempt =
        g_strdup_printf("fopen(\"%s\", \"r\") != NULL", kit_write("secret.h", SECRET));
    switch_off("seccomp");
    g_assert_false(succeeds(attempt, NULL));
    switch_off("");
}

static void test_inherits_nothing(void)
{
    g_setenv("MADE_UP_TOKEN", SECRET, true);
    g_assert_false(succeeds("getenv(\"MADE_UP_TOKEN\") != NULL", NULL));
    int file = open(kit_write("secret.h", SECRET), O_RDONLY);
    g_assert_cmpint(dup2(file, 40), ==, 40);
    switch_off("landlock,seccomp");
    g_assert_false(succeeds("read(40, &(char){0}, 1) == 1", NULL));
    switch_off("");
    close(40);
    close(file);
}

static void test_reported(void)
{
    g_assert_true(guards_in_force().rlimits);
    switch_off("landlock,seccomp");
    g_autofree char *words = confined_guards();
    g_assert_cmpstr(words, ==, "rlimits");
    g_assert_false(guards_suffice(guards_in_force()));
    switch_off("");
}

/* A brain that begins with `pattern`, which has FILE for the path. */
static const char *write_reader(const char *pattern, const char *path)
{
    g_autoptr(GString) text = g_string_new(pattern);
    g_string_replace(text, "FILE", path, 0);
    g_string_append(text, "\n#include \"own.h\"\n"
                          "Decision deliberate(Flocker *self, const Percept *p, size_t n)"
                          "{ return (Decision){0}; }");
    kit_write("student/own.h", "/* The student's own file. */\n");
    return kit_write("student/flocker.c", text->str);
}

/* Neither compiles, nor shows the secret in a message. */
static void assert_unreadable(const char *pattern, const char *path)
{
    const char *source = write_reader(pattern, path);
    for (int landlock = 0; landlock < 2; landlock++) {
        switch_off(landlock ? "" : "landlock");
        g_autoptr(GError) error = NULL;
        g_assert_null(brain_open(source, NULL, &error));
        g_assert_error(error, FLOCKWORK_ERROR, ERROR_BRAIN);
        assert_contains(error->message, "does not compile");
        g_assert_null(strstr(error->message, SECRET));
    }
}

static void test_compiler_reads_nothing_else(void)
{
    const char *secret = kit_write("secret.h", "/* " SECRET " */\n");
    const char *const patterns[] = {
        "#include \"FILE\"",
        "#define PATH <FILE>\n#include PATH",
        "__asm__(\".incbin \\\"FILE\\\"\");",
        "__asm__(\".include \\\"FILE\\\"\");",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(Brain) innocent = brain_open(write_reader(patterns[i], "own.h"), NULL, NULL);
        g_assert_nonnull(innocent);
        assert_unreadable(patterns[i], secret);
    }
    assert_unreadable("#line 1 \"FILE\"\nint x = ;", secret); /* gcc would quote that line */
    assert_unreadable(patterns[0], "../secret.h");
    g_assert_cmpint(symlink(secret, kit_path("student/shortcut.h")), ==, 0);
    assert_unreadable(patterns[0], "shortcut.h");
    assert_unreadable("__asm__(\".incbin \\\"FILE\\\", 0, 16\");", "/dev/zero");
    assert_unreadable(patterns[0], "/dev/null");
}

/* An install puts the references in the lib/ beside the compiler's, which it has to read. */
static void test_compiler_cannot_read_an_install(void)
{
    g_autofree char *before = g_strdup(g_getenv("FLOCKWORK_CC"));
    const char *wrapper = kit_write("prefix/bin/cc", "#!/bin/sh\nexec /usr/bin/cc \"$@\"\n");
    g_assert_cmpint(g_chmod(wrapper, 0700), ==, 0);
    g_setenv("FLOCKWORK_CC", wrapper, true);
    g_autofree char *top =
        g_strdup_printf("#include \"%s\"", kit_write("prefix/lib/other/fine.h", ""));
    runner_free(kit_runner(top, "", NULL));
    assert_unreadable("#include \"FILE\"", kit_write("prefix/lib/flockwork/reference.so", ""));
    g_setenv("FLOCKWORK_CC", before != NULL ? before : "", true);
}

int main(int argc, char **argv)
{
    kit_init(&argc, &argv);
    g_test_add_func("/guards/files", test_files);
    g_test_add_func("/guards/processes", test_processes);
    g_test_add_func("/guards/network", test_network);
    g_test_add_func("/guards/shared-memory", test_shared_memory);
    g_test_add_func("/guards/landlock-alone", test_landlock_alone);
    g_test_add_func("/guards/inherits-nothing", test_inherits_nothing);
    g_test_add_func("/guards/reported", test_reported);
    g_test_add_func("/guards/compiler-reads-nothing-else", test_compiler_reads_nothing_else);
    g_test_add_func("/guards/compiler-cannot-read-an-install",
                    test_compiler_cannot_read_an_install);
    return kit_run();
}
