#include "run.h"

#define TANK "<world width='2000' height='2000' depth='400' boundary='bounce'>"
#define SEEKING                                                                                    \
    "<fish x='%g' y='%g' z='200' heading='%g' memory-0='%g' memory-1='%g' memory-2='200' "         \
    "memory-3='1' memory-4='1e6'/>"

static const double slack = 1e-9;

static void check_limits(const Profile *profile, const Agent *before, const Agent *after)
{
    g_assert_cmpfloat(fabs(angle_signed(after->heading - before->heading)), <=,
                      profile->max_turn + slack);
    g_assert_cmpfloat(fabs(after->pitch - before->pitch), <=, profile->options.max_climb + slack);
    g_assert_cmpfloat(fabs(after->pitch), <=, profile->options.max_pitch + slack);
    g_assert_cmpfloat(fabs(after->speed - before->speed), <=,
                      fmax(profile->accel_max, profile->decel_max) + slack);
    g_assert_cmpfloat(after->speed, <=, profile->forward_max);
    g_assert_cmpfloat(after->speed, >, 0);
}

static void none_exceeds_its_limits_or_flips(int seed)
{
    /* With no fear of walls, the second keeps running into them. */
    const char *trials[] = {"", "fish.ow=0 world.surge=3"};
    for (size_t trial = 0; trial < G_N_ELEMENTS(trials); trial++) {
        g_autoptr(Run) run = run_shipped(seed, "fish", trials[trial]);
        g_autoptr(State) before = state_new();
        for (int step = 0; step < 1000; step++) {
            state_assign(before, run->state);
            run_steps(run, 1);
            for (size_t i = 0; i < before->count; i++) {
                const Agent *fish = &run->state->agents[i];
                check_limits(run_profile(run, fish), &before->agents[i], fish);
                g_assert_true(space_contains(&run->world->settings.space, agent_position(fish)));
            }
        }
    }
}

static void it_swims_along_its_heading_and_surge_carries_it(int seed)
{
    g_autoptr(Run) run =
        run_text(seed, "<world depth='300' surge='2' surge-period='80'><fish count='8'/></world>");
    for (int step = 0; step < 80; step++) {
        g_autoptr(State) before = state_copy(run->state);
        run_steps(run, 1);
        for (size_t i = 0; i < before->count; i++) {
            const Agent *fish = &run->state->agents[i];
            Vector surge = {2 * sin(FULL_TURN * step / 80), 0, 0};
            assert_same_vector(run_offset(run, &before->agents[i], fish),
                               vector_add(velocity_of(fish), surge));
        }
    }
}

static void it_turns_the_shorter_way_round(void)
{
    for (int heading = 0; heading < 360; heading += 30) {
        for (int side = -1; side <= 1; side += 2) {
            double bearing = radians(heading + side * 170);
            g_autoptr(Run) run =
                run_text(1, TANK SEEKING "</world>", 1000.0, 1000.0, (double)heading,
                         1000 + 500 * cos(bearing), 1000 + 500 * sin(bearing));
            run_steps(run, 1);
            double turn = angle_signed(run->state->agents[0].heading - radians(heading));
            g_assert_cmpfloat_with_epsilon(turn, side * radians(2), slack);
        }
    }
}

static void it_seeks_a_point_and_then_another(int seed)
{
    g_autoptr(Run) run = run_text(
        seed, "<world depth='300' boundary='bounce'><fish count='1' patience='100000'/></world>");
    const Agent *fish = &run->state->agents[0];
    int arrivals = 0;
    run_steps(run, 1);
    for (int step = 0; step < 4000; step++) {
        Vector goal = {fish->memory[0], fish->memory[1], fish->memory[2]};
        run_steps(run, 1);
        if (fish->memory[0] != goal.x) {
            g_assert_cmpfloat(vector_length(vector_subtract(goal, agent_position(fish))), <, 60);
            arrivals++;
        }
    }
    g_assert_cmpint(arrivals, >=, 5);
}

