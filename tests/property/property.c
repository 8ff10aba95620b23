/* What holds for any world. `-m slow` tries a hundred times as many; a failure names its seed. */
#include "base/angle.h"
#include "sim/grid.h"
#include "support/reference.h"
#include "tests/property/random_world.h"
#include "tests/world/expect.h"
#include "world/attribute.h"
#include "world/write.h"

enum { STEPS = 25 };

static guint seed;

static void require(bool holds, const char *what, const State *state, const Agent *agent)
{
    if (!holds) {
        g_error("seed %u, step %d, agent %d: %s", seed, state->step, agent->id, what);
    }
}

static void written_worlds_read_back(Random *random)
{
    g_autoptr(World) world = random_world(random, seed % 2 ? VALUES_EXTREME : VALUES_USUAL);
    g_autofree char *xml = world_to_xml(world, world_start(world), "a -- b");
    g_autoptr(World) again = support_world(xml);
    /* Extreme worlds pile agents up on purpose. Any other warning is the writer's fault. */
    for (guint i = 0; i < again->warnings->len; i++) {
        g_assert_nonnull(strstr(again->warnings->pdata[i], "starts on the same spot"));
    }
    expect_same_world(world, again);

    g_autoptr(GPtrArray) states = states_of(world, support_reference(), seed % 4 < 2 ? STEPS : 2);
    g_autofree char *log = log_of(world, states);
    g_autoptr(World) played = support_world(log);
    g_assert_cmpuint(played->warnings->len, ==, 0);
    g_assert_cmpuint(played->frames->len, ==, states->len);
    for (guint i = 0; i < states->len; i++) {
        expect_same_state(world, states->pdata[i], played, played->frames->pdata[i]);
    }
}

static void the_grid_agrees_with_all_pairs(Random *random)
{
    g_autoptr(World) world = random_world(random, seed % 2 ? VALUES_EXTREME : VALUES_USUAL);
    const Space *space = &world->settings.space;
    for (size_t more = random_below(random, 300); more > 0; more--) {
        /* On a lattice, so that there are ties, and distances of exactly half the world. */
        Blueprint runner = blueprint_default(KIND_RUNNER);
        runner.agent.x = space->width * (double)random_below(random, 16) / 16;
        runner.agent.y = space->height * (double)random_below(random, 16) / 16;
        world_add(world, &runner);
    }
    const State *state = world_start(world);
    g_autoptr(Grid) grid = grid_new();
    grid_build(grid, world, state, MASK_ALL, space->width * (double)random_below(random, 4) / 16);
    for (size_t i = 0; i < state->count; i += 3) {
        const Agent *agent = &state->agents[i];
        double radius = space->width * (double)random_below(random, 12) / 16;
        size_t count = 0;
        size_t matched = 0;
        const Neighbor *near = grid_near(grid, agent_position(agent), radius, i, &count);
        Neighbor closest = {.distance = INFINITY};
        for (uint32_t j = 0; j < state->count; j++) {
            double distance = vector_length(
                space_offset(space, agent_position(agent), agent_position(&state->agents[j])));
            if (j != i && distance <= radius) {
                require(matched < count && near[matched].index == j &&
                            near[matched].distance == distance,
                        "a neighbour is missed", state, agent);
                matched++;
            }
            if (j != i && distance < closest.distance) {
                closest = (Neighbor){.index = j, .distance = distance};
            }
        }
        require(matched == count, "there are too many neighbours", state, agent);
        Neighbor nearest = {0};
        grid_nearest(grid, agent_position(agent), i, &nearest);
        require(nearest.index == closest.index, "the nearest is wrong", state, agent);
    }
}

/* The course's kinds on a torus, with the same agents for the same stream. */
static World *course_world(Random random, Vector shift)
{
    World *world = world_new("course.xml");
    world->settings.space.width = 200 + (double)random_below(&random, 400);
    world->settings.space.height = 200 + (double)random_below(&random, 400);
    for (int i = 0; i < 20; i++) {
        Blueprint each = blueprint_default((Kind)random_below(&random, KIND_MODEL_PREDATOR + 1));
        each.agent.x = random_between(&random, 0, 600) + shift.x;
        each.agent.y = random_between(&random, 0, 600) + shift.y;
        each.agent.heading = random_between(&random, 0, FULL_TURN);
        each.profile.size = random_between(&random, 10, 50);
        world_add(world, &each);
    }
    return world;
}

