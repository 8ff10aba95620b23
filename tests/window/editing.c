/* What edits do to a world's file and to its run, and what a playlist holds. */
#include "rig.h"

#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "session/native/watch.h"
#include "sim/options/edit.h"

#include <string.h>

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

/* One change, undone on its own. */
#define EDIT(session, call, ...)                                                                   \
    do {                                                                                           \
        change_begin_gesture(session);                                                             \
        Change *change = change_open(session);                                                     \
        call(change, __VA_ARGS__);                                                                 \
        g_assert_true(change_close(change));                                                       \
    } while (0)

static const Attribute *of_flocker(const char *name)
{
    return attribute_find(BIT(KIND_FLOCKER), name);
}

static const Profile *profile_at(const Session *session, size_t index)
{
    return world_profile(session_world(session), &session_state(session)->agents[index]);
}

static void test_comments_and_layout_are_kept(void)
{
    static const char before[] =
        "<!-- by Pat Example: crème & co -->\r\n<?xml version='1.0'?>\r\n<world>\r\n"
        "\t<!-- the flock -->\r\n"
        "\t<flocker X='10' y='20' sw='9' followe='true'/> <!-- leader -->\r\n"
        "\t<flocker x='30' y='40'/>\r\n\r\n"
        "\t<rock x='1' y='2'/>\r\n"
        "</world>\r\n";
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(rig, before, NULL);
    g_autofree char *original = g_strdup(document_text(session->document));
    EDIT(session, change_place, 1, (Vector){11.4, 520.6, 0});
    EDIT(session, change_delete, 2);
    EDIT(session, change_add, KIND_LIGHT, (Vector){5, 6, 0}, 0);
    EDIT(session, change_kind, KIND_FLOCKER, of_flocker("sw"), "3");
    EDIT(session, change_world, attribute_find(0, "title"), "<a> & \"b\"");
    g_assert_cmpstr(document_text(session->document), ==,
                    DECLARATION
                    "<!-- by Pat Example: crème & co -->\n"
                    "<world title=\"&lt;a&gt; &amp; &quot;b&quot;\">\n"
                    "\t<defaults>\n\t\t<flocker sw=\"3\"/>\n\t</defaults>\n"
                    "\t<!-- the flock -->\n"
                    "\t<flocker y=\"21\" followe=\"true\" x=\"11\"/> <!-- leader -->\n\n"
                    "\t<rock x=\"1\" y=\"2\"/>\n"
                    "\t<light x=\"5\" y=\"6\"/>\n"
                    "</world>\n");
    g_assert_cmpstr(session_world(session)->settings.title, ==, "<a> & \"b\"");
    /* The light was selected as it was added, and still is, though its id has shifted. */
    g_assert_cmpint(session_selected(session), ==, session_state(session)->agents[2].id);

    for (int i = 0; i < 5; i++) {
        g_assert_true(session_is_dirty(session));
        session_undo(session);
    }
    g_assert_false(session_is_dirty(session));
    g_assert_cmpstr(document_text(session->document), ==, original);
    session_redo(session);
    g_assert_cmpfloat(session_state(session)->agents[0].x, ==, 11);
}

static void test_long_tags_are_wrapped(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session =
        rig_open(rig,
                 "<world>\n  <flocker x='100' y='250' debug='true' clear='true' evade='false'\n"
                 "     align='false' center='false' follow='false' separation='100'/>\n</world>",
                 NULL);
    EDIT(session, change_heading, 1, -G_PI / 2);
    g_assert_cmpstr(document_text(session->document), ==,
                    DECLARATION
                    "<world>\n  <flocker x=\"100\" y=\"250\" debug=\"true\" clear=\"true\" "
                    "evade=\"false\" align=\"false\" center=\"false\"\n"
                    "           follow=\"false\" separation=\"100\" heading=\"270\"/>\n</world>\n");
}

static void test_ids_never_clash(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session =
        rig_open(rig, "<world><flocker/><flocker id='4'/><rock id='2'/></world>", NULL);
    EDIT(session, change_add, KIND_LIGHT, (Vector){5, 6, 0}, 0);
    EDIT(session, change_duplicate, 2, (Vector){1, 1, 0});
    EDIT(session, change_kind, KIND_FLOCKER, of_flocker("cw"), "1");
    static const int32_t ids[] = {1, 4, 2, 5, 6};
    g_assert_cmpuint(session_state(session)->count, ==, G_N_ELEMENTS(ids));
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_assert_cmpint(session_state(session)->agents[i].id, ==, ids[i]);
    }
}

static void test_a_copy_keeps_its_defaults(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(
        rig, "<world><rock r='7'/><defaults><rock size='50'/></defaults><rock/></world>", NULL);
    EDIT(session, change_duplicate, 1, (Vector){20, 0, 0});
    const Agent *copy = state_find(session_state(session), session_selected(session));
    g_assert_cmpfloat(copy->x, ==, 270);
    g_assert_cmpfloat(world_profile(session_world(session), copy)->size, ==, 10);
    g_assert_cmpint(world_profile(session_world(session), copy)->r, ==, 7);
}

