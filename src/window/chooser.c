#include "window/chooser.h"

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

GtkFileChooser *chooser_new(const View *view, const char *title, const char *accept,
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

void chooser_suggest(GtkFileChooser *chooser, const View *view, const char *suffix)
{
    const char *path = session_path(view->session);
    g_autofree char *stem = g_filename_display_basename(path != NULL ? path : "world");
    char *ending = strrchr(stem, '.');
    if (ending != NULL) {
        *ending = '\0';
    }
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
}

char *chooser_ask(GtkFileChooser *chooser)
{
    bool accepted = gtk_dialog_run(GTK_DIALOG(chooser)) == GTK_RESPONSE_ACCEPT;
    char *path = accepted ? gtk_file_chooser_get_filename(chooser) : NULL;
    gtk_widget_hide(GTK_WIDGET(chooser));
    return path;
}

char *chooser_run(GtkFileChooser *chooser)
{
    char *path = chooser_ask(chooser);
    gtk_widget_destroy(GTK_WIDGET(chooser));
    return path;
}
