#include "rig.h"

#include <glib/gstdio.h>

Rig *rig_new(void)
{
    Rig *rig = g_new0(Rig, 1);
    rig->folder = g_dir_make_tmp("flockwork-test-XXXXXX", NULL);
    g_assert_nonnull(rig->folder);
    rig->launch = (Launch){.brain = g_strdup(BRAIN_REFERENCE),
                           .versus = g_strdup(""),
                           .paused = TRUE,
                           .select = -1,
                           .history_mb = 256};
    rig->notices = g_string_new(NULL);
    rig->printed = g_string_new(NULL);
    return rig;
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_assert_cmpint(g_remove(path), ==, 0);
}

void rig_free(Rig *rig)
{
    g_clear_pointer(&rig->session, session_free);
    remove_tree(rig->folder);
    g_free(rig->folder);
    launch_clear(&rig->launch);
    g_string_free(rig->notices, TRUE);
    g_string_free(rig->printed, TRUE);
    g_free(rig);
}

char *rig_write(const Rig *rig, const char *name, const char *text)
{
    char *path = g_build_filename(rig->folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static void on_changed(G_GNUC_UNUSED void *rig, G_GNUC_UNUSED Mask news)
{
}

static void on_notice(void *rig, const char *text)
{
    g_string_append_printf(((Rig *)rig)->notices, "%s\n", text);
}

static void on_printed(void *rig, const char *heading, const char *text)
{
    g_string_append_printf(((Rig *)rig)->printed, "%s: %s", heading, text);
}

Session *rig_open(Rig *rig, const char *world, const char *code)
{
    if (code != NULL) {
        g_free(rig->launch.brain);
        rig->launch.brain = rig_write(rig, "flocker.c", code);
    }
    g_autofree char *path = rig_write(rig, "world.xml", world);
    GPtrArray *playlist = playlist_new();
    g_assert_true(playlist_add(playlist, path, NULL));
    rig->session = session_new(&rig->launch, playlist,
                               (SessionListener){on_changed, on_notice, on_printed, rig});
    g_assert_cmpstr(rig->session->world_problem, ==, NULL);
    rig_seek(rig, 0);
    g_assert_cmpstr(rig->session->sides[0].script->problem, ==, NULL);
    return rig->session;
}

const State *rig_seek(Rig *rig, size_t frame)
{
    session_seek(rig->session, frame);
    WAIT_UNTIL(session_is_settled(rig->session));
    return session_state(rig->session);
}
