/* The Trace pane: the selected flocker's decision at the step on screen, line by line. */
#include "trace/trace.h"
#include "window/view.h"

/* A trace, with all that must outlast it. */
typedef struct {
    Brain *brain;
    RunnerMaker *maker;
    GBytes *call;
    Trace *trace;
} Recording;

typedef struct TracePane {
    View *view;
    bool is_open;
    GtkListStore *lines;
    GCancellable *running;
    Moment *moment; /* these two are what is traced */
    int32_t agent;
    Recording *recording; /* NULL while there is nothing to show */
    guint run;
    char *file; /* with `line`, where the next trace begins */
    int line;
    const World *example; /* the world in which `expected` is known */
    WeightedForce expected;
} TracePane;

static void recording_free(void *data)
{
    Recording *recording = data;
    g_clear_pointer(&recording->trace, trace_free);
    confined_maker_free(recording->maker);
    brain_unref(recording->brain);
    g_bytes_unref(recording->call);
    g_free(recording);
}

static void say(TracePane *pane, const char *words)
{
    task_stop(&pane->running);
    g_clear_pointer(&pane->recording, recording_free);
    gtk_list_store_clear(pane->lines);
    container_empty(ui("trace variables"));
    label_printf(ui("trace place"), "%s", words);
    label_printf(ui("trace outcome"), "%s", "");
    stage_show_trace(pane->view->stage, NULL, pane->expected);
}

static void show_code(TracePane *pane, const Trace *trace)
{
    g_auto(GStrv) texts = g_strsplit(trace_run(trace, pane->run)->node->file->text, "\n", -1);
    GtkTreeModel *model = GTK_TREE_MODEL(pane->lines);
    GtkTreeIter row;
    for (int line = (int)g_strv_length(texts), run = (int)pane->run; line > 0; line--) {
        bool has_run = run >= 0 && run_line(trace_run(trace, (guint)run)) == line;
        g_autofree char *reads =
            line == pane->line ? trace_words(trace, pane->run, true) : g_strdup("");
        g_autofree char *deeds = has_run ? trace_words(trace, (guint)run, false) : g_strdup("");
        g_autofree char *markup = g_markup_printf_escaped(
            "<span alpha='50%%'>%3d</span> %s<span alpha='85%%' style='italic'>%s%s</span>"
            "<span alpha='100%%' weight='bold'>%s%s</span>",
            line, g_strchomp(texts[line - 1]), *reads != '\0' ? "\n      · " : "", reads,
            *deeds != '\0' ? "\n      » " : "", deeds);
        run = has_run ? trace_run_above(trace, (guint)run) : run;
        while (!gtk_tree_model_iter_nth_child(model, &row, NULL, line - 1)) {
            gtk_list_store_append(pane->lines, &row);
        }
        gtk_list_store_set(pane->lines, &row, 0, markup, -1);
    }
    g_autoptr(GtkTreePath) path = gtk_tree_path_new_from_indices(pane->line - 1, -1);
    gtk_tree_view_set_cursor(GTK_TREE_VIEW(ui("trace code")), path, NULL, FALSE);
    gtk_tree_view_scroll_to_cell(GTK_TREE_VIEW(ui("trace code")), path, NULL, TRUE, 0.5F, 0);
}

static void show(TracePane *pane, guint run)
{
    const Trace *trace = pane->recording->trace;
    const char *file = trace_run(trace, run)->node->file->name;
    if (g_strcmp0(file, pane->file) != 0) {
        gtk_list_store_clear(pane->lines);
    }
    g_free(pane->file);
    pane->file = g_strdup(file);
    pane->line = run_line(trace_run(trace, pane->run = run));
    show_code(pane, trace);
    g_autofree char *place = trace_place(trace, run);
    label_printf(ui("trace place"), "%s:%d, in %s", file, pane->line, place);
    label_printf(ui("trace outcome"), "%s", trace->outcome);
    container_empty(ui("trace variables"));
    g_autoptr(GArray) variables = trace_variables(trace, run);
    for (guint i = variables->len; i-- > 0;) {
        const Fact *fact = &g_array_index(variables, Fact, i);
        g_autofree char *text = g_strconcat(fact->name, ": ", fact->value, NULL);
        GtkWidget *row = pack(ui("trace variables"), named(line_new(NULL), "variable"));
        gtk_widget_set_tooltip_text(row, text);
        label_printf(row, "%s", g_strdelimit(text, "\n", ' '));
        style_set(row, "strong", fact->is_new);
    }
    gtk_widget_show_all(ui("trace variables"));
    TraceMarks marks = trace_marks(trace, run);
    bool is_example =
        pane->example == moment_world(pane->moment) && marks.step == 0 && marks.agent == 1;
    stage_show_trace(pane->view->stage, &marks, is_example ? pane->expected : (WeightedForce){0});
}

