/* Signals, scents and carrying, through the same calls as a student's code. */
#include "runner/function_runner.h"
#include "sim/metrics.h"
#include "sim/options/edit.h"
#include "support/support.h"
#include "world/scent.h"
#include "world/write.h"

#include <string.h>

/* Every flocker decides `wish`, and the first to be asked leaves what it sensed here. */
static Decision wish;
static Flocker sensed;
static Percept first_seen;
static size_t calls;

static Stop obey(G_GNUC_UNUSED void *data, Flocker *self, const Percept *percepts, size_t count,
                 Decision *decision, G_GNUC_UNUSED Ending *why)
{
    if (calls++ == 0) {
        sensed = *self;
        first_seen = count > 0 ? percepts[0] : (Percept){0};
    }
    *decision = wish;
    return STOP_NONE;
}

static Runner *runner;

static void step(const World *world, State *state, int steps)
{
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    for (int i = 0; i < steps; i++) {
        calls = 0;
        g_assert_true(sim_step(sim, state, NULL));
    }
}

static State *run(const World *world, Decision decision, int steps)
{
    State *state = state_copy(world_start(world));
    wish = decision;
    step(world, state, steps);
    return state;
}

static double total_of(const State *state, int scent)
{
    const ScentMap *map = state->scent;
    double total = 0;
    for (int i = 0; i < map->columns * map->rows; i++) {
        total += map->amounts[scent * map->columns * map->rows + i];
    }
    return total;
}

static void assert_same_ground(const State *a, const State *b)
{
    g_assert_cmpuint(scent_map_bytes(a->scent), ==, scent_map_bytes(b->scent));
    g_assert_cmpint(memcmp(a->scent, b->scent, scent_map_bytes(a->scent)), ==, 0);
}

static void test_a_signal_is_seen_in_the_next_step(void)
{
    g_autoptr(World) world = support_world("<world><flocker/><flocker id='7' x='300' size='22' "
                                           "signals='3'/><light signal='9'/></world>");
    g_autoptr(State) state = run(world, (Decision){.signal = 2}, 1);
    g_assert_true(first_seen.id == 7 && first_seen.size == 22 && first_seen.signal == 0);
    wish.signal = 200;
    step(world, state, 1);
    g_assert_true(first_seen.signal == 2 && sensed.signal == 0);
    g_assert_cmpint(state->agents[1].signal, ==, 3);
    g_assert_cmpint(state->agents[2].signal, ==, 9);
    wish.signal = -1;
    step(world, state, 1);
    g_assert_cmpint(state->agents[1].signal, ==, 0);
}

/* Code from before these fields need not set them. */
static void test_what_a_world_lacks_is_ignored(void)
{
    g_autoptr(World) world = support_world("<world><flocker debug='true'/></world>");
    g_autoptr(State) plain = run(world, (Decision){.speed = 1}, 3);
    g_autoptr(State) odd = run(world, (Decision){.speed = 1, .signal = 5, .scent = {NAN, 4}}, 3);
    g_assert_cmpuint(state_hash(plain), ==, state_hash(odd));
    g_assert_null(odd->scent);

    g_autoptr(World) scented = support_world("<world scent-0='a' scent-1='b'><flocker/></world>");
    g_autoptr(Sim) sim = sim_new(scented, runner_mind(runner));
    g_autoptr(GError) error = NULL;
    wish = (Decision){.scent = {1, INFINITY}};
    g_assert_false(sim_step(sim, world_start(scented), &error));
    g_assert_nonnull(strstr(error->message, "scent[1] that is infinite"));
}

/* The rule as docs/students/worlds.md states it, one cell at a time. */
static double next_amount(const ScentMap *map, int x, int y, bool wraps)
{
    double around = 0;
    for (int side = 0; side < 4; side++) {
        int column = x + (side == 0) - (side == 1);
        int row = y + (side == 2) - (side == 3);
        column =
            wraps ? (column + map->columns) % map->columns : CLAMP(column, 0, map->columns - 1);
        row = wraps ? (row + map->rows) % map->rows : CLAMP(row, 0, map->rows - 1);
        around += map->amounts[row * map->columns + column];
    }
    return 0.9 * (0.6 * map->amounts[y * map->columns + x] + 0.1 * around);
}

