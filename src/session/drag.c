#include "session/drag.h"

#include "draw/geometry.h"
#include "session/change.h"
#include "session/slide.h"

enum { CLICK_SLACK = 4, HANDLE_RADIUS = 5, HANDLE_REACH = 9, TURN_ARM = 26, MOST_ROCKS = 400 };

/* Rocks overlap a little, so that rounding leaves no crack to slip through. */
#define WALL_SPACING 0.85

typedef struct {
    int32_t id;
    Vector place; /* when the drag began */
} Grip;

typedef struct {
    bool turns, resizes;
    Spot centre, turn, resize;
} Handles;

void drag_init(Drag *drag, Stage *stage)
{
    *drag = (Drag){.stage = stage, .grips = g_array_new(FALSE, FALSE, sizeof(Grip))};
}

void drag_clear(Drag *drag)
{
    g_array_unref(drag->grips);
}

static Lens drag_lens(const Drag *drag)
{
    return stage_lens(drag->stage, drag->stage->session->focus);
}

static Pointer in_pane(const Drag *drag, int side, Pointer pointer)
{
    Box pane = stage_pane(drag->stage, side);
    pointer.x -= pane.left;
    pointer.y -= pane.top;
    return pointer;
}

void drag_zoom(Drag *drag, Pointer pointer, double factor)
{
    int side = stage_side_at(drag->stage, pointer.x);
    Lens lens = stage_lens(drag->stage, side);
    pointer = in_pane(drag, side, pointer);
    camera_zoom(&drag->stage->options.camera, &lens, factor, pointer.x, pointer.y);
}

static Spot spot_of(const Lens *lens, const Agent *agent)
{
    return lens_project(lens, lens_unwrap(lens, agent_position(agent)));
}

/* They would only clutter the arrows of a boid in mid-flight. */
static Handles handles_of(const Drag *drag, const Lens *lens)
{
    const Session *session = drag->stage->session;
    const Agent *agent = session->selection->len == 1 ? session_selected_agent(session) : NULL;
    if (agent == NULL || session->document == NULL || lens->perspective ||
        drag->stage->options.presenting || drag->stage->tool != TOOL_SELECT) {
        return (Handles){0};
    }
    const Profile *profile = world_profile(session_world(session), agent);
    bool still = profile->forward_max == 0;
    bool at_start = session->cursor == 0 && !session->playing;
    Spot centre = spot_of(lens, agent);
    double half = profile->size / 2 * centre.scale;
    double corner = MAX(half, HANDLE_REACH) + HANDLE_RADIUS;
    return (Handles){
        .turns = at_start && !still,
        .resizes = at_start || still,
        .centre = centre,
        .turn = {.x = centre.x + (half + TURN_ARM) * cos(agent->heading),
                 .y = centre.y + (half + TURN_ARM) * sin(agent->heading)},
        .resize = {.x = centre.x + corner, .y = centre.y + corner},
    };
}

static bool is_near(Spot spot, Pointer pointer)
{
    return hypot(spot.x - pointer.x, spot.y - pointer.y) <= HANDLE_REACH;
}

static int32_t pick(const Drag *drag, const Lens *lens, Pointer pointer)
{
    const Session *session = drag->stage->session;
    /* A click that is meant to drop something would too often hit a passer-by. */
    if (session->playing && drag->stage->tool == TOOL_SELECT &&
        session_world(session)->settings.options.click != CLICK_SELECT) {
        return NO_AGENT;
    }
    return lens_pick(lens, session_world(session), session_state(session), pointer.x, pointer.y);
}

static DragMode mode_at(const Drag *drag, Pointer pointer)
{
    Lens lens = drag_lens(drag);
    Handles handles = handles_of(drag, &lens);
    if (handles.turns && is_near(handles.turn, pointer)) {
        return DRAG_TURN;
    }
    if (handles.resizes && is_near(handles.resize, pointer)) {
        return DRAG_RESIZE;
    }
    if (pointer.shift) {
        return DRAG_BOX;
    }
    /* With depth a drag orbits, and would too often catch someone, so it takes a click first. */
    const Session *session = drag->stage->session;
    int32_t picked = pick(drag, &lens, pointer);
    bool movable = lens.perspective ? session_is_selected(session, picked) : picked != NO_AGENT;
    return movable && session->document != NULL ? DRAG_MOVE : DRAG_CAMERA;
}

