/* Opening and saving, with the questions that keep work from being lost. */
#include "window/view.h"

static void add_filters(GtkFileChooser *chooser, const char *endings)
{
    g_auto(GStrv) list = g_strsplit(endings, " ", 0);
    g_autofree char *joined = g_strjoinv(", .", list);
    g_autofree char *name = g_strconcat(".", joined, NULL);
    GtkFileFilter *suited = gtk_file_filter_new();
    gtk_file_filter_set_name(suited, name);
    for (char **ending = list; *ending != NULL; ending++) {
        g_autofree char *pattern = g_strconcat("*.", *ending, NULL);
        gtk_file_filter_add_pattern(suited, pattern);
    }
    gtk_file_chooser_add_filter(chooser, suited);
    GtkFileFilter *all = gtk_file_filter_new();
    gtk_file_filter_set_name(all, "All files");
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

/* It starts in the world's folder, unless the world is one of ours. With no endings, it is for a
 * folder. */
static GtkFileChooser *chooser_new(const View *view, const char *title, const char *accept,
                                   GtkFileChooserAction action, const char *endings)
{
    GtkWidget *dialog =
        gtk_file_chooser_dialog_new(title, view->window, action, "_Cancel", GTK_RESPONSE_CANCEL,
                                    accept, GTK_RESPONSE_ACCEPT, NULL);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    if (endings != NULL) {
        add_filters(chooser, endings);
    }
    const Session *session = view->session;
    g_autofree char *folder =
        g_path_get_dirname(session_owns_file(session) ? session_path(session) : ".");
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    gtk_file_chooser_set_current_folder(chooser, absolute);
    return chooser;
}

/* Destroys the dialog, but not its extra widget. Gives the path for g_free, or NULL. */
static char *chooser_run(GtkFileChooser *chooser)
{
    bool accepted = gtk_dialog_run(GTK_DIALOG(chooser)) == GTK_RESPONSE_ACCEPT;
    char *path = accepted ? gtk_file_chooser_get_filename(chooser) : NULL;
    gtk_file_chooser_set_extra_widget(chooser, NULL);
    gtk_widget_destroy(GTK_WIDGET(chooser));
    return path;
}

char *files_ask_where(const View *view, const char *title, const char *accept, const char *endings,
                      const char *suffix, GtkWidget *extra)
{
    GtkFileChooser *chooser =
        chooser_new(view, title, accept, GTK_FILE_CHOOSER_ACTION_SAVE, endings);
    const char *path = session_path(view->session);
    g_autofree char *stem = g_filename_display_basename(path != NULL ? path : "world");
    char *ending = strrchr(stem, '.');
    if (ending != NULL) {
        *ending = '\0';
    }
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_file_chooser_set_extra_widget(chooser, extra);
    return chooser_run(chooser);
}

static bool others_have_edits(const Session *session)
{
    bool found = false;
    for (guint i = 0; i < session->playlist->len; i++) {
        found = found || ((const PlaylistItem *)session->playlist->pdata[i])->kept != NULL;
    }
    return found;
}

/* GTK_RESPONSE_YES for the last button, GTK_RESPONSE_NO for the other, which may be NULL, and
 * GTK_RESPONSE_REJECT for no to every world of the playlist. */
static int ask(View *view, const char *question, const char *detail, const char *no,
               const char *yes)
{
    GtkWidget *dialog = gtk_message_dialog_new(view->window, GTK_DIALOG_MODAL, GTK_MESSAGE_QUESTION,
                                               GTK_BUTTONS_NONE, "%s", question);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", detail);
    if (no != NULL && others_have_edits(view->session)) {
        gtk_dialog_add_button(GTK_DIALOG(dialog), "Discard _all", GTK_RESPONSE_REJECT);
    }
    if (no != NULL) {
        styled(gtk_dialog_add_button(GTK_DIALOG(dialog), no, GTK_RESPONSE_NO),
               "destructive-action");
    }
    gtk_dialog_add_buttons(GTK_DIALOG(dialog), "_Cancel", GTK_RESPONSE_CANCEL, yes,
                           GTK_RESPONSE_YES, NULL);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog),
                                    no != NULL ? GTK_RESPONSE_YES : GTK_RESPONSE_CANCEL);
    int answer = gtk_dialog_run(GTK_DIALOG(dialog));
    gtk_widget_destroy(dialog);
    return answer;
}

