/* The course's rules of one step, each on a world small enough to work out by hand. */
#include "base/angle.h"
#include "support/reference.h"
#include "support/support.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-9)

static State *after(int steps, const char *agents)
{
    g_autofree char *xml = g_strconcat("<world>", agents, "</world>", NULL);
    g_autoptr(World) world = support_world(xml);
    return support_run(world, support_reference(), steps);
}

static void assert_first_at(int steps, const char *agents, double x, double y)
{
    g_autoptr(State) state = after(steps, agents);
    assert_near(state->agents[0].x, x);
    assert_near(state->agents[0].y, y);
}

static Agent after_asking(const char *agent, double turn, double speed)
{
    g_autofree char *xml = g_strconcat("<world>", agent, "</world>", NULL);
    g_autoptr(World) world = support_world(xml);
    g_autoptr(Sim) sim = sim_new(world, NULL);
    g_autoptr(Plan) plan = plan_new(EXPLAIN_NONE);
    g_autoptr(State) state = state_copy(world_start(world));
    plan_reset(plan, 1);
    plan->intents[0] = (Intent){.decided = true, .turn = radians(turn), .speed = speed};
    sim_apply(sim, state, plan);
    return state->agents[0];
}

static void test_turn_is_limited(void)
{
    assert_near(degrees(after_asking("<flocker/>", 90, 0).heading), 6);
    assert_near(degrees(after_asking("<flocker/>", -90, 0).heading), 354);
    assert_near(degrees(after_asking("<flocker maxTurn='180'/>", 200, 0).heading), 180);
    assert_near(degrees(after_asking("<flocker maxTurn='360'/>", 200, 0).heading), 200);
    assert_near(degrees(after_asking("<flocker maxTurn='1000'/>", -90, 0).heading), 270);
}

static void test_speed_is_limited(void)
{
    assert_near(after_asking("<flocker accelMax='1' decelMax='2'/>", 0, 4).speed, 2);
    assert_near(after_asking("<flocker accelMax='1' decelMax='2' speed='1'/>", 0, 4).speed, 2);
    assert_near(after_asking("<flocker accelMax='1' decelMax='2' speed='3'/>", 0, 0).speed, 1);
    assert_near(after_asking("<flocker/>", 0, 9).speed, 4);
    assert_near(after_asking("<flocker backwardMax='3'/>", 0, -9).speed, -3);
    assert_near(after_asking("<flocker speed='9'/>", 0, 8).speed, 8);
}

static void test_undecided_drift(void)
{
    assert_first_at(3, "<rock x='490' speed='5'/>", 5, 250);
    assert_first_at(2, "<follower speed='3' heading='90'/>", 250, 256);
}

static void test_stops_short(void)
{
    assert_first_at(1, "<runner x='242'/><rock/>", 244, 250);
    assert_first_at(1, "<runner x='241'/><rock/>", 244, 250);
    assert_first_at(1, "<runner y='242' heading='90'/><rock/>", 250, 244);
    assert_first_at(1, "<runner x='243' y='247' heading='45'/><rock/>", 244, 248);
    assert_first_at(1, "<runner x='243' y='243' heading='45'/><rock/>", 244, 244);
    assert_first_at(1, "<runner x='253'/><rock/>", 254, 250);
    assert_first_at(1, "<runner x='100' speed='300'/><rock x='300'/><rock x='200'/>", 194, 250);
}

static void test_blocked_across_the_edge(void)
{
    assert_first_at(9, "<runner x='480'/><rock x='2' size='20'/>", 491, 250);
    assert_first_at(9, "<runner x='20' heading='180'/><rock x='498' size='20'/>", 9, 250);
    assert_first_at(9, "<runner x='230' y='497'/><rock y='2' size='20'/>", 239, 497);
    assert_first_at(1, "<runner x='260' speed='1200'/><rock/>", 244, 250);
}

static void test_strength(void)
{
    g_autoptr(State) rock = after(1, "<runner x='242'/><rock strength='1'/>");
    g_assert_true(rock->agents[0].dead && !rock->agents[1].dead);
    g_autoptr(State) poison = after(1, "<flocker x='242'/><light strength='1'/>");
    g_assert_true(poison->agents[0].dead && !poison->agents[1].dead);
    g_autoptr(State) food = after(1, "<flocker x='242' strength='1'/><light strength='1'/>");
    g_assert_true(!food->agents[0].dead && food->agents[1].dead);
}

static void test_the_dead_stay_one_step(void)
{
    g_autoptr(State) state = after(2, "<light/><flocker x='242'/>");
    g_assert_cmpuint(state->count, ==, 1);
    g_assert_cmpint(state->agents[0].id, ==, 2);
    g_assert_cmpint(state->lights_eaten, ==, 1);
}

static void test_eaten_light_still_stops(void)
{
    g_autoptr(State) state = after(
        1,
        "<flocker x='242' evade='false'/><flocker x='258' heading='180' evade='false'/><light/>");
    assert_near(state->agents[1].x, 256);
    g_assert_cmpint(state->lights_eaten, ==, 1);
}

static void test_killed_boid_is_out_of_the_way(void)
{
    g_autoptr(State) state =
        after(1, "<reactive-predator x='240'/><reactive-predator x='260'/><runner/>");
    assert_near(state->agents[0].x, 241.5);
    assert_near(state->agents[1].x, 254);
    assert_near(state->agents[2].x, 250);
    g_assert_true(state->agents[2].dead);
}