static void test_edits_act_on_a_running_world(void)
{
    g_autoptr(Rig) rig = rig_new();
    rig->launch.overrides.sets = g_strsplit("flocker.aw=8 flocker.lw=1", " ", 0);
    Session *session =
        rig_open(rig, "<world><rock y='9'/><flocker x='0'/><flocker x='0' y='9'/></world>", NULL);
    double x = rig_seek(rig, 10)->agents[1].x;
    EDIT(session, change_kind, KIND_FLOCKER, of_flocker("aw"), "0.5");
    EDIT(session, change_delete, 1);
    EDIT(session, change_agent, 3, of_flocker("cw"), "2");
    EDIT(session, change_add, KIND_ROCK, (Vector){400, 400, 0}, 0);
    EDIT(session, change_place, session_selected(session), (Vector){410, 400, 0});
    EDIT(session, change_place, 3, (Vector){77, 77, 0});
    for (int restarted = 0; restarted < 2; restarted++) {
        const State *state = session_state(session);
        g_assert_cmpint(state->step, ==, restarted ? 0 : 10);
        g_assert_cmpuint(state->count, ==, 3);
        g_assert_cmpfloat(state->agents[0].x, ==, restarted ? 0 : x);
        g_assert_cmpfloat(state->agents[1].x, ==, restarted ? 0 : 77);
        g_assert_cmpfloat(state->agents[2].x, ==, 410);
        g_assert_cmpfloat(profile_at(session, 0)->flocking.alignment_weight, ==, 0.5);
        g_assert_cmpfloat(profile_at(session, 0)->flocking.follow_weight, ==, 1);
        g_assert_cmpfloat(profile_at(session, 0)->flocking.centering_weight, ==, 10);
        g_assert_cmpfloat(profile_at(session, 1)->flocking.centering_weight, ==, 2);
        session_restart(session);
    }
    g_assert_null(strstr(document_text(session->document), "lw"));
}

static void assert_shows(Session *session, int step, uint64_t hash)
{
    WAIT_UNTIL(session_is_settled(session));
    g_assert_cmpint(session_state(session)->step, ==, step);
    g_assert_cmpuint(state_hash(session_state(session)), ==, hash);
}

static void test_undo_returns_to_where_the_edit_was_made(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session =
        rig_open(rig, "<world><rock y='9'/><flocker x='0'/><flocker x='0' y='200'/></world>", NULL);
    uint64_t unedited_end = state_hash(rig_seek(rig, 40));
    uint64_t before_first = state_hash(rig_seek(rig, 10));
    EDIT(session, change_kind, KIND_FLOCKER, of_flocker("cw"), "0");
    uint64_t before_second = state_hash(rig_seek(rig, 20));
    EDIT(session, change_delete, 1);
    uint64_t after_second = state_hash(session_state(session));
    uint64_t edited_end = state_hash(rig_seek(rig, 40));
    g_assert_cmpuint(edited_end, !=, unedited_end);

    session_undo(session);
    assert_shows(session, 20, before_second);
    session_redo(session);
    assert_shows(session, 20, after_second);
    g_assert_cmpuint(state_hash(rig_seek(rig, 40)), ==, edited_end);

    session_undo(session);
    session_undo(session);
    assert_shows(session, 10, before_first);
    g_assert_false(session_is_dirty(session));
    g_assert_cmpuint(history_at(session_history(session), 10)->marks, ==, 0);
    g_assert_cmpuint(state_hash(rig_seek(rig, 40)), ==, unedited_end);

    /* The rock that came back is still tied to its element. */
    EDIT(session, change_place, 1, (Vector){33, 44, 0});
    g_assert_nonnull(strstr(document_text(session->document), "x=\"33\""));
}

static void test_undo_restarts_when_that_step_is_gone(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(rig, "<world><rock y='9'/><flocker x='0'/></world>", NULL);
    uint64_t start = state_hash(session_state(session));
    rig_seek(rig, 20);
    EDIT(session, change_delete, 1);
    rig_seek(rig, 10);
    EDIT(session, change_place, 2, (Vector){77, 77, 0});
    rig_seek(rig, 30);
    session_undo(session);
    assert_shows(session, 0, start);
}

static void test_next_takes_movers_first(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(rig, "<world><rock/><flocker/><light/><runner/></world>", NULL);
    static const int32_t order[] = {2, 4, 1, 3, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        session_select_next(session, 1);
        g_assert_cmpint(session_selected(session), ==, order[i]);
    }
    session_select_next(session, -1);
    g_assert_cmpint(session_selected(session), ==, 3);
}

static void count_change(void *count)
{
    ++*(int *)count;
}