static char *ask_for_name(View *view)
{
    g_autofree char *path = files_ask_where(view, "Save the world", "_Save", "xml", ".xml", NULL);
    g_autofree char *name = path != NULL ? g_path_get_basename(path) : NULL;
    if (path == NULL || strchr(name, '.') != NULL) {
        return g_steal_pointer(&path);
    }
    g_autofree char *ended = g_strconcat(path, ".xml", NULL);
    g_autofree char *shown = g_filename_display_basename(ended);
    g_autofree char *question = g_strdup_printf("Replace “%s”?", shown);
    bool agreed = !g_file_test(ended, G_FILE_TEST_EXISTS) ||
                  ask(view, question, "A file with this name is already there.", NULL,
                      "_Replace") == GTK_RESPONSE_YES;
    return agreed ? g_steal_pointer(&ended) : NULL;
}

static bool may_overwrite(View *view)
{
    g_autofree char *changed = document_changed_on_disk(view->session->document, NULL);
    return changed == NULL ||
           ask(view, "The file has changed on disk. Replace it?",
               "Saving will lose the changes that were made to it outside this window.", NULL,
               "_Replace") == GTK_RESPONSE_YES;
}

static bool save(View *view, bool ask_name)
{
    Session *session = view->session;
    gtk_widget_grab_focus(ui("canvas")); /* A value that is being typed counts. */
    ask_name = ask_name || !session_owns_file(session);
    g_autofree char *path = ask_name ? ask_for_name(view) : g_strdup(session_path(session));
    /* The file may have been replaced by a log while a dialog was open. */
    if (path == NULL || (!ask_name && !may_overwrite(view)) || session->document == NULL) {
        return false;
    }
    g_autoptr(GError) error = NULL;
    if (!session_save(session, path, &error)) {
        error_show(view->window, "The world was not saved", error);
        return false;
    }
    return true;
}

void files_save(Stage *stage, int ask_name)
{
    save(view_of(stage), ask_name != 0);
}

bool files_may_leave(View *view)
{
    Session *session = view->session;
    guint first = session->item;
    guint count = MAX(session->playlist->len, 1);
    for (guint turn = 0; turn < count; turn++) {
        guint index = (first + turn) % count;
        if (turn > 0 && ((const PlaylistItem *)session->playlist->pdata[index])->kept != NULL) {
            session_turn_to(session, index);
        }
        if (session->item != index || !session_is_dirty(session)) {
            continue;
        }
        g_autofree char *title = session_title(session);
        g_autofree char *question = g_strdup_printf("Save the changes to “%s”?", title);
        int answer = ask(view, question, "If you do not, they will be lost.", "_Discard", "_Save");
        if (answer != GTK_RESPONSE_NO && (answer != GTK_RESPONSE_YES || !save(view, false))) {
            return answer == GTK_RESPONSE_REJECT;
        }
    }
    return true;
}

void files_open_path(View *view, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (files_may_leave(view) && !session_open_path(view->session, path, &error)) {
        error_show(view->window, "It could not be opened", error);
    }
}

void files_open(Stage *stage, int folder)
{
    View *view = view_of(stage);
    g_autofree char *path = chooser_run(
        folder ? chooser_new(view, "Open a playlist", "_Open",
                             GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL)
               : chooser_new(view, "Open a world", "_Open", GTK_FILE_CHOOSER_ACTION_OPEN, "xml"));
    if (path != NULL) {
        files_open_path(view, path);
    }
}

void files_choose_brain(Stage *stage, int versus)
{
    g_autofree char *path =
        chooser_run(chooser_new(view_of(stage), versus ? "Choose a second brain" : "Choose a brain",
                                "_Run", GTK_FILE_CHOOSER_ACTION_OPEN, "c"));
    if (path != NULL) {
        (versus ? session_set_versus : session_set_brain)(stage->session, path);
    }
}
