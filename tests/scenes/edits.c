#include "run.h"

#include "sim/options/edit.h"

static void set_count(Run *run, Kind kind, int count)
{
    g_assert_true(edit_set_count(run->world, run->state, kind, count, NULL));
    g_assert_cmpint(edit_count(run->world, run->state, kind), ==, count);
}

static void fewer_removes_some_at_random(int seed)
{
    g_autoptr(Run) run = run_shipped(seed, "birds", "");
    run_steps(run, 5);
    g_autoptr(State) before = state_copy(run->state);
    set_count(run, KIND_BIRD, 50);
    int early = 0;
    EACH_AGENT (bird, run) {
        const Agent *same = state_find(before, bird->id);
        assert_same_vector(agent_position(bird), agent_position(same));
        early += same < before->agents + before->count / 2;
    }
    g_assert_cmpint(ABS(early - 25), <, 12);
    g_assert_true(edit_set_count(run->world, before, KIND_BIRD, 50, NULL));
    g_assert_cmpuint(state_hash(before), ==, state_hash(run->state));
}

static void more_adds_some_at_random_places(int seed)
{
    g_autoptr(Run) run = run_text(
        seed,
        "<world width='1' height='1' depth='1' boundary='bounce'>"
        "<bird count='3' size='0.04' speed='0.004' min-speed='0.003' forwardMax='0.006'/></world>");
    set_count(run, KIND_BIRD, 0);
    set_count(run, KIND_BIRD, 1);
    set_count(run, KIND_BIRD, 200);
    Vector mean = {0};
    EACH_AGENT (bird, run) {
        g_assert_true(state_find(run->state, bird->id) == bird);
        g_assert_cmpfloat(run_profile(run, bird)->size, ==, 0.04);
        g_assert_cmpfloat_with_epsilon(bird->speed, 0.0045, 0.00151);
        g_assert_true(space_contains(&run->world->settings.space, agent_position(bird)));
        mean = vector_add(mean, vector_scale(agent_position(bird), 1.0 / 200));
    }
    g_assert_cmpfloat(vector_extent(vector_subtract(mean, (Vector){0.5, 0.5, 0.5})), <, 0.1);
}

static void no_room_changes_nothing(void)
{
    g_autoptr(Run) run = run_text(1, "<world><rock size='600'/></world>");
    g_assert_false(edit_set_count(run->world, run->state, KIND_STAR, 3, NULL));
    g_assert_cmpuint(run->state->count, ==, 1);
}

static void a_rock_drops_only_inside_and_buries_nobody(int seed)
{
    g_autoptr(Run) run = run_shipped(seed, "nematodes", "nematode.count=400 rock.size=80");
    g_assert_null(edit_drop(run->world, run->state, KIND_ROCK, (Vector){20, 20, 0}, NULL));
    const Vector place = {410, 220, 0};
    Agent rock = *edit_drop(run->world, run->state, KIND_ROCK, place, NULL);
    g_assert_null(edit_drop(run->world, run->state, KIND_LIGHT, place, NULL));
    g_assert_cmpuint(run->state->count, ==, 401);
    EACH_AGENT (agent, run) {
        g_assert_true(agent->id == rock.id || vector_extent(run_offset(run, &rock, agent)) > 40);
        g_assert_true(space_contains(&run->world->settings.space, agent_position(agent)));
    }
}

static void an_attribute_changes_one_agent_or_a_kind(void)
{
    g_autoptr(Run) run = run_text(1, "<world><bird id='1'/><bird id='2' size='9'/><star/></world>");
    const Attribute *cohesion = attribute_find(BIT(KIND_BIRD), "cw");
    g_assert_true(edit_attribute(run->world, run->state, cohesion, KIND_BIRD, 2, 7, NULL));
    g_assert_cmpfloat(run_profile(run, &run->state->agents[0])->flocking.centering_weight, !=, 7);
    g_assert_cmpfloat(run_profile(run, &run->state->agents[1])->flocking.centering_weight, ==, 7);

    run_set(run, KIND_BIRD, "cw", 9);
    edit_drop(run->world, run->state, KIND_BIRD, (Vector){1, 1, 0}, NULL);
    EACH_AGENT (agent, run) {
        const Profile *profile = run_profile(run, agent);
        g_assert_true((profile->flocking.centering_weight == 9) == (profile->kind == KIND_BIRD));
    }
    g_assert_cmpfloat(run_profile(run, &run->state->agents[1])->size, ==, 9);
    g_assert_cmpfloat(run_profile(run, world_start(run->world)->agents)->flocking.centering_weight,
                      !=, 9);
}

static void nonsense_changes_nothing(void)
{
    g_autoptr(Run) run = run_text(1, "<world><bird forwardMax='9'/><bird forwardMax='3'/></world>");
    const char *names[] = {"min-speed", "z", "id", "within", "rebound"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        edit_attribute(run->world, run->state, attribute_find(BIT(KIND_BIRD), names[i]), KIND_BIRD,
                       EDIT_EVERYONE, 5, &error);
        g_assert_nonnull(error);
        g_assert_cmpuint(run->state->agents[0].profile, ==,
                         world_start(run->world)->agents[0].profile);
        g_assert_cmpuint(state_hash(run->state), ==, state_hash(world_start(run->world)));
    }
}

static void a_new_boundary_brings_everyone_in(int seed)
{
    g_autoptr(Run) run = run_shipped(seed, "fish", "");
    run_steps(run, 50);
    run_set(run, KIND_FISH, "boundary", BOUNDARY_DISH);
    run_set(run, KIND_FISH, "depth", 0);
    run_steps(run, 1);
    EACH_AGENT (fish, run) {
        g_assert_true(space_contains(&run->world->settings.space, agent_position(fish)));
        g_assert_cmpfloat(fish->pitch, ==, 0);
    }
}

static void sliders_suit_the_world(void)
{
    g_autoptr(Run) run = run_shipped(1, "birds", "");
    const Profile *bird = run_profile(run, run->state->agents);
    Range speed = edit_slider(run->world, attribute_find(BIT(KIND_BIRD), "forwardMax"), bird);
    g_assert_cmpfloat(speed.max, >, bird->forward_max);
    g_assert_cmpfloat(speed.max, <, bird->forward_max * 10);
    g_assert_cmpfloat(edit_slider(run->world, attribute_find(BIT(KIND_BIRD), "cap"), bird).max, ==,
                      0);
    g_assert_cmpfloat(edit_slider(run->world, attribute_find(0, "surge-period"), NULL).max, ==, 0);
    g_assert_cmpfloat(edit_slider(run->world, attribute_find(0, "wind-wander"), NULL).max, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_seeded("/edits/fewer", SEEDS, fewer_removes_some_at_random);
    add_seeded("/edits/more", SEEDS, more_adds_some_at_random_places);
    g_test_add_func("/edits/no-room", no_room_changes_nothing);
    add_seeded("/edits/drop", SEEDS, a_rock_drops_only_inside_and_buries_nobody);
    g_test_add_func("/edits/attribute", an_attribute_changes_one_agent_or_a_kind);
    g_test_add_func("/edits/nonsense", nonsense_changes_nothing);
    add_seeded("/edits/boundary", 3, a_new_boundary_brings_everyone_in);
    g_test_add_func("/edits/sliders", sliders_suit_the_world);
    return g_test_run();
}
