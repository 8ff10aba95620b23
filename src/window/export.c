/* Exporting what the canvas shows. */
#include "base/error.h"
#include "session/charts.h"
#include "session/native/recorder.h"
#include "window/chooser.h"
#include "window/widgets.h"

enum { POLL_MILLISECONDS = 2, USUAL_FILM_STEPS = 200, MOST_FILM_STEPS = 1000000 };

typedef struct {
    Recorder *recorder;
    GtkWidget *dialog, *bar;
    GError *error;
    guint timer;
} Progress;

static PictureSize canvas_size(const View *view, double scale)
{
    return (PictureSize){gtk_widget_get_allocated_width(view->canvas),
                         gtk_widget_get_allocated_height(view->canvas), scale};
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

static gboolean advance(gpointer data)
{
    Progress *progress = data;
    bool going = recorder_advance(progress->recorder, &progress->error);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(progress->bar),
                                  recorder_progress(progress->recorder));
    if (going && recorder_progress(progress->recorder) < 1) {
        return G_SOURCE_CONTINUE;
    }
    progress->timer = 0;
    gtk_dialog_response(GTK_DIALOG(progress->dialog), GTK_RESPONSE_OK);
    return G_SOURCE_REMOVE;
}

static bool is_open_world(const View *view, const char *path)
{
    const char *open = session_path(view->session);
    g_autoptr(GFile) world = g_file_new_for_path(open != NULL ? open : "");
    g_autoptr(GFile) target = g_file_new_for_path(path);
    return g_file_equal(world, target);
}

static Recorder *start_recording(View *view, const char *path, size_t from, size_t to,
                                 GError **error)
{
    if (is_open_world(view, path)) {
        fail(error, "The log would replace the world that it records. Choose another name.");
        return NULL;
    }
    return recorder_new(view->stage, path, canvas_size(view, 1), from, to, error);
}

static void record(View *view, const char *path, size_t from, size_t to)
{
    Progress progress = {0};
    progress.recorder = start_recording(view, path, from, to, &progress.error);
    bool cancelled = false;
    if (progress.recorder != NULL) {
        progress.dialog = gtk_message_dialog_new(view->window, GTK_DIALOG_MODAL, GTK_MESSAGE_OTHER,
                                                 GTK_BUTTONS_CANCEL, "Recording…");
        progress.bar =
            pack(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(progress.dialog)),
                 gtk_progress_bar_new());
        gtk_widget_show(progress.bar);
        progress.timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, POLL_MILLISECONDS, advance,
                                            &progress, NULL);
        cancelled = gtk_dialog_run(GTK_DIALOG(progress.dialog)) != GTK_RESPONSE_OK;
        g_clear_handle_id(&progress.timer, g_source_remove);
        gtk_widget_destroy(progress.dialog);
        recorder_free(progress.recorder);
    }
    if (!cancelled) {
        report(view, path, progress.error);
    }
    g_clear_error(&progress.error);
}

static GtkSpinButton *add_step_field(GtkWidget *row, const char *label, size_t step)
{
    pack(row, gtk_label_new(label));
    GtkWidget *field =
        pack(row, named(gtk_spin_button_new_with_range(0, MOST_FILM_STEPS, 1), label));
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(field), (double)step);
    gtk_entry_set_activates_default(GTK_ENTRY(field), TRUE);
    return GTK_SPIN_BUTTON(field);
}

static void export_film(View *view)
{
    const Session *session = view->session;
    GtkFileChooser *chooser = chooser_new(view, "Export a film or a log", "_Export",
                                          GTK_FILE_CHOOSER_ACTION_SAVE, "gif mp4 xml");
    chooser_suggest(chooser, view, ".gif");
    GtkWidget *row = row_new(8);
    GtkSpinButton *from = add_step_field(row, "From step", session_history(session)->first);
    GtkSpinButton *to =
        add_step_field(row, "to step", session->cursor > 0 ? session->cursor : USUAL_FILM_STEPS);
    gtk_widget_show_all(row);
    gtk_file_chooser_set_extra_widget(chooser, row);
    g_autofree char *path = chooser_ask(chooser);
    gtk_spin_button_update(from);
    gtk_spin_button_update(to);
    int first = gtk_spin_button_get_value_as_int(from);
    int last = gtk_spin_button_get_value_as_int(to);
    gtk_widget_destroy(GTK_WIDGET(chooser));
    if (path != NULL) {
        record(view, path, (size_t)MIN(first, last), (size_t)MAX(first, last));
    }
}

static char *ask_for_picture(View *view, const char *title, const char *suffix)
{
    GtkFileChooser *chooser =
        chooser_new(view, title, "_Export", GTK_FILE_CHOOSER_ACTION_SAVE, "png svg pdf");
    chooser_suggest(chooser, view, suffix);
    return chooser_run(chooser);
}

void export_ask(View *view, bool film)
{
    session_play(view->session, false);
    if (film) {
        export_film(view);
        return;
    }
    g_autofree char *suffix = g_strdup_printf("-%d.png", session_state(view->session)->step);
    g_autofree char *path = ask_for_picture(view, "Export a picture", suffix);
    g_autoptr(GError) error = NULL;
    if (path != NULL) {
        PictureSize size = canvas_size(view, gtk_widget_get_scale_factor(view->canvas));
        export_picture(path, stage_paint, view->stage, size, &error);
        report(view, path, error);
    }
}

void export_ask_plots(View *view)
{
    session_play(view->session, false);
    g_autofree char *path = ask_for_picture(view, "Export the plots", "-plots.png");
    g_autoptr(GError) error = NULL;
    if (path != NULL) {
        export_picture(path, charts_paint, view->stage, (PictureSize){1200, 800, 1}, &error);
        report(view, path, error);
    }
}
