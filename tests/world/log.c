/* Reading logs, whole and cut short. */
#include "support/reference.h"
#include "tests/world/expect.h"

#include <string.h>

static const char meal[] = "<world runnable='false'>\n"
                           "<state step='0'><flocker id='2' x='1'/><light id='3'/></state>\n"
                           "<wait time='20'/>\n"
                           "<state step='1'><update id='3' x='9'/><update id='2' x='5'/></state>\n"
                           "<wait time='20'/><kill id='3'/><kill id='3'/>\n"
                           "<state step='2'><rock id='7' x='4'/></state>\n"
                           "</world>";

static const State *frame(const World *world, guint index)
{
    g_assert_cmpuint(index, <, world->frames->len);
    return world->frames->pdata[index];
}

static void test_updates_deaths_and_births(void)
{
    g_autoptr(World) world = support_world(meal);
    g_assert_true(world->is_log && !world->settings.runnable && world->settings.time == 20);
    g_assert_cmpuint(world->frames->len, ==, 3);
    g_assert_true(frame(world, 0)->agents[0].x == 1 && !frame(world, 0)->agents[1].dead);
    g_assert_true(frame(world, 1)->agents[1].x == 9 && frame(world, 1)->agents[1].dead);
    const State *last = frame(world, 2);
    g_assert_true(last->count == 2 && last->agents[0].x == 5 && last->agents[1].id == 7);
    g_assert_true(last->step == 2 && last->frame == 2 && last->lights_eaten == 1);
    g_assert_cmpint(last->next_id, ==, 8);
}

static void test_start_only(void)
{
    g_autoptr(World) world = world_parse("test.xml", meal, &(Overrides){.start_only = true}, NULL);
    g_assert_true(world->frames->len == 1 && world->settings.runnable);
    g_assert_cmpfloat(frame(world, 0)->agents[0].x, ==, 1);
}

static void test_agents_before_the_first_state(void)
{
    g_autoptr(World) world =
        support_world("<world><rock x='1'/><state step='1'><update id='1' x='2'/></state></world>");
    g_assert_true(frame(world, 0)->agents[0].x == 1 && frame(world, 1)->agents[0].x == 2);
}

static void test_ids_in_later_states(void)
{
    g_autoptr(World) world = support_world("<world><state><rock id='1'/></state>\n"
                                           "<state><rock id='1' size='3'/>\n<update id='8'/>"
                                           "</state></world>");
    g_assert_cmpuint(frame(world, 1)->count, ==, 1);
    g_assert_cmpfloat(world_profile(world, frame(world, 1)->agents)->size, ==, 3);
    expect_warning(world, 0, 3, "no living agent has id 8");
    expect_refusal("<world><state><rock id='1'/></state>\n<state><light id='1'/></state></world>",
                   2, "a <rock> of an earlier state");
    expect_refusal("<world><state><rock/></state>\n<state><update x='1'/></state></world>", 2,
                   "needs the id");
}

static void test_a_log_cut_at_any_byte_plays(void)
{
    g_autoptr(World) world =
        support_world("<world title='é'><flocker x='238.5' speed='4'/><light/></world>");
    g_autoptr(GPtrArray) states = states_of(world, support_reference(), 4);
    g_autofree char *log = log_of(world, states);
    g_assert_nonnull(strstr(log, "<kill"));
    for (size_t length = 0; length < strlen(log); length++) {
        g_autofree char *part = g_strndup(log, length);
        guint whole = 0;
        for (const char *at = part; (at = strstr(at, "</state>")) != NULL; at++) {
            whole++;
        }
        g_autoptr(GError) error = NULL;
        g_autoptr(World) cut = world_parse("test.xml", part, NULL, &error);
        if (whole == 0) {
            g_assert_true(cut == NULL || (frame(cut, 0)->count == 0 && cut->warnings->len == 1));
            continue;
        }
        g_assert_no_error(error);
        g_assert_cmpuint(cut->frames->len, ==, whole);
        g_assert_cmpuint(cut->warnings->len, ==, strstr(part, "</world") == NULL);
        const State *expected = states->pdata[whole - 1];
        g_assert_cmpfloat(frame(cut, whole - 1)->agents[0].x, ==, expected->agents[0].x);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/log/updates-deaths-births", test_updates_deaths_and_births);
    g_test_add_func("/log/start-only", test_start_only);
    g_test_add_func("/log/agents-first", test_agents_before_the_first_state);
    g_test_add_func("/log/later-ids", test_ids_in_later_states);
    g_test_add_func("/log/cut-at-any-byte", test_a_log_cut_at_any_byte_plays);
    return g_test_run();
}
