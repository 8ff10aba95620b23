/* The actions that only the window has: its panes, files, brains and dialogs. */
#include "base/paths.h"
#include "trace/trace.h"
#include "window/view.h"
#include "world/write.h"

static bool has_sample(const Stage *stage)
{
    return ghost_find(view_of(stage)) != NULL;
}

/* One of the View's own flags. */
static bool is_set(const Stage *stage, int offset)
{
    return G_STRUCT_MEMBER(bool, view_of(stage), offset);
}

static void toggle_ghost(Stage *stage, G_GNUC_UNUSED int argument)
{
    ghost_show(view_of(stage), !view_of(stage)->wants_ghost);
}

static void toggle_dark(Stage *stage, G_GNUC_UNUSED int argument)
{
    view_set_dark(view_of(stage), !stage->options.dark);
}

static void toggle_presenting(Stage *stage, G_GNUC_UNUSED int argument)
{
    view_present(view_of(stage), !stage->options.presenting);
}

/* Backs out of one thing at a time. */
static void escape(Stage *stage, G_GNUC_UNUSED int argument)
{
    if (!gtk_widget_is_focus(ui("canvas"))) {
        gtk_widget_grab_focus(ui("canvas"));
    } else if (stage->tool != TOOL_SELECT) {
        stage->tool = TOOL_SELECT;
    } else if (stage->options.presenting) {
        view_present(view_of(stage), false);
    } else {
        session_select(stage->session, NULL, 0);
    }
}

static bool shows_page(const Stage *stage, int page)
{
    return view_of(stage)->page == (Page)page;
}

static void toggle_sidebar(Stage *stage, G_GNUC_UNUSED int argument)
{
    view_of(stage)->shows_sidebar = !view_of(stage)->shows_sidebar;
}

static bool shows_console(const Stage *stage, int page)
{
    return view_of(stage)->console_page == (ConsolePage)page;
}

static void toggle_console(Stage *stage, int page)
{
    view_of(stage)->console_page = shows_console(stage, page) ? CONSOLE_CLOSED : (ConsolePage)page;
}

static bool has_playlist(const Stage *stage)
{
    return stage->session->playlist->len > 1;
}

static void turn_page(Stage *stage, int direction)
{
    Session *session = stage->session;
    guint count = session->playlist->len;
    gtk_widget_grab_focus(ui("canvas")); /* A value that is being typed counts. */
    session_turn_to(session, (session->item + (direction > 0 ? 1 : count - 1)) % count);
}

static void show_kinds(G_GNUC_UNUSED Stage *stage, G_GNUC_UNUSED int argument)
{
    if (gtk_widget_is_drawable(ui("kinds"))) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(ui("kinds")), TRUE);
    }
}

static void new_world(Stage *stage, G_GNUC_UNUSED int argument)
{
    if (files_may_leave(view_of(stage))) {
        session_open_text(stage->session, EMPTY_WORLD);
    }
}

static void new_from_step(Stage *stage, G_GNUC_UNUSED int argument)
{
    Session *session = stage->session;
    g_autoptr(World) world = world_from_state(session_world(session), session_state(session));
    world->settings.logfile[0] = '\0';
    g_autofree char *text = world_to_xml(world, world_start(world), NULL);
    if (files_may_leave(view_of(stage))) {
        session_open_text(session, text);
    }
}

static bool has_conflict(const Stage *stage)
{
    return stage->session->conflict != NULL;
}

static void resolve(Stage *stage, int take_file)
{
    session_resolve_conflict(stage->session, take_file != 0);
}

static bool has_reference(G_GNUC_UNUSED const Stage *stage)
{
    return brain_has_reference();
}

static bool uses_reference(const Stage *stage, G_GNUC_UNUSED int argument)
{
    return brain_is_reference(stage->session->sides[0].script->name);
}

static void toggle_reference(Stage *stage, G_GNUC_UNUSED int argument)
{
    Session *session = stage->session;
    const char *given = session->launch->brain;
    const char *own = *given != '\0' && !brain_is_reference(given) ? given : NULL;
    session_set_brain(session, uses_reference(stage, 0) ? own : BRAIN_REFERENCE);
}

static bool compares(const Stage *stage, G_GNUC_UNUSED int argument)
{
    return session_has_two_brains(stage->session);
}

/* With the reference if that tells the user anything, and else with a file of their choice. */
static void toggle_versus(Stage *stage, G_GNUC_UNUSED int argument)
{
    if (compares(stage, 0)) {
        session_set_versus(stage->session, NULL);
    } else if (brain_has_reference() && !uses_reference(stage, 0)) {
        session_set_versus(stage->session, BRAIN_REFERENCE);
    } else {
        files_choose_brain(stage, true);
    }
}

static void about(Stage *stage, G_GNUC_UNUSED int argument)
{
    gtk_show_about_dialog(view_of(stage)->window, "version", flockwork_version(), "comments",
                          "See why a flock does what it does.\n\nBoids are Craig Reynolds's. The "
                          "assignment and the world format come from Rutgers CS 440.",
                          NULL);
}

