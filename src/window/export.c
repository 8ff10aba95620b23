/* Exporting what the canvas shows: a picture, the plots, or a range of steps as a film or a log. */
#include "picture/export.h"
#include "base/output.h"
#include "session/charts.h"
#include "window/view.h"
#include "world/write.h"

enum { POLL_MILLISECONDS = 2, USUAL_FILM_STEPS = 200 };

/* Takes the session through a range of steps, and writes each to a film, or else to a log. */
typedef struct {
    View *view;
    size_t from, to, next, stride;
    Film *film;
    Output *output;
    Log *log;
    Model *model;     /* the log's */
    unsigned edition; /* of the run, once a step is written */
    GtkWidget *dialog, *bar;
    guint timer;
    GError *error;
} Recorder;

static PictureSize canvas_size(double scale)
{
    return (PictureSize){gtk_widget_get_allocated_width(ui("canvas")),
                         gtk_widget_get_allocated_height(ui("canvas")), scale};
}

static void report(View *view, const char *path, const GError *error)
{
    g_autofree char *name = g_filename_display_basename(path);
    if (error != NULL) {
        error_show(view->window, "Nothing was exported", error);
    } else {
        session_notice(view->session, "Exported %s", name);
    }
}

static bool write_step(Recorder *recorder)
{
    const Session *session = recorder->view->session;
    if (recorder->film != NULL) {
        return film_add_picture(recorder->film, stage_paint, recorder->view->stage,
                                &recorder->error);
    }
    if (recorder->log == NULL) {
        /* Edits only add profiles, so the last world suits every state. */
        const History *history = session_history(session);
        recorder->model = model_ref(history_moment(history, history_end(history) - 1)->model);
        recorder->log = log_begin(output_stream(recorder->output), recorder->model->world);
    }
    log_state(recorder->log, session_state(session));
    return true;
}

/* Writes the step on screen and asks for the next. False once the file is in place, or has failed.
 */
static bool advance(Recorder *recorder)
{
    Session *session = recorder->view->session;
    unsigned edition = session->sides[session->focus].run->edition;
    if (recorder->next > recorder->from && edition != recorder->edition) {
        return fail(&recorder->error,
                    "The world or the code was reloaded during the recording. Try again.");
    }
    recorder->edition = edition;
    /* It falls short at a fault, at the end of a recording, and where old states were let go. */
    bool arrived = session->cursor == recorder->next || recorder->next == recorder->from;
    bool at_last = session->cursor + 1 == history_end(session_history(session));
    if (arrived && !write_step(recorder)) {
        return false;
    }
    if (recorder->next < recorder->to && (arrived || !at_last)) {
        recorder->next = MIN(recorder->next + recorder->stride, recorder->to);
        session_seek(session, recorder->next);
        return true;
    }
    if (recorder->film != NULL) {
        film_commit(recorder->film, &recorder->error);
    } else {
        g_clear_pointer(&recorder->log, log_end);
        output_commit(recorder->output, &recorder->error);
    }
    return false;
}

static gboolean on_poll(gpointer data)
{
    Recorder *recorder = data;
    const View *view = recorder->view;
    if (!session_is_settled(view->session) || view->finding_ghost != NULL || advance(recorder)) {
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(recorder->bar),
                                      (double)(recorder->next - recorder->from) /
                                          (double)(recorder->to - recorder->from + 1));
        return G_SOURCE_CONTINUE;
    }
    recorder->timer = 0;
    gtk_dialog_response(GTK_DIALOG(recorder->dialog), GTK_RESPONSE_OK);
    return G_SOURCE_REMOVE;
}

