#include "base/random.h"
#include "generate/generate.h"
#include "generate/pixels.h"
#include "support/support.h"
#include "world/write.h"

static Recipe usual(Style style, int seed)
{
    return (Recipe){style, seed, 800, 600, RECIPE_USUAL, RECIPE_USUAL, RECIPE_USUAL, RECIPE_USUAL};
}

static int count_of(const World *world, Category category)
{
    int count = 0;
    for (size_t i = 0; i < world_start(world)->count; i++) {
        count += world_profile(world, &world_start(world)->agents[i])->category == category;
    }
    return count;
}

/* As a reader of the file gets it. */
static World *generate_and_read(Recipe recipe)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(World) made = generate_world(&recipe, &error);
    g_assert_no_error(error);
    g_autofree char *xml = world_to_xml(made, world_start(made), NULL);
    World *world = support_world(xml);
    g_assert_cmpuint(world->warnings->len, ==, 0);
    return world;
}

static void assert_all_in_the_open(const World *world)
{
    const State *start = world_start(world);
    const Space *space = &world->settings.space;
    const Agent *last = &start->agents[start->count - 1];
    g_autofree bool *reached = pixels_reached(world, (int)last->x, (int)last->y);
    for (size_t i = 0; i < start->count; i++) {
        const Agent *agent = &start->agents[i];
        const Profile *profile = world_profile(world, agent);
        if (profile->kind == KIND_ROCK) {
            continue;
        }
        g_assert_true(reached[(int)agent->y * (int)space->width + (int)agent->x]);
        for (size_t j = 0; j < start->count; j++) {
            const Profile *other = world_profile(world, &start->agents[j]);
            Vector d =
                space_offset(space, agent_position(agent), agent_position(&start->agents[j]));
            g_assert_true(other->kind != KIND_ROCK ||
                          fmax(fabs(d.x), fabs(d.y)) > (profile->size + other->size) / 2);
        }
    }
}

static void test_usual_worlds(void)
{
    for (Style style = 0; style < STYLE_COUNT; style++) {
        for (int seed = 0; seed < 15; seed++) {
            g_autoptr(World) world = generate_and_read(usual(style, seed));
            assert_all_in_the_open(world);
            g_assert_cmpint(count_of(world, LIGHT), >, 0);
            g_assert_cmpint(count_of(world, PREDATOR) > 0, ==, style == STYLE_HUNT);
        }
    }
}

static void test_sizes_and_counts(void)
{
    for (int seed = 0; seed < 200; seed++) {
        Random random = random_stream((uint64_t)seed, 0, 0, 0);
        Recipe recipe = usual((Style)(seed % STYLE_COUNT), seed);
        recipe.width = 100 + (int)random_below(&random, seed % 3 == 0 ? 30 : 500);
        recipe.height = 100 + (int)random_below(&random, seed % 5 == 0 ? 30 : 500);
        g_autoptr(World) unasked = generate_and_read(recipe);
        assert_all_in_the_open(unasked);

        recipe.flockers = 1 + (int)random_below(&random, 60);
        recipe.rocks = (int)random_below(&random, (size_t)(recipe.width * recipe.height / 1500));
        recipe.lights = (int)random_below(&random, 30);
        recipe.predators = (int)random_below(&random, 4);
        g_autoptr(World) world = generate_and_read(recipe);
        assert_all_in_the_open(world);
        g_assert_cmpfloat(world->settings.space.width, ==, recipe.width);
        g_assert_cmpfloat(world->settings.space.height, ==, recipe.height);
        g_assert_cmpint(count_of(world, BOID), ==, recipe.flockers);
        g_assert_cmpint(count_of(world, OBSTACLE), ==, recipe.rocks);
        g_assert_cmpint(count_of(world, LIGHT), ==, recipe.lights);
        g_assert_cmpint(count_of(world, PREDATOR), ==, recipe.predators);
    }
}

static void test_largest(void)
{
    for (Style style = 0; style < STYLE_COUNT; style++) {
        Recipe recipe = usual(style, 1);
        recipe.width = RECIPE_MAX_SIDE;
        recipe.height = style % 2 == 0 ? RECIPE_MAX_SIDE : RECIPE_MIN_SIDE;
        g_autoptr(World) world = generate_and_read(recipe);
        g_assert_cmpint(count_of(world, OBSTACLE), >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/generate/usual-worlds", test_usual_worlds);
    g_test_add_func("/generate/sizes-and-counts", test_sizes_and_counts);
    g_test_add_func("/generate/largest", test_largest);
    return g_test_run();
}