const char *drag_cursor(const Drag *drag, Pointer pointer)
{
    if (drag->stage->tool != TOOL_SELECT) {
        return "crosshair";
    }
    if (slide_slider_at(drag->stage, (Point){pointer.x, pointer.y}) >= 0) {
        return "pointer";
    }
    DragMode mode = drag->mode;
    pointer = in_pane(drag, drag->stage->session->focus, pointer);
    switch (mode != DRAG_NONE ? mode : mode_at(drag, pointer)) {
    case DRAG_MOVE:
        return "pointer";
    case DRAG_TURN:
        return "grab";
    case DRAG_RESIZE:
        return "se-resize";
    default:
        return mode == DRAG_CAMERA && drag->moved ? "grabbing" : "default";
    }
}

static void grip_selection(Drag *drag, const Lens *lens)
{
    Session *session = drag->stage->session;
    if (!session_is_selected(session, drag->picked)) {
        session_select(session, &drag->picked, 1);
    }
    drag->scale = spot_of(lens, state_find(session_state(session), drag->picked)).scale;
    g_array_set_size(drag->grips, 0);
    for (guint i = 0; i < session->selection->len; i++) {
        const Agent *agent =
            state_find(session_state(session), g_array_index(session->selection, int32_t, i));
        if (agent != NULL) {
            Grip grip = {agent->id, agent_position(agent)};
            g_array_append_val(drag->grips, grip);
        }
    }
}

static void tell_of_start(Session *session)
{
    if (session->cursor > 0) {
        session_notice(session, "Added here and to the start of the world. R restarts.");
    }
}

static DragMode begin_adding(Drag *drag, const Lens *lens)
{
    Session *session = drag->stage->session;
    Kind kind = drag->stage->tool_kind;
    Vector place;
    if (!lens_locate(lens, drag->start.x, drag->start.y, &place)) {
        session_notice(session, "That is outside the world");
        return DRAG_NONE;
    }
    /* A flock is usually placed all facing one way. */
    const Agent *last = session_selected_agent(session);
    bool alike = last != NULL && world_profile(session_world(session), last)->kind == kind;
    Change *change = change_open(session);
    if (change == NULL) {
        return DRAG_NONE;
    }
    change_add(change, kind, place, alike && session->cursor == 0 ? last->heading : 0);
    if (!change_close(change) || lens->perspective) {
        return DRAG_NONE;
    }
    tell_of_start(session);
    Category category = kind_row(kind)->category;
    return category == BOID || category == PREDATOR ? DRAG_TURN : DRAG_RESIZE;
}

static void erase_along(Drag *drag, Pointer from, Pointer to)
{
    Lens lens = drag_lens(drag);
    Change *change = NULL;
    int samples = 1 + (int)(hypot(to.x - from.x, to.y - from.y) / CLICK_SLACK);
    for (int i = 1; i <= samples; i++) {
        Pointer at = {.x = from.x + (to.x - from.x) * i / samples,
                      .y = from.y + (to.y - from.y) * i / samples};
        int32_t id = pick(drag, &lens, at);
        change = change == NULL && id != NO_AGENT ? change_open(drag->stage->session) : change;
        if (change != NULL && id != NO_AGENT) {
            change_delete(change, id);
        }
    }
    if (change != NULL) {
        change_close(change);
    }
}

void drag_begin(Drag *drag, Pointer pointer)
{
    Stage *stage = drag->stage;
    change_begin_gesture(stage->session);
    drag->start = pointer;
    drag->moved = false;
    drag->picked = NO_AGENT;
    int slider = slide_slider_at(stage, (Point){pointer.x, pointer.y});
    int side = stage_side_at(stage, pointer.x);
    if (slider >= 0) {
        drag->mode = DRAG_SLIDER;
        stage->slider = (size_t)slider;
        slide_drag(stage, pointer.x);
        return;
    }
    if (stage->options.presenting &&
        !boxes_meet(stage_pane(stage, side), box_around((Point){pointer.x, pointer.y}, 1, 1))) {
        return;
    }
    stage->session->focus = side;
    drag->start = drag->last = pointer = in_pane(drag, side, pointer);
    Lens lens = drag_lens(drag);
    drag->picked = pick(drag, &lens, pointer);
    Tool tool = drag->stage->tool;
    if (pointer.button != PRIMARY_BUTTON) {
        drag->mode = DRAG_CAMERA;
    } else if (tool == TOOL_ADD) {
        drag->mode = begin_adding(drag, &lens);
    } else if (tool == TOOL_WALL) {
        drag->mode = DRAG_WALL;
    } else if (tool == TOOL_ERASE) {
        drag->mode = DRAG_ERASE;
        erase_along(drag, pointer, pointer);
    } else {
        drag->mode = mode_at(drag, pointer);
    }
    if (drag->mode == DRAG_MOVE) {
        grip_selection(drag, &lens);
    }
}

