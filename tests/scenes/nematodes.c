#include "run.h"

#include "sim/metrics.h"
#include "sim/options/edit.h"

static void none_leaves_the_dish(int seed)
{
    /* The second has no fear of the rim, and a gale behind it. */
    const char *trials[] = {"", "nematode.ow=0 world.wind=4 world.wind-wander=100"};
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        g_autoptr(Run) run = run_shipped(seed, "nematodes", trials[i]);
        for (int step = 0; step < 800; step++) {
            run_steps(run, 1);
            EACH_AGENT (agent, run) {
                g_assert_cmpfloat(hypot(agent->x - 220, agent->y - 220), <=, 220);
            }
        }
    }
}

static Vector reynolds(Vector direction, const Agent *agent, double weight)
{
    if (vector_length(direction) == 0) {
        return direction;
    }
    Vector force = vector_subtract(vector_with_length(direction, 1.5), velocity_of(agent));
    return vector_with_length(force, weight * fmin(vector_length(force), 1.2));
}

static void forces_follow_reynolds(int seed)
{
    g_autoptr(Run) run = run_text(seed, "<world><nematode count='25' within='90' forwardMax='3' "
                                        "max-force='1.2' sw='2' aw='3' cw='4'/></world>");
    EACH_AGENT (agent, run) {
        Vector away = {0};
        Vector along = {0};
        Vector towards = {0};
        EACH_AGENT (other, run) {
            Vector offset = run_offset(run, agent, other);
            double d = other == agent ? INFINITY : vector_length(offset);
            away = vector_add(away, vector_with_length(offset, d < 25 ? -1 / d : 0));
            along = vector_add(along, vector_scale(velocity_of(other), d < 40));
            towards = vector_add(towards, vector_scale(offset, d < 50));
        }
        size_t index = (size_t)(agent - run->state->agents);
        assert_same_vector(run_force(run, index, "separation"), reynolds(away, agent, 2));
        assert_same_vector(run_force(run, index, "alignment"), reynolds(along, agent, 3));
        assert_same_vector(run_force(run, index, "cohesion"), reynolds(towards, agent, 4));
    }
}

static double mean_metric(int seed, const char *sets, Metric metric)
{
    g_autoptr(Run) run = run_shipped(seed, "nematodes", sets);
    double sum = 0;
    for (int i = 0; i < 30; i++) {
        run_steps(run, 30);
        sum += metrics_measure(run->world, run->state).values[metric];
    }
    return sum / 30;
}

static void separation_and_cohesion_set_the_spacing(int seed)
{
    double spacing = mean_metric(seed, "world.regrow=0", METRIC_NEAREST);
    g_assert_cmpfloat(mean_metric(seed, "world.regrow=0 nematode.sw=0", METRIC_NEAREST), <,
                      spacing / 2);
    g_assert_cmpfloat(mean_metric(seed, "world.regrow=0 nematode.cw=0", METRIC_NEAREST), >,
                      spacing * 1.05);
}

static void they_go_around_an_obstacle(int seed)
{
    g_autoptr(Run) run = run_text(seed,
                                  "<world width='440' height='440' boundary='dish'>"
                                  "<defaults><rock size='30'/></defaults>"
                                  "<nematode x='120' y='%d' wander='0'/></world>",
                                  205 + 5 * seed);
    g_assert_nonnull(edit_drop(run->world, run->state, KIND_ROCK, (Vector){200, 220, 0}, NULL));
    for (int step = 0; step < 130; step++) {
        run_steps(run, 1);
        g_assert_cmpint(run_events(run, EVENT_COLLISION), ==, 0);
    }
    g_assert_cmpfloat(run->state->agents[0].x, >, 230);
}

static int collisions(int seed, const char *sets)
{
    g_autoptr(Run) run = run_shipped(seed, "nematodes", sets);
    for (int i = 0; i < 4; i++) {
        Vector place = {i % 2 == 0 ? 140 : 300, i < 2 ? 140 : 300, 0};
        g_assert_nonnull(edit_drop(run->world, run->state, KIND_ROCK, place, NULL));
    }
    int count = 0;
    for (int step = 0; step < 1000; step++) {
        run_steps(run, 1);
        count += run_events(run, EVENT_COLLISION);
    }
    return count;
}

static void a_crowd_seldom_strikes_obstacles(int seed)
{
    g_assert_cmpint(collisions(seed, "") * 10, <, collisions(seed, "nematode.clearance=0"));
}

static void food_is_sought_and_quickens_for_a_while(int seed)
{
    g_autoptr(Run) run =
        run_text(seed, "<world><nematode count='1' within='1' digestion='120'/></world>");
    run_steps(run, 60);
    const Agent *worm = &run->state->agents[0];
    double usual = worm->speed;
    Vector aside = {worm->x - 55 * sin(worm->heading), worm->y + 55 * cos(worm->heading), 0};
    edit_drop(run->world, run->state, KIND_LIGHT, aside, NULL);
    while (run->state->lights_eaten == 0) {
        run_steps(run, 1);
        g_assert_cmpint(run->state->step, <, 200);
    }
    worm = &run->state->agents[0];
    g_assert_cmpint(worm->fed, ==, 120);
    run_steps(run, 100);
    g_assert_cmpfloat(worm->speed, >, usual * 1.6);
    run_steps(run, 60);
    g_assert_cmpint(worm->fed, ==, 0);
    g_assert_cmpfloat(worm->speed, <, usual * 1.2);
}

static void they_flee_a_predator(int seed)
{
    g_autoptr(Run) run = run_text(seed, "<world><nematode count='1' within='5'/>"
                                        "<reactive-predator x='280' forwardMax='0'/></world>");
    g_assert_cmpfloat(run_force(run, 0, "clearance").x, <, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/nematodes/none-leaves", SEEDS, none_leaves_the_dish);
    add_seeded("/nematodes/reynolds", SEEDS, forces_follow_reynolds);
    add_seeded("/nematodes/spacing", 3, separation_and_cohesion_set_the_spacing);
    add_seeded("/nematodes/around", SEEDS, they_go_around_an_obstacle);
    add_seeded("/nematodes/crowd-around", 3, a_crowd_seldom_strikes_obstacles);
    add_seeded("/nematodes/food", 20, food_is_sought_and_quickens_for_a_while);
    add_seeded("/nematodes/predator", SEEDS, they_flee_a_predator);
    return g_test_run();
}
