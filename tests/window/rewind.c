/* History, rewinding and reloading. */
#include "rig.h"

#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "sim/options/edit.h"
#include "support/support.h"

enum { STEPS = 300 };

static const char flock[] = "<world><flocker count='30'/><rock x='99' y='99'/><light/></world>";

#define BRAIN(body)                                                                                \
    "#include \"flocker.h\"\n#include <stdio.h>\n"                                                 \
    "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)\n"                  \
    "{\n(void)self; (void)percepts; (void)count;\n" body "\n}\n"

static const char wanderer[] =
    BRAIN("self->memory[0] = 0.9 * self->memory[0] + flocker_random(self) - 0.5;"
          "return (Decision){.turn = self->memory[0] / 10, .speed = 3};");

/* The run from the state that a side shows, with no window and no history. */
static void hash_straight_run(const Side *side, uint64_t hashes[STEPS + 1])
{
    g_autoptr(Runner) runner = brain_run(side->brain, NULL, NULL);
    g_autoptr(Sim) sim = sim_new(moment_world(side->shown), runner_mind(runner));
    g_autoptr(State) state = state_copy(side->shown->state);
    for (size_t step = state->frame; step <= STEPS; step++) {
        hashes[step] = state_hash(state);
        g_assert_true(sim_step(sim, state, NULL));
    }
}

static void check_rewinding(int megabytes)
{
    g_autoptr(Rig) rig = rig_new();
    rig->launch.history_mb = megabytes;
    Session *session = rig_open(rig, flock, wanderer);
    session->lead = 10;
    uint64_t hashes[STEPS + 1];
    hash_straight_run(&session->sides[0], hashes);
    g_assert_cmpuint(state_hash(rig_seek(rig, STEPS)), ==, hashes[STEPS]);

    const History *history = session_history(session);
    size_t kept = 0;
    for (size_t frame = 0; frame <= STEPS; frame++) {
        kept += history_moment(history, frame) != NULL ? 1 : 0;
    }
    g_assert_true(rig->launch.history_mb == 1 ? kept < STEPS / 4 : kept == STEPS + 1);

    static const size_t jumps[] = {37, 299, 0, 151, 150, 149, 1, 222};
    for (size_t i = 0; i < G_N_ELEMENTS(jumps); i++) {
        g_assert_cmpuint(state_hash(rig_seek(rig, jumps[i])), ==, hashes[jumps[i]]);
    }
    rig_seek(rig, 3);
    for (size_t step = 4; step <= STEPS; step++) {
        session_step(session, 1);
        WAIT_UNTIL(session_is_settled(session));
        g_assert_cmpuint(state_hash(session_state(session)), ==, hashes[step]);
        g_assert_cmpuint(history->bytes, <=, history->limit);
    }
}

static void test_rewinding_from_memory(void)
{
    check_rewinding(256);
}

static void test_rewinding_from_checkpoints(void)
{
    check_rewinding(1);
}

static void drop_a_rock(Session *session, double x)
{
    Change *change = change_open(session);
    change_drop(change, KIND_ROCK, (Vector){x, 400, 0});
    g_assert_true(change_close(change));
}

/* Seeks and key presses come before the worker has caught up, and must add up all the same. */
static void test_a_hurried_user(void)
{
    g_autoptr(Rig) rig = rig_new();
    rig->launch.history_mb = 1;
    g_free(rig->launch.versus);
    rig->launch.versus = g_strdup(BRAIN_REFERENCE);
    Session *session = rig_open(rig, flock, wanderer);
    session->lead = 10;
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);
    uint64_t hashes[MAX_SIDES][STEPS + 1];
    for (int round = 0; round < 60; round++) {
        for (int side = 0; side < MAX_SIDES && round % 20 == 0; side++) {
            hash_straight_run(&session->sides[side], hashes[side]);
        }
        int expected = g_rand_int_range(dice, 40, STEPS - 40);
        session_seek(session, (size_t)expected);
        if (expected > (int)session->cursor) {
            WAIT_UNTIL(session->cursor == (size_t)expected);
        }
        for (int press = 0; press < 4; press++) {
            int steps = round % 2 == 0 ? -g_rand_int_range(dice, 1, 10) : press + 1;
            session_step(session, steps);
            expected += steps;
            g_main_context_iteration(NULL, g_rand_boolean(dice) && !session_is_settled(session));
        }
        WAIT_UNTIL(session_is_settled(session));
        for (int side = 0; side < MAX_SIDES; side++) {
            const State *state = session->sides[side].shown->state;
            g_assert_cmpint(state->step, ==, expected);
            g_assert_cmpuint(state_hash(state), ==, hashes[side][expected]);
            const History *history = &session->sides[side].run->history;
            g_assert_cmpuint(history->bytes, <=, history->limit);
        }
        if (round % 20 == 19) {
            drop_a_rock(session, round);
        }
    }
}

