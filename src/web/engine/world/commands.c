/* What the page's buttons, keys and pointer do. */
#include "session/sliders.h"
#include "trace/trace.h"
#include "web/engine/world/page.h"

EXPORT(act) void page_act(const char *name)
{
    const Action *row = action_find(page.actions, name);
    for (const Action *edit = edit_actions; edit->title != NULL; edit++) {
        if (edit == row && row->is_on == NULL && !page_may_edit()) {
            return;
        }
    }
    if (row->is_possible == NULL || row->is_possible(page.stage)) {
        row->run(page.stage, row->argument);
        stage_changed(page.stage);
    }
}

EXPORT(switch) void page_switch(const char *name, bool on)
{
    for (guint i = 0; i < page.actions->len; i++) {
        const Action *row = page.actions->pdata[i];
        if (row->is_on != NULL && g_str_equal(row->name, name) &&
            row->is_on(page.stage, row->argument) != on) {
            page_act(name);
        }
    }
}

EXPORT(play) void page_play(bool playing)
{
    session_play(page.session, playing);
}

EXPORT(seek) void page_seek(size_t frame)
{
    session_seek(page.session, frame);
}

EXPORT(speed) void page_speed(double speed)
{
    session_set_speed(page.session, speed);
}

EXPORT(look) void page_look(bool dark, bool presenting)
{
    DrawOptions *options = &page.stage->options;
    options->dark = dark;
    options->presenting = options->legend = options->diagram = presenting;
    send_icons();
    stage_changed(page.stage);
}

EXPORT(zoom) void page_zoom(double factor, double x, double y)
{
    drag_zoom(&page.drag, (Pointer){.x = x, .y = y}, factor);
    stage_changed(page.stage);
}

EXPORT(select) void page_select(int32_t id)
{
    session_select(page.session, &id, id != NO_AGENT ? 1 : 0);
}

/* ---- Building ------------------------------------------------------------------------------- */

EXPORT(add_kind) void page_add_kind(const char *name)
{
    page.stage->tool = kind_find(name, &page.stage->tool_kind) ? TOOL_ADD : TOOL_SELECT;
    stage_changed(page.stage);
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

/* With NaN it only chooses the slider. */
EXPORT(slider) void page_slider(size_t index, double value)
{
    SlideSettings sliders = sliders_of(page.session);
    page.stage->slider = index;
    if (index < sliders.count && !isnan(value) && page_may_edit()) {
        slider_set(page.session, &sliders.each[index], value, false);
    }
    stage_changed(page.stage);
}

/* ---- What a trace asks of the world. The checker records the call: checker/trace.c. --------- */

EXPORT(traced_call) void page_traced_call(void)
{
    const Session *session = page.session;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = traced_call_new(session_world(session), session_state(session),
                                              session_selected(session), &error);
    if (bytes != NULL) {
        const TracedCall *call = g_bytes_get_data(bytes, NULL);
        js_take_text("call", g_base64_encode((const guchar *)call, g_bytes_get_size(bytes)));
        js_number("agent", call->agent);
        js_number("step", call->step);
    }
    js_text("problem", error != NULL ? error->message : NULL);
    js_send(NULL);
}

EXPORT(trace_marks) void page_trace_marks(const char *text, double expected_fx, double expected_fy)
{
    gsize size = 0;
    g_autofree void *marks = g_base64_decode(text, &size);
    stage_show_trace(page.stage, size == sizeof(TraceMarks) ? marks : NULL,
                     (WeightedForce){expected_fx, expected_fy});
}
