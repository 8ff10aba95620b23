/* flockwork-view, which `flockwork view` starts. */
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "session/native/launch.h"
#include "window/view.h"

#include <glib-unix.h>
#include <libxml/parser.h>
#include <locale.h>

#define APPLICATION_ID "org.flockwork.Flockwork"

typedef struct {
    Launch launch;
    const Assignment *assignment;
    GPtrArray *playlist;
    View *view;
} Program;

static void load_resources(void)
{
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(style, RESOURCES "/style.css");
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    /* The icon is left out where nothing can read SVG. */
    g_autoptr(GdkPixbuf) icon =
        gdk_pixbuf_new_from_resource_at_scale(RESOURCES "/flockwork.svg", 128, 128, TRUE, NULL);
    if (icon != NULL) {
        gtk_window_set_default_icon(icon);
    }
}

static void on_activate(GtkApplication *application, gpointer data)
{
    Program *program = data;
    if (program->view == NULL) {
        load_resources();
        program->view = view_new(application, program->assignment, &program->launch,
                                 g_steal_pointer(&program->playlist));
    }
}

/* The first Ctrl+C offers to save, and a second ends the program as it usually would. */
static gboolean on_interrupt(gpointer data)
{
    signal(SIGINT, SIG_DFL);
    gtk_window_close(((Program *)data)->view->window);
    return G_SOURCE_REMOVE;
}

static const Assignment *use_assignment(const Launch *launch, GError **error)
{
    Assignment *assignment = assignment_select(launch->assignment, NULL, error);
    const char *phrase = *launch->variant != '\0' ? launch->variant : NULL;
    const char *student = *launch->student != '\0' ? launch->student : NULL;
    return assignment != NULL && assignment_select_variant(assignment, phrase, student, error)
               ? assignment
               : NULL;
}

static int run(Program *program, char **names)
{
    g_autoptr(GError) error = NULL;
    program->assignment = use_assignment(&program->launch, &error);
    if (error == NULL && *names == NULL) {
        playlist_add(program->playlist, "story", NULL); /* Without it, the world is empty. */
    }
    for (char **name = names; error == NULL && *name != NULL; name++) {
        playlist_add(program->playlist, *name, &error);
    }
    if (error != NULL) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    if (!gtk_init_check(NULL, NULL)) {
        g_printerr("flockwork: cannot open the display \"%s\". Log in with `ssh -X`, or make a "
                   "picture with `flockwork render WORLD -o picture.png`.\n",
                   g_getenv("DISPLAY") != NULL ? g_getenv("DISPLAY") : "");
        return 1;
    }
    g_autoptr(GtkApplication) application =
        gtk_application_new(APPLICATION_ID, G_APPLICATION_NON_UNIQUE);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), program);
    g_unix_signal_add(SIGINT, on_interrupt, program);
    int status = g_application_run(G_APPLICATION(application), 0, NULL);
    g_clear_pointer(&program->view, view_free);
    return status;
}

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C");
    gtk_disable_setlocale();
    signal(SIGPIPE, SIG_IGN);
    paths_init(argv[0]);
    g_set_prgname(APPLICATION_ID);
    g_set_application_name("Flockwork");
    xmlInitParser(); /* before any thread uses it */

    Program program = {0};
    if (argc < 2 || !launch_from_text(&program.launch, argv[1])) {
        g_printerr("Start the window with `flockwork view WORLD`.\n");
        return 2;
    }
    program.playlist = playlist_new();
    int status = run(&program, argv + 2);
    g_clear_pointer(&program.playlist, g_ptr_array_unref);
    launch_clear(&program.launch);
    return status;
}
