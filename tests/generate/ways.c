#include "generate/ways.h"
#include "base/random.h"
#include "generate/pixels.h"
#include "support/support.h"

static World *random_rocks(Random *random)
{
    World *world = world_new("rocks");
    world->settings.space = (Space){.width = 40, .height = 30};
    for (size_t count = random_below(random, 25); count > 0; count--) {
        Blueprint rock = blueprint_default(KIND_ROCK);
        rock.profile.size = 2.0 * (double)(1 + random_below(random, count == 20 ? 30 : 6));
        rock.agent.x = (double)random_below(random, 40);
        rock.agent.y = (double)random_below(random, 30);
        world_add(world, &rock);
    }
    return world;
}

static void test_against_pixels(void)
{
    size_t outcomes[2] = {0};
    for (uint64_t seed = 0; seed < 400; seed++) {
        Random random = random_stream(seed, 0, 0, 0);
        g_autoptr(World) world = random_rocks(&random);
        int x = (int)random_below(&random, 40);
        int y = (int)random_below(&random, 30);
        g_autofree bool *reached = pixels_reached(world, x, y);
        g_autoptr(Ways) ways =
            ways_new(world, world_start(world), &(Vector){x + 0.5, y + 0.5, 0}, 1);
        for (int row = 0; row < 30; row++) {
            for (int column = 0; column < 40; column++) {
                bool point = reached[row * 40 + column];
                g_assert_cmpint(ways_reach(ways, (Vector){column + 0.5, row + 0.5, 0}, 0), ==,
                                point);
                outcomes[point]++;

                int left = wrapped(column - 1, 40);
                int above = wrapped(row - 1, 30);
                bool square = point || reached[row * 40 + left] || reached[above * 40 + column] ||
                              reached[above * 40 + left];
                g_assert_cmpint(ways_reach(ways, (Vector){column, row, 0}, 2), ==, square);
            }
        }
    }
    g_assert_cmpuint(MIN(outcomes[0], outcomes[1]), >, 50000);
}

static bool reaches(const char *xml, Vector from, Vector to)
{
    g_autoptr(World) world = support_world(xml);
    g_autoptr(Ways) ways = ways_new(world, world_start(world), &from, 1);
    return ways_reach(ways, to, 0);
}

/* Four rocks that meet corner to corner, around (0.6, 0.6). */
static char *diamond(double east)
{
    return g_strdup_printf("<world><defaults><rock size='0.3'/></defaults><rock x='0.3' y='0.6'/>"
                           "<rock x='%g' y='0.6'/><rock x='0.6' y='0.3'/><rock x='0.6' y='0.9'/>"
                           "</world>",
                           east);
}

static void test_narrow_gaps(void)
{
    g_autofree char *sealed = diamond(0.9);
    g_autofree char *ajar = diamond(0.901);
    g_assert_false(reaches(sealed, (Vector){9, 9, 0}, (Vector){0.6, 0.6, 0}));
    g_assert_true(reaches(ajar, (Vector){9, 9, 0}, (Vector){0.6, 0.6, 0}));
}

static void test_boundaries(void)
{
    /* A wall from top to bottom, and one that leaves a gap only outside the dish. */
    const char *full = "<rock x='50' y='25' size='50'/><rock x='50' y='75' size='50'/>";
    const char *chord = "<rock x='20' y='20' size='24'/><rock x='20' y='40' size='24'/>"
                        "<rock x='20' y='60' size='24'/><rock x='20' y='80' size='24'/>";
    const struct {
        const char *boundary, *rocks;
        bool open;
    } cases[] = {
        {"wrap", full, true},
        {"bounce", full, false},
        {"bounce", chord, true},
        {"dish", chord, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *xml =
            g_strdup_printf("<world width='100' height='100' boundary='%s'>%s</world>",
                            cases[i].boundary, cases[i].rocks);
        g_assert_cmpint(reaches(xml, (Vector){4, 50, 0}, (Vector){90, 50, 0}), ==, cases[i].open);
    }
}

static void test_routes_touch_no_rock(void)
{
    size_t routes = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = random_stream(seed, 0, 0, 0);
        g_autoptr(World) world = random_rocks(&random);
        const State *start = world_start(world);
        Vector from = {2.5, 3.5, 0};
        g_autoptr(Ways) ways = ways_new(world, start, &from, 1);
        g_autoptr(GArray) route = ways_route(ways, (Vector){30.5, 20.5, 0}, 0);
        if (route == NULL || start->count >= 20) { /* those may have a rock larger than the world */
            continue;
        }
        routes++;
        const Vector *points = (Vector *)route->data;
        g_assert_cmpfloat(fmod(points[0].x + 400, 40), ==, from.x);
        g_assert_cmpfloat(points[route->len - 1].y, ==, 20.5);
        for (size_t leg = 1; leg < route->len; leg++) {
            for (size_t i = 0; i < start->count * 25; i++) {
                const Agent *rock = &start->agents[i / 25];
                size_t lap = i % 25 / 5;
                double x = rock->x + 40 * ((double)(i % 5) - 2);
                double y = rock->y + 30 * ((double)lap - 2);
                g_assert_false(
                    square_blocks(world_profile(world, rock)->size,
                                  (Vector){points[leg - 1].x - x, points[leg - 1].y - y, 0},
                                  (Vector){points[leg].x - x, points[leg].y - y, 0}));
            }
        }
    }
    g_assert_cmpuint(routes, >, 50);
}

static void test_square_blocks(void)
{
    g_assert_true(square_blocks(10, (Vector){-9, 0, 0}, (Vector){9, 1, 0}));
    g_assert_true(square_blocks(10, (Vector){0, 0, 0}, (Vector){0, 9, 0}));
    g_assert_false(square_blocks(10, (Vector){-4, 0, 0}, (Vector){4, 4, 0}));
    g_assert_false(square_blocks(10, (Vector){-9, 6, 0}, (Vector){9, 6, 0}));
    g_assert_false(square_blocks(10, (Vector){0, 11, 0}, (Vector){11, 0, 0}));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ways/against-pixels", test_against_pixels);
    g_test_add_func("/ways/narrow-gaps", test_narrow_gaps);
    g_test_add_func("/ways/boundaries", test_boundaries);
    g_test_add_func("/ways/routes-touch-no-rock", test_routes_touch_no_rock);
    g_test_add_func("/ways/square-blocks", test_square_blocks);
    return g_test_run();
}