static bool open_file(Recorder *recorder, const char *path)
{
    const Session *session = recorder->view->session;
    const Settings *settings = &session_world(session)->settings;
    const char *open = session_path(session);
    g_autoptr(GFile) world = g_file_new_for_path(open != NULL ? open : "");
    g_autoptr(GFile) target = g_file_new_for_path(path);
    g_autofree char *name = g_ascii_strdown(path, -1);
    if (g_file_equal(world, target)) {
        fail(&recorder->error,
             "The log would replace the world that it records. Choose another name.");
    } else if (g_str_has_suffix(name, ".xml")) {
        recorder->output = output_open(path, &recorder->error);
    } else {
        recorder->stride = (size_t)MAX(settings->options.steps_per_frame, 1);
        recorder->film = film_open(path, canvas_size(1), settings->time, &recorder->error);
    }
    return recorder->error == NULL;
}

/* Records behind a dialog, and then goes back to the step that was on screen. False if the user
 * cancelled. */
static bool record(Recorder *recorder)
{
    View *view = recorder->view;
    size_t cursor = view->session->cursor;
    view->stage->filming = true;
    session_seek(view->session, recorder->from);
    recorder->dialog = gtk_message_dialog_new(view->window, GTK_DIALOG_MODAL, GTK_MESSAGE_OTHER,
                                              GTK_BUTTONS_CANCEL, "Recording…");
    recorder->bar = pack(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(recorder->dialog)),
                         gtk_progress_bar_new());
    gtk_widget_show(recorder->bar);
    recorder->timer =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, POLL_MILLISECONDS, on_poll, recorder, NULL);
    bool ended = gtk_dialog_run(GTK_DIALOG(recorder->dialog)) == GTK_RESPONSE_OK;
    g_clear_handle_id(&recorder->timer, g_source_remove);
    gtk_widget_destroy(recorder->dialog);
    view->stage->filming = false;
    session_seek(view->session, cursor);

    /* An unfinished file is discarded. */
    g_clear_pointer(&recorder->log, log_end);
    g_clear_pointer(&recorder->model, model_unref);
    g_clear_pointer(&recorder->output, output_free);
    g_clear_pointer(&recorder->film, film_free);
    return ended;
}

static size_t step_in(GtkSpinButton *field)
{
    gtk_spin_button_update(field);
    return (size_t)gtk_spin_button_get_value_as_int(field);
}

void export_film(Stage *stage, G_GNUC_UNUSED int argument)
{
    Session *session = stage->session;
    session_play(session, false);
    GtkSpinButton *first = GTK_SPIN_BUTTON(ui("From step"));
    GtkSpinButton *last = GTK_SPIN_BUTTON(ui("to step"));
    gtk_spin_button_set_value(first, (double)session_history(session)->first);
    gtk_spin_button_set_value(last,
                              session->cursor > 0 ? (double)session->cursor : USUAL_FILM_STEPS);
    gtk_widget_show_all(ui("film steps"));
    g_autofree char *path = files_ask_where(view_of(stage), "Export a film or a log", "_Export",
                                            "gif mp4 xml", ".gif", ui("film steps"));
    size_t from = MIN(step_in(first), step_in(last));
    Recorder recorder = {view_of(stage), from, .to = MAX(step_in(first), step_in(last)),
                         .next = from, .stride = 1};
    if (path != NULL && (!open_file(&recorder, path) || record(&recorder))) {
        report(recorder.view, path, recorder.error);
    }
    g_clear_error(&recorder.error);
}

void export_still(Stage *stage, int of_plots)
{
    session_play(stage->session, false);
    g_autofree char *suffix = of_plots
                                  ? g_strdup("-plots.png")
                                  : g_strdup_printf("-%d.png", session_state(stage->session)->step);
    g_autofree char *path =
        files_ask_where(view_of(stage), of_plots ? "Export the plots" : "Export a picture",
                        "_Export", "png svg pdf", suffix, NULL);
    if (path != NULL) {
        PictureSize size = of_plots ? (PictureSize){1200, 800, 1}
                                    : canvas_size(gtk_widget_get_scale_factor(ui("canvas")));
        g_autoptr(GError) error = NULL;
        export_picture(path, of_plots ? charts_paint : stage_paint, stage, size, &error);
        report(view_of(stage), path, error);
    }
}