static void test_an_edit_survives_thinning(void)
{
    g_autoptr(Rig) rig = rig_new();
    rig->launch.history_mb = 1;
    Session *session = rig_open(rig, flock, wanderer);
    rig_seek(rig, 41);
    drop_a_rock(session, 400);
    uint64_t after = state_hash(rig_seek(rig, 43));
    uint64_t last = state_hash(rig_seek(rig, STEPS));

    g_assert_cmpint(edit_count(session_world(session), rig_seek(rig, 40), KIND_ROCK), ==, 1);
    g_assert_cmpuint(state_hash(rig_seek(rig, 43)), ==, after);
    g_assert_cmpint(edit_count(session_world(session), session_state(session), KIND_ROCK), ==, 2);
    g_assert_cmpuint(state_hash(rig_seek(rig, STEPS)), ==, last);
}

static void test_a_very_long_run_forgets_its_start(void)
{
    g_autoptr(Rig) rig = rig_new();
    rig->launch.history_mb = 1;
    Session *session = rig_open(rig, "<world><runner x='0' speed='1'/></world>", NULL);
    g_assert_cmpfloat(rig_seek(rig, 20123)->agents[0].x, ==, 123);
    const History *history = session_history(session);
    g_assert_cmpuint(history->bytes, <=, history->limit);
    g_assert_cmpuint(history->first, >, 0);
    g_assert_cmpuint(rig_seek(rig, 0)->frame, ==, history->first);
    session_restart(session);
    g_assert_cmpint(session_state(session)->step, ==, 0);
}

/* How many steps arrive at once depends on the machine's speed, and the bound must not. */
static void test_the_bound_holds_for_any_batch(void)
{
    static const size_t batches[] = {1, 700, 5000, 9000, 20000, 60000};
    Model *model = model_new(support_world("<world><runner/></world>"));
    for (size_t i = 0; i < G_N_ELEMENTS(batches); i++) {
        History history;
        history_init(&history, 1 << 20);
        for (size_t frame = 0; frame <= 60000; frame++) {
            g_autoptr(Moment) moment = moment_new(model, state_copy(world_start(model->world)));
            moment->state->frame = frame;
            history_put(&history, &(Record){.moment = moment});
            if (frame % batches[i] == 0) {
                history_thin(&history, frame, frame);
                g_assert_cmpuint(history.bytes, <=, history.limit);
                g_assert_nonnull(history_moment(&history, history.first));
                g_assert_nonnull(history_moment(&history, frame));
                g_assert_cmpuint(frame - history.first, >=, MIN(frame, 1000));
            }
        }
        history_clear(&history);
    }
    model_unref(model);
}

static void save_code(Rig *rig, const char *code)
{
    const Side *side = &rig->session->sides[0];
    g_autoptr(Brain) old = brain_ref(side->brain);
    g_free(rig_write(rig, "flocker.c", code));
    WAIT_UNTIL(side->brain != old && session_is_settled(rig->session));
}

static void test_new_code_replaces_the_future(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session =
        rig_open(rig, "<world><flocker x='0'/></world>", BRAIN("return (Decision){.speed = 1};"));
    rig_seek(rig, 20);
    rig_seek(rig, 10);
    save_code(rig, BRAIN("return (Decision){.speed = 3};"));
    g_assert_cmpuint(session->cursor, ==, 10);
    g_assert_cmpfloat(session_moment(session)->plan->intents[0].speed, ==, 3);
    g_assert_cmpfloat(rig_seek(rig, 20)->agents[0].x, ==, 40);

    /* The old code's steps can be looked at, but stepping on from one runs the new code. */
    g_assert_cmpfloat(rig_seek(rig, 5)->agents[0].x, ==, 5);
    session_step(session, 1);
    WAIT_UNTIL(session_is_settled(session));
    g_assert_cmpfloat(session_state(session)->agents[0].x, ==, 8);

    session_play(session, true);
    save_code(rig, BRAIN("return (Decision){.speed = 2};"));
    g_assert_cmpuint(session->cursor, ==, 0);
    g_assert_true(session->playing);
}

static void test_new_code_leaves_a_world_without_flockers_alone(void)
{
    g_autoptr(Rig) rig = rig_new();
    rig->launch.history_mb = 1;
    Session *session = rig_open(rig, "<world><runner count='30'/></world>", wanderer);
    uint64_t early = state_hash(rig_seek(rig, 37));
    rig_seek(rig, STEPS);
    g_assert_null(history_moment(session_history(session), 37));
    session_play(session, true);
    save_code(rig, BRAIN("return (Decision){0};"));
    g_assert_cmpuint(session->cursor, ==, STEPS);
    g_assert_cmpuint(state_hash(rig_seek(rig, 37)), ==, early);
}

static void test_a_busy_brain_in_our_own_process_can_be_closed(void)
{
    /* Such a brain borrows the standard output, which the results are written to. */
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    g_autoptr(Rig) rig = rig_new();
    rig->launch.in_process = TRUE;
    Session *session = rig_open(rig, flock, NULL);
    session_set_versus(session, BRAIN_REFERENCE);
    rig_seek(rig, 1);
    session_seek(session, STEPS);
    session_set_versus(session, NULL);
    g_assert_cmpint(rig_seek(rig, 3 * (size_t)STEPS)->step, ==, 3 * (gint64)STEPS);
}

