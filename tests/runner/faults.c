#include "kit.h"

#include <signal.h>

typedef struct {
    const char *name;
    const char *top, *body; /* the body misbehaves only when the speed is not 0 */
    FaultKind kind;
    int line; /* 0: none is given */
    const char *words;
} Case;

#define SPIN "for (volatile int on = 1; on;) {}"
#define EAT "for (int i = 0; i < 400; i++) { volatile char *p = malloc(1 << 20); "

static const Case cases[] = {
    {"null", "", "int *volatile p = NULL; *p = 1;", FAULT_CRASH, BODY_LINE, "a NULL pointer"},
    {"in-helper", "static double peek(double *p) { return *p; }",
     "double *volatile p = NULL; d.turn = peek(p);", FAULT_CRASH, TOP_LINE, "peek() crashed"},
    {"in-library", "", "char *volatile p = NULL; d.turn = strlen(p);", FAULT_CRASH, BODY_LINE,
     "a NULL pointer"},
    {"wild", "", "*(volatile int *)0x5000 = 1;", FAULT_CRASH, BODY_LINE, "not its own"},
    {"past-percepts", "", "for (size_t i = 0; i <= count; i++) d.turn += percepts[i].angle;",
     FAULT_CRASH, BODY_LINE, "past the end of the percepts"},
    {"past-array", "", "double a[2] = {1, 2}; a[count] = 1; d.turn = a[count - 1];", FAULT_CRASH,
     BODY_LINE, "index 2 out of bounds"},
    {"past-memory", "", "self->memory[count + 6] = 1;", FAULT_CRASH, BODY_LINE,
     "index 8 out of bounds"},
    {"smashed-stack", "static void fill(volatile char *p, size_t n) { while (n--) *p++ = 1; }",
     "char a[8]; fill(a, 100 * count); d.turn = a[0];", FAULT_CRASH, TOP_LINE, "a local array"},
    {"recursion", "int deep(int n) { return n < 0 ? 0 : deep(n | 1) + 1; }",
     "d.turn = deep(count);", FAULT_CRASH, TOP_LINE, "endless recursion"},
    {"huge-array", "", "volatile char a[count * 9000000]; a[0] = 1; d.turn = a[0];", FAULT_CRASH,
     BODY_LINE, "ran out of stack"},
    {"assert", "", "assert(count > 5);", FAULT_CRASH, BODY_LINE, "assert(count > 5) failed"},
    {"abort", "", "abort();", FAULT_CRASH, BODY_LINE, "abort()"},
    {"double-free", "", "char *volatile p = malloc(9); free(p); free(p);", FAULT_CRASH, BODY_LINE,
     "free() twice"},
#ifdef __x86_64__ /* others give 0 */
    {"division", "", "d.turn = 5 / (int)(count - 2);", FAULT_CRASH, BODY_LINE, "by zero"},
#endif
    {"builds-up", "static int seen[3], calls;", "calls += 2; seen[calls] = 1; d.turn = seen[0];",
     FAULT_CRASH, BODY_LINE, "past the end of an array"},
    {"refused-file", "", "fclose(fopen(\"\", \"r\"));", FAULT_CRASH, BODY_LINE,
     "tried to open a file"},
    {"exit", "", "exit(0);", FAULT_EXIT, BODY_LINE, "called exit()"},
    {"quick-exit", "", "_exit(0);", FAULT_EXIT, 0, "called exit()"},
    {"loop", "", SPIN, FAULT_TIME, 0, "limit of 0.5 s of processor time"},
    {"printing-loop", "", "for (;;) puts(\"again\");", FAULT_TIME, 0, "endless loop"},
    {"sleep", "", "sleep(5);", FAULT_WAITING, BODY_LINE, "1 s of sleep"},
    {"naps", "", "for (int i = 0; i < 2000; i++) usleep(1000);", FAULT_WAITING, BODY_LINE, "sleep"},
    {"input", "", "d.turn = getchar();", FAULT_WAITING, BODY_LINE, "waited for input"},
    {"pause", "", "pause();", FAULT_WAITING, BODY_LINE, "waiting for something"},
    {"blocked", "", "char c; d.turn = read(4, &c, 1);", FAULT_WAITING, 0, "waiting for something"},
    {"memory", "", EAT "p[0] = 1; }", FAULT_MEMORY, BODY_LINE, "limit of 128 MB"},
    {"memory-exit", "", EAT "if (!p) exit(1); p[0] = 1; }", FAULT_MEMORY, BODY_LINE, "128 MB"},
    {"memory-loop", "", EAT "if (p) p[0] = 1; }" SPIN, FAULT_MEMORY, 0, "128 MB"},
    {"early-reply", "", "d.turn = write(4, \"D\", 1);" SPIN, FAULT_GARBLED, 0, "not its own"},
    {"noise", "", "d.turn = write(4, \"x\", 1);", FAULT_GARBLED, 0, "not its own"},
};

