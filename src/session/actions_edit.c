/* The actions that pick a tool, or change the world. */
#include "session/actions.h"
#include "session/operation.h"

enum { SELECT_ALL_UP_TO = 2000 };

static bool is_editable(const Stage *stage)
{
    return stage->session->document != NULL;
}

static bool has_selection(const Stage *stage)
{
    return is_editable(stage) && stage->session->selection->len > 0;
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
    operation_add(stage->session, stage->tool == TOOL_ADD ? stage->tool_kind : KIND_ROCK,
                  stage_lens(stage, stage->session->focus).target);
}

static void operate(Stage *stage, int operation)
{
    operation_apply(stage->session, (Operation)operation);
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
    return is_editable(stage) && document_can_undo(stage->session->document);
}

static bool can_redo(const Stage *stage)
{
    return is_editable(stage) && document_can_redo(stage->session->document);
}

static void undo(Stage *stage, G_GNUC_UNUSED int argument)
{
    session_undo(stage->session);
}

static void redo(Stage *stage, G_GNUC_UNUSED int argument)
{
    session_redo(stage->session);
}

#define TOOL(tool) .run = take_tool, (tool), holds_tool, is_editable
#define ADD(kind) .run = add_kind, (kind), adds_kind, is_editable
#define OPERATE(operation) .run = operate, (operation), .is_possible = has_selection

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
    {"add-here", "Insert <Primary>i Return", "Add one in the middle", .run = add_in_middle, .is_possible = is_editable},
    {.title = "The selection"},
    {"select-all", "<Primary>a", "Select all", .run = select_all},
    {"move-left", "<Primary>Left", "Move left", OPERATE(MOVE_LEFT)},
    {"move-right", "<Primary>Right", "Move right", OPERATE(MOVE_RIGHT)},
    {"move-up", "<Primary>Up", "Move up", OPERATE(MOVE_UP)},
    {"move-down", "<Primary>Down", "Move down", OPERATE(MOVE_DOWN)},
    {"turn-left", "q", "Turn left", OPERATE(TURN_LEFT)},
    {"turn-right", "e", "Turn right", OPERATE(TURN_RIGHT)},
    {"grow", "s", "Larger", OPERATE(GROW)},
    {"shrink", "<Shift>s", "Smaller", OPERATE(SHRINK)},
    {"duplicate", "<Primary>d", "Duplicate", OPERATE(DUPLICATE)},
    {"delete", "Delete BackSpace", "Delete", OPERATE(DELETE)},
    {"undo", "<Primary>z", "Undo", .run = undo, .is_possible = can_undo},
    {"redo", "<Primary><Shift>z <Primary>y", "Redo", .run = redo, .is_possible = can_redo},
    {0},
};
// clang-format on
