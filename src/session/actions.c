/* The actions that move through a run, and change how it is drawn. */
#include "session/actions.h"

enum { NUDGE_PIXELS = 40, TRAIL_STEPS = 120, FOLLOW_ZOOM = 2 };
enum { LEFT, RIGHT, UP, DOWN };

static void play(Stage *stage, G_GNUC_UNUSED int argument)
{
    Session *session = stage->session;
    if (session_moment(session)->fault != NULL) {
        session_notice(session, "The run cannot go on from here. Fix the code and save it.");
    }
    session_play(session, !session->playing);
}

static void step(Stage *stage, int steps)
{
    session_step(stage->session, steps);
}

static void restart(Stage *stage, int pause)
{
    if (pause != 0) {
        session_play(stage->session, false);
    }
    session_restart(stage->session);
}

static void go_to_end(Stage *stage, G_GNUC_UNUSED int argument)
{
    size_t recorded = stage->session->start->world->frames->len;
    session_seek(stage->session, MAX(history_end(session_history(stage->session)), recorded) - 1);
}

/* A mark that goes on for many steps, as when a boid leans on a rock, counts once. */
static void go_to_mark(Stage *stage, int direction)
{
    const History *history = session_history(stage->session);
    size_t frame = stage->session->cursor + (size_t)direction;
    for (const Record *record; (record = history_at(history, frame)) != NULL;
         frame += (size_t)direction) {
        const Record *before = history_at(history, frame - 1);
        if ((record->marks & ~(before != NULL ? before->marks : 0)) != 0) {
            session_seek(stage->session, frame);
            return;
        }
    }
    session_notice(stage->session, "Nothing is marked %s this step",
                   direction > 0 ? "after" : "before");
}

static void change_speed(Stage *stage, int doublings)
{
    Session *session = stage->session;
    session_set_speed(session, doublings == 0 ? 1 : ldexp(session->speed, doublings));
}

static bool shows_role(const Stage *stage, int role)
{
    return (stage->options.hidden_roles & BIT(role)) == 0;
}

static void toggle_role(Stage *stage, int role)
{
    stage->options.hidden_roles ^= BIT(role);
}

static bool explains(const Stage *stage, int explain)
{
    return stage->session->explain == (Explain)explain;
}

static void set_explain(Stage *stage, int explain)
{
    stage->session->explain = explains(stage, explain) ? EXPLAIN_DEBUG : (Explain)explain;
    session_sync(stage->session);
}

bool flag_is_on(const Stage *stage, int offset)
{
    return G_STRUCT_MEMBER(bool, stage, offset);
}

void flag_toggle(Stage *stage, int offset)
{
    G_STRUCT_MEMBER(bool, stage, offset) = !flag_is_on(stage, offset);
}

/* They may be the world's own, or the viewer's choice. */
static bool shows_trails(const Stage *stage, G_GNUC_UNUSED int argument)
{
    int own = session_world(stage->session)->settings.look.trails;
    return (stage->options.trails == TRAILS_OF_WORLD ? own : stage->options.trails) > 0;
}

static void toggle_trails(Stage *stage, G_GNUC_UNUSED int argument)
{
    bool shown = !shows_trails(stage, 0);
    bool own = session_world(stage->session)->settings.look.trails > 0;
    stage->options.trails = shown == own ? TRAILS_OF_WORLD : shown * TRAIL_STEPS;
}

static void zoom(Stage *stage, int direction)
{
    Camera *camera = &stage->options.camera;
    Lens lens = stage_lens(stage, stage->session->focus);
    if (direction == 0) {
        *camera = CAMERA_DEFAULT;
    } else {
        camera_zoom(camera, &lens, pow(M_SQRT2, direction), lens.width / 2, lens.height / 2);
    }
}

static void look_towards(Stage *stage, int side)
{
    double dx = NUDGE_PIXELS * ((side == LEFT) - (side == RIGHT));
    double dy = NUDGE_PIXELS * ((side == UP) - (side == DOWN));
    Lens lens = stage_lens(stage, stage->session->focus);
    if (lens.perspective) {
        camera_orbit(&stage->options.camera, dx, dy);
    } else {
        camera_pan(&stage->options.camera, &lens, dx, dy);
    }
}

static bool follows(const Stage *stage, G_GNUC_UNUSED int argument)
{
    return stage->options.camera.follow != NO_AGENT;
}

static bool can_follow(const Stage *stage)
{
    return follows(stage, 0) || session_selected(stage->session) != NO_AGENT;
}

static void toggle_follow(Stage *stage, G_GNUC_UNUSED int argument)
{
    Camera *camera = &stage->options.camera;
    if (follows(stage, 0)) {
        *camera = CAMERA_DEFAULT;
    } else {
        camera->follow = session_selected(stage->session);
        camera->zoom = MAX(camera->zoom, FOLLOW_ZOOM);
    }
}

static void select_next(Stage *stage, int direction)
{
    session_select_next(stage->session, direction);
}

