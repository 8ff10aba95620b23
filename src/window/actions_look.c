/* What is drawn, where it is seen from, and which panes are open. */
#include "window/actions.h"

enum { NUDGE_PIXELS = 40 };
enum { LEFT, RIGHT, UP, DOWN };

static bool shows_role(const View *view, int role)
{
    return (view->stage->options.hidden_roles & BIT(role)) == 0;
}

static void toggle_role(View *view, int role)
{
    view->stage->options.hidden_roles ^= BIT(role);
}

static bool explains(const View *view, int explain)
{
    return view->session->explain == (Explain)explain;
}

static void set_explain(View *view, int explain)
{
    view->session->explain = explains(view, explain) ? EXPLAIN_DEBUG : (Explain)explain;
    session_sync(view->session);
}

static bool option_is_on(const View *view, int offset)
{
    return G_STRUCT_MEMBER(bool, &view->stage->options, offset);
}

static void toggle_option(View *view, int offset)
{
    G_STRUCT_MEMBER(bool, &view->stage->options, offset) = !option_is_on(view, offset);
}

static bool shows_trails(const View *view, G_GNUC_UNUSED int argument)
{
    return stage_has_trails(view->stage);
}

static void toggle_trails(View *view, G_GNUC_UNUSED int argument)
{
    stage_show_trails(view->stage, !stage_has_trails(view->stage));
}

static bool has_sample(const View *view)
{
    return ghost_exists(session_path(view->session));
}

static bool shows_ghost(const View *view, G_GNUC_UNUSED int argument)
{
    return view->stage->wants_ghost;
}

static void toggle_ghost(View *view, G_GNUC_UNUSED int argument)
{
    ghost_show(view->stage, !view->stage->wants_ghost);
}

static bool is_dark(const View *view, G_GNUC_UNUSED int argument)
{
    return view_is_dark(view);
}

static void toggle_dark(View *view, G_GNUC_UNUSED int argument)
{
    view_set_dark(view, !view_is_dark(view));
}

static void zoom(View *view, int direction)
{
    Camera *camera = &view->stage->options.camera;
    Lens lens = view_lens(view, view->session->focus);
    if (direction == 0) {
        *camera = CAMERA_DEFAULT;
    } else {
        camera_zoom(camera, &lens, pow(M_SQRT2, direction), lens.width / 2, lens.height / 2);
    }
}

static void look_towards(View *view, int side)
{
    double dx = NUDGE_PIXELS * ((side == LEFT) - (side == RIGHT));
    double dy = NUDGE_PIXELS * ((side == UP) - (side == DOWN));
    Lens lens = view_lens(view, view->session->focus);
    if (lens.perspective) {
        camera_orbit(&view->stage->options.camera, dx, dy);
    } else {
        camera_pan(&view->stage->options.camera, &lens, dx, dy);
    }
}

static bool follows(const View *view, G_GNUC_UNUSED int argument)
{
    return view->stage->options.camera.follow != NO_AGENT;
}

static bool can_follow(const View *view)
{
    return follows(view, 0) || session_selected(view->session) != NO_AGENT;
}

static void toggle_follow(View *view, G_GNUC_UNUSED int argument)
{
    stage_follow(view->stage, !follows(view, 0));
}

static void select_next(View *view, int direction)
{
    session_select_next(view->session, direction);
}

static void toggle_presenting(View *view, G_GNUC_UNUSED int argument)
{
    view_present(view, !view_is_presenting(view));
}

/* Backs out of one thing at a time. */
static void escape(View *view, G_GNUC_UNUSED int argument)
{
    if (!gtk_widget_is_focus(view->canvas)) {
        gtk_widget_grab_focus(view->canvas);
    } else if (view->stage->tool != TOOL_SELECT) {
        view->stage->tool = TOOL_SELECT;
    } else if (view_is_presenting(view)) {
        view_present(view, false);
    } else {
        session_select(view->session, NULL, 0);
    }
}

static bool shows_page(const View *view, int page)
{
    return view->page == (Page)page;
}

static void show_page(View *view, int page)
{
    view->page = (Page)page;
    view->shows_sidebar = true;
}

static bool shows_sidebar(const View *view, G_GNUC_UNUSED int argument)
{
    return view->shows_sidebar;
}

static void toggle_sidebar(View *view, G_GNUC_UNUSED int argument)
{
    view->shows_sidebar = !view->shows_sidebar;
}

static bool shows_console(const View *view, int page)
{
    return view->console_page == (ConsolePage)page;
}

static void toggle_console(View *view, int page)
{
    view->console_page = shows_console(view, page) ? CONSOLE_CLOSED : (ConsolePage)page;
}