static void reshape(Drag *drag, const Lens *lens, Pointer pointer)
{
    Session *session = drag->stage->session;
    const Agent *agent = session_selected_agent(session);
    Change *change = agent != NULL || drag->mode == DRAG_MOVE ? change_open(session) : NULL;
    if (change == NULL) {
        return;
    }
    if (drag->mode == DRAG_MOVE) {
        double dx = (pointer.x - drag->start.x) / drag->scale;
        double dy = (pointer.y - drag->start.y) / drag->scale;
        Vector move = vector_along(vector_along((Vector){0}, lens->right, dx), lens->down, dy);
        for (guint i = 0; i < drag->grips->len; i++) {
            const Grip *grip = &g_array_index(drag->grips, Grip, i);
            change_place(change, grip->id, vector_along(grip->place, move, 1));
        }
    } else {
        Spot centre = spot_of(lens, agent);
        double dx = pointer.x - centre.x;
        double dy = pointer.y - centre.y;
        double notch = pointer.shift ? M_PI / 12 : M_PI / 180;
        double grab = drag->stage->tool == TOOL_SELECT ? HANDLE_RADIUS : 0;
        if (drag->mode == DRAG_TURN) {
            change_heading(change, agent->id, round(atan2(dy, dx) / notch) * notch);
        } else {
            change_size(change, agent->id, 2 * (MAX(fabs(dx), fabs(dy)) - grab) / centre.scale);
        }
    }
    change_close(change);
}

void drag_update(Drag *drag, Pointer pointer)
{
    if (drag->mode == DRAG_SLIDER) {
        slide_drag(drag->stage, pointer.x);
        return;
    }
    pointer = in_pane(drag, drag->stage->session->focus, pointer);
    drag->moved =
        drag->moved || hypot(pointer.x - drag->start.x, pointer.y - drag->start.y) > CLICK_SLACK;
    if (!drag->moved || drag->mode == DRAG_NONE) {
        return;
    }
    Lens lens = drag_lens(drag);
    Camera *camera = &drag->stage->options.camera;
    double dx = pointer.x - drag->last.x;
    double dy = pointer.y - drag->last.y;
    if (drag->mode == DRAG_CAMERA && lens.perspective && drag->start.button == PRIMARY_BUTTON) {
        camera_orbit(camera, dx, dy);
    } else if (drag->mode == DRAG_CAMERA) {
        camera_pan(camera, &lens, dx, dy);
    } else if (drag->mode == DRAG_ERASE) {
        erase_along(drag, drag->last, pointer);
    } else if (drag->mode != DRAG_BOX && drag->mode != DRAG_WALL) {
        reshape(drag, &lens, pointer);
    }
    drag->last = pointer;
}

static double rock_size(const Session *session)
{
    const World *world = session->start->world;
    return g_array_index(world->profiles, Profile, world->default_profiles[KIND_ROCK]).size;
}

typedef struct {
    Point spot;
    Vector place;
} WallRock;

/* WallRock: those that are inside the world. */
static GArray *wall_of(const Drag *drag, const Lens *lens)
{
    double dx = drag->last.x - drag->start.x;
    double dy = drag->last.y - drag->start.y;
    if (drag->last.shift) {
        double angle = round(atan2(dy, dx) / (M_PI / 4)) * (M_PI / 4);
        double length = hypot(dx, dy);
        dx = length * cos(angle);
        dy = length * sin(angle);
    }
    double spacing = rock_size(drag->stage->session) * lens->scale * WALL_SPACING;
    int gaps = (int)MIN(ceil(MAX(fabs(dx), fabs(dy)) / spacing), MOST_ROCKS);
    GArray *rocks = g_array_new(FALSE, FALSE, sizeof(WallRock));
    for (int i = 0; i <= gaps; i++) {
        WallRock rock = {
            .spot = {drag->start.x + dx * i / MAX(gaps, 1), drag->start.y + dy * i / MAX(gaps, 1)}};
        if (lens_locate(lens, rock.spot.x, rock.spot.y, &rock.place)) {
            g_array_append_val(rocks, rock);
        }
    }
    return rocks;
}

static void build_wall(Drag *drag, const Lens *lens)
{
    g_autoptr(GArray) rocks = wall_of(drag, lens);
    Change *change = rocks->len > 0 ? change_open(drag->stage->session) : NULL;
    if (change == NULL) {
        return;
    }
    for (guint i = 0; i < rocks->len; i++) {
        change_add(change, KIND_ROCK, g_array_index(rocks, WallRock, i).place, 0);
    }
    if (change_close(change)) {
        tell_of_start(drag->stage->session);
    }
}