static void quit(Stage *stage, G_GNUC_UNUSED int argument)
{
    gtk_window_close(view_of(stage)->window);
}

#define CHECK(nth) .run = world_check_run, (nth), .is_possible = stage_is_editable

// clang-format off
const Action own_actions[] = {
    {.title = "The window"},
    {"ghost", "g", "Ghost of the sample run", .run = toggle_ghost, offsetof(View, wants_ghost), is_set, has_sample},
    {"dark", "d", "Dark theme", .run = toggle_dark, offsetof(Stage, options.dark), flag_is_on},
    {"present", "F11 p", "Present", .run = toggle_presenting},
    {"escape", "Escape", "Leave a tool or presenting; deselect", .run = escape},
    {"kinds", "k", "Add another kind", .run = show_kinds, .is_possible = stage_is_editable},
    {"next-world", "Page_Down", "Next world", .run = turn_page, 1, .is_possible = has_playlist},
    {"previous-world", "Page_Up", "Previous world", .run = turn_page, -1, .is_possible = has_playlist},
    {.title = "Panes"},
    {"page-why", "<Alt>1", "Why did it turn?", .run = view_show_page, PAGE_WHY, shows_page},
    {"page-edit", "<Alt>2", "Sliders and switches", .run = view_show_page, PAGE_EDIT, shows_page},
    {"page-plots", "<Alt>3", "Plots", .run = view_show_page, PAGE_PLOTS, shows_page},
    {"page-check", "<Alt>4", "The grader’s verdict", .run = view_show_page, PAGE_CHECK, shows_page},
    {"problems", "<Alt>5", "Errors and warnings", .run = toggle_console, CONSOLE_PROBLEMS, shows_console},
    {"output", "<Alt>6", "Printed output", .run = toggle_console, CONSOLE_OUTPUT, shows_console},
    {"sidebar", "F9", "Side pane", .run = toggle_sidebar, offsetof(View, shows_sidebar), is_set},
    {.title = "Check"},
    {"check", "<Primary>k", "Check this world", CHECK(-1)},
    {"check-code", "<Primary><Shift>k", "Check my code", .run = code_check_run},
    {"check-first", "<Primary>1", "Check as the first world to hand in", CHECK(0)},
    {"check-second", "<Primary>2", "Check as the second world to hand in", CHECK(1)},
    {"check-third", "<Primary>3", "Check as the third world to hand in", CHECK(2)},
    {.title = "Trace a decision"},
    {"trace-next", "F8", "Trace; the next line", .run = trace_pane_move, TRACE_NEXT},
    {"trace-back", "F7", "Back a line", .run = trace_pane_move, TRACE_BACK},
    {"trace-over", "<Shift>F8", "The next line, passing over calls", .run = trace_pane_move, TRACE_OVER},
    {"trace-out", "<Primary>F8", "Out of this function", .run = trace_pane_move, TRACE_OUT},
    {"trace-close", "<Shift>F7", "Close the trace", .run = trace_pane_move, -1},
    {.title = "Worlds"},
    {"new", "<Primary>n", "New world", .run = new_world},
    {"new-from-step", "<Primary><Shift>n", "New world from this step", .run = new_from_step},
    {"open", "<Primary>o", "Open a world or a log…", .run = files_open, 0},
    {"open-folder", "<Primary><Shift>o", "Open a folder as a playlist…", .run = files_open, 1},
    {"save", "<Primary>s", "Save", .run = files_save, 0, .is_possible = stage_is_editable},
    {"save-as", "<Primary><Shift>s", "Save as…", .run = files_save, 1, .is_possible = stage_is_editable},
    {"take-file", "<Primary>r", "Reload the changed file", .run = resolve, 1, .is_possible = has_conflict},
    {"keep-edits", "<Primary><Shift>r", "Keep my edits instead", .run = resolve, 0, .is_possible = has_conflict},
    {.title = "Brains"},
    {"choose-brain", "<Primary>b", "Run another C file…", .run = files_choose_brain, 0},
    {"reference", "<Shift>b", "Run the reference", .run = toggle_reference, 0, uses_reference, has_reference},
    {"versus", "<Shift>v", "Two brains side by side", .run = toggle_versus, 0, compares},
    {"choose-versus", "<Primary><Shift>b", "Compare with a C file…", .run = files_choose_brain, 1},
    {.title = "Export and help"},
    {"export-picture", "<Primary>e", "Export a picture…", .run = export_still, 0},
    {"export-film", "<Primary><Shift>e", "Export a film or a log…", .run = export_film},
    {"export-plots", "<Primary>p", "Export the plots…", .run = export_still, 1},
    {"shortcuts", "<Primary>question question F1", "Keyboard shortcuts", .run = shortcuts_show},
    {"about", "<Shift>F1", "About Flockwork", .run = about},
    {"quit", "<Primary>q <Primary>w", "Quit", .run = quit},
    {0},
};
// clang-format on
