#include "base/angle.h"
#include "base/random.h"
#include "sim/sense.h"
#include "support/support.h"

#include <string.h>

static GArray *first_sees(const char *xml)
{
    g_autoptr(World) world = support_world(xml);
    return sense_one(world, world_start(world), 0, NULL);
}

static void test_exact_cases(void)
{
    g_autoptr(GArray) seen =
        first_sees("<world><flocker x='300' y='100'/><rock x='400' y='100'/><light x='50' y='100'/>"
                   "<runner x='300' y='100' heading='180'/><light x='300' y='480'/></world>");
    const Percept *p = (const Percept *)(void *)seen->data;
    g_assert_cmpuint(seen->len, ==, 4);
    g_assert_true(p[0].category == OBSTACLE && p[0].angle == 0 && p[0].distance == 100);
    g_assert_true(p[1].angle == M_PI && p[1].distance == 250 && p[1].color.r == 255);
    g_assert_true(p[2].distance == 1e-9 && p[2].orientation == M_PI && p[2].speed == 4);
    g_assert_true(p[3].angle == -M_PI / 2 && p[3].distance == 120);
}

static void test_view_and_sight_include_their_edges(void)
{
    g_autoptr(GArray) seen = first_sees("<world><flocker viewAngle='90' sight='50'/><rock y='300'/>"
                                        "<rock x='249' y='290'/><rock x='301'/></world>");
    g_assert_cmpuint(seen->len, ==, 1);
    g_assert_true(g_array_index(seen, Percept, 0).angle == M_PI / 2);
}

static void test_trigonometry_is_within_two_last_digits(void)
{
    Random random = {1};
    for (int i = 0; i < 200000; i++) {
        double angle = random_between(&random, -1, 1) * (i % 2 == 0 ? 7 : 2e6);
        WeightedForce force = force_make(1, angle);
        g_assert_cmpfloat_with_epsilon(force.fx, cos(angle), 2.3e-16);
        g_assert_cmpfloat_with_epsilon(force.fy, sin(angle), 2.3e-16);
        g_assert_cmpfloat_with_epsilon(force_angle(force), atan2(force.fy, force.fx), 4.5e-16);
    }
    g_assert_true(force_angle((WeightedForce){0}) == 0);
    g_assert_true(isnan(force_make(1, NAN).fx) && isnan(force_angle((WeightedForce){NAN, 1})));
}

/* Half the agents sit on a lattice, so that ties, axes and cell edges all come up. */
static World *random_world(Random *random)
{
    static const double sights[] = {0, 10, 25, 50, 400, INFINITY};
    World *world = world_new("random");
    Space *space = &world->settings.space;
    space->width = 25 * (double)(1 + random_below(random, 40));
    space->height = 25 * (double)(1 + random_below(random, 40));
    space->boundary = random_unit(random) < 0.7 ? BOUNDARY_WRAP : BOUNDARY_BOUNCE;
    double usual_sight = sights[1 + random_below(random, 3)];
    for (size_t count = 1 + random_below(random, 500); count > 0; count--) {
        Blueprint one = blueprint_default(random_unit(random) < 0.8 ? KIND_FLOCKER : KIND_ROCK);
        double lattice = random_unit(random) < 0.5 ? 25 : 1e-7;
        one.agent.x = lattice * floor(random_unit(random) * space->width / lattice);
        one.agent.y = lattice * floor(random_unit(random) * space->height / lattice);
        one.agent.heading = radians(lattice > 1 ? 45 * (double)random_below(random, 8)
                                                : random_between(random, 0, 360));
        one.agent.speed = random_unit(random);
        one.agent.dead = random_unit(random) < 0.03;
        one.profile.sight = random_unit(random) < 0.95
                                ? usual_sight
                                : sights[random_below(random, G_N_ELEMENTS(sights))];
        one.profile.view_angle = random_unit(random) < 0.8 ? M_PI : M_PI / 2;
        one.profile.r = (int)random_below(random, 3);
        one.profile.size = 1 + (double)random_below(random, 3);
        one.profile.options.ignores_boids = random_unit(random) < 0.1;
        one.agent.signal = (uint8_t)random_below(random, 256);
        world_add(world, &one);
    }
    return world;
}

typedef struct {
    const World *world;
    int *visits;
    const Senses *senses;
} Comparison;