/* Adds to the selection whoever is in the box; a click adds or removes one. */
static void extend_selection(Drag *drag, const Lens *lens)
{
    Session *session = drag->stage->session;
    const State *state = session_state(session);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        Spot spot = spot_of(lens, agent);
        bool boxed = drag->moved && (spot.x - drag->start.x) * (spot.x - drag->last.x) <= 0 &&
                     (spot.y - drag->start.y) * (spot.y - drag->last.y) <= 0;
        bool clicked = !drag->moved && agent->id == drag->picked;
        if (boxed || session_is_selected(session, agent->id) != clicked) {
            g_array_append_val(ids, agent->id);
        }
    }
    session_select(session, (const int32_t *)(void *)ids->data, ids->len);
}

/* Where the world's `click` says so, a click on empty ground drops something. */
static bool drop(Drag *drag, const Lens *lens)
{
    Session *session = drag->stage->session;
    int click = session_world(session)->settings.options.click;
    Vector place;
    if (click == CLICK_SELECT || drag->picked != NO_AGENT || session->document == NULL ||
        !lens_locate(lens, drag->start.x, drag->start.y, &place)) {
        return false;
    }
    bool other = drag->start.shift || drag->start.button != PRIMARY_BUTTON;
    Change *change = change_open(session);
    if (change != NULL) {
        change_drop(change, (click == CLICK_ROCK) != other ? KIND_ROCK : KIND_LIGHT, place);
        change_close(change);
    }
    return true;
}

static void click(Drag *drag, const Lens *lens)
{
    Session *session = drag->stage->session;
    bool in_group =
        drag->start.button != PRIMARY_BUTTON && session_is_selected(session, drag->picked);
    if (drop(drag, lens) || in_group) {
        return;
    }
    if (drag->mode == DRAG_BOX) {
        extend_selection(drag, lens);
    } else {
        session_select(session, &drag->picked, drag->picked != NO_AGENT ? 1 : 0);
    }
}

void drag_end(Drag *drag)
{
    Session *session = drag->stage->session;
    Lens lens = drag_lens(drag);
    DragMode mode = drag->mode;
    const Agent *agent = session_selected_agent(session);
    if (mode == DRAG_WALL) {
        build_wall(drag, &lens);
    } else if (!drag->moved && (mode == DRAG_CAMERA || mode == DRAG_BOX || mode == DRAG_MOVE)) {
        click(drag, &lens);
    } else if (mode == DRAG_BOX) {
        extend_selection(drag, &lens);
    } else if (mode == DRAG_MOVE && session->cursor > 0 && agent != NULL &&
               world_profile(session_world(session), agent)->forward_max > 0) {
        session_notice(session, "Moved in this run only. Press Home to change where it starts.");
    }
    drag->mode = DRAG_NONE;
}

static void outline(Pen *pen, const Theme *theme, Rgb fill, double alpha)
{
    pen_draw(pen, &(Fill){.color = fill, .alpha = alpha},
             &(Stroke){.color = theme->accent, .alpha = 1, .width = 1.5});
}

void drag_draw(const Drag *drag, Pen *pen)
{
    const Theme *theme = theme_get(drag->stage->options.dark);
    Lens lens = drag_lens(drag);
    Box pane = stage_pane(drag->stage, drag->stage->session->focus);
    pen_save(pen);
    pen_translate(pen, pane.left, pane.top);
    if (drag->mode == DRAG_BOX && drag->moved) {
        path_box(pen, (Box){drag->start.x, drag->start.y, drag->last.x, drag->last.y}, 0);
        outline(pen, theme, theme->accent, 0.12);
    } else if (drag->mode == DRAG_WALL) {
        g_autoptr(GArray) rocks = wall_of(drag, &lens);
        double side = rock_size(drag->stage->session) * lens.scale;
        for (guint i = 0; i < rocks->len; i++) {
            path_box(pen, box_around(g_array_index(rocks, WallRock, i).spot, side / 2, side / 2),
                     0);
        }
        outline(pen, theme, theme->accent, 0.3);
    }
    Handles handles = handles_of(drag, &lens);
    if (handles.turns) {
        path_circle(pen, (Point){handles.turn.x, handles.turn.y}, HANDLE_RADIUS);
        outline(pen, theme, theme->paper, 1);
    }
    if (handles.resizes) {
        path_box(pen, box_around((Point){handles.resize.x, handles.resize.y}, 4, 4), 0);
        outline(pen, theme, theme->paper, 1);
    }
    pen_restore(pen);
}
