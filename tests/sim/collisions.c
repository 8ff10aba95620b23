/* The grid of solids against every pair, while the solids themselves move. */
#include "base/random.h"
#include "sim/collide.h"
#include "support/support.h"

static World *random_rocks(Random *random, bool deep)
{
    World *world = world_new("rocks");
    Space *space = &world->settings.space;
    *space = (Space){random_between(random, 100, 600), random_between(random, 100, 600),
                     deep ? 120 : 0, random_unit(random) < 0.7 ? BOUNDARY_WRAP : BOUNDARY_BOUNCE};
    for (int i = 0; i < 80; i++) {
        Blueprint rock = blueprint_default(KIND_ROCK);
        rock.agent.x = random_between(random, 0, space->width);
        rock.agent.y = random_between(random, 0, space->height);
        rock.agent.z = random_between(random, 0, space->depth);
        rock.profile.size = random_between(random, 1, i % 40 == 0 ? 300 : 25);
        world_add(world, &rock);
    }
    return world;
}

/* With only two agents there is no grid. */
static Hit hit_by_pairs(const World *world, const State *state, size_t mover, Vector path)
{
    Hit first = {SIZE_MAX, INFINITY};
    Solids *solids = solids_new();
    for (size_t other = 0; other < state->count; other++) {
        State pair = {.agents = (Agent[]){state->agents[mover], state->agents[other]}, .count = 2};
        Hit hit;
        solids_begin(solids, world, &pair, BIT(OBSTACLE));
        if (other != mover && solids_first_hit(solids, 0, BIT(OBSTACLE), path, &hit) &&
            hit.fraction < first.fraction) {
            first = (Hit){other, hit.fraction};
        }
    }
    solids_free(solids);
    return first;
}

static void test_grid_agrees_with_all_pairs(void)
{
    Solids *solids = solids_new();
    int hits = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Random random = random_stream(seed, 0, 0, 0);
        g_autoptr(World) world = random_rocks(&random, seed % 2 == 0);
        State *state = world_start(world);
        solids_begin(solids, world, state, BIT(OBSTACLE));
        for (size_t i = 0; i < state->count; i++) {
            Vector path = {random_between(&random, -20, 20), random_between(&random, -20, 20),
                           seed % 2 == 0 ? random_between(&random, -20, 20) : 0};
            Hit hit;
            hits += solids_first_hit(solids, i, BIT(OBSTACLE), path, &hit);
            Hit expected = hit_by_pairs(world, state, i, path);
            g_assert_cmpfloat(hit.fraction, ==, expected.fraction);
            g_assert_true(hit.fraction > 1 || hit.other == expected.other);

            Vector from = agent_position(&state->agents[i]);
            state->agents[i].x = CLAMP(from.x + path.x, 0, world->settings.space.width - 1);
            solids_moved(solids, OBSTACLE, fabs(state->agents[i].x - from.x));
        }
    }
    solids_free(solids);
    g_assert_cmpint(hits, >, 500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/collisions/grid-agrees-with-all-pairs", test_grid_agrees_with_all_pairs);
    return g_test_run();
}
