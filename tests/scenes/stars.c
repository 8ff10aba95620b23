#include "run.h"

#include "sim/kinds/kinds.h"

static int neighbors_of(const Run *run, const Agent *agent)
{
    int count = 0;
    EACH_AGENT (other, run) {
        count += other != agent && !other->dead &&
                 vector_length(run_offset(run, agent, other)) <
                     run_profile(run, agent)->options.perception;
    }
    return count;
}

static void check_states(int seed, const char *sets, int fewest, int most)
{
    g_autoptr(Run) run = run_shipped(seed, "stars", sets);
    Mask seen = 0;
    for (int i = 0; i < 12; i++) {
        EACH_AGENT (agent, run) {
            int count = neighbors_of(run, agent);
            if (!agent->dead) {
                g_assert_true((agent->crowding == CROWDING_UNDER) == (count < fewest));
                g_assert_true((agent->crowding == CROWDING_OVER) == (count > most));
                seen |= BIT(agent->crowding);
            }
        }
        run_steps(run, 25);
    }
    g_assert_cmpuint(seen, ==, BIT(CROWDING_UNDER) | BIT(CROWDING_STABLE) | BIT(CROWDING_OVER));
}

static void state_follows_the_neighbor_count(int seed)
{
    check_states(seed, "", 2, 3);
    check_states(seed, "star.fewest=1 star.most=5", 1, 5);
}

static void life_force_follows_the_state(int seed)
{
    g_autoptr(Run) run = run_shipped(seed, "stars", "star.health=0.5");
    run_steps(run, 20);
    g_autoptr(State) before = state_copy(run->state);
    run_steps(run, 1);
    g_assert_cmpuint(before->count, ==, run->state->count);
    for (size_t i = 0; i < before->count; i++) {
        double change = run->state->agents[i].health - before->agents[i].health;
        g_assert_cmpfloat(before->agents[i].crowding == CROWDING_STABLE ? change : -change, >, 0);
    }
}

static void a_crowded_star_separates_harder(int seed)
{
    g_autoptr(Run) crowded =
        run_text(seed, "<world><star count='6' within='7' crowded-push='2'/></world>");
    g_autoptr(Run) content = run_text(seed, "<world><star count='6' within='7' most='5'/></world>");
    assert_same_vector(run_force(crowded, 0, "separation"),
                       vector_scale(run_force(content, 0, "separation"), 3));
    g_assert_cmpfloat(vector_length(run_force(content, 0, "separation")), >, 0);
}

static void a_lonely_star_coheres_harder_and_looks_further(int seed)
{
    const int distances[] = {20, 50};
    for (size_t i = 0; i < G_N_ELEMENTS(distances); i++) {
        Vector pulls[2];
        for (int lonely = 0; lonely < 2; lonely++) {
            g_autoptr(Run) run =
                run_text(seed,
                         "<world><star count='1' within='1' perception='30' "
                         "lonely-pull='1' lonely-reach='1' fewest='%d'/><star x='%d'/></world>",
                         lonely * 2, 250 + distances[i]);
            pulls[lonely] = run_force(run, 0, "cohesion");
            Reach reaches[MAX_REACHES];
            size_t count = agent_reaches(run->world, &run->state->agents[0], reaches);
            g_assert_cmpfloat(reaches[count - 1].outer, ==, lonely ? 60 : 30);
        }
        g_assert_cmpfloat(pulls[1].x, >, 0);
        assert_same_vector(pulls[0], vector_scale(pulls[1], distances[i] < 30 ? 0.5 : 0));
    }
}

static void a_star_burns_out_at_zero(int seed)
{
    g_autoptr(Run) run = run_text(seed, "<world><star count='1' wither='0.125'/></world>");
    run_steps(run, 7);
    g_assert_false(run->state->agents[0].dead);
    run_steps(run, 1);
    g_assert_true(run->state->agents[0].dead);
    g_assert_cmpint(run_events(run, EVENT_DEATH), ==, 1);
    run_steps(run, 1);
    g_assert_cmpuint(run->state->count, ==, 0);
}

/* The share of star-steps spent stable. The population must stay clear of both ends. */
static double stable_share(Run *run, int steps)
{
    double stable = 0;
    double all = 0;
    for (int step = 0; step < steps; step++) {
        run_steps(run, 1);
        int population = 0;
        EACH_AGENT (agent, run) {
            population += !agent->dead;
            stable += !agent->dead && agent->crowding == CROWDING_STABLE;
        }
        all += population;
        g_assert_cmpint(population, >, 20);
        g_assert_cmpint(population, <, run_profile(run, run->state->agents)->options.cap * 9 / 10);
    }
    return stable / all;
}

/* measure_learning.py takes the full measure, over more seeds. */
static void the_population_learns_and_lasts(int seed)
{
    g_autoptr(Run) heirs = run_shipped(seed, "stars", "");
    g_autoptr(Run) control = run_shipped(seed, "stars", "star.inherit=false");
    stable_share(heirs, 15000);
    stable_share(control, 15000);
    g_assert_cmpfloat(stable_share(heirs, 5000), >, stable_share(control, 5000) + 0.05);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/stars/state", 3, state_follows_the_neighbor_count);
    add_seeded("/stars/life-force", SEEDS, life_force_follows_the_state);
    add_seeded("/stars/crowded", SEEDS, a_crowded_star_separates_harder);
    add_seeded("/stars/lonely", SEEDS, a_lonely_star_coheres_harder_and_looks_further);
    add_seeded("/stars/burn-out", SEEDS, a_star_burns_out_at_zero);
    add_seeded("/stars/learning", 3, the_population_learns_and_lasts);
    return g_test_run();
}