static void test_case(const void *data)
{
    const Case *tried = data;
    if (!guards_in_force().seccomp) {
        g_test_skip("this machine has no seccomp");
        return;
    }
    g_autofree char *body = g_strdup_printf("if (self->speed) { %s } d.speed = 3;", tried->body);
    g_autoptr(Runner) runner = kit_runner(tried->top, body, &(RunOptions){.call_seconds = 0.5});
    if (strcmp(tried->name, "builds-up") == 0) {
        kit_decide(runner, 1);
    }
    g_assert_cmpint(kit_fault(runner, 1)->kind, ==, tried->kind);
    const Fault *fault = runner_fault(runner, true);
    g_assert_nonnull(fault->message);
    assert_contains(fault->message, tried->words);
    g_assert_cmpint(fault->kind, ==, tried->kind);
    g_assert_cmpint(fault->line, ==, tried->line);
    g_assert_cmpstr(fault->file, ==, tried->line > 0 ? "flocker.c" : NULL);
    g_assert_false(fault->loading);
    g_assert_cmpfloat(kit_decide(runner, 0).speed, ==, 3);
}

static void test_while_loading(void)
{
    const Case loading[] = {
        {.top = "__attribute__((constructor)) void early(void) { abort(); }", .kind = FAULT_CRASH},
        {.top = "__attribute__((constructor)) void early(void) {" SPIN "}", .kind = FAULT_TIME},
        {.top = "char vast[1 << 30];", .kind = FAULT_MEMORY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(loading); i++) {
        g_autoptr(Runner) runner =
            kit_runner(loading[i].top, "", &(RunOptions){.call_seconds = 0.2});
        const Fault *fault = kit_fault(runner, 0);
        g_assert_cmpint(fault->kind, ==, loading[i].kind);
        g_assert_true(fault->loading);
        assert_contains(fault->message, "while it was being loaded");
    }
}

static const Fault *fault_in_world(Runner *runner)
{
    g_autoptr(World) world = support_world(
        "<world><rock/><flocker id='7' x='9'/><flocker id='8' x='50' r='1'/></world>");
    g_autoptr(State) state = state_copy(world_start(world));
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    g_autoptr(GError) error = NULL;
    while (state->step < 9 && sim_step(sim, state, &error)) {
    }
    g_assert_error(error, FLOCKWORK_ERROR, ERROR_BRAIN);
    g_assert_cmpint(state->step, ==, 3);
    g_assert_cmpint(runner_fault(runner, false)->step, ==, 3);
    g_assert_cmpint(runner_fault(runner, false)->agent, ==, 8);
    assert_contains(error->message, "step 3, flocker 8: ");
    return runner_fault(runner, false);
}

#define LATER "if (self->memory[0]++ == 3 && self->color.r == 1) "

static void test_crash_in_a_world(void)
{
    g_autoptr(Runner) runner =
        kit_runner("", LATER "{ char *volatile p = malloc(1); free(p); free(p); }",
                   &(RunOptions){.diagnose = true});
    const Fault *fault = fault_in_world(runner);
    g_assert_cmpint(fault->signal, ==, SIGABRT);
    g_assert_true(g_str_has_prefix(fault->message, "flocker.c:4: "));
    assert_contains(fault->cause, "free() twice");
}

static void test_loop_in_a_world(void)
{
    g_autoptr(Runner) runner = kit_runner("static void spin(void) {" SPIN "}", LATER "spin();",
                                          &(RunOptions){.diagnose = true, .call_seconds = 0.2});
    const Fault *fault = fault_in_world(runner);
    g_assert_cmpint(fault->kind, ==, FAULT_TIME);
    g_assert_cmpint(fault->line, ==, TOP_LINE);
    g_assert_cmpstr(fault->function, ==, "spin");
}

static void test_not_finite(void)
{
    g_autoptr(Runner) nan =
        kit_runner("", LATER "d.centering.fx = NAN; d.turn = force_angle(d.centering);", NULL);
    g_assert_cmpint(fault_in_world(nan)->kind, ==, FAULT_NOT_FINITE);
    assert_contains(runner_fault(nan, true)->cause, "(NaN), because of its centering force");
    g_autoptr(Runner) infinite = kit_runner("", LATER "d.speed = INFINITY;", NULL);
    assert_contains(fault_in_world(infinite)->cause, "a speed that is infinite");
}

static void test_checked_finds_a_silent_overrun(void)
{
    const char *body = "volatile char *p = malloc(10); p[0] = 1; d.turn = p[count + 9];";
    g_autoptr(Runner) plain = kit_runner("", body, NULL);
    kit_decide(plain, 0);
    g_autoptr(Runner) checked =
        kit_runner("", body, &(RunOptions){.checked = true, .diagnose = true});
    g_assert_cmpint(kit_fault(checked, 0)->line, ==, BODY_LINE);
    assert_contains(runner_fault(checked, false)->cause, "an array from malloc()");
}

static void test_checked_is_limited_too(void)
{
    const char *body =
        "for (int i = 0; i < 200000; i++) { volatile char *p = malloc(999); *p = 1; }";
    g_autoptr(Runner) runner =
        kit_runner("", body, &(RunOptions){.checked = true, .memory_mb = 16});
    g_assert_cmpint(kit_fault(runner, 0)->kind, ==, FAULT_MEMORY);
}

/* No one call is near its limit, but together they go past that one and then past the total. */
static void test_total_time(void)
{
    enum { COUNT = 8000 };
    g_autoptr(Runner) runner = kit_runner("", "for (volatile int i = 0; i < 5000000; i++) {}",
                                          &(RunOptions){.call_seconds = 0.2, .total_seconds = 0.6});
    g_autofree Situation *situations = g_new0(Situation, COUNT);
    g_autofree Response *decisions = g_new(Response, COUNT);
    size_t answered = 0;
    g_assert_false(runner_answer(runner, situations, COUNT, decisions, &answered, NULL));
    g_assert_cmpint(runner_fault(runner, false)->kind, ==, FAULT_TOTAL_TIME);
    g_assert_cmpfloat(runner_seconds_used(runner), >=, 0.59);
    g_assert_cmpint(kit_fault(runner, 0)->kind, ==, FAULT_TOTAL_TIME);
    runner_set_limits(runner, 0, 0.6);
    kit_decide(runner, 0);
}

int main(int argc, char **argv)
{
    kit_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/faults/", cases[i].name, NULL);
        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/faults/while-loading", test_while_loading);
    g_test_add_func("/faults/crash-in-a-world", test_crash_in_a_world);
    g_test_add_func("/faults/loop-in-a-world", test_loop_in_a_world);
    g_test_add_func("/faults/not-finite", test_not_finite);
    g_test_add_func("/faults/checked-finds-a-silent-overrun", test_checked_finds_a_silent_overrun);
    g_test_add_func("/faults/checked-is-limited-too", test_checked_is_limited_too);
    g_test_add_func("/faults/total-time", test_total_time);
    return kit_run();
}