static void moving_a_world_moves_its_run(Random *random)
{
    Vector shift = {random_between(random, 0, 600), random_between(random, 0, 600), 0};
    g_autoptr(World) world = course_world(*random, (Vector){0});
    g_autoptr(World) moved = course_world(*random, shift);
    const Space *space = &world->settings.space;
    g_autoptr(State) state = support_run(world, support_reference(), STEPS);
    g_autoptr(State) moved_state = support_run(moved, support_reference(), STEPS);
    g_assert_cmpuint(state->count, ==, moved_state->count);
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        const Agent *other = &moved_state->agents[i];
        Vector expected = space_confine(space, (Vector){agent->x + shift.x, agent->y + shift.y, 0});
        double gap = vector_length(space_offset(space, expected, agent_position(other)));
        require(agent->id == other->id && gap < 1e-6, "it went another way", state, agent);
    }
}

static void no_value_becomes_nan(Random *random)
{
    g_autoptr(World) world = random_world(random, VALUES_EXTREME);
    g_autoptr(GPtrArray) states = states_of(world, support_reference(), STEPS);
    for (guint i = 0; i < states->len; i++) {
        const State *state = states->pdata[i];
        for (size_t j = 0; j < state->count; j++) {
            Blueprint blueprint = world_blueprint(world, &state->agents[j]);
            for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
                require(!attribute_is_state(*row) || isfinite(attribute_get(*row, &blueprint)),
                        (*row)->name, state, &state->agents[j]);
            }
        }
    }
}

/* A row of overlapping rocks at each of two places, one across the world's edge, makes two pens. */
static void no_mover_passes_a_wall(Random *random)
{
    g_autoptr(World) world = world_new("pens.xml");
    Settings *settings = &world->settings;
    settings->space.boundary = (int)random_below(random, 3);
    settings->options.wind = seed % 2 ? random_between(random, 0, 5) : 0;
    const double walls[] = {random_between(random, 0, 10), random_between(random, 240, 260)};
    for (int i = 0; i < 2 * 21; i++) {
        Blueprint rock = blueprint_default(KIND_ROCK);
        rock.agent.x = walls[i % 2];
        rock.agent.y = 25 * (i >> 1);
        rock.profile.size = 30;
        world_add(world, &rock);
    }
    size_t first = world_start(world)->count;
    for (int i = 0; i < 40; i++) {
        Kind kind = (Kind)(KIND_RUNNER + random_below(random, KIND_NEST - KIND_RUNNER));
        /* The course's rule backs an eater off a pixel on each axis, even into a rock beside it. */
        if (space_wraps(&settings->space) && settings->options.wind == 0 &&
            kind_row(kind)->category == PREDATOR) {
            kind = KIND_RUNNER;
        }
        Blueprint mover = blueprint_default(kind);
        mover.agent.x = random_between(random, 60, 220);
        mover.agent.y = random_between(random, 120, 380);
        mover.agent.heading = random_between(random, 0, FULL_TURN);
        mover.agent.speed = mover.profile.forward_max = random_between(random, 2, 120);
        world_add(world, &mover);
    }
    g_autoptr(GPtrArray) states = states_of(world, support_reference(), 2 * STEPS);
    for (guint i = 0; i < states->len; i++) {
        const State *state = states->pdata[i];
        for (const Agent *agent = state->agents + first; agent < state->agents + state->count;
             agent++) {
            require(agent->x >= walls[0] + 15 && agent->x <= walls[1] - 15, "it left its pen",
                    state, agent);
            require(space_contains(&settings->space, agent_position(agent)), "it left the world",
                    state, agent);
        }
    }
}

typedef struct {
    const char *name;
    void (*check)(Random *random);
    guint seeds;
} Property;

static void try_seeds(const void *data)
{
    const Property *property = data;
    for (seed = 0; seed < property->seeds * (g_test_slow() ? 100 : 1); seed++) {
        g_test_message("seed %u", seed);
        Random random = random_stream(seed, 0, 0, 0);
        property->check(&random);
    }
}

int main(int argc, char **argv)
{
    static const Property properties[] = {
        {"/property/round-trip", written_worlds_read_back, 40},
        {"/property/grid", the_grid_agrees_with_all_pairs, 100},
        {"/property/torus", moving_a_world_moves_its_run, 100},
        {"/property/no-nan", no_value_becomes_nan, 100},
        {"/property/walls", no_mover_passes_a_wall, 60},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        g_test_add_data_func(properties[i].name, &properties[i], try_seeds);
    }
    return g_test_run();
}