static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static void assert_points_at(WeightedForce unit, double angle)
{
    WeightedForce exact = force_make(1, angle);
    g_assert_cmpfloat(force_weight(force_add(unit, force_scale(exact, -1))), <, 2e-15);
    g_assert_true((unit.fy > 0) == (exact.fy > 0) && (unit.fy < 0) == (exact.fy < 0));
}

static void assert_directions_are_exact(const Senses *senses, const Percept *percepts, size_t count)
{
    static struct FlockworkKnown known;
    count = MIN(count, FLOCKWORK_KNOWN_ANGLES / 2);
    senses_find_directions(senses, percepts, count, &known);
    for (size_t i = 0; i < 2 * count; i++) {
        union FlockworkAngle angle = {i % 2 == 0 ? percepts[i / 2].angle
                                                 : percepts[i / 2].orientation};
        WeightedForce exact = flockwork_direction(angle.angle);
        g_assert_cmphex(known.angles[i].bits, ==, angle.bits);
        g_assert_true(same_bits(&known.directions[i], &exact, sizeof exact));
        size_t place = known.places[flockwork_slot(angle)];
        g_assert_cmpuint(flockwork_slot(known.angles[place]), ==, flockwork_slot(angle));
    }
}

static bool compare(void *data, size_t seer, const Percept *percepts, size_t count)
{
    const Comparison *comparison = data;
    g_autoptr(GArray) expected =
        sense_one(comparison->world, world_start(comparison->world), seer, NULL);
    const Profile *own =
        world_profile(comparison->world, &world_start(comparison->world)->agents[seer]);
    g_assert_cmpuint(count, ==, expected->len);
    for (size_t i = 0; i < count; i++) {
        const Percept *a = &percepts[i];
        const Percept *b = &g_array_index(expected, Percept, i);
        g_assert_cmpint(a->category, ==, b->category);
        g_assert_true(same_bits(&a->distance, &b->distance, 4 * sizeof(double)));
        g_assert_true(same_bits(&a->color, &b->color, sizeof(Color)));
        g_assert_true(same_bits(&a->along, &b->along, sizeof a->along));
        g_assert_true(same_bits(&a->towards, &b->towards, sizeof b->towards));
        const Agent *other = state_find(world_start(comparison->world), a->id);
        g_assert_true(a->id == b->id && a->signal == other->signal);
        g_assert_cmpfloat(a->size, ==, world_profile(comparison->world, other)->size);
        g_assert_false(own->options.ignores_boids && a->category == BOID);
        assert_points_at(a->towards, a->angle);
        assert_points_at(a->along, a->orientation);
    }
    if (!g_str_equal(g_getenv("FLOCKWORK_SIMD"), "off")) {
        assert_directions_are_exact(comparison->senses, percepts, count);
    }
    comparison->visits[seer]++;
    return true;
}

static void test_cells_give_the_bits_of_all_pairs(gconstpointer simd)
{
    g_setenv("FLOCKWORK_SIMD", simd, TRUE);
    g_autoptr(Senses) senses = senses_new();
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = random_stream(seed, 0, 0, 0);
        g_autoptr(World) world = random_world(&random);
        const State *state = world_start(world);
        g_autofree Pose *poses = g_new(Pose, state->count);
        g_autofree int *visits = g_new0(int, state->count);
        poses_fill(state, poses);
        Surroundings surroundings = surroundings_of(world, poses, state->count);
        for (unsigned parts = 1 + (unsigned)seed % 5, part = 0; part < parts; part++) {
            senses_each(senses, &surroundings, (Seers){BIT(KIND_FLOCKER), part, parts, NULL},
                        compare, &(Comparison){world, visits, senses});
        }
        for (size_t i = 0; i < state->count; i++) {
            const Agent *agent = &state->agents[i];
            g_assert_cmpint(visits[i], ==,
                            !agent->dead && world_profile(world, agent)->kind == KIND_FLOCKER);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sensing/exact-cases", test_exact_cases);
    g_test_add_func("/sensing/edges", test_view_and_sight_include_their_edges);
    g_test_add_func("/sensing/trigonometry", test_trigonometry_is_within_two_last_digits);
    g_test_add_data_func("/sensing/cells/widest", "on", test_cells_give_the_bits_of_all_pairs);
    g_test_add_data_func("/sensing/cells/256", "256", test_cells_give_the_bits_of_all_pairs);
    g_test_add_data_func("/sensing/cells/128", "128", test_cells_give_the_bits_of_all_pairs);
    g_test_add_data_func("/sensing/cells/portable", "off", test_cells_give_the_bits_of_all_pairs);
    return g_test_run();
}
