/* Tools, and changes to the selection. */
#include "grader/judges/judges.h"
#include "session/operation.h"
#include "window/actions.h"

enum { SELECT_ALL_UP_TO = 2000 };

static bool is_editable(const View *view)
{
    return view->session->document != NULL;
}

static bool has_selection(const View *view)
{
    return is_editable(view) && view->session->selection->len > 0;
}

static bool holds_tool(const View *view, int tool)
{
    return view->stage->tool == (Tool)tool;
}

static void take_tool(View *view, int tool)
{
    view->stage->tool = (Tool)tool;
}

static bool adds_kind(const View *view, int kind)
{
    return view->stage->tool == TOOL_ADD && view->stage->tool_kind == (Kind)kind;
}

static void add_kind(View *view, int kind)
{
    view->stage->tool = TOOL_ADD;
    view->stage->tool_kind = (Kind)kind;
}

static void show_kinds(View *view, G_GNUC_UNUSED int argument)
{
    if (gtk_widget_is_drawable(view->kinds_button)) {
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(view->kinds_button), TRUE);
    }
}

/* Adds at the middle of the picture, from where the keys can move it. */
static void add_in_middle(View *view, G_GNUC_UNUSED int argument)
{
    operation_add(view->session, view->stage->tool == TOOL_ADD ? view->stage->tool_kind : KIND_ROCK,
                  view_lens(view, view->session->focus).target);
}

static void operate(View *view, int operation)
{
    operation_apply(view->session, (Operation)operation);
}

static void select_all(View *view, G_GNUC_UNUSED int argument)
{
    const State *state = session_state(view->session);
    if (state->count > SELECT_ALL_UP_TO) {
        session_notice(view->session,
                       "There are too many to select. The Edit pane changes a whole kind.");
        return;
    }
    g_autofree int32_t *ids = g_new(int32_t, state->count);
    for (size_t i = 0; i < state->count; i++) {
        ids[i] = state->agents[i].id;
    }
    session_select(view->session, ids, state->count);
}

static bool can_undo(const View *view)
{
    return is_editable(view) && document_can_undo(view->session->document);
}

static bool can_redo(const View *view)
{
    return is_editable(view) && document_can_redo(view->session->document);
}

static void undo(View *view, G_GNUC_UNUSED int argument)
{
    session_undo(view->session);
}

static void redo(View *view, G_GNUC_UNUSED int argument)
{
    session_redo(view->session);
}

#define TOOL(tool) .run = take_tool, (tool), holds_tool, is_editable
#define ADD(kind) .run = add_kind, (kind), adds_kind, is_editable
#define OPERATE(operation) .run = operate, (operation), .is_possible = has_selection
#define CHECK(judge) .run = check_run, (judge), .is_possible = is_editable

// clang-format off
const Action edit_actions[] = {
    {.title = "Tools"},
    {"tool-select", "v", "Select and move", .run = take_tool, TOOL_SELECT, holds_tool},
    {"add-flocker", "b", "Add flockers", ADD(KIND_FLOCKER)},
    {"add-rock", "o", "Add rocks", ADD(KIND_ROCK)},
    {"tool-wall", "w", "Draw a wall of rocks", TOOL(TOOL_WALL)},
    {"add-light", "l", "Add lights", ADD(KIND_LIGHT)},
    {"add-predator", "h", "Add predators", ADD(KIND_REACTIVE_PREDATOR)},
    {"kinds", "k", "Add another kind", .run = show_kinds, .is_possible = is_editable},
    {"tool-erase", "x", "Erase", TOOL(TOOL_ERASE)},
    {"add-here", "Insert <Primary>i", "Add one in the middle", .run = add_in_middle, .is_possible = is_editable},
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
    {.title = "Undo and check"},
    {"undo", "<Primary>z", "Undo", .run = undo, .is_possible = can_undo},
    {"redo", "<Primary><Shift>z <Primary>y", "Redo", .run = redo, .is_possible = can_redo},
    {"check", "<Primary>k", "Check this world", CHECK(-1)},
    {"check-code", "<Primary><Shift>k", "Check my code", .run = code_check_run},
    {"check-split", "<Primary>1", "Check as a split world", CHECK(JUDGE_SPLIT)},
    {"check-stuck", "<Primary>2", "Check as a stuck world", CHECK(JUDGE_STUCK)},
    {"check-story", "<Primary>3", "Check as a story world", CHECK(JUDGE_STORY)},
    {0},
};
// clang-format on
