/* The page's end of a trace. page/tracer.ts lays out what is sent. */
#include "trace/trace.h"
#include "web/engine/checker/checker.h"

static Trace *trace;

/* Records a TracedCall, which is given in base 64, and sends how many lines ran. */
EXPORT(trace) void page_trace(bool have_changed, const char *call)
{
    static Source *source;
    static RunnerMaker *maker;
    g_autoptr(GError) error = NULL;
    maker = maker != NULL ? maker : maker_new(own_files, INFINITY);
    if (have_changed || trace == NULL) {
        g_clear_pointer(&trace, trace_free);
        g_clear_pointer(&source, source_free);
        source = source_gather("flocker.c", own_files, &error);
        trace = source != NULL ? trace_new(maker, source->files, &error) : NULL;
    }
    gsize size = 0;
    void *decoded = g_base64_decode(call, &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(decoded, size);
    if (trace != NULL && trace_record(trace, bytes, &error)) {
        js_number("count", trace->runs->len);
        js_text("outcome", trace->outcome);
    }
    js_text("problem", error != NULL ? error->message : NULL);
    js_send(NULL);
}

EXPORT(trace_move) guint page_trace_move(guint run, TraceMove move)
{
    return trace_move(trace, run, move);
}

EXPORT(trace_find) int page_trace_find(guint run, const char *file, int line)
{
    return trace_find_line(trace, run, file, line);
}

EXPORT(trace_view) void page_trace_view(guint run)
{
    run = MIN(run, trace->runs->len - 1);
    TraceMarks marks = trace_marks(trace, run);
    js_number("run", run);
    js_text("file", trace_run(trace, run)->node->file->name);
    js_number("line", run_line(trace_run(trace, run)));
    js_take_text("place", trace_place(trace, run));
    js_take_text("reads", trace_words(trace, run, true));
    js_take_text("deeds", trace_words(trace, run, false));
    js_take_text("marks", g_base64_encode((const guchar *)&marks, sizeof marks));
    js_open_list("above");
    for (int above = (int)run; (above = trace_run_above(trace, (guint)above)) >= 0;) {
        js_open_object(NULL);
        js_number("line", run_line(trace_run(trace, (guint)above)));
        js_take_text("deeds", trace_words(trace, (guint)above, false));
        js_close();
    }
    js_close();
    js_open_list("variables");
    g_autoptr(GArray) variables = trace_variables(trace, run);
    for (guint i = 0; i < variables->len; i++) {
        const Fact *fact = &g_array_index(variables, Fact, i);
        js_open_object(NULL);
        js_text("name", fact->name);
        js_text("value", fact->value);
        js_flag("isNew", fact->is_new);
        js_close();
    }
    js_send(NULL);
}
