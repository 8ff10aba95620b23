/* Depth, boundaries and flow, with every kind. */
#include "run.h"

#include "sim/options/options.h"

static void assert_heading(const Agent *agent, double heading, double pitch)
{
    g_assert_cmpfloat_with_epsilon(degrees(agent->heading), heading, 1e-6);
    g_assert_cmpfloat_with_epsilon(degrees(agent->pitch), pitch, 1e-6);
}

static void walls_mirror_a_heading(void)
{
    g_autoptr(Run) run =
        run_text(1, "<world boundary='bounce' depth='100'>"
                    "<runner x='499' heading='30'/><runner y='1' heading='300'/><runner x='499' "
                    "y='499' heading='40'/>"
                    "<runner z='99.5' pitch='20'/><runner x='499' heading='30' bounces='false'/>"
                    "<runner x='1' heading='30' speed='-4'/></world>");
    run_steps(run, 1);
    const Agent *agents = run->state->agents;
    assert_heading(&agents[0], 150, 0);
    assert_heading(&agents[1], 60, 0);
    assert_heading(&agents[2], 220, 0);
    assert_heading(&agents[3], 0, -20);
    assert_heading(&agents[4], 30, 0);
    assert_heading(&agents[5], 150, 0);
    g_assert_cmpfloat_with_epsilon(agents[4].y, 252, 1e-6);
}

static void the_dish_mirrors_about_its_rim(void)
{
    g_autoptr(Run) run = run_text(
        1, "<world boundary='dish' width='800'><runner x='400' y='498' heading='90'/></world>");
    run_steps(run, 1);
    assert_heading(run->state->agents, 270, 0);
    g_assert_cmpfloat_with_epsilon(run->state->agents->y, 500, 1e-3);
}

static void walls_hide_the_far_side(void)
{
    g_autoptr(Run) run = run_text(
        1, "<world boundary='bounce'><flocker x='5' heading='90'/><flocker x='495'/></world>");
    g_assert_cmpfloat(vector_length(run_force(run, 0, "separation")), ==, 0);
}

static void check_whereabouts(const Run *run)
{
    EACH_AGENT (agent, run) {
        g_assert_true(isfinite(agent->x + agent->y + agent->z + agent->heading + agent->speed));
        g_assert_true(space_contains(&run->world->settings.space, agent_position(agent)));
        g_assert_cmpfloat(fabs(agent->pitch), <=,
                          run->world->settings.space.depth > 0 ? M_PI / 2 + 1e-9 : 0);
        const Agent *rock = run->state->agents;
        if (agent != rock) {
            g_assert_cmpfloat(vector_extent(run_offset(run, rock, agent)), >=, 40);
        }
    }
}

static void every_option_works_with_every_kind(int seed)
{
    const char *boundaries[] = {"wrap", "bounce", "dish"};
    for (int variant = 0; variant < 6; variant++) {
        g_autoptr(GString) agents =
            g_string_new("<rock x='270' y='150' size='80'/><light count='5'/>");
        for (Kind kind = KIND_RUNNER; kind < KIND_NEST; kind++) {
            g_string_append_printf(
                agents,
                "<%s count='%d' life='true' perception='40' maturity='5' cap='12' lifespan='150'/>",
                kind_row(kind)->name, kind_row(kind)->category == PREDATOR ? 1 : 6);
        }
        g_autoptr(Run) run =
            run_text(seed,
                     "<world width='300' height='300' boundary='%s' depth='%d' wind='2' "
                     "wind-wander='60' surge='1' regrow='0.2'>%s</world>",
                     boundaries[variant / 2], variant % 2 * 120, agents->str);
        for (int step = 0; step < 250; step++) {
            check_whereabouts(run);
            run_steps(run, 1);
        }
    }
}