#define ROLE(role) .run = toggle_role, (role), shows_role
#define OPTION(field) .run = toggle_option, offsetof(DrawOptions, field), option_is_on

Action role_actions[ROLE_COUNT + 2] = {{.title = "Show or hide a force"}};

static void add_role_action(Role role, const char *keys, const char *title)
{
    static char names[ROLE_COUNT][2 * FLOCKWORK_LABEL_SIZE];
    const char *name = role_name(role);
    g_snprintf(names[role], sizeof names[role], name != NULL ? "show-%s" : "show-added-%s",
               name != NULL ? name : role_label(role));
    Action *row = role_actions;
    while (row->title != NULL) {
        row++;
    }
    *row = (Action){g_strcanon(names[role], G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-'),
                    g_intern_string(keys), g_intern_string(title), ROLE((int)role)};
}

void role_actions_fill(void)
{
    for (Role role = ROLE_CLEARANCE; role < ROLE_FLOW && role_label(role) != NULL; role++) {
        g_autofree char *keys = role < ROLE_SIXTH
                                    ? g_strdup_printf("%d", role)
                                    : g_strdup_printf("<Primary><Alt>%d", role - ROLE_SIXTH + 1);
        g_autofree char *title = g_strdup(role_label(role));
        *title = g_ascii_toupper(*title);
        add_role_action(role, keys, title);
    }
    add_role_action(ROLE_FLOW, "6", "Wind and surge");
    add_role_action(ROLE_SHOWN, "7", "Arrows from show_force");
    add_role_action(ROLE_INERTIA, "8", "Inertia");
    add_role_action(ROLE_SUM, "9", "The sum");
}

const char *role_action(Role role)
{
    const Action *row = role_actions + 1;
    while (row->argument != (int)role) {
        row++;
    }
    return row->name;
}

// clang-format off
const Action look_actions[] = {
    {.title = "Picture"},
    {"arrows-all", "a", "Arrows on everyone", .run = set_explain, EXPLAIN_ALL, explains},
    {"arrows-none", "<Shift>a", "Arrows on the selected agent only", .run = set_explain, EXPLAIN_NONE, explains},
    {"labels", "<Shift>l", "Labels", OPTION(labels)},
    {"reaches", "c", "Cones and radii", OPTION(reaches)},
    {"diagram", "i", "Tip-to-tail inset", OPTION(diagram)},
    {"trails", "t", "Trails", .run = toggle_trails, 0, shows_trails},
    {"ghost", "g", "Ghost of the sample run", .run = toggle_ghost, 0, shows_ghost, has_sample},
    {"dark", "d", "Dark theme", .run = toggle_dark, 0, is_dark},
    {"present", "F11 p", "Present", .run = toggle_presenting},
    {.title = "Camera"},
    {"zoom-in", "plus equal KP_Add", "Zoom in", .run = zoom, 1},
    {"zoom-out", "minus KP_Subtract", "Zoom out", .run = zoom, -1},
    {"zoom-fit", "0", "Show the whole world", .run = zoom, 0},
    {"follow", "f", "Follow the selected agent", .run = toggle_follow, 0, follows, can_follow},
    {"look-left", "<Alt>Left", "Pan or orbit left", .run = look_towards, LEFT},
    {"look-right", "<Alt>Right", "Pan or orbit right", .run = look_towards, RIGHT},
    {"look-up", "<Alt>Up", "Pan or orbit up", .run = look_towards, UP},
    {"look-down", "<Alt>Down", "Pan or orbit down", .run = look_towards, DOWN},
    {.title = "Panes and selection"},
    {"select-next", "n", "Select the next agent", .run = select_next, 1},
    {"select-previous", "<Shift>n", "Select the one before", .run = select_next, -1},
    {"escape", "Escape", "Leave a tool or presenting; deselect", .run = escape},
    {"page-why", "<Alt>1", "Why did it turn?", .run = show_page, PAGE_WHY, shows_page},
    {"page-edit", "<Alt>2", "Sliders and switches", .run = show_page, PAGE_EDIT, shows_page},
    {"page-plots", "<Alt>3", "Plots", .run = show_page, PAGE_PLOTS, shows_page},
    {"page-check", "<Alt>4", "The grader’s verdict", .run = show_page, PAGE_CHECK, shows_page},
    {"problems", "<Alt>5", "Errors and warnings", .run = toggle_console, CONSOLE_PROBLEMS, shows_console},
    {"output", "<Alt>6", "Printed output", .run = toggle_console, CONSOLE_OUTPUT, shows_console},
    {"sidebar", "F9", "Side pane", .run = toggle_sidebar, 0, shows_sidebar},
    {0},
};
// clang-format on
