/* What the writer produces, and where a world may have its log written. */
#include "world/write.h"

#include "support/reference.h"
#include "tests/world/expect.h"
#include "world/attribute.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

static void test_only_differences_are_written(void)
{
    g_autoptr(World) world = support_world(
        "<world title='a &lt; \"b\"'><defaults><flocker cw='3'/></defaults>"
        "<flocker x='1' heading='30' cw='10'/><flocker/><rock id='9' size='10'/></world>");
    g_autofree char *xml = world_to_xml(world, world_start(world), "made -- here");
    g_assert_cmpstr(xml, ==,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<!-- made - - here -->\n"
                    "<world xmlns=\"http://perceptualscience.rutgers.edu/flocking\" width=\"500\" "
                    "height=\"500\" title=\"a &#60; &#34;b&#34;\">\n"
                    "  <defaults>\n    <flocker cw=\"3\"/>\n  </defaults>\n"
                    "  <flocker x=\"1\" y=\"250\" heading=\"30\" cw=\"10\"/>\n"
                    "  <flocker x=\"250\" y=\"250\"/>\n"
                    "  <rock id=\"9\" x=\"250\" y=\"250\"/>\n"
                    "</world>\n");
}

/* An assignment can steer other kinds than the flocker, as `hunt` does. */
static void test_a_predator_keeps_its_memory(void)
{
    g_autoptr(World) world = support_world("<world><reactive-predator/></world>");
    world_start(world)->agents[0].memory[3] = 2.5;
    g_autofree char *xml = world_to_xml(world, world_start(world), NULL);
    g_autoptr(World) saved = support_world(xml);
    g_assert_cmpfloat(world_start(saved)->agents[0].memory[3], ==, 2.5);
}

static void test_a_course_log_uses_nothing_new(void)
{
    g_autoptr(World) world = support_world(
        "<world logfile='a.xml'><flocker x='238' speed='4'/><light/><rock x='9'/></world>");
    g_autoptr(GPtrArray) states = states_of(world, support_reference(), 4);
    g_autofree char *log = log_of(world, states);
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        g_autofree char *use = g_strdup_printf(" %s=", (*row)->name);
        const Attribute *own = attribute_find(BIT(KIND_FLOCKER), (*row)->name);
        if (own != NULL || (*row)->kinds == 0) {
            bool is_original = own != NULL ? own->original : (*row)->original;
            g_assert_true(is_original || strstr(log, use) == NULL);
            g_assert_true(own == NULL || !is_original || strstr(log, use) != NULL);
        }
    }
    g_assert_null(strstr(log, "logfile"));
    g_assert_nonnull(strstr(log, "runnable=\"false\">\n  <state step=\"0\">"));
    g_assert_nonnull(strstr(log, "<update id=\"3\" x=\"9\" y=\"250\" heading=\"0\" speed=\"0\"/>\n"
                                 "  </state>\n  <wait time=\"50\"/>\n  <kill id=\"2\"/>\n"));
}

static void test_edits_and_odd_memories_are_logged(void)
{
    g_autoptr(World) world = support_world("<world><rock/><flocker/><light/></world>");
    g_autoptr(GPtrArray) states = states_of(world, NULL, 1);
    State *edited = states->pdata[1];
    Profile bigger = *world_profile(world, &edited->agents[2]);
    bigger.size = 33;
    edited->agents[2].profile = world_intern(world, &bigger);
    edited->agents[1].memory[0] = NAN;
    edited->agents[1].memory[1] = -INFINITY;
    edited->agents[0].dead = true;
    state_remove_dead(edited);

    g_autofree char *log = log_of(world, states);
    g_autoptr(World) played = support_world(log);
    expect_same_state(world, edited, played, played->frames->pdata[1]);
}

static void test_a_log_keeps_the_food_that_regrows(void)
{
    g_autoptr(World) world =
        support_world("<world regrow='0.1'><defaults><light size='4'/></defaults></world>");
    g_autofree char *log = log_of(world, world->frames);
    g_autoptr(World) played = support_world(log);
    guint light = played->default_profiles[KIND_LIGHT];
    g_assert_cmpfloat(g_array_index(played->profiles, Profile, light).size, ==, 4);
}

static void test_logfile_rule(void)
{
    g_autofree char *before = g_get_current_dir();
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    g_autoptr(World) world = support_world("<world/>");
    world->path = g_strdup("self.xml");
    g_autofree char *log = log_of(world, world->frames);
    const char *const files[][2] = {{"old.xml", log},
                                    {"self.xml", log},
                                    {"split.xml", "<world runnable=\"false\"><rock/></world>"},
                                    {"flocker.c", "// <world runnable=\"false\"><state >"},
                                    {"empty", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_assert_true(g_file_set_contents(files[i][0], files[i][1], -1, NULL));
    }
    g_assert_true(g_mkdir("runs", 0700) == 0 && symlink("..", "up") == 0);
    g_assert_cmpint(symlink("../nothing", "dangling"), ==, 0);

    const char *const allowed[] = {"new.xml", "./new.xml", "runs/new.xml", "old.xml", NULL};
    const char *const refused[] = {
        "split.xml",      "flocker.c", "self.xml", "empty",    "runs",     "../new",
        "runs/../../new", "/new.xml",  "up/new",   "dangling", ".profile", "-",
        "~/new",          "none/new",  NULL};
    for (int allow = 0; allow < 2; allow++) {
        for (const char *const *path = allow ? allowed : refused; *path != NULL; path++) {
            g_strlcpy(world->settings.logfile, *path, TEXT_ATTRIBUTE_SIZE);
            g_autoptr(GError) error = NULL;
            if (logfile_is_allowed(world, &error) != allow) {
                g_error("wrong answer for %s", *path);
            }
            g_assert_true(allow || strstr(error->message, *path) != NULL);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_remove(files[i][0]);
    }
    g_assert_cmpint(g_remove("up") | g_remove("dangling") | g_rmdir("runs"), ==, 0);
    g_assert_cmpint(g_chdir(before) | g_rmdir(folder), ==, 0);
}

int main(int argc, char **argv)
{
    setlocale(LC_NUMERIC, "");
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/write/differences", test_only_differences_are_written);
    g_test_add_func("/write/memory", test_a_predator_keeps_its_memory);
    g_test_add_func("/write/course-log", test_a_course_log_uses_nothing_new);
    g_test_add_func("/write/edits", test_edits_and_odd_memories_are_logged);
    g_test_add_func("/write/regrowth", test_a_log_keeps_the_food_that_regrows);
    g_test_add_func("/write/logfile", test_logfile_rule);
    return g_test_run();
}