static void test_each_step_prints_once(void)
{
    g_autoptr(Rig) rig = rig_new();
    rig_open(rig, "<world><flocker/></world>",
             BRAIN("printf(\"%g\\n\", self->memory[0]++); return (Decision){0};"));
    rig_seek(rig, 2);
    rig_seek(rig, 0);
    rig_seek(rig, 3);
    g_assert_cmpstr(rig->printed->str, ==, "step 0: 0\nstep 1: 1\nstep 2: 2\nstep 3: 3\n");
}

static void test_two_brains_keep_step(void)
{
    g_autoptr(Rig) rig = rig_new();
    g_free(rig->launch.versus);
    rig->launch.versus = rig_write(
        rig, "other.c",
        BRAIN("if (self->memory[0]++ == 7) { __builtin_trap(); } return (Decision){.speed = 2};"));
    Session *session =
        rig_open(rig, "<world><flocker x='0'/></world>", BRAIN("return (Decision){.speed = 1};"));
    rig_seek(rig, 50);
    g_assert_cmpfloat(session->sides[0].shown->state->agents[0].x, ==, 7);
    g_assert_cmpfloat(session->sides[1].shown->state->agents[0].x, ==, 14);
    g_assert_cmpint(session->focus, ==, 1);
    g_assert_nonnull(session_moment(session)->fault);
}

static void test_the_clock_keeps_the_worlds_pace(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session =
        rig_open(rig, "<world time='125' steps-per-frame='3'><runner/></world>", NULL);
    session_play(session, true);
    for (int tick = 0; tick < 2 * 64; tick++) {
        session_set_speed(session, tick < 64 ? 1 : 2);
        session_tick(session, 1.0 / 64);
        while (!session_is_settled(session)) {
            g_main_context_iteration(NULL, TRUE);
            g_assert_cmpuint(session->cursor % 3, ==, 0);
        }
    }
    g_assert_cmpint(session_state(session)->step, ==, 3 * (8 + 16));
}

static void test_events_are_marked(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(rig,
                                "<world><runner x='0' y='10'/><rock x='23' y='10'/>"
                                "<runner x='0' y='90'/><rock x='43' y='90' strength='1'/>"
                                "<flocker x='0' y='200'/><light x='63' y='200'/></world>",
                                BRAIN("return (Decision){.speed = 4};"));
    rig_seek(rig, 20);
    size_t first[MARK_COUNT] = {0};
    for (size_t frame = 20; frame > 0; frame--) {
        for (HistoryMark mark = 0; mark < MARK_COUNT; mark++) {
            bool marked = (history_at(session_history(session), frame)->marks & BIT(mark)) != 0;
            first[mark] = marked ? frame : first[mark];
        }
    }
    g_assert_cmpuint(first[MARK_COLLISION], ==, 5);
    g_assert_cmpuint(first[MARK_DEATH], ==, 10);
    g_assert_cmpuint(first[MARK_MEAL], ==, 15);
    g_assert_cmpuint(first[MARK_EDIT] + first[MARK_FAULT], ==, 0);
}

static void on_the_slowest_machine(gconstpointer test)
{
    worker_set_batch_time(0);
    (*(const GTestFunc *)test)();
}

static void on_the_fastest_machine(gconstpointer test)
{
    worker_set_batch_time(G_TIME_SPAN_DAY);
    (*(const GTestFunc *)test)();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        GTestFunc run;
    } tests[] = {
        {"from-memory", test_rewinding_from_memory},
        {"from-checkpoints", test_rewinding_from_checkpoints},
        {"a-hurried-user", test_a_hurried_user},
        {"an-edit-survives-thinning", test_an_edit_survives_thinning},
        {"a-very-long-run", test_a_very_long_run_forgets_its_start},
        {"new-code", test_new_code_replaces_the_future},
        {"new-code-no-flockers", test_new_code_leaves_a_world_without_flockers_alone},
        {"prints-once", test_each_step_prints_once},
        {"two-brains", test_two_brains_keep_step},
        {"in-process", test_a_busy_brain_in_our_own_process_can_be_closed},
        {"pace", test_the_clock_keeps_the_worlds_pace},
        {"marks", test_events_are_marked},
    };
    g_test_init(&argc, &argv, NULL);
    paths_init(argv[0]);
    g_assert_true(assignment_select(NULL, NULL, NULL));
    g_test_add_func("/rewind/any-batch", test_the_bound_holds_for_any_batch);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++) {
        g_autofree char *slow = g_strconcat("/rewind/slowest/", tests[i].name, NULL);
        g_autofree char *fast = g_strconcat("/rewind/fastest/", tests[i].name, NULL);
        g_test_add_data_func(slow, &tests[i].run, on_the_slowest_machine);
        g_test_add_data_func(fast, &tests[i].run, on_the_fastest_machine);
    }
    return g_test_run();
}
