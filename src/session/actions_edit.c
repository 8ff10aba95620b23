/* The actions that pick a tool, or change the world. */
#include "base/angle.h"
#include "session/actions.h"
#include "session/change.h"

enum { SELECT_ALL_UP_TO = 2000, NUDGE_GRAINS = 5, DUPLICATE_GRAINS = 20, TURN_DEGREES = 15 };

/* What one key does to all who are selected. */
typedef enum {
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_UP,
    MOVE_DOWN,
    TURN_LEFT,
    TURN_RIGHT,
    GROW,
    SHRINK,
    DUPLICATE,
    DELETE,
} KeyEdit;

bool stage_is_editable(const Stage *stage)
{
    return stage->session->document != NULL;
}

static bool has_selection(const Stage *stage)
{
    return stage_is_editable(stage) && stage->session->selection->len > 0;
}

static bool holds_tool(const Stage *stage, int tool)
{
    return stage->tool == (Tool)tool;
}

static void take_tool(Stage *stage, int tool)
{
    stage->tool = (Tool)tool;
}

static bool adds_kind(const Stage *stage, int kind)
{
    return stage->tool == TOOL_ADD && stage->tool_kind == (Kind)kind;
}

static void add_kind(Stage *stage, int kind)
{
    stage->tool = TOOL_ADD;
    stage->tool_kind = (Kind)kind;
}

/* Adds at the middle of the picture, from where the keys can move it. */
static void add_in_middle(Stage *stage, G_GNUC_UNUSED int argument)
{
    change_begin_gesture(stage->session);
    Change *change = change_open(stage->session);
    if (change != NULL) {
        change_add(change, stage->tool == TOOL_ADD ? stage->tool_kind : KIND_ROCK,
                   stage_lens(stage, stage->session->focus).target, 0);
        change_close(change);
    }
}

static void edit_agent(Change *change, const World *world, const Agent *agent, KeyEdit edit)
{
    double grain = change_grain(&world->settings.space);
    double size = world_profile(world, agent)->size;
    Vector place = agent_position(agent);
    switch (edit) {
    case TURN_LEFT:
    case TURN_RIGHT:
        change_heading(change, agent->id,
                       agent->heading + radians(edit == TURN_LEFT ? -TURN_DEGREES : TURN_DEGREES));
        break;
    case GROW:
    case SHRINK:
        change_size(change, agent->id,
                    size + grain * (edit == GROW ? NUDGE_GRAINS : -NUDGE_GRAINS));
        break;
    case DUPLICATE:
        change_duplicate(change, agent->id,
                         (Vector){grain * DUPLICATE_GRAINS, grain * DUPLICATE_GRAINS, 0});
        break;
    case DELETE:
        change_delete(change, agent->id);
        break;
    default:
        place.x += grain * NUDGE_GRAINS * ((edit == MOVE_RIGHT) - (edit == MOVE_LEFT));
        place.y += grain * NUDGE_GRAINS * ((edit == MOVE_DOWN) - (edit == MOVE_UP));
        change_place(change, agent->id, place);
    }
}

static void edit_selection(Stage *stage, int edit)
{
    Session *session = stage->session;
    change_begin_gesture(session);
    Change *change = change_open(session);
    if (change == NULL) {
        return;
    }
    for (guint i = 0; i < session->selection->len; i++) {
        const Agent *agent =
            state_find(session_state(session), g_array_index(session->selection, int32_t, i));
        if (agent != NULL) {
            edit_agent(change, session_world(session), agent, (KeyEdit)edit);
        }
    }
    if (change_close(change) && edit == DELETE) {
        session_select(session, NULL, 0);
    }
}

static void select_all(Stage *stage, G_GNUC_UNUSED int argument)
{
    const State *state = session_state(stage->session);
    if (state->count > SELECT_ALL_UP_TO) {
        session_notice(stage->session,
                       "There are too many to select. The sliders can change a whole kind.");
        return;
    }
    g_autofree int32_t *ids = g_new(int32_t, state->count);
    for (size_t i = 0; i < state->count; i++) {
        ids[i] = state->agents[i].id;
    }
    session_select(stage->session, ids, state->count);
}

static bool can_undo(const Stage *stage)
{
    return stage_is_editable(stage) && document_depth(stage->session->document) > 0;
}

static bool can_redo(const Stage *stage)
{
    return stage_is_editable(stage) && document_can_redo(stage->session->document);
}

static void undo(Stage *stage, G_GNUC_UNUSED int argument)
{
    session_undo(stage->session);
}

static void redo(Stage *stage, G_GNUC_UNUSED int argument)
{
    session_redo(stage->session);
}

#define TOOL(tool) .run = take_tool, (tool), holds_tool, stage_is_editable
#define ADD(kind) .run = add_kind, (kind), adds_kind, stage_is_editable
#define EDIT(edit) .run = edit_selection, (edit), .is_possible = has_selection

// clang-format off
const Action edit_actions[] = {
    {.title = "Tools"},
    {"tool-select", "v", "Select and move", .run = take_tool, TOOL_SELECT, holds_tool},
    {"add-flocker", "b", "Add flockers", ADD(KIND_FLOCKER)},
    {"add-rock", "o", "Add rocks", ADD(KIND_ROCK)},
    {"tool-wall", "w", "Draw a wall of rocks", TOOL(TOOL_WALL)},
    {"add-light", "l", "Add lights", ADD(KIND_LIGHT)},
    {"add-predator", "h", "Add predators", ADD(KIND_REACTIVE_PREDATOR)},
    {"tool-erase", "x", "Erase", TOOL(TOOL_ERASE)},
    {"add-here", "Insert <Primary>i Return", "Add one in the middle", .run = add_in_middle, .is_possible = stage_is_editable},
    {.title = "The selection"},
    {"select-all", "<Primary>a", "Select all", .run = select_all},
    {"move-left", "<Primary>Left", "Move left", EDIT(MOVE_LEFT)},
    {"move-right", "<Primary>Right", "Move right", EDIT(MOVE_RIGHT)},
    {"move-up", "<Primary>Up", "Move up", EDIT(MOVE_UP)},
    {"move-down", "<Primary>Down", "Move down", EDIT(MOVE_DOWN)},
    {"turn-left", "q", "Turn left", EDIT(TURN_LEFT)},
    {"turn-right", "e", "Turn right", EDIT(TURN_RIGHT)},
    {"grow", "s", "Larger", EDIT(GROW)},
    {"shrink", "<Shift>s", "Smaller", EDIT(SHRINK)},
    {"duplicate", "<Primary>d", "Duplicate", EDIT(DUPLICATE)},
    {"delete", "Delete BackSpace", "Delete", EDIT(DELETE)},
    {"undo", "<Primary>z", "Undo", .run = undo, .is_possible = can_undo},
    {"redo", "<Primary><Shift>z <Primary>y", "Redo", .run = redo, .is_possible = can_redo},
    {0},
};
// clang-format on
