#include "kit.h"
#include "support/reference.h"

#define FEW                                                                                        \
    "<world><flocker x='100' y='100' debug='true'/><flocker x='150' y='130'/><rock/><light/>"      \
    "<flocker x='100' y='160' heading='40'/></world>"
#define MANY                                                                                       \
    "<world width='700' height='700'><flocker count='900' sight='50' separation='15'/>"            \
    "<rock count='9'/><reactive-predator strength='1'/></world>"

#define WANDERS                                                                                    \
    "self->memory[7] += flocker_random(self) - 0.5; srand(time(NULL) + getpid());"                 \
    "d.turn = 0.01 * self->memory[7] + 1e-4 * (rand() % 100 + count); d.speed = 4;"

static uint64_t hash_after(const World *world, Mind *mind, int steps)
{
    g_autoptr(State) state = support_run(world, mind, steps);
    return state_hash(state);
}

static void test_same_as_in_our_process(void)
{
    const char *names[] = {BRAIN_REFERENCE, BRAIN_REFERENCE_COURSE};
    Mind *minds[] = {support_reference(), support_reference_course()};
    g_autoptr(World) few = support_world(FEW);
    g_autoptr(World) many = support_world(MANY);
    g_assert_true(brain_has_reference());
    for (size_t i = 0; i < 4; i++) {
        g_autoptr(Runner) runner =
            runner_open(names[i % 2], &(RunOptions){.in_process = i >= 2}, NULL);
        g_assert_cmphex(hash_after(few, runner_mind(runner), 50), ==,
                        hash_after(few, minds[i % 2], 50));
        g_assert_cmphex(hash_after(many, runner_mind(runner), 5), ==,
                        hash_after(many, minds[i % 2], 5));
    }
}

static void test_jobs(void)
{
    g_autoptr(World) world = support_world(MANY);
    g_autoptr(Runner) one = kit_runner("", WANDERS, NULL);
    uint64_t expected = hash_after(world, runner_mind(one), 12);
    for (unsigned jobs = 2; jobs <= 7; jobs += 5) {
        g_autoptr(Runner) runner = kit_runner("", WANDERS, &(RunOptions){.jobs = jobs});
        g_assert_cmphex(hash_after(world, runner_mind(runner), 12), ==, expected);
    }

    g_autoptr(Runner) counter =
        kit_runner("__attribute__((constructor)) void start(void) { puts(\"\"); }", "",
                   &(RunOptions){.jobs = 3});
    hash_after(world, runner_mind(counter), 2);
    g_autofree char *one_line_each = runner_take_printed(counter);
    g_assert_cmpstr(one_line_each, ==, "\n\n\n");
}

static void test_rewind(void)
{
    g_autoptr(World) world = support_world(FEW);
    g_autoptr(Runner) runner = kit_runner("", WANDERS, NULL);
    uint64_t expected = hash_after(world, runner_mind(runner), 30);
    g_autoptr(State) state = support_run(world, runner_mind(runner), 10);
    g_assert_cmpfloat(state->agents[0].memory[7], !=, 0);
    g_assert_cmpfloat(state->agents[0].memory[7], !=, state->agents[1].memory[7]);
    runner_restart(runner);
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    for (int i = 0; i < 20; i++) {
        g_assert_true(sim_step(sim, state, NULL));
    }
    g_assert_cmphex(state_hash(state), ==, expected);
}

static void test_traits_and_cleared_memory(void)
{
    g_autoptr(World) world = support_world("<world><flocker sw='2'/></world>");
    world_start(world)->agents[0].traits[1] = 1.5;
    g_autoptr(Runner) runner = kit_runner(
        "", "self->memory[0] = self->memory[0] ? 0 : self->flocking.separation_weight;", NULL);
    for (int steps = 1; steps <= 3; steps++) {
        g_autoptr(State) state = support_run(world, runner_mind(runner), steps);
        g_assert_cmpfloat(state->agents[0].memory[0], ==, steps % 2 ? 3 : 0);
    }
}

static void test_world_outgrows_the_host(void)
{
    g_autoptr(World) few = support_world(FEW);
    g_autoptr(World) huge = support_world(
        "<world width='9000' height='9000'><flocker count='40000' sight='30'/></world>");
    g_autoptr(Runner) runner = runner_open(BRAIN_REFERENCE, NULL, NULL);
    uint64_t expected = hash_after(few, runner_mind(runner), 3);
    g_assert_cmphex(hash_after(huge, runner_mind(runner), 1), ==,
                    hash_after(huge, support_reference(), 1));
    g_assert_cmphex(hash_after(few, runner_mind(runner), 3), ==, expected);
}