static void wind_carries_all_but_rocks(void)
{
    g_autoptr(Run) run = run_text(
        1, "<world wind='2' wind-heading='90'><rock x='20'/><light x='60'/>"
           "<flocker x='100' follow='false' clear='false'/><light x='400' drift='0.25'/></world>");
    run_steps(run, 10);
    const Vector places[] = {{20, 250, 0}, {60, 270, 0}, {140, 270, 0}, {400, 255, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        assert_same_vector(agent_position(&run->state->agents[i]), places[i]);
    }
}

static void a_wandering_wind_veers_smoothly_through_every_direction(int seed)
{
    g_autoptr(Run) run = run_text(seed, "<world depth='100' wind='2' wind-wander='200'/>");
    g_autoptr(Run) other = run_text(seed + 1, "<world depth='100' wind='2' wind-wander='200'/>");
    g_assert_cmpfloat(wind_at(run->world, 0).x, !=, wind_at(other->world, 0).x);
    Mask octants = 0;
    for (int step = 0; step < 10000; step++) {
        Vector wind = wind_at(run->world, step);
        g_assert_cmpfloat_with_epsilon(vector_length(wind), 2, 1e-9);
        g_assert_cmpfloat(vector_length(vector_subtract(wind, wind_at(run->world, step + 1))), <,
                          0.25);
        octants |= BIT((wind.x > 0) + 2 * (wind.y > 0) + 4 * (wind.z > 0));
    }
    g_assert_cmpuint(octants, ==, 0xff);
}

static void surge_swings_to_and_fro(void)
{
    g_autoptr(Run) run = run_text(1, "<world surge='1' surge-period='100'><light/></world>");
    run_steps(run, 50);
    g_assert_cmpfloat_with_epsilon(run->state->agents->x, 250 + 100 / M_PI, 0.1);
    run_steps(run, 50);
    g_assert_cmpfloat_with_epsilon(run->state->agents->x, 250, 1e-9);
}

static void a_rock_in_the_unit_cube_stops_a_bird_beside_it(void)
{
    g_autoptr(Run) run = run_text(1, "<world width='1' height='1' depth='1' boundary='bounce'>"
                                     "<runner x='0.3' y='0.5' z='0.5' speed='0.01'/><rock x='0.5' "
                                     "y='0.5' z='0.5' size='0.2'/></world>");
    run_steps(run, 30);
    g_assert_cmpfloat_with_epsilon(run->state->agents->x, 0.395, 0.005);
}

static void nonsense_is_refused(void)
{
    assert_refused("<world>\n<fish z='5'/></world>", "test.xml:2: *flat*depth*");
    assert_refused("<world>\n<fish pitch='5'/></world>", "test.xml:2: *pitch*flat*");
    assert_refused("\n<world wind-pitch='5'/>", "test.xml:2: *flat*");
    assert_refused("<world depth='9' boundary='bounce'>\n\n<fish z='10'/></world>",
                   "test.xml:3: *depth, 9*");
    assert_refused("<world boundary='dish'>\n<flocker x='20' y='20'/></world>",
                   "test.xml:2: *outside the dish*");
    assert_refused("<world boundary='bounce'>\n<light x='501'/></world>",
                   "test.xml:2: *outside the walls*");
    assert_refused("<world boundary='round'/>", "test.xml:1: *wrap, bounce, dish*");
    assert_refused("<world>\n<bird min-speed='9'/></world>", "test.xml:2: *min-speed*forwardMax*");
    assert_refused("<world>\n<star fewest='5'/></world>", "test.xml:2: *fewest*most*");
    assert_refused("<world regrow='1' food-cap='0'/>", "test.xml:1: *food-cap*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/space/walls", walls_mirror_a_heading);
    g_test_add_func("/space/dish", the_dish_mirrors_about_its_rim);
    g_test_add_func("/space/far-side", walls_hide_the_far_side);
    add_seeded("/space/combinations", SEEDS, every_option_works_with_every_kind);
    g_test_add_func("/space/wind", wind_carries_all_but_rocks);
    add_seeded("/space/wandering", SEEDS, a_wandering_wind_veers_smoothly_through_every_direction);
    g_test_add_func("/space/surge", surge_swings_to_and_fro);
    g_test_add_func("/space/unit-cube", a_rock_in_the_unit_cube_stops_a_bird_beside_it);
    g_test_add_func("/space/nonsense", nonsense_is_refused);
    return g_test_run();
}