static void *record(void *order, G_GNUC_UNUSED GCancellable *cancellable, GError **error)
{
    Recording *recording = order;
    recording->trace = trace_new(recording->maker, recording->brain->source->files, error);
    if (recording->trace != NULL && trace_record(recording->trace, recording->call, error)) {
        return recording;
    }
    recording_free(recording);
    return NULL;
}

static void on_recorded(void *data, void *recording, const GError *error)
{
    TracePane *pane = data;
    pane->recording = recording;
    if (recording == NULL) {
        say(pane, error->message);
    } else if (pane->file == NULL) {
        show(pane, 0);
    } else {
        int run = trace_find_line(pane->recording->trace, G_MAXUINT, pane->file, pane->line);
        show(pane, (guint)MAX(run, 0));
    }
}

/* The trace follows the step, the selection and the code, and ends when the world plays. */
static void update(void *data, G_GNUC_UNUSED Mask news)
{
    static const TaskKind tracing = {record, on_recorded, NULL, recording_free};
    TracePane *pane = data;
    Session *session = pane->view->session;
    const Side *side = &session->sides[session->focus];
    if (pane->is_open && session->playing) {
        trace_pane_move(pane->view->stage, -1);
    }
    ui_show("trace pane", pane->is_open);
    if (!pane->is_open || side->script->compiling != NULL ||
        (side->shown == pane->moment && session_selected(session) == pane->agent)) {
        return;
    }
    g_clear_pointer(&pane->moment, moment_unref);
    pane->moment = moment_ref(side->shown);
    pane->agent = session_selected(session);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) call =
        traced_call_new(session_world(session), session_state(session), pane->agent, &error);
    Brain *brain = side->script->brain;
    if (call == NULL || brain == NULL || brain->source == NULL) {
        say(pane, call == NULL ? error->message : "Choose a flocker.c that compiles as the brain.");
        return;
    }
    say(pane, "Tracing…");
    pane->agent = ((const TracedCall *)g_bytes_get_data(call, NULL))->agent;
    session_select(session, &pane->agent, 1);
    Recording recording = {brain_ref(brain), confined_maker_new(0), .call = g_bytes_ref(call)};
    task_start(&pane->running, &tracing, g_memdup2(&recording, sizeof recording), pane);
}

void trace_pane_open(View *view, const char *file, int line, WeightedForce expected)
{
    TracePane *pane = view->trace;
    g_free(pane->file);
    pane->file = g_strdup(file);
    pane->line = line;
    pane->example = session_world(view->session);
    pane->expected = expected;
    g_clear_pointer(&pane->moment, moment_unref);
    session_play(view->session, false);
    pane->is_open = true;
    update(pane, 0);
}

void trace_pane_move(Stage *stage, int move)
{
    TracePane *pane = view_of(stage)->trace;
    if (move < 0) {
        say(pane, "");
        pane->is_open = false;
    } else if (!pane->is_open) {
        trace_pane_open(pane->view, NULL, 0, (WeightedForce){0});
    } else if (pane->recording != NULL) {
        show(pane, trace_move(pane->recording->trace, pane->run, (TraceMove)move));
    }
}

static void on_line(TracePane *pane, GtkTreePath *path)
{
    int run = trace_find_line(pane->recording->trace, pane->run, pane->file,
                              *gtk_tree_path_get_indices(path) + 1);
    show(pane, run >= 0 ? (guint)run : pane->run);
    if (run < 0) {
        label_printf(ui("trace place"), "That line does not run in this call.");
    }
}

static void trace_pane_free(gpointer data)
{
    TracePane *pane = data;
    task_stop(&pane->running);
    g_clear_pointer(&pane->recording, recording_free);
    g_clear_pointer(&pane->moment, moment_unref);
    g_free(pane->file);
    g_free(pane);
}

void trace_pane_set_up(View *view)
{
    TracePane *pane = view->trace = g_new0(TracePane, 1);
    pane->view = view;
    pane->lines = GTK_LIST_STORE(gtk_tree_view_get_model(GTK_TREE_VIEW(ui("trace code"))));
    gtk_box_reorder_child(GTK_BOX(ui("main row")), pack(ui("main row"), ui("trace pane")), 1);
    g_signal_connect_swapped(ui("trace code"), "row-activated", G_CALLBACK(on_line), pane);
    view_listen(view, MASK_ALL, update, pane, trace_pane_free);
}