static void test_spreading_follows_the_rule_at_every_size(void)
{
    for (int size = 0; size < 2 * 7 * 4; size++) {
        bool wraps = size % 2 == 0;
        g_autofree char *xml = g_strdup_printf(
            "<world width='%d' height='%d' boundary='%s' scent-0='a' scent-cell='1' spread-0='0.4' "
            "fade-0='0.1'><lay x='0' y='0' amount='50'/><lay x='0' y='0' to-x='6.5' "
            "to-y='3.5'/></world>",
            size / 2 % 7 + 1, size / 14 + 1, wraps ? "wrap" : "bounce");
        g_autoptr(World) world = support_world(xml);
        g_autoptr(State) before = run(world, (Decision){0}, 2);
        g_autoptr(State) after = run(world, (Decision){0}, 3);
        const ScentMap *map = before->scent;
        for (int i = 0; i < map->columns * map->rows; i++) {
            g_assert_cmpfloat_with_epsilon(
                after->scent->amounts[i],
                next_amount(map, i % map->columns, i / map->columns, wraps), 1e-4);
        }
        g_assert_cmpfloat_with_epsilon(total_of(after, 0), 0.9 * total_of(before, 0), 1e-3);
    }
}

static void test_each_scent_is_laid_and_fades_by_itself(void)
{
    g_autoptr(World) world = support_world(
        "<world width='40' height='40' scent-0='a' fade-0='0' scent-1='b' fade-1='0.5' scent-2='c'>"
        "<flocker x='0' y='39.9'/></world>");
    g_autoptr(State) state = run(world, (Decision){.scent = {3, 8, -5, 1}}, 2);
    g_assert_cmpfloat_with_epsilon(total_of(state, 0), 6, 1e-5);
    g_assert_cmpfloat_with_epsilon(total_of(state, 1), 8 / 4.0 + 8 / 2.0, 1e-5);
    g_assert_cmpfloat(total_of(state, 2), ==, 0);
    wish = (Decision){0};
    step(world, state, 30);
    g_assert_cmpfloat(total_of(state, 1), ==, 0);
}

static void test_antennae_and_the_way_home(void)
{
    /* It faces down the picture, so its right is the picture's left, across the edge. */
    g_autoptr(World) world = support_world(
        "<world width='100' height='100' scent-0='a' scent-1='b' scent-cell='10'>"
        "<flocker x='5' y='55' heading='90' antenna='10' antenna-angle='90'/>"
        "<lay scent='1' x='5' y='55' amount='1'/><lay scent='1' x='15' y='55' amount='2'/>"
        "<lay scent='1' x='5' y='65' amount='3'/><lay scent='1' x='95' y='55' amount='4'/>"
        "<nest x='45' y='55'/><nest x='75' y='55'/></world>");
    g_autoptr(State) state = run(world, (Decision){0}, 1);
    const double smelt[] = {sensed.smell[1].here, sensed.smell[1].left, sensed.smell[1].ahead,
                            sensed.smell[1].right};
    for (int i = 0; i < 4; i++) {
        g_assert_cmpfloat_with_epsilon(smelt[i], i + 1, 1e-9);
    }
    g_assert_true(sensed.smell[0].here == 0 && sensed.nest_distance == 30);
    g_assert_cmpfloat_with_epsilon(sensed.nest_angle, M_PI / 2, 1e-12);
    g_assert_cmpint(first_seen.category, ==, NEST_SITE);

    double between[MAX_SCENTS];
    scent_sample(world_start(world)->scent, &world->settings.space, 7.5, 55, between);
    g_assert_cmpfloat_with_epsilon(between[1], 1.25, 1e-9);
}

static void test_food_is_carried_home_and_none_is_lost(void)
{
    g_autoptr(World) world = support_world(
        "<world width='200'><flocker x='10' carries='true'/><light x='50' portions='3'/>"
        "<light x='90' portions='5'/><nest x='150' size='20'/></world>");
    g_autoptr(State) state = run(world, (Decision){.speed = 4}, 30);
    g_assert_true(state->agents[0].carrying && sensed.carrying);
    g_assert_true(state->agents[1].portions == 2 && state->agents[2].portions == 5);
    step(world, state, 600);
    g_assert_cmpuint(state->count, ==, 2);
    g_assert_cmpint(state->lights_eaten, ==, 2);
    g_assert_cmpfloat(metric_measure(world, state, metric_find(world, "food_home")), ==, 8);
}

