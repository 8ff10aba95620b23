/* What every scene shares: logs, rewinding, and forces that can be inspected. */
#include "run.h"

#include "sim/kinds/kinds.h"
#include "world/write.h"

#include <stdlib.h>

static const char *const scenes[] = {"nematodes", "stars", "fish", "birds", "dish"};

/* A file holds degrees, and not every angle in radians has an exact number of them. */
static void assert_alike(const State *a, const State *b, double tolerance)
{
    g_assert_cmpint(a->step, ==, b->step);
    g_assert_cmpuint(a->count, ==, b->count);
    g_autoptr(State) rounded = state_copy(b);
    for (size_t i = 0; i < a->count; i++) {
        const Agent *agent = &a->agents[i];
        Agent *other = &rounded->agents[i];
        g_assert_cmpfloat(
            vector_length(vector_subtract(agent_position(agent), agent_position(other))), <=,
            tolerance);
        g_assert_cmpfloat(vector_length(vector_subtract(velocity_of(agent), velocity_of(other))),
                          <=, tolerance + 1e-12);
        agent_move_to(other, agent_position(agent));
        other->heading = agent->heading;
        other->pitch = agent->pitch;
        other->speed = agent->speed;
    }
    g_assert_cmpuint(state_hash(a), ==, state_hash(rounded));
}

static void a_log_replays_and_resumes(int seed)
{
    enum { LOGGED = 130, RESUMED = 40 };
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_test_message("%s", scenes[i]);
        g_autoptr(Run) run = run_shipped(seed, scenes[i], "");
        char *text = NULL;
        size_t size = 0;
        FILE *stream = open_memstream(&text, &size);
        Log *log = log_begin(stream, run->world);
        log_state(log, run->state);
        for (int step = 0; step < LOGGED; step++) {
            run_steps(run, 1);
            log_state(log, run->state);
        }
        log_end(log);
        fclose(stream);
        g_autoptr(Run) replay = run_text(seed, "%s", text);
        free(text);
        run_steps(replay, LOGGED);
        assert_alike(run->state, replay->state, 0);

        replay->world->settings.runnable = true;
        run_steps(run, RESUMED);
        run_steps(replay, RESUMED);
        assert_alike(run->state, replay->state, 1e-6);
    }
}

static void a_rewind_gives_the_same_run(int seed)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(Run) run = run_shipped(seed, scenes[i], "");
        run_steps(run, 100);
        g_autoptr(State) earlier = state_copy(run->state);
        run_steps(run, 150);
        uint64_t hash = state_hash(run->state);
        state_assign(run->state, earlier);
        for (int step = 0; step < 150; step++) { /* as the window does, with the arrows on */
            g_assert_true(sim_decide(run->sim, run->state, run->plan, NULL));
            sim_apply(run->sim, run->state, run->plan);
        }
        g_assert_cmpuint(state_hash(run->state), ==, hash);
    }
}

static void arrows_add_up_and_each_reach_has_one(int seed)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(Run) run = run_shipped(seed, scenes[i], "");
        run_steps(run, 60);
        g_assert_true(sim_decide(run->sim, run->state, run->plan, NULL));
        EACH_AGENT (agent, run) {
            if (agent->dead || run_profile(run, agent)->category != BOID) {
                continue;
            }
            size_t count = 0;
            const Arrow *arrows =
                plan_arrows(run->plan, (size_t)(agent - run->state->agents), &count);
            Vector rest = {0};
            Mask roles = 0;
            for (const Arrow *arrow = arrows; arrow < arrows + count; arrow++) {
                double sign = arrow->role == ROLE_SUM ? -1 : arrow->role != ROLE_SHOWN;
                rest = vector_add(rest, vector_scale(arrow->force, sign));
                roles |= BIT(arrow->role);
            }
            assert_same_vector(rest, (Vector){0});
            Reach reaches[MAX_REACHES];
            size_t reach_count = agent_reaches(run->world, agent, reaches);
            g_assert_cmpuint(reach_count, >=, 2);
            for (size_t j = 0; j < reach_count; j++) {
                g_assert_true(roles & BIT(reaches[j].role));
            }
        }
    }
}

static void agents_on_one_spot_run_without_nan(void)
{
    for (Kind kind = KIND_NEMATODE; kind < KIND_COUNT; kind++) {
        const char *name = kind_row(kind)->name;
        g_autoptr(Run) run = run_text(
            1, "<world depth='99'><%s speed='0'/><%s speed='0'/><%s/><light/><rock/></world>", name,
            name, name);
        run_steps(run, 50);
        EACH_AGENT (agent, run) {
            g_assert_true(isfinite(agent->x + agent->y + agent->z + agent->heading + agent->pitch));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/records/log", 2, a_log_replays_and_resumes);
    add_seeded("/records/rewind", 2, a_rewind_gives_the_same_run);
    add_seeded("/records/arrows", 2, arrows_add_up_and_each_reach_has_one);
    g_test_add_func("/records/one-spot", agents_on_one_spot_run_without_nan);
    return g_test_run();
}
