/* What the page's buttons, keys and pointer do. */
#include "session/field.h"
#include "session/operation.h"
#include "web/engine/js.h"
#include "web/engine/world/page.h"

/* ---- Time ----------------------------------------------------------------------------------- */

EXPORT(play) void page_play(bool playing)
{
    session_play(page.session, playing);
}

EXPORT(step) void page_step(int steps)
{
    session_step(page.session, steps);
}

EXPORT(seek) void page_seek(size_t frame)
{
    session_seek(page.session, frame);
}

EXPORT(restart) void page_restart(void)
{
    session_restart(page.session);
}

EXPORT(speed) void page_speed(double speed)
{
    session_set_speed(page.session, speed);
}

/* ---- Looking -------------------------------------------------------------------------------- */

EXPORT(look) void page_look(const char *look, bool on)
{
    DrawOptions *options = &page.stage->options;
    if (g_str_equal(look, "dark")) {
        options->dark = on;
        send_icons();
    } else if (g_str_equal(look, "presenting")) {
        options->presenting = options->legend = on;
    } else if (g_str_equal(look, "labels")) {
        options->labels = on;
    } else if (g_str_equal(look, "reaches")) {
        options->reaches = on;
    } else if (g_str_equal(look, "trails")) {
        stage_show_trails(page.stage, on);
    } else if (g_str_equal(look, "follow")) {
        stage_follow(page.stage, on && session_selected(page.session) != NO_AGENT);
    } else {
        page.session->explain = on ? EXPLAIN_ALL : EXPLAIN_DEBUG;
        session_sync(page.session);
    }
    stage_changed(page.stage);
}

EXPORT(toggle_role) void page_toggle_role(Role role)
{
    page.stage->options.hidden_roles ^= BIT(role);
    stage_changed(page.stage);
}

EXPORT(zoom) void page_zoom(double factor, double x, double y)
{
    Lens lens = drag_lens(&page.drag);
    camera_zoom(&page.stage->options.camera, &lens, factor, x, y);
    stage_changed(page.stage);
}

EXPORT(fit) void page_fit(void)
{
    stage_follow(page.stage, false);
    stage_changed(page.stage);
}

EXPORT(select) void page_select(int32_t id)
{
    session_select(page.session, &id, id != NO_AGENT ? 1 : 0);
}

EXPORT(select_next) void page_select_next(int direction)
{
    session_select_next(page.session, direction);
}

/* ---- Building ------------------------------------------------------------------------------- */

EXPORT(tool) void page_tool(const char *name)
{
    Stage *stage = page.stage;
    stage->tool = kind_find(name, &stage->tool_kind) ? TOOL_ADD
                  : g_str_equal(name, "wall")        ? TOOL_WALL
                  : g_str_equal(name, "erase")       ? TOOL_ERASE
                                                     : TOOL_SELECT;
    stage_changed(stage);
}

EXPORT(operate) void page_operate(const char *name)
{
    static const char *const names[] = {
        [MOVE_LEFT] = "left", [MOVE_RIGHT] = "right",    [MOVE_UP] = "up",
        [MOVE_DOWN] = "down", [TURN_LEFT] = "turn-left", [TURN_RIGHT] = "turn-right",
        [GROW] = "grow",      [SHRINK] = "shrink",       [DUPLICATE] = "duplicate",
        [DELETE] = "delete",
    };
    if (!page_may_edit()) {
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(name, names[i])) {
            operation_apply(page.session, (Operation)i);
        }
    }
    if (g_str_equal(name, "add") && page.stage->tool == TOOL_ADD) {
        operation_add(page.session, page.stage->tool_kind, drag_lens(&page.drag).target);
    }
}

EXPORT(undo) void page_undo(void)
{
    if (page_may_edit()) {
        session_undo(page.session);
    }
}

EXPORT(redo) void page_redo(void)
{
    if (page_may_edit()) {
        session_redo(page.session);
    }
}

EXPORT(press) void page_press(double x, double y, bool primary, bool shift)
{
    if (page.drag.mode == DRAG_NONE && page_may_edit()) {
        drag_begin(&page.drag, (Pointer){x, y, primary ? PRIMARY_BUTTON : OTHER_BUTTON, shift});
        stage_changed(page.stage);
    }
}

EXPORT(move) void page_move(double x, double y, bool shift)
{
    static const char *cursor;
    Pointer pointer = {x, y, 0, shift};
    if (page.drag.mode != DRAG_NONE) {
        drag_update(&page.drag, pointer);
        stage_changed(page.stage);
    }
    const char *wanted = drag_cursor(&page.drag, pointer);
    if (wanted != cursor) {
        cursor = wanted;
        js_open_object(NULL);
        js_text("name", cursor);
        js_send("cursor");
    }
}

EXPORT(release) void page_release(void)
{
    if (page.drag.mode != DRAG_NONE) {
        drag_end(&page.drag);
        stage_changed(page.stage);
    }
}

/* ---- Sliders -------------------------------------------------------------------------------- */

EXPORT(scope) void page_scope(const char *name)
{
    Form *form = &page.form;
    form->scope = kind_find(name, &form->kind) ? SCOPE_KIND
                  : g_str_equal(name, "world") ? SCOPE_WORLD
                                               : SCOPE_SELECTION;
    form->most = -1;
    stage_changed(page.stage);
}

EXPORT(set) void page_set(const char *name, const char *typed, bool continues)
{
    g_autoptr(GArray) rows = form_rows(&page.form);
    for (guint i = 0; i < rows->len; i++) {
        const Attribute *attribute = g_array_index(rows, FormRow, i).attribute;
        if (g_str_equal(attribute->name, name) && page_may_edit()) {
            g_autofree char *value = field_from_text(attribute, typed);
            form_set(&page.form, page.session, attribute, value, continues);
            break;
        }
    }
    stage_changed(page.stage);
}
