#include "run.h"

#include "sim/options/edit.h"

/* Content alone, so it stays at full health. */
#define HERMIT "<star count='1' fewest='0' most='1000' maturity='10' "

static void a_birth_follows_a_spell_at_full_health(int seed)
{
    g_autoptr(Run) run = run_text(
        seed, "<world>" HERMIT "health='0.5' thrive='0.125' cap='2' birth-health='0.25'/></world>");
    run_steps(run, 3 + 19); /* 3 steps short of full health, and half the cap doubles the spell */
    g_assert_cmpuint(run->state->count, ==, 1);
    run_steps(run, 1);
    g_assert_cmpint(run_events(run, EVENT_BIRTH), ==, 1);
    const Agent *family = run->state->agents;
    g_assert_cmpfloat(vector_length(run_offset(run, &family[0], &family[1])), <, 15);
    g_assert_cmpint(family[1].generation, ==, 1);
    g_assert_cmpint(family[1].id, >, family[0].id);
    g_assert_cmpfloat(family[0].health, ==, 0.25);
    g_assert_cmpfloat(family[1].health, ==, 0.25);
    run_steps(run, 500);
    g_assert_cmpuint(run->state->count, ==, 2);
}

static void a_child_inherits_with_small_mutations(int seed)
{
    for (int inherit = 0; inherit < 2; inherit++) {
        g_autoptr(Run) run =
            run_text(seed,
                     "<world>" HERMIT
                     "trait-1='4' trait-2='4' trait-3='4' mutation='0.1' inherit='%d'/></world>",
                     inherit);
        run_steps(run, 11);
        g_assert_cmpuint(run->state->count, ==, 2);
        for (size_t i = 0; i < 3; i++) {
            double ratio = run->state->agents[1].traits[i] / (inherit ? 4 : 1);
            g_assert_cmpfloat(ratio, !=, 1);
            g_assert_cmpfloat(fmax(ratio, 1 / ratio), <=, 1.1);
        }
    }
}

static void a_flocker_starves_unless_it_eats(void)
{
    const char *flocker =
        "<flocker life='true' health='0.25' hunger='0.0625' nourish='0.0625' digestion='6'/>";
    g_autoptr(Run) hungry = run_text(1, "<world>%s</world>", flocker);
    g_autoptr(Run) fed = run_text(1, "<world>%s<light x='258'/></world>", flocker);
    run_steps(hungry, 4);
    g_assert_true(hungry->state->agents[0].dead);
    run_steps(fed, 6);
    g_assert_cmpfloat(fed->state->agents[0].health, ==, 0.625);
    run_steps(fed, 10);
    g_assert_true(fed->state->agents[0].dead);
}

static void age_ends_a_life(void)
{
    g_autoptr(Run) run =
        run_text(1, "<world><runner life='true' lifespan='9'/><runner lifespan='9'/></world>");
    run_steps(run, 8);
    g_assert_false(run->state->agents[0].dead);
    run_steps(run, 1);
    g_assert_true(run->state->agents[0].dead);
    g_assert_false(run->state->agents[1].dead);
}

static void traits_reach_a_students_brain(void)
{
    g_autoptr(Run) run =
        run_text(1, "<world><flocker lw='5' trait-5='1.5'/><light x='300'/></world>");
    assert_same_vector(run_force(run, 0, "following"), ((Vector){7.5, 0, 0}));
}

static void food_regrows_up_to_its_cap(int seed)
{
    g_autoptr(Run) run = run_text(
        seed, "<world regrow='0.25' food-cap='6'><defaults><light size='33'/></defaults></world>");
    run_steps(run, 16);
    g_assert_cmpint(edit_count(run->world, run->state, KIND_LIGHT), ==, 4);
    g_assert_cmpfloat(run_profile(run, run->state->agents)->size, ==, 33);
    run_steps(run, 100);
    g_assert_cmpint(edit_count(run->world, run->state, KIND_LIGHT), ==, 6);
}

static void flockers_live_breed_and_die_in_the_dish(int seed)
{
    g_autoptr(Run) run = run_shipped(seed, "dish", "");
    int births = 0;
    int deaths = 0;
    for (int step = 0; step < 4000; step++) {
        run_steps(run, 1);
        births += run_events(run, EVENT_BIRTH);
        deaths += run_events(run, EVENT_DEATH);
        g_assert_cmpint(edit_count(run->world, run->state, KIND_FLOCKER), >=, 15);
    }
    g_assert_cmpint(births, >, 100);
    g_assert_cmpint(deaths, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/life/birth", SEEDS, a_birth_follows_a_spell_at_full_health);
    add_seeded("/life/inheritance", SEEDS, a_child_inherits_with_small_mutations);
    g_test_add_func("/life/hunger", a_flocker_starves_unless_it_eats);
    g_test_add_func("/life/lifespan", age_ends_a_life);
    g_test_add_func("/life/traits", traits_reach_a_students_brain);
    add_seeded("/life/regrow", SEEDS, food_regrows_up_to_its_cap);
    add_seeded("/life/dish", 3, flockers_live_breed_and_die_in_the_dish);
    return g_test_run();
}