static void test_a_log_and_a_saved_world_keep_the_ground(void)
{
    enum { STEPS = 30 };
    g_autoptr(World) world = support_world(
        "<world width='90' height='70' scent-0='a' scent-1='b' spread-1='0.7'><nest x='20' y='20'/>"
        "<flocker count='6' carries='true' signals='1'/><light x='50' y='40' size='30' "
        "portions='9'/>"
        "<lay x='3' y='3' to-x='60' to-y='9' amount='0.3'/></world>");
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)state_free);
    g_autoptr(State) state =
        run(world, (Decision){.turn = 0.03, .speed = 4, .signal = 1, .scent = {0.1, 7}}, 0);
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Log *log = log_begin(stream, world);
    for (int i = 0; i < STEPS; i++) {
        g_ptr_array_add(states, state_copy(state));
        log_state(log, state);
        /* A slider moves for one step, which the log's own rates cannot reproduce. */
        edit_attribute(world, state, attribute_find(0, "fade-0"), 0, 0, i == 9 ? 0.5 : 0.01, NULL);
        step(world, state, 1);
    }
    log_end(log);
    fclose(stream);
    g_assert_true(strstr(text, "<wipe/>") != NULL &&
                  strstr(text, "<wipe/>") == g_strrstr(text, "<wipe/>"));

    g_autoptr(World) recorded = support_world(text);
    g_autoptr(State) played = state_copy(world_start(recorded));
    for (int i = 0; i < STEPS; i++) {
        step(recorded, played, i > 0);
        const State *live = states->pdata[i];
        assert_same_ground(played, live);
        for (size_t k = 0; k < live->count; k++) {
            g_assert_cmpint(played->agents[k].portions, ==, live->agents[k].portions);
            g_assert_cmpint(played->agents[k].carrying, ==, live->agents[k].carrying);
            g_assert_cmpint(played->agents[k].signal, ==, live->agents[k].signal);
        }
    }
    g_autofree char *xml = world_to_xml(world, state, NULL);
    g_autoptr(World) saved = support_world(xml);
    assert_same_ground(world_start(saved), state);

    State *rewound = states->pdata[20];
    step(world, rewound, STEPS - 20);
    g_assert_cmpuint(state_hash(rewound), ==, state_hash(state));
}

static void test_worlds_that_make_no_sense_are_refused(void)
{
    static const char *const cases[][2] = {
        {"<world scent-1='a'/>", "no scent-0"},
        {"<world scent-0='a' depth='9'/>", "flat ground"},
        {"<world scent-0='a' width='1e9'><lay x='1' y='1'/></world>",
         "raise scent-cell to 1000000"},
        {"<world scent-0='a' fade-0='2'/>", "fade-0"},
        {"<world><lay x='1' y='1'/></world>", "needs scent 0"},
        {"<world scent-0='a'><lay x='1'/></world>", "an x and a y"},
        {"<world scent-0='a'><lay x='1' y='1' amount='-1'/></world>", "amount"},
        {"<world scent-0='a'><state/><state><lay x='1' y='1' to-x='9'/></state></world>",
         "first state"},
        {"<world><flocker signal='256'/></world>", "signal"},
        {"<world><light portions='0'/></world>", "portions"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(world_parse("w.xml", cases[i][0], NULL, &error));
        g_test_message("%s", error->message);
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

int main(int argc, char **argv)
{
    static const FunctionCalls function = {.call = obey};
    g_test_init(&argc, &argv, NULL);
    runner = function_runner_new(&function, NULL);
    g_test_add_func("/acting/signal", test_a_signal_is_seen_in_the_next_step);
    g_test_add_func("/acting/lacking", test_what_a_world_lacks_is_ignored);
    g_test_add_func("/acting/spreading", test_spreading_follows_the_rule_at_every_size);
    g_test_add_func("/acting/laying", test_each_scent_is_laid_and_fades_by_itself);
    g_test_add_func("/acting/smelling", test_antennae_and_the_way_home);
    g_test_add_func("/acting/carrying", test_food_is_carried_home_and_none_is_lost);
    g_test_add_func("/acting/keeping", test_a_log_and_a_saved_world_keep_the_ground);
    g_test_add_func("/acting/refusing", test_worlds_that_make_no_sense_are_refused);
    int status = g_test_run();
    runner_free(runner);
    return status;
}