static void test_arrows(void)
{
    g_autoptr(World) world = support_world(FEW);
    g_autoptr(Runner) runner = kit_runner(
        "",
        "d.centering = (WeightedForce){3, 4}; d.following.fx = NAN;"
        "show_force(self, \"\\033a\\xff\\n\xc3\xa9 3456789012345678\xc3\xa9\", d.centering);"
        "for (int i = 0; i < 20; i++) show_force(self, NULL, (WeightedForce){1e300, 0});",
        NULL);
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    g_autoptr(Plan) plan = plan_new(EXPLAIN_DEBUG);
    g_assert_true(sim_decide(sim, world_start(world), plan, NULL));
    size_t count = 0;
    const Arrow *arrows = plan_arrows(plan, 0, &count);
    g_assert_cmpuint(count, ==, plan->arrows->len);
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        g_assert_true(isfinite(vector_length(arrows[i].force)));
        if (arrows[i].role == ROLE_SUM) {
            g_assert_cmpfloat(arrows[i].force.x, ==, 4);
        } else if (arrows[i].role == ROLE_SHOWN && shown++ == 0) {
            g_assert_cmpstr(arrows[i].label, ==, "a\xc3\xa9 3456789012345678");
            g_assert_cmpfloat(arrows[i].force.y, ==, 4);
        }
    }
    g_assert_cmpuint(shown, ==, FLOCKWORK_MAX_SHOWN);
}

static void test_probes_carry_on(void)
{
    g_autoptr(Runner) runner = kit_runner("",
                                          "if ((int)self->speed % 4 == 3) abort();"
                                          "d.turn = self->speed + percepts[1].distance;"
                                          "d.following.fy = NAN; self->memory[2] = self->speed;",
                                          NULL);
    Situation situations[10];
    Response decisions[10];
    for (size_t i = 0; i < 10; i++) {
        situations[i] = kit_situation((double)i);
    }
    size_t answered = 0;
    g_assert_false(runner_answer(runner, situations, 10, decisions, &answered, NULL));
    g_assert_cmpuint(answered, ==, 3);
    g_assert_false(runner_answer(runner, situations + 4, 6, decisions + 4, &answered, NULL));
    g_assert_cmpuint(answered, ==, 3);
    g_assert_true(runner_answer(runner, situations + 8, 2, decisions + 8, &answered, NULL));
    for (size_t i = 0; i < 10; i += i % 4 == 2 ? 2 : 1) {
        g_assert_cmpfloat(decisions[i].turn, ==, 70 + (double)i);
        g_assert_true(isnan(decisions[i].forces[4].fy));
    }
}

static void test_statics_last_until_a_restart(void)
{
    g_autoptr(Runner) runner = kit_runner("static int calls;", "d.turn = ++calls;", NULL);
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 1);
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 2);
    runner_restart(runner);
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 1);
}

static void test_ordinary_c_works(void)
{
    g_autoptr(Runner) runner = kit_runner(
        "static int order(const void *a, const void *b) { return *(int *)b - *(int *)a; }",
        "int *all = calloc(1 << 20, sizeof *all); all[5] = 9;"
        "qsort(all, 5000, sizeof *all, order); char text[20];"
        "snprintf(text, sizeof text, \"%d.5\", all[0]); free(all);"
        "((Percept *)percepts)[0].angle = 0; d.turn = atof(text) + pow(count, 3.0);",
        NULL);
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 17.5);
    g_assert_null(runner_refusals(runner));
}

static void test_printing(void)
{
    g_autoptr(Runner) runner = kit_runner("",
                                          "printf(\"a%d\", 1); fputs(\"b\", stderr); putchar('c');"
                                          "d.turn = write(1, \"\\033\\xff\\n\", 3);"
                                          "if (self->speed) abort();",
                                          NULL);
    g_assert_null(runner_take_printed(runner));
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 3);
    kit_fault(runner, 1);
    g_autofree char *printed = runner_take_printed(runner);
    g_assert_cmpstr(printed, ==, "a1bc\xef\xbf\xbd\na1bc\xef\xbf\xbd\n");
    g_assert_null(runner_take_printed(runner));
}