static void test_prey_is_where_it_has_moved(void)
{
    g_autoptr(State) state = after(1, "<runner/><reactive-predator x='240'/>");
    g_assert_false(state->agents[0].dead);
    assert_near(state->agents[1].x, 246);
}

static void test_followers(void)
{
    assert_first_at(50, "<follower x='200'/><light/>", 244, 250);
    assert_first_at(50, "<shadower x='200'/><light/>", 250, 250);
    g_autoptr(State) tie = after(1, "<follower/><light y='200'/><light y='300'/>");
    assert_near(degrees(tie->agents[0].heading), 354);
    g_autoptr(State) tight = after(1, "<shadower speed='4'/><light y='270'/>");
    assert_near(tight->agents[0].speed, -4);
}

static void test_stopping_distance_is_rounded_down(void)
{
    assert_first_at(1, "<follower speed='4'/><light y='256.9'/>", 250, 250);
    assert_first_at(1, "<follower/><light x='257'/>", 254, 250);
    assert_first_at(1, "<reactive-predator size='41'/><follower x='269.9'/>", 250, 250);
    assert_first_at(1, "<reactive-predator size='41'/><follower x='270.2'/>", 256, 250);
    assert_first_at(1, "<model-predator size='41' speed='6'/><follower y='269'/>", 250, 250);
}

static double heading_of_first(const char *agents)
{
    g_autoptr(State) state = after(1, agents);
    return degrees(state->agents[0].heading);
}

static void test_model_predator(void)
{
    /* Prey that crosses at half its speed is led by asin(1 / 2). */
    assert_near(heading_of_first("<model-predator/><runner x='350' heading='90' speed='3'/>"), 30);
    /* 100 px at 6 + 4 a step comes sooner than 50 px at 6 - 4. */
    assert_near(
        heading_of_first("<model-predator/><runner x='300'/><runner y='350' heading='-90'/>"), 90);
    /* Prey that crosses too fast is skipped, and with no other it keeps its course. */
    assert_first_at(1, "<model-predator speed='2'/><runner y='300' speed='7'/>", 252, 250);
    /* Prey that outruns it has a negative time, which is the least. */
    assert_near(heading_of_first("<model-predator/><follower y='280'/><runner x='400' speed='7'/>"),
                0);
    /* Prey that just keeps its distance comes last, but is still chased. */
    assert_near(heading_of_first("<model-predator/><runner x='280' speed='6'/><follower y='400'/>"),
                90);
    assert_first_at(1, "<model-predator/><runner x='280' speed='6'/>", 256, 250);
}

static void test_view_angle(void)
{
    assert_near(heading_of_first("<follower viewAngle='90'/><light y='300'/>"), 6);
    assert_near(heading_of_first("<follower viewAngle='89'/><light y='300'/>"), 0);
    assert_near(heading_of_first("<follower viewAngle='360'/><light x='200' y='260'/>"), 6);
    assert_near(heading_of_first("<follower/><rock y='270'/><light y='300'/>"), 6);
}

static void test_only_rocks_and_food_stop_a_mover(void)
{
    assert_first_at(1,
                    "<runner x='242'/><light strength='9'/><follower/><model-predator size='900'/>",
                    246, 250);
    assert_first_at(1, "<light x='242' speed='4'/><rock/>", 244, 250);
    assert_first_at(1, "<rock x='242' speed='4'/><rock/>", 244, 250);
    g_autoptr(State) state = after(1, "<reactive-predator x='240'/><follower strength='1'/>");
    g_assert_true(state->agents[0].dead && !state->agents[1].dead);
}

static void test_symmetry_breaks_to_the_right(void)
{
    g_autoptr(State) rock = after(1, "<flocker heading='90'/><rock y='300'/>");
    assert_near(degrees(rock->agents[0].heading), 96);
    g_autoptr(State) boid = after(1, "<flocker heading='90'/><runner y='270'/>");
    assert_near(degrees(boid->agents[0].heading), 96);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rules/turn-is-limited", test_turn_is_limited);
    g_test_add_func("/rules/speed-is-limited", test_speed_is_limited);
    g_test_add_func("/rules/undecided-drift", test_undecided_drift);
    g_test_add_func("/rules/stops-short", test_stops_short);
    g_test_add_func("/rules/blocked-across-the-edge", test_blocked_across_the_edge);
    g_test_add_func("/rules/strength", test_strength);
    g_test_add_func("/rules/the-dead-stay-one-step", test_the_dead_stay_one_step);
    g_test_add_func("/rules/eaten-light-still-stops", test_eaten_light_still_stops);
    g_test_add_func("/rules/killed-boid-is-out-of-the-way", test_killed_boid_is_out_of_the_way);
    g_test_add_func("/rules/prey-is-where-it-has-moved", test_prey_is_where_it_has_moved);
    g_test_add_func("/rules/followers", test_followers);
    g_test_add_func("/rules/stopping-distance", test_stopping_distance_is_rounded_down);
    g_test_add_func("/rules/model-predator", test_model_predator);
    g_test_add_func("/rules/view-angle", test_view_angle);
    g_test_add_func("/rules/only-rocks-and-food-stop", test_only_rocks_and_food_stop_a_mover);
    g_test_add_func("/rules/symmetry-breaks-to-the-right", test_symmetry_breaks_to_the_right);
    return g_test_run();
}
