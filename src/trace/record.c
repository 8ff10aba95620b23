/* Runs the copy, and turns its log into runs of lines and values. The code can write anything in
 * the log, so every number in it is checked. */
#include "trace/trace.h"

#include "runner/source.h"
#include "sim/feel.h"
#include "sim/sense.h"

#include <string.h>

GBytes *traced_call_new(const World *world, const State *state, int32_t id, GError **error)
{
    Kind steered = declared_in_use()->steered;
    for (const Agent *each = state->agents; id < 0 && each < state->agents + state->count; each++) {
        id = !each->dead && world_profile(world, each)->kind == steered ? each->id : id;
    }
    const Agent *agent = state_find(state, id);
    const char *kind = kind_row(steered)->name;
    if (agent == NULL || agent->dead || world_profile(world, agent)->kind != steered) {
        fail(error, "Select a living %s: only those are steered by your code.", kind);
        return NULL;
    }
    g_autoptr(GArray) seen = sense_one(world, state, (size_t)(agent - state->agents), NULL);
    TracedCall call = {.agent = id,
                       .step = state->step,
                       .self = flocker_of(world, state, agent),
                       .random_state = flocker_random_state(world->settings.seed, id, state->step),
                       .count = seen->len};
    g_snprintf(call.where, sizeof call.where, "%s %d at step %d", kind, id, state->step);
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (void *)&call, sizeof call);
    g_byte_array_append(bytes, (void *)seen->data, seen->len * (guint)sizeof(Percept));
    return g_byte_array_free_to_bytes(bytes);
}

Trace *trace_new(RunnerMaker *maker, const GPtrArray *files, GError **error)
{
    g_autofree char *header = source_our_header(error);
    Runner original = {.maker = maker, .files = files};
    ChangedCode *copy = header != NULL ? changed_code_new(&original, COPY_STEPS, error) : NULL;
    if (copy == NULL) {
        if (error != NULL && *error == NULL) {
            fail(error, "This code cannot be traced, as it has C that the trace cannot read. "
                        "It still runs and is graded.");
        }
        return NULL;
    }
    copy->wire->orders.traces = true;
    Trace *trace = g_new0(Trace, 1);
    trace->runs = g_array_new(FALSE, FALSE, sizeof(LineRun));
    trace->values = g_ptr_array_new_with_free_func(g_free);
    trace->copy = copy;
    trace->site_count = copy->code->nodes->len;
    trace->header = g_steal_pointer(&header);
    trace->layouts = layouts_new(copy->code, trace->header);
    return trace;
}

void trace_free(Trace *trace)
{
    layouts_free(trace->layouts);
    runner_free(&trace->copy->runner);
    g_free(trace->header);
    g_array_unref(trace->runs);
    g_ptr_array_unref(trace->values);
    g_bytes_unref(trace->bytes);
    g_free(trace->outcome);
    g_free(trace);
}

/* ---- Reading the log ------------------------------------------------------------------------ */

typedef struct {
    Trace *trace;
    LineRun *run;      /* the last, or NULL */
    bool is_over;      /* that run has tested a loop, so the next event begins another */
    bool has_percept;  /* it has touched one */
    bool keeps_static; /* a static or global variable has been used */
    TracedValue *slots[MOST_WATCHED];
} LogReader;

static void begin_run(LogReader *reader, LineRun run)
{
    GArray *runs = reader->trace->runs;
    run.first_value = run.end_value = reader->trace->values->len;
    g_array_append_val(runs, run);
    reader->run = &g_array_index(runs, LineRun, runs->len - 1);
    reader->is_over = reader->has_percept = false;
}

static TracedValue *add_value(LogReader *reader, const TracedValue *head, const void *bytes)
{
    TracedValue *value = g_malloc0(sizeof *head + head->size + TAP_PIECE);
    *value = *head;
    value->run = reader->trace->runs->len - 1;
    memcpy(value->bytes, bytes != NULL ? bytes : "", bytes != NULL ? head->size : 0);
    g_ptr_array_add(reader->trace->values, value);
    reader->run->end_value++;
    return value;
}

/* The slot's value for this run, which may be changed without changing the past. */
static TracedValue *renew(LogReader *reader, guint slot)
{
    TracedValue *old = reader->slots[slot];
    if (old->run != reader->trace->runs->len - 1) {
        reader->slots[slot] = add_value(reader, old, old->bytes);
        reader->slots[slot]->before = old;
    }
    return reader->slots[slot];
}

static void take_in_hand(LogReader *reader, double address)
{
    double index = (address - (double)reader->trace->percepts) / sizeof(Percept);
    if (!reader->has_percept && index >= 0 && index < (double)reader->trace->call->count) {
        reader->run->in_hand = (int)index;
        reader->has_percept = true;
    }
}