static void test_flood(void)
{
    g_autoptr(Runner) runner =
        kit_runner("", "for (int i = 0; i < 2000000; i++) printf(\"%9d\\n\", i); d.turn = 1;",
                   &(RunOptions){.print_limit = 20});
    for (int round = 0; round < 2; round++) {
        g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 1);
        g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 1);
        g_autofree char *printed = runner_take_printed(runner);
        g_assert_cmpstr(printed, ==, "        0\n        1\n\n[cut short]");
    }
}

/* Unmuted, this would take minutes. */
static void test_muting(void)
{
    g_autoptr(Runner) runner =
        kit_runner("",
                   "int n = 0; for (long i = 0; i < 1L << 36; i++) "
                   "printf(\"%9ld\\n\", i); puts(n++ ? \"\" : \"!\"); d.turn = n;",
                   &(RunOptions){.print_limit = 20, .is_graded = true});
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 1);
    g_autofree char *printed = runner_take_printed(runner);
    g_assert_cmpstr(printed, ==, "        0\n        1\n\n[cut short]");
}

static void test_allowance(void)
{
    g_autofree char *text = kit_text("", "for (volatile int on = self->speed; on;) {}");
    RunnerMaker compiled = {.seconds_left = 100};
    RunnerMaker cached = {.seconds_left = 100};
    BrainOptions options = {.maker = &compiled};
    brain_unref(brain_compile(source_with(NULL, text, NULL), &options, NULL));
    options.maker = &cached;
    g_autoptr(Brain) brain = brain_compile(source_with(NULL, text, NULL), &options, NULL);
    g_assert_cmpfloat(compiled.seconds_left, <, 100);
    g_assert_cmpfloat(cached.seconds_left, ==, compiled.seconds_left);

    g_autoptr(Runner) runner = brain_run(brain, &(RunOptions){.call_seconds = 0.2}, NULL);
    cached.seconds_left = 2.1;
    kit_fault(runner, 1);
    g_assert_cmpfloat(cached.seconds_left, <, 1.9);

    g_autoptr(GError) error = NULL;
    cached.seconds_left = 0;
    g_assert_null(brain_compile(source_with(NULL, text, NULL), &options, &error));
    assert_contains(error->message, "limit");
}

static void *cancel_soon(void *cancellable)
{
    g_usleep(100000);
    g_cancellable_cancel(cancellable);
    return NULL;
}

static void test_cancel(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(Runner) runner =
        kit_runner("", "for (volatile int on = self->speed; on;) {} d.turn = 5;",
                   &(RunOptions){.cancellable = cancellable, .call_seconds = 60});
    GThread *thread = g_thread_new(NULL, cancel_soon, cancellable);
    Situation endless = kit_situation(1);
    Response decision;
    size_t answered = 0;
    g_autoptr(GError) error = NULL;
    g_assert_false(runner_answer(runner, &endless, 1, &decision, &answered, &error));
    g_thread_join(thread);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_null(runner_fault(runner, false));
    g_cancellable_reset(cancellable);
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 5);
}

static void *decide_once(void *runner)
{
    kit_decide(runner, 0);
    return NULL;
}

static void test_outlives_its_first_thread(void)
{
    g_autoptr(Runner) runner = kit_runner("static int calls;", "d.turn = ++calls;", NULL);
    g_thread_join(g_thread_new(NULL, decide_once, runner));
    g_assert_cmpfloat(kit_decide(runner, 0).turn, ==, 2);
}

int main(int argc, char **argv)
{
    kit_init(&argc, &argv);
    g_test_add_func("/running/same-as-in-our-process", test_same_as_in_our_process);
    g_test_add_func("/running/jobs", test_jobs);
    g_test_add_func("/running/rewind", test_rewind);
    g_test_add_func("/running/traits-and-cleared-memory", test_traits_and_cleared_memory);
    g_test_add_func("/running/world-outgrows-the-host", test_world_outgrows_the_host);
    g_test_add_func("/running/arrows", test_arrows);
    g_test_add_func("/running/probes-carry-on", test_probes_carry_on);
    g_test_add_func("/running/statics-last-until-a-restart", test_statics_last_until_a_restart);
    g_test_add_func("/running/ordinary-c-works", test_ordinary_c_works);
    g_test_add_func("/running/printing", test_printing);
    g_test_add_func("/running/flood", test_flood);
    g_test_add_func("/running/muting", test_muting);
    g_test_add_func("/running/allowance", test_allowance);
    g_test_add_func("/running/cancel", test_cancel);
    g_test_add_func("/running/outlives-its-first-thread", test_outlives_its_first_thread);
    return kit_run();
}
