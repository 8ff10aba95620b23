/* What a trace asks of the world. The checker records the call: checker/trace.c. */
#include "trace/trace.h"
#include "web/engine/js.h"
#include "web/engine/world/page.h"

EXPORT(traced_call) void page_traced_call(void)
{
    const Session *session = page.session;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = traced_call_new(session_world(session), session_state(session),
                                              session_selected(session), &error);
    js_open_object(NULL);
    if (bytes != NULL) {
        const TracedCall *call = g_bytes_get_data(bytes, NULL);
        g_autofree char *text = g_base64_encode((const guchar *)call, g_bytes_get_size(bytes));
        js_text("call", text);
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