static void two_meeting_head_on_pass(int seed)
{
    double heading = seed * 47.0;
    Vector way = {cos(radians(heading)), sin(radians(heading)), 0};
    Vector right = {-way.y, way.x, 0};
    double aside = seed % 5 - 2; /* dead ahead, and a little to either side */
    g_autoptr(Run) run =
        run_text(seed, TANK SEEKING SEEKING "</world>", 1000 - 150 * way.x, 1000 - 150 * way.y,
                 heading, 1000 + 800 * way.x, 1000 + 800 * way.y,
                 1000 + 150 * way.x + aside * right.x, 1000 + 150 * way.y + aside * right.y,
                 heading + 180, 1000 - 800 * way.x, 1000 - 800 * way.y);
    const Agent *pair = run->state->agents;
    Vector closest = run_offset(run, &pair[0], &pair[1]);
    for (int step = 0; step < 300; step++) {
        run_steps(run, 1);
        Vector offset = run_offset(run, &pair[0], &pair[1]);
        closest = vector_length(offset) < vector_length(closest) ? offset : closest;
    }
    /* Each kept right, with more than their two half-widths between them. */
    g_assert_cmpfloat(vector_dot(closest, right), <, -run_profile(run, pair)->size / 3);
    g_assert_cmpfloat(vector_dot(run_offset(run, &pair[0], &pair[1]), way), <, -300);
}

static Intent intent_with_fish_at(double ahead, double aside, double below)
{
    g_autoptr(Run) run =
        run_text(1, TANK SEEKING "<fish x='%g' y='%g' z='%g'/></world>", 1000.0, 1000.0, 0.0,
                 1900.0, 1000.0, 1000 + ahead, 1000 + aside, 200 + below);
    run_force(run, 0, "sum");
    return run->plan->intents[0];
}

static void it_slows_and_keeps_right_only_for_a_close_fish_in_view(void)
{
    Intent alone = intent_with_fish_at(500, 0, 0);
    g_assert_cmpfloat(alone.turn, ==, 0);
    g_assert_cmpfloat(intent_with_fish_at(40, 0, 0).speed, <, alone.speed);
    g_assert_cmpfloat(intent_with_fish_at(20, 0, 0).speed, <, intent_with_fish_at(40, 0, 0).speed);
    g_assert_cmpfloat(intent_with_fish_at(30, 10, 0).turn, >, 0);
    g_assert_cmpfloat(intent_with_fish_at(30, -10, 0).turn, >, 0);
    g_assert_cmpfloat(intent_with_fish_at(-20, 0, 0).speed, ==, alone.speed);
    g_assert_cmpfloat(intent_with_fish_at(5, 20, 0).speed, ==, alone.speed);
    g_assert_cmpfloat(intent_with_fish_at(5, 0, 20).speed, ==, alone.speed);
}

static double spread(int seed, int school)
{
    g_autoptr(Run) run = run_text(seed,
                                  "<world width='900' height='900' depth='400' boundary='bounce'>"
                                  "<fish count='15' school='%d'/></world>",
                                  school);
    run_steps(run, 1000);
    double sum = 0;
    for (int i = 0; i < 20; i++) {
        run_steps(run, 100);
        EACH_AGENT (fish, run) {
            sum += vector_length(run_offset(run, run->state->agents, fish));
        }
    }
    return sum;
}

static void a_school_stays_together(int seed)
{
    g_assert_cmpfloat(spread(seed, 1), <, spread(seed, 0) * 0.7);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/fish/limits", SEEDS, none_exceeds_its_limits_or_flips);
    add_seeded("/fish/surge", SEEDS, it_swims_along_its_heading_and_surge_carries_it);
    g_test_add_func("/fish/shorter-way", it_turns_the_shorter_way_round);
    add_seeded("/fish/seeking", SEEDS, it_seeks_a_point_and_then_another);
    add_seeded("/fish/head-on", 10, two_meeting_head_on_pass);
    g_test_add_func("/fish/giving-way", it_slows_and_keeps_right_only_for_a_close_fish_in_view);
    add_seeded("/fish/school", SEEDS, a_school_stays_together);
    return g_test_run();
}
