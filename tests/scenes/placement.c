#include "run.h"

static void the_seed_decides_the_places(int seed)
{
    const char *xml = "<world><flocker count='20'/></world>";
    g_autoptr(Run) run = run_text(seed, "%s", xml);
    g_autoptr(Run) again = run_text(seed, "%s", xml);
    g_autoptr(Run) other = run_text(seed + 1, "%s", xml);
    g_assert_cmpuint(run->state->count, ==, 20);
    g_assert_cmpuint(state_hash(run->state), ==, state_hash(again->state));
    g_assert_cmpuint(state_hash(run->state), !=, state_hash(other->state));
}

static void ids_are_unique(void)
{
    g_autoptr(Run) run = run_text(1, "<world><flocker count='5'/><light id='3'/><star "
                                     "count='0'/><fish count='5'/><rock/></world>");
    g_assert_cmpuint(run->state->count, ==, 12);
    EACH_AGENT (agent, run) {
        g_assert_true(state_find(run->state, agent->id) == agent);
        g_assert_false(agent->dead);
    }
}

static void nobody_starts_in_a_rock_or_outside(int seed)
{
    const char *boundaries[] = {"wrap", "dish"};
    for (size_t i = 0; i < G_N_ELEMENTS(boundaries); i++) {
        /* Rocks that come later in the file, one of them across the edge. */
        g_autoptr(Run) run =
            run_text(seed,
                     "<world boundary='%s'><light x='300'/><flocker count='300'/>"
                     "<rock x='10' size='200'/><rock count='25' size='70'/></world>",
                     boundaries[i]);
        EACH_AGENT (agent, run) {
            g_assert_true(i == 0 || hypot(agent->x - 250, agent->y - 250) <= 250);
            EACH_AGENT (rock, run) {
                if (run_profile(run, rock)->kind == KIND_ROCK &&
                    run_profile(run, agent)->kind != KIND_ROCK) {
                    g_assert_cmpfloat(vector_extent(run_offset(run, rock, agent)), >,
                                      run_profile(run, rock)->size / 2);
                }
            }
        }
    }
}

static void regions_are_filled_and_kept_to(int seed)
{
    g_autoptr(Run) run =
        run_text(seed, "<world depth='200'><fish count='300' x='10' y='100' z='50' "
                       "within='60' within-y='20' within-z='5'/></world>");
    Vector reach = {0};
    EACH_AGENT (agent, run) {
        Vector offset = run_offset(run, &(Agent){.x = 10, .y = 100, .z = 50}, agent);
        g_assert_cmpfloat(hypot(offset.x, offset.y), <=, 60);
        reach = (Vector){fmax(reach.x, -offset.x), fmax(reach.y, fabs(offset.y)),
                         fmax(reach.z, fabs(offset.z))};
    }
    g_assert_cmpfloat_with_epsilon(reach.x, 55, 5);
    g_assert_cmpfloat_with_epsilon(reach.y, 19, 1);
    g_assert_cmpfloat_with_epsilon(reach.z, 4.5, 0.5);
}

static void unison_narrows_the_headings(int seed)
{
    for (int quarters = 0; quarters <= 4; quarters++) {
        g_autoptr(Run) run = run_text(
            seed, "<world><runner count='300' heading='10' unison='%g'/></world>", quarters / 4.0);
        double widest = 0;
        EACH_AGENT (agent, run) {
            widest = fmax(widest, fabs(degrees(angle_signed(agent->heading - radians(10)))));
        }
        g_assert_cmpfloat_with_epsilon(widest, 180 - 45 * quarters, 5);
    }
}

static void a_palette_gives_that_many_colours(int seed)
{
    g_autoptr(Run) run = run_text(seed, "<world><flocker count='200' palette='5'/></world>");
    g_autoptr(GHashTable) colours = g_hash_table_new(NULL, NULL);
    EACH_AGENT (agent, run) {
        const Profile *profile = run_profile(run, agent);
        g_hash_table_add(colours, GINT_TO_POINTER(profile->r << 16 | profile->g << 8 | profile->b));
    }
    g_assert_cmpuint(g_hash_table_size(colours), ==, 5);
}

static void a_dense_crowd_is_judged_from_the_start(void)
{
    g_autoptr(Run) run = run_text(1, "<world><star count='50000'/></world>");
    EACH_AGENT (star, run) {
        g_assert_cmpint(star->crowding, ==, CROWDING_OVER);
    }
}

static void impossible_crowds_are_refused(void)
{
    assert_refused("<world>\n<flocker count='3' within='20'/><rock size='100'/></world>",
                   "test.xml:2: *no room*rocks*");
    assert_refused("<world boundary='dish'>\n<star count='3' x='5' y='5' within='20'/></world>",
                   "test.xml:2: *no room*outside*");
    assert_refused("<world boundary='bounce'>\n<star count='3' x='900' within-x='20'/></world>",
                   "test.xml:2: *no room*");
    assert_refused("<world>\n<star within='20'/></world>", "test.xml:2: *add count*");
    assert_refused("<world><star/>\n<star count='2000000'/></world>", "test.xml:2: *2000000*");
    assert_refused("<world>\n<star count='-1'/></world>", "test.xml:2: *count*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/placement/seed", SEEDS, the_seed_decides_the_places);
    g_test_add_func("/placement/ids", ids_are_unique);
    add_seeded("/placement/free", SEEDS, nobody_starts_in_a_rock_or_outside);
    add_seeded("/placement/regions", SEEDS, regions_are_filled_and_kept_to);
    add_seeded("/placement/unison", SEEDS, unison_narrows_the_headings);
    add_seeded("/placement/palette", SEEDS, a_palette_gives_that_many_colours);
    g_test_add_func("/placement/dense", a_dense_crowd_is_judged_from_the_start);
    g_test_add_func("/placement/refused", impossible_crowds_are_refused);
    return g_test_run();
}
