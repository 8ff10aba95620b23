#include "run.h"

#include "sim/options/options.h"

static void they_stay_in_the_cube_and_their_speed_limits(int seed)
{
    const char *trials[] = {"bird.count=60",
                            "bird.count=60 bird.ww=100 bird.cw=30 bird.sw=300 bird.aw=150"};
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        g_autoptr(Run) run = run_shipped(seed, "birds", trials[i]);
        for (int step = 0; step < 600; step++) {
            run_steps(run, 1);
            EACH_AGENT (bird, run) {
                const Profile *profile = run_profile(run, bird);
                g_assert_cmpfloat(fmin(bird->x, fmin(bird->y, bird->z)), >=, 0);
                g_assert_cmpfloat(vector_extent(agent_position(bird)), <=, 1);
                g_assert_cmpfloat(bird->speed, >=, profile->options.min_speed);
                g_assert_cmpfloat(bird->speed, <=, profile->forward_max);
            }
        }
    }
}

static void they_start_anywhere_flying_in_the_direction(int seed)
{
    g_autoptr(Run) run =
        run_shipped(seed, "birds", "bird.direction-x=-2 bird.direction-y=1 bird.direction-z=2");
    Mask octants = 0;
    EACH_AGENT (bird, run) {
        assert_same_vector(agent_direction(bird), ((Vector){-2.0 / 3, 1.0 / 3, 2.0 / 3}));
        octants |= BIT((bird->x > 0.5) + 2 * (bird->y > 0.5) + 4 * (bird->z > 0.5));
    }
    g_assert_cmpuint(octants, ==, 0xff);
}

static void influences_follow_their_rules(int seed)
{
    g_autoptr(Run) run = run_text(
        seed, "<world depth='500' wind='2' wind-wander='50'><bird count='30' z='250' within='90' "
              "within-z='60' detection='70' separation='35' cw='1' sw='2' aw='3' ww='4' dw='0' "
              "min-speed='0' forwardMax='50'/></world>");
    run_steps(run, 3);
    EACH_AGENT (bird, run) {
        Vector towards = {0};
        Vector away = {0};
        Vector difference = {0};
        double near = 0;
        double close = 0;
        EACH_AGENT (other, run) {
            Vector offset = run_offset(run, bird, other);
            double d = other == bird ? INFINITY : vector_length(offset);
            near += d < 70;
            close += d < 35;
            towards = vector_add(towards, vector_scale(offset, d < 70));
            away = vector_subtract(away, vector_scale(offset, d < 35));
            difference = vector_add(
                difference,
                vector_scale(vector_subtract(velocity_of(other), velocity_of(bird)), d < 70));
        }
        size_t index = (size_t)(bird - run->state->agents);
        assert_same_vector(run_force(run, index, "cohesion"),
                           vector_scale(towards, 0.01 / fmax(near, 1)));
        assert_same_vector(run_force(run, index, "separation"),
                           vector_scale(away, 0.02 / fmax(close, 1)));
        assert_same_vector(run_force(run, index, "alignment"),
                           vector_scale(difference, 0.03 / fmax(near, 1)));
        assert_same_vector(run_force(run, index, "wind"),
                           vector_scale(wind_at(run->world, 3), 0.04));
    }
    Agent before = run->state->agents[0];
    Vector velocity = vector_add(velocity_of(&before), run_force(run, 0, "sum"));
    run_steps(run, 1);
    assert_same_vector(run_offset(run, &before, run->state->agents), velocity);
}

static Vector mean_direction(const Run *run)
{
    Vector sum = {0};
    EACH_AGENT (bird, run) {
        sum = vector_add(sum, agent_direction(bird));
    }
    return vector_scale(sum, 1 / (double)run->state->count);
}

static void they_hold_to_the_direction_and_follow_its_sliders(int seed)
{
    g_autoptr(Run) run = run_shipped(seed, "birds", "bird.count=60 world.boundary=wrap");
    run_steps(run, 300);
    Vector direction =
        vector_with_length(run_profile(run, run->state->agents)->options.direction, 1);
    g_assert_cmpfloat(vector_dot(mean_direction(run), direction), >, 0.85);
    run_set(run, KIND_BIRD, "direction-x", 0);
    run_set(run, KIND_BIRD, "direction-y", 0);
    run_set(run, KIND_BIRD, "direction-z", 1);
    run_steps(run, 300);
    g_assert_cmpfloat(mean_direction(run).z, >, 0.85);
}

static void a_bird_bounces_flies_back_and_wheels_round(int seed)
{
    g_autoptr(Run) run =
        run_shipped(seed, "birds", "bird.count=1 bird.direction-y=0 bird.direction-z=0");
    const Agent *bird = run->state->agents;
    int crossings = 0;
    for (int step = 0; step < 2000; step++) {
        crossings += crossings % 2 == 0 ? bird->x > 0.999 : bird->x < 0.3;
        run_steps(run, 1);
    }
    g_assert_cmpint(crossings, >=, 6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/birds/limits", SEEDS, they_stay_in_the_cube_and_their_speed_limits);
    add_seeded("/birds/start", SEEDS, they_start_anywhere_flying_in_the_direction);
    add_seeded("/birds/influences", SEEDS, influences_follow_their_rules);
    add_seeded("/birds/direction", SEEDS, they_hold_to_the_direction_and_follow_its_sliders);
    add_seeded("/birds/rebound", SEEDS, a_bird_bounces_flies_back_and_wheels_round);
    return g_test_run();
}