// clang-format off
static const Action watch_actions[] = {
    {.title = "Time"},
    {"play", "space", "Play or pause", .run = play},
    {"step-forward", "Right", "One step forward", .run = step, 1},
    {"step-back", "Left", "One step back", .run = step, -1},
    {"leap-forward", "<Shift>Right", "Ten steps forward", .run = step, 10},
    {"leap-back", "<Shift>Left", "Ten steps back", .run = step, -10},
    {"restart", "r F5", "Restart", .run = restart, 0},
    {"rewind", "Home", "Restart and pause", .run = restart, 1},
    {"end", "End", "The latest step", .run = go_to_end},
    {"next-mark", "m", "Next meal, death or collision", .run = go_to_mark, 1},
    {"previous-mark", "<Shift>m", "The one before", .run = go_to_mark, -1},
    {.title = "Speed"},
    {"faster", "period", "Faster", .run = change_speed, 1},
    {"slower", "comma", "Slower", .run = change_speed, -1},
    {"own-speed", "slash", "The world’s own speed", .run = change_speed, 0},
    {.title = "Picture"},
    {"arrows-all", "a", "Arrows on everyone", .run = set_explain, EXPLAIN_ALL, explains},
    {"arrows-none", "<Shift>a", "Arrows on the selected agent only", .run = set_explain, EXPLAIN_NONE, explains},
    {"labels", "<Shift>l", "Labels", STAGE_FLAG(options.labels)},
    {"reaches", "c", "Cones and radii", STAGE_FLAG(options.reaches)},
    {"diagram", "i", "Tip-to-tail inset", STAGE_FLAG(options.diagram)},
    {"trails", "t", "Trails", .run = toggle_trails, 0, shows_trails},
    {"select-next", "n", "Select the next agent", .run = select_next, 1},
    {"select-previous", "<Shift>n", "Select the one before", .run = select_next, -1},
    {.title = "Camera"},
    {"zoom-in", "plus equal KP_Add", "Zoom in", .run = zoom, 1},
    {"zoom-out", "minus KP_Subtract", "Zoom out", .run = zoom, -1},
    {"zoom-fit", "0", "Show the whole world", .run = zoom, 0},
    {"follow", "f", "Follow the selected agent", .run = toggle_follow, 0, follows, can_follow},
    {"look-left", "<Alt>Left", "Pan or orbit left", .run = look_towards, LEFT},
    {"look-right", "<Alt>Right", "Pan or orbit right", .run = look_towards, RIGHT},
    {"look-up", "<Alt>Up", "Pan or orbit up", .run = look_towards, UP},
    {"look-down", "<Alt>Down", "Pan or orbit down", .run = look_towards, DOWN},
    {0},
};
// clang-format on

const char *role_action(Role role)
{
    const char *own = role_name(role);
    g_autofree char *name = g_strconcat(own != NULL ? "show-" : "show-added-",
                                        own != NULL ? own : role_label(role), NULL);
    return g_intern_string(g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-'));
}

static void add_role(GPtrArray *list, Role role, const char *keys, const char *title)
{
    static Action rows[ROLE_COUNT];
    rows[role] = (Action){role_action(role),
                          g_intern_string(keys),
                          g_intern_string(title),
                          toggle_role,
                          (int)role,
                          shows_role,
                          NULL};
    g_ptr_array_add(list, &rows[role]);
}

static void add_table(GPtrArray *list, const Action *table)
{
    for (const Action *row = table; row != NULL && row->title != NULL; row++) {
        g_ptr_array_add(list, (Action *)row);
    }
}

GPtrArray *actions_list(const Action *more)
{
    static const Action heading[] = {{.title = "Show or hide a force"}, {0}};
    GPtrArray *list = g_ptr_array_new();
    add_table(list, watch_actions);
    add_table(list, heading);
    for (Role role = ROLE_CLEARANCE; role < ROLE_FLOW && role_label(role) != NULL; role++) {
        g_autofree char *keys = role < ROLE_SIXTH
                                    ? g_strdup_printf("%d", role)
                                    : g_strdup_printf("<Primary><Alt>%d", role - ROLE_SIXTH + 1);
        g_autofree char *title = g_strdup(role_label(role));
        *title = g_ascii_toupper(*title);
        add_role(list, role, keys, title);
    }
    add_role(list, ROLE_FLOW, "6", "Wind and surge");
    add_role(list, ROLE_SHOWN, "7", "Arrows from show_force");
    add_role(list, ROLE_INERTIA, "8", "Inertia");
    add_role(list, ROLE_SUM, "9", "The sum");
    add_table(list, slide_actions);
    add_table(list, edit_actions);
    add_table(list, more);
    return list;
}

const Action *action_find(const GPtrArray *actions, const char *name)
{
    for (guint i = 0; i < actions->len; i++) {
        if (g_strcmp0(((const Action *)actions->pdata[i])->name, name) == 0) {
            return actions->pdata[i];
        }
    }
    g_error("no action is named %s", name);
}