/* Which headers a build read is known only when it ends. */
static void test_a_save_during_a_build_is_noticed(void)
{
    g_autoptr(Rig) rig = rig_new();
    int changes = 0;
    FileWatch *watch = watch_new(count_change, &changes);
    g_autofree char *header = rig_write(rig, "mine.h", "");
    watch_add_since(watch, header, g_get_real_time() - G_TIME_SPAN_HOUR);
    WAIT_UNTIL(changes == 1);
    watch_free(watch);
}

static void test_a_count_is_shared_out(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(
        rig, "<world><runner/><runner count='2'/><runner r='9' count='2'/><rock/></world>", NULL);
    g_assert_true(change_can_count(session, KIND_RUNNER));
    g_assert_false(change_can_count(session, KIND_ROCK));
    rig_seek(rig, 5);
    EDIT(session, change_count, KIND_RUNNER, 12);
    g_assert_cmpint(edit_count(session_world(session), session_state(session), KIND_RUNNER), ==,
                    12);
    session_restart(session);
    g_assert_cmpint(edit_count(session_world(session), session_state(session), KIND_RUNNER), ==,
                    12);
}

static void test_a_bad_value_changes_nothing(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(rig, "<world><flocker/></world>", NULL);
    Change *change = change_open(session);
    change_agent(change, 1, of_flocker("size"), "-4");
    g_assert_false(change_close(change));
    g_assert_false(session_is_dirty(session));
    g_assert_cmpfloat(profile_at(session, 0)->size, ==, 15);
    g_assert_nonnull(strstr(rig->notices->str, "-4"));
}

static void test_a_changed_file_waits_for_unsaved_edits(void)
{
    g_autoptr(Rig) rig = rig_new();
    Session *session = rig_open(rig, "<world><rock x='1'/></world>", NULL);
    EDIT(session, change_place, 1, (Vector){2, 2, 0});
    g_free(rig_write(rig, "world.xml", "<world><rock x='3'/></world>"));
    WAIT_UNTIL(session->conflict != NULL);
    g_assert_cmpfloat(session_state(session)->agents[0].x, ==, 2);
    session_resolve_conflict(session, true);
    g_assert_cmpfloat(session_state(session)->agents[0].x, ==, 3);
    g_assert_false(session_is_dirty(session));
    session_undo(session);
    g_assert_cmpfloat(session_state(session)->agents[0].x, ==, 2);
    g_assert_true(session_is_dirty(session));
}

static void test_a_folder_is_a_playlist(void)
{
    static const char *const files[] = {
        "10/story.xml", "10/flocker.c", "2/story.xml", "3/split.xml", "a.xml",
        "a.c",          "b.xml",        "flocker.c",   "._b.xml",     "notes.md"};
    g_autoptr(Rig) rig = rig_new();
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_free(rig_write(rig, files[i], ""));
    }
    g_free(rig_write(rig, "2/title.txt", "\xef\xbb\xbf<b>Two</b>  \r\nmore\r\n"));
    g_autoptr(GPtrArray) playlist = playlist_new();
    g_assert_true(playlist_add(playlist, rig->folder, NULL));
    g_autoptr(GString) listed = g_string_new(NULL);
    for (guint i = 0; i < playlist->len; i++) {
        const PlaylistItem *item = g_ptr_array_index(playlist, i);
        g_string_append_printf(listed, "%s %s %s %d\n", item->path,
                               item->brain != NULL ? item->brain : "-",
                               item->title != NULL ? item->title : "-", item->foreign);
    }
    g_string_replace(listed, rig->folder, "", 0);
    g_assert_cmpstr(listed->str, ==,
                    "/2/story.xml - <b>Two</b> 1\n/10/story.xml /10/flocker.c 10 1\n"
                    "/a.xml /a.c - 1\n/b.xml /flocker.c - 0\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    paths_init(argv[0]);
    g_assert_true(assignment_select(NULL, NULL, NULL));
    g_test_add_func("/editing/comments", test_comments_and_layout_are_kept);
    g_test_add_func("/editing/long-tags", test_long_tags_are_wrapped);
    g_test_add_func("/editing/ids", test_ids_never_clash);
    g_test_add_func("/editing/duplicate", test_a_copy_keeps_its_defaults);
    g_test_add_func("/editing/running", test_edits_act_on_a_running_world);
    g_test_add_func("/editing/undo-returns", test_undo_returns_to_where_the_edit_was_made);
    g_test_add_func("/editing/undo-restarts", test_undo_restarts_when_that_step_is_gone);
    g_test_add_func("/editing/next", test_next_takes_movers_first);
    g_test_add_func("/editing/save-during-build", test_a_save_during_a_build_is_noticed);
    g_test_add_func("/editing/count", test_a_count_is_shared_out);
    g_test_add_func("/editing/bad-value", test_a_bad_value_changes_nothing);
    g_test_add_func("/editing/conflict", test_a_changed_file_waits_for_unsaved_edits);
    g_test_add_func("/editing/playlist", test_a_folder_is_a_playlist);
    return g_test_run();
}