static void add_result(LogReader *reader, const Node *node, const TapEvent *event)
{
    static const CLayout real = {LAYOUT_REAL, .size = 8};
    static const CLayout fy = {.inner = &real, .at = 8};
    static const CLayout fx = {.inner = &real, .next = &fy};
    static const CLayout plain[] = {{LAYOUT_BOOL, .size = 1},   {LAYOUT_SIGNED, .size = 4},
                                    {LAYOUT_SIGNED, .size = 8}, {LAYOUT_REAL, .size = 4},
                                    {LAYOUT_REAL, .size = 8},   {LAYOUT_STRUCT, 16, .member = &fx}};
    CLayouts *layouts = reader->trace->layouts;
    const Node *callee = node->kind == NODE_CALL ? node->child->meaning : NULL;
    const CLayout *layout = node_is(callee, NODE_FUNCTION, NULL) ? layout_of(layouts, callee)
                            : node->kind == NODE_MEMBER ? layout_of_member(layouts, node->last)
                            : node_is(node->parent, NODE_RETURN, NULL)
                                ? layout_of(layouts, node->function)
                                : NULL;
    TapType type = event->type;
    if (layout == NULL || layout->size != type.size ||
        (layout->kind == LAYOUT_REAL) != (type.kind == CLASS_REAL)) {
        layout = type.kind == CLASS_STRUCT   ? &plain[5]
                 : type.kind == CLASS_REAL   ? &plain[3 + (type.size == 8)]
                 : type.kind < CLASS_POINTER ? &plain[MIN(type.size / 4, 2)]
                                             : NULL;
    }
    if (layout != NULL && layout->size == type.size && type.size <= TAP_PIECE) {
        add_value(reader, &(TracedValue){TAP_VALUE, node, layout, .size = type.size},
                  &event->value);
    }
    if (node->kind == NODE_TEST && node_is(node->parent, NODE_LOOP, NULL)) {
        reader->is_over = true;
        reader->run->in_hand = reader->has_percept ? reader->run->in_hand : -1;
    }
}

static void read_within_call(LogReader *reader, const Node *node, const TapEvent *event)
{
    const Node *line = node;
    while (line->parent != NULL && (line->kind < NODE_TEST || line->parent->kind < NODE_TEST ||
                                    line->parent->kind == NODE_FUNCTION)) {
        if (line->parent->kind == NODE_LOOP) {
            break;
        }
        line = line->parent;
    }
    if (line->function != NULL && (reader->is_over || line->first->line != run_line(reader->run))) {
        begin_run(reader, (LineRun){line, reader->run->call, reader->run->depth,
                                    .in_hand = reader->run->in_hand});
    }
    guint slot = event->type.kind;
    TracedValue *held = slot < MOST_WATCHED ? reader->slots[slot] : NULL;
    if (event->tap == TAP_VALUE) {
        add_result(reader, node, event);
    } else if (event->tap == TAP_PERCEPT) {
        take_in_hand(reader, event->value.fx);
    } else if (event->tap == TAP_BYTES && held != NULL && event->type.size < held->size) {
        held = renew(reader, slot);
        memcpy(held->bytes + event->type.size, &event->value, TAP_PIECE);
        /* A pointer that is set to a percept takes it in hand, unless it is the whole array. */
        if (held->layout != NULL && held->layout->kind == LAYOUT_POINTER &&
            held->node->parent->kind != NODE_FUNCTION) {
            take_in_hand(reader, layout_number(held->layout, held->bytes));
        }
    } else if (event->tap > TAP_VALUE && event->tap <= TAP_ENTER && slot < MOST_WATCHED &&
               event->type.size <= MOST_WATCHED_BYTES && event->value.fx >= 0 &&
               event->value.fx <= (double)(UINTPTR_MAX / 2)) {
        const CLayout *layout =
            node->kind == NODE_VARIABLE ? layout_of(reader->trace->layouts, node) : NULL;
        TracedValue head = {event->tap,
                            node,
                            layout,
                            .call = reader->run->call,
                            .address = (uintptr_t)event->value.fx,
                            .size = event->type.size};
        reader->slots[slot] = add_value(reader, &head, NULL);
        reader->keeps_static |= node->is_static && !node->is_const;
    }
    /* An assignment is worth showing even if it leaves the variable as it was. */
    bool assigns = node->kind == NODE_EXPRESSION && node_is(node->child, NODE_ASSIGN, NULL);
    for (slot = 0; assigns && slot < MOST_WATCHED; slot++) {
        held = reader->slots[slot];
        if (held != NULL && held->node == node->child->child->meaning &&
            held->call == reader->run->call) {
            renew(reader, slot);
        }
    }
}

static void read_log(LogReader *reader, const GArray *events)
{
    Trace *trace = reader->trace;
    for (guint i = 0; i < events->len; i++) {
        const TapEvent *event = &g_array_index(events, TapEvent, i);
        bool is_site = (guint)event->site < trace->site_count;
        const Node *node = code_node(trace->copy->code, is_site ? event->site : 0);
        const LineRun *last = reader->run;
        if (event->tap == TAP_ENTER && last == NULL && node->kind == NODE_BLOCK) {
            /* What `self` points at has the layout that its parameter gives. */
            trace->percepts = (uintptr_t)fmin(fmax(event->value.fy, 0), (double)(UINTPTR_MAX / 2));
            begin_run(reader, (LineRun){node->function, .in_hand = -1});
            read_within_call(reader, code_node(trace->copy->code, 0), event);
            if (reader->slots[0] != NULL && node->function->child->kind == NODE_VARIABLE) {
                reader->slots[0]->node = node->function->child;
                reader->slots[0]->layout = layout_of(trace->layouts, node->function->child)->inner;
            }
        } else if (last == NULL) {
            return;
        } else if (event->tap == TAP_CALL && last->depth == 0) {
            reader->run->depth = 1;
        } else if (event->tap == TAP_CALL && node->kind == NODE_FUNCTION) {
            begin_run(reader,
                      (LineRun){node, trace->runs->len, last->depth + 1, .in_hand = last->in_hand});
        } else if (event->tap == TAP_LEAVE && last->call > 0) {
            begin_run(reader, *trace_run(trace, last->call - 1));
        } else {
            read_within_call(reader, node, event);
        }
    }
}

