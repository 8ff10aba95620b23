/* The line under the picture that says what the mouse does just now. */
#include "session/drag.h"

static const char *select_hint(const Session *session)
{
    const Settings *settings = &session_world(session)->settings;
    if (session_state(session)->count == 0) {
        return "Pick a tool on the left, then click in the world.";
    }
    if (settings->options.click == CLICK_ROCK) {
        return "Click to drop an obstacle, right-click to drop food. Pause to pick an agent.";
    }
    if (settings->options.click == CLICK_FOOD) {
        return "Click to drop food, right-click to drop an obstacle. Pause to pick an agent.";
    }
    if (settings->space.depth > 0 && session->selection->len > 0 && session->document != NULL) {
        return "Drag the selected agent to move it, or anywhere else to orbit. F follows it.";
    }
    if (settings->space.depth > 0) {
        return "Drag to orbit, scroll to zoom. Click an agent to see why it turns.";
    }
    if (session->selection->len > 1 && session->document != NULL) {
        return "Drag to move them all. Delete removes them.";
    }
    if (session->selection->len > 0 && (session->cursor > 0 || session->document == NULL)) {
        return "The arrow keys step back and forward. F follows it. 1 to 5 hide a force.";
    }
    if (session->selection->len > 0) {
        return "Drag to move. The round handle turns, the square one resizes.";
    }
    return "Click an agent to see why it turns. Scroll to zoom, Shift+drag to select several.";
}

char *hint_for(const Stage *stage)
{
    const KindRow *kind = kind_row(stage->tool_kind);
    bool turns = kind->category == BOID || kind->category == PREDATOR;
    switch (stage->tool) {
    case TOOL_ADD:
        return g_strdup_printf("Click to add a %s, and drag to %s. %s", kind->name,
                               turns ? "aim it" : "size it", kind->help);
    case TOOL_WALL:
        return g_strdup("Drag from one end of the wall to the other. Shift keeps it straight.");
    case TOOL_ERASE:
        return g_strdup("Click or drag over what should go.");
    default:
        return g_strdup(select_hint(stage->session));
    }
}
