/* The solution's extensions, against the same worlds with the flag off. The messages of a run with
 * --verbose are the figures in docs/lecturers/extensions.md. */
#include "sim/grid.h"
#include "support/reference.h"
#include "support/support.h"

enum { SEEDS = 20 };

static World *open_demo(const char *name, int seed, bool extensions, const char *setting)
{
    const char *sets[] = {extensions ? "flocker.with-extensions=true"
                                     : "flocker.with-extensions=false",
                          setting, NULL};
    g_autoptr(GError) error = NULL;
    Overrides overrides = {.has_seed = true, .seed = seed, .sets = (char **)sets};
    World *world = world_open(name, &overrides, &error);
    g_assert_no_error(error);
    return world;
}

/* The share of flockers whose nearest neighbour has their own colour. */
static double sortedness(const World *world, const State *state)
{
    g_autoptr(Grid) grid = grid_new();
    grid_build(grid, world, state, BIT(BOID), 0);
    double alike = 0;
    for (size_t i = 0; i < state->count; i++) {
        Neighbor nearest;
        g_assert_true(grid_nearest(grid, agent_position(&state->agents[i]), i, &nearest));
        alike += world_profile(world, &state->agents[i])->r ==
                 world_profile(world, &state->agents[nearest.index])->r;
    }
    return 100 * alike / (double)state->count;
}

static double survivors(const World *world, const State *state)
{
    double alive = 0;
    for (size_t i = 0; i < state->count; i++) {
        alive +=
            !state->agents[i].dead && world_profile(world, &state->agents[i])->category == BOID;
    }
    return alive;
}

typedef struct {
    double mean, least, most;
} Figure;

typedef struct {
    World *(*open)(int seed, bool extensions);
    double (*measure)(const World *world, const State *state);
    int steps;
    double gain; /* the least that the mean must rise by */
} Experiment;

static void test_experiment(const void *data)
{
    const Experiment *experiment = data;
    Figure figures[2] = {{0, INFINITY, 0}, {0, INFINITY, 0}};
    int better = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        double values[2];
        for (int on = 0; on < 2; on++) {
            g_autoptr(World) world = experiment->open(seed, on);
            g_autoptr(State) state = support_run(world, support_reference(), experiment->steps);
            values[on] = experiment->measure(world, state);
            figures[on] =
                (Figure){figures[on].mean + values[on] / SEEDS, fmin(figures[on].least, values[on]),
                         fmax(figures[on].most, values[on])};
        }
        better += values[1] > values[0];
    }
    g_test_message("off %.1f (%.0f to %.0f), on %.1f (%.0f to %.0f), higher in %d of %d seeds",
                   figures[0].mean, figures[0].least, figures[0].most, figures[1].mean,
                   figures[1].least, figures[1].most, better, SEEDS);
    g_assert_cmpfloat(figures[1].mean, >, figures[0].mean + experiment->gain);
    g_assert_cmpint(better, >=, SEEDS - 3);
}

static World *open_colors(int seed, bool extensions)
{
    return open_demo("colors", seed, extensions, NULL);
}

static World *open_scatter(int seed, bool extensions)
{
    return open_demo("scatter", seed, extensions, NULL);
}

/* Every setting at its default, so that the result does not rest on a tuned world. */
static World *open_plain(int seed, bool extensions, const char *agents)
{
    g_autofree char *xml = g_strdup_printf(
        "<world width='800' height='600' seed='%d'><defaults><flocker with-extensions='%d'/>"
        "</defaults>%s</world>",
        seed, extensions, agents);
    return support_world(xml);
}

static World *open_plain_colors(int seed, bool extensions)
{
    return open_plain(seed, extensions, "<flocker count='15'/><flocker count='15' r='0' g='150'/>");
}

static World *open_reactive(int seed, bool extensions)
{
    return open_plain(seed, extensions, "<flocker count='20'/><reactive-predator/>");
}

static World *open_model(int seed, bool extensions)
{
    return open_plain(seed, extensions, "<flocker count='20'/><model-predator/>");
}

static void assert_same_run(Mind *mind, const World *one, const World *other, int steps)
{
    g_autoptr(State) first = support_run(one, mind, steps);
    g_autoptr(State) second = support_run(other, mind, steps);
    g_assert_cmpuint(first->count, ==, second->count);
    for (size_t i = 0; i < first->count; i++) {
        g_assert_cmpfloat(first->agents[i].x, ==, second->agents[i].x);
        g_assert_cmpfloat(first->agents[i].y, ==, second->agents[i].y);
        g_assert_cmpfloat(first->agents[i].heading, ==, second->agents[i].heading);
    }
}

static void test_colour_is_nothing_with_the_flag_off(void)
{
    g_autoptr(World) mixed = open_plain_colors(1, false);
    g_autoptr(World) alike = open_plain(1, false, "<flocker count='15'/><flocker count='15'/>");
    assert_same_run(support_reference(), mixed, alike, 300);
}

static void test_a_predator_is_a_rock_with_the_flag_off(void)
{
    /* Nothing turns a flocker into either, as both are too small to hit. */
    g_autoptr(World) predator =
        open_plain(1, false, "<flocker count='20'/><model-predator forwardMax='0' size='1e-6'/>");
    g_autoptr(World) rock = open_plain(1, false, "<flocker count='20'/><rock size='1e-6'/>");
    g_autoptr(State) first = support_run(predator, support_reference(), 300);
    g_autoptr(State) second = support_run(rock, support_reference(), 300);
    for (size_t i = 0; i < 20; i++) {
        g_assert_cmpfloat(first->agents[i].x, ==, second->agents[i].x);
    }
}

static void test_the_flag_is_nothing_among_friends(void)
{
    const char *agents = "<flocker count='9'/><flocker count='9' r='170' b='130'/>"
                         "<rock count='5'/><light count='5'/>";
    g_autoptr(World) off = open_plain(1, false, agents);
    g_autoptr(World) on = open_plain(1, true, agents);
    assert_same_run(support_reference(), off, on, 300);
}

static void test_the_courses_reading_has_none(void)
{
    const char *agents = "<flocker count='9'/><flocker count='9' r='0' g='150'/><model-predator/>";
    g_autoptr(World) off = open_plain(1, false, agents);
    g_autoptr(World) on = open_plain(1, true, agents);
    assert_same_run(support_reference_course(), off, on, 300);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/extensions/colors", &(Experiment){open_colors, sortedness, 500, 40},
                         test_experiment);
    g_test_add_data_func("/extensions/colors-by-default",
                         &(Experiment){open_plain_colors, sortedness, 500, 30}, test_experiment);
    g_test_add_data_func("/extensions/scatter", &(Experiment){open_scatter, survivors, 1000, 10},
                         test_experiment);
    g_test_add_data_func("/extensions/reactive-predator",
                         &(Experiment){open_reactive, survivors, 250, 6}, test_experiment);
    g_test_add_data_func("/extensions/model-predator", &(Experiment){open_model, survivors, 250, 6},
                         test_experiment);
    g_test_add_func("/extensions/colour-is-nothing-with-the-flag-off",
                    test_colour_is_nothing_with_the_flag_off);
    g_test_add_func("/extensions/a-predator-is-a-rock-with-the-flag-off",
                    test_a_predator_is_a_rock_with_the_flag_off);
    g_test_add_func("/extensions/the-flag-is-nothing-among-friends",
                    test_the_flag_is_nothing_among_friends);
    g_test_add_func("/extensions/the-courses-reading-has-none", test_the_courses_reading_has_none);
    return g_test_run();
}