bool trace_record(Trace *trace, GBytes *bytes, GError **error)
{
    g_bytes_unref(trace->bytes);
    const TracedCall *call = trace->call =
        g_bytes_get_data(trace->bytes = g_bytes_ref(bytes), NULL);
    g_array_set_size(trace->runs, 0);
    g_ptr_array_set_size(trace->values, 0);
    Runner *runner = &trace->copy->runner;
    Situation situation = {call->self, call->percepts, call->count,
                           .random_state = call->random_state};
    g_autoptr(GError) cause = NULL;
    runner_restart(runner);
    trace->returned = runner_answer(runner, &situation, 1, &trace->response, &(size_t){0}, &cause);
    if (cause != NULL && !g_error_matches(cause, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        return fail(error, "%s", cause->message);
    }
    LogReader reader = {.trace = trace};
    read_log(&reader, trace->copy->wire->events);
    trace->is_cut = trace->copy->wire->events->len >= TAP_LOG_CAPACITY;

    GString *words = g_string_new(NULL);
    if (trace->is_cut) {
        g_string_printf(words, "The trace is full after %u lines, and the call goes on. ",
                        trace->runs->len);
    }
    const Response *response = &trace->response;
    if (trace->returned) {
        g_string_append_printf(words, "It decides on a turn of %.4g (%.3g°) and a speed of %.4g.",
                               response->turn, response->turn * 180 / M_PI, response->speed);
    } else {
        g_string_append_printf(words, "The call %s", runner_fault(runner, false)->cause);
        g_string_append(words, g_str_has_suffix(words->str, "?") ? "" : ".");
    }
    if (reader.keeps_static) {
        g_string_append(words, " It uses a static or global variable. That starts afresh in a "
                               "trace, but in a run it keeps what earlier calls left in it.");
    }
    g_free(trace->outcome);
    trace->outcome = g_string_free(words, FALSE);
    return trace->runs->len > 0 ||
           fail(error,
                "This code cannot be traced, as the first line of its deliberate() could not "
                "be read, or was not reached. %s",
                trace->outcome);
}

/* ---- Finding the way ------------------------------------------------------------------------ */

guint trace_move(const Trace *trace, guint run, TraceMove move)
{
    if (move == TRACE_BACK) {
        return run - (run > 0);
    }
    int deepest =
        move == TRACE_NEXT ? G_MAXINT : trace_run(trace, run)->depth - (move == TRACE_OUT);
    while (run + 1 < trace->runs->len && trace_run(trace, ++run)->depth > deepest) {
    }
    return run;
}

int trace_find_line(const Trace *trace, guint run, const char *file, int line)
{
    for (guint i = 1; i <= trace->runs->len; i++) {
        const Node *node = trace_run(trace, (run + i) % trace->runs->len)->node;
        int last = node->kind >= NODE_BLOCK ? node->first->line : node->last->line;
        if (node->first->line <= line && line <= last && g_str_equal(node->file->name, file)) {
            return (int)((run + i) % trace->runs->len);
        }
    }
    return -1;
}

int trace_run_above(const Trace *trace, guint run)
{
    const LineRun *from = trace_run(trace, run);
    while (run-- > from->call) {
        if (trace_run(trace, run)->call == from->call &&
            run_line(trace_run(trace, run)) < run_line(from)) {
            return (int)run;
        }
    }
    return -1;
}

GPtrArray *trace_values_in_sight(const Trace *trace, guint index)
{
    const LineRun *run = trace_run(trace, index);
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (const Node *variable = run->node->scope; variable != NULL; variable = variable->scope) {
        g_hash_table_add(wanted, (void *)variable);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = run->end_value; i-- > 0;) {
        const TracedValue *value = trace->values->pdata[i];
        bool is_own = (value->call == run->call || value->tap == TAP_STATIC) &&
                      (value->run == index || g_hash_table_contains(wanted, value->node));
        if (value->tap >= TAP_VARIABLE && value->tap <= TAP_GLOBAL && value->layout != NULL &&
            (is_own || value->tap == TAP_GLOBAL) && g_hash_table_add(seen, (void *)value->node)) {
            guint at = 0;
            while (at < found->len &&
                   ((TracedValue *)found->pdata[at])->node->site < value->node->site) {
                at++;
            }
            g_ptr_array_insert(found, (int)at, (void *)value);
        }
    }
    return found;
}
