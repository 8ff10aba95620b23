/* Worlds, brains, exports and help. */
#include "window/actions.h"
#include "world/write.h"

static void new_world(View *view, G_GNUC_UNUSED int argument)
{
    if (files_may_leave(view)) {
        session_open_empty(view->session);
    }
}

static void new_from_step(View *view, G_GNUC_UNUSED int argument)
{
    Session *session = view->session;
    g_autoptr(World) world = world_from_state(session_world(session), session_state(session));
    world->settings.logfile[0] = '\0';
    g_autofree char *text = world_to_xml(world, world_start(world), NULL);
    if (files_may_leave(view)) {
        session_open_text(session, text);
    }
}

static void open_worlds(View *view, int folder)
{
    files_open(view, folder != 0);
}

static bool can_save(const View *view)
{
    return view->session->document != NULL;
}

static void save(View *view, int ask_name)
{
    files_save(view, ask_name != 0);
}

static bool has_conflict(const View *view)
{
    return view->session->conflict != NULL;
}

static void resolve(View *view, int take_file)
{
    session_resolve_conflict(view->session, take_file != 0);
}

static void choose_brain(View *view, int versus)
{
    files_choose_brain(view, versus != 0);
}

static bool has_reference(G_GNUC_UNUSED const View *view)
{
    return brain_has_reference();
}

static bool uses_reference(const View *view, G_GNUC_UNUSED int argument)
{
    return brain_is_reference(view->session->sides[0].script->name);
}

static void toggle_reference(View *view, G_GNUC_UNUSED int argument)
{
    Session *session = view->session;
    const char *given = session->launch->brain;
    const char *own = *given != '\0' && !brain_is_reference(given) ? given : NULL;
    session_set_brain(session, uses_reference(view, 0) ? own : BRAIN_REFERENCE);
}

static bool compares(const View *view, G_GNUC_UNUSED int argument)
{
    return view->session->side_count > 1;
}

/* With the reference if that tells the user anything, and else with a file of their choice. */
static void toggle_versus(View *view, G_GNUC_UNUSED int argument)
{
    if (compares(view, 0)) {
        session_set_versus(view->session, NULL);
    } else if (brain_has_reference() && !uses_reference(view, 0)) {
        session_set_versus(view->session, BRAIN_REFERENCE);
    } else {
        files_choose_brain(view, true);
    }
}

static void export_view(View *view, int film)
{
    export_ask(view, film != 0);
}

static void export_measures(View *view, G_GNUC_UNUSED int argument)
{
    export_ask_plots(view);
}

static void help(View *view, int about)
{
    if (about != 0) {
        about_show(view);
    } else {
        shortcuts_show(view);
    }
}

static void quit(View *view, G_GNUC_UNUSED int argument)
{
    gtk_window_close(view->window);
}

// clang-format off
const Action file_actions[] = {
    {.title = "Worlds"},
    {"new", "<Primary>n", "New world", .run = new_world},
    {"new-from-step", "<Primary><Shift>n", "New world from this step", .run = new_from_step},
    {"open", "<Primary>o", "Open a world or a log…", .run = open_worlds, 0},
    {"open-folder", "<Primary><Shift>o", "Open a folder as a playlist…", .run = open_worlds, 1},
    {"save", "<Primary>s", "Save", .run = save, 0, .is_possible = can_save},
    {"save-as", "<Primary><Shift>s", "Save as…", .run = save, 1, .is_possible = can_save},
    {"take-file", "<Primary>r", "Reload the changed file", .run = resolve, 1, .is_possible = has_conflict},
    {"keep-edits", "<Primary><Shift>r", "Keep my edits instead", .run = resolve, 0, .is_possible = has_conflict},
    {.title = "Brains"},
    {"choose-brain", "<Primary>b", "Run another C file…", .run = choose_brain, 0},
    {"reference", "<Shift>b", "Run the reference", .run = toggle_reference, 0, uses_reference, has_reference},
    {"versus", "<Shift>v", "Two brains side by side", .run = toggle_versus, 0, compares},
    {"choose-versus", "<Primary><Shift>b", "Compare with a C file…", .run = choose_brain, 1},
    {.title = "Export and help"},
    {"export-picture", "<Primary>e", "Export a picture…", .run = export_view, 0},
    {"export-film", "<Primary><Shift>e", "Export a film or a log…", .run = export_view, 1},
    {"export-plots", "<Primary>p", "Export the plots…", .run = export_measures},
    {"shortcuts", "<Primary>question question F1", "Keyboard shortcuts", .run = help, 0},
    {"about", "<Shift>F1", "About Flockwork", .run = help, 1},
    {"quit", "<Primary>q <Primary>w", "Quit", .run = quit},
    {0},
};
// clang-format on
