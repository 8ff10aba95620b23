/* The window. Each part of it is a file that builds its widgets and listens for news. */
#pragma once

#include "runner/brain.h"
#include "session/native/files.h"
#include "session/native/ghost.h"

#include <gtk/gtk.h>

typedef enum { PAGE_WHY, PAGE_EDIT, PAGE_PLOTS, PAGE_CHECK, PAGE_COUNT } Page;
typedef enum { CONSOLE_CLOSED, CONSOLE_PROBLEMS, CONSOLE_OUTPUT } ConsolePage;

typedef struct CheckPanel CheckPanel;
typedef struct CodeCheck CodeCheck;
typedef struct Console Console;
typedef struct TracePane TracePane;

typedef struct {
    const Assignment *assignment;
    GtkWindow *window;
    Session *session;
    Stage *stage;

    Page page;
    ConsolePage console_page;
    bool shows_sidebar;
    bool peeks; /* presenting, with the pointer at the bottom */

    GtkWidget *canvas, *position, *kinds_button;
    CheckPanel *check;
    CodeCheck *code_check;
    Console *console;
    TracePane *trace;
    char *notice;      /* waiting to be shown */
    GString *printed;  /* the same */
    GArray *listeners; /* the window's own */
    Mask news, slow_news;
    guint refresh, catch_up;
} View;

/* Takes the playlist. */
View *view_new(GtkApplication *application, const Assignment *assignment, const Launch *launch,
               GPtrArray *playlist);
void view_free(View *view);

/* A listener that has this among its news hears of new frames only a few times a second, when they
 * come too fast to read or the world is large. */
#define HEAR_SLOWLY BIT(31)

/* `update` is called before the next repaint. `destroy`, if any, is called with `data` at the
 * end. */
void view_listen(View *view, Mask news, void (*update)(void *data, Mask news), void *data,
                 GDestroyNotify destroy);

/* Call after changing any of the View's own fields. */
void view_changed(View *view);

static inline View *view_of(const Stage *stage)
{
    return stage->session->listener.data;
}

static inline bool view_is_dark(const View *view)
{
    return view->stage->options.dark;
}

static inline bool view_is_presenting(const View *view)
{
    return view->stage->options.presenting;
}

void view_set_dark(View *view, bool dark);
void view_present(View *view, bool presenting);

/* ---- The parts ------------------------------------------------------------------------------ */

GtkWidget *header_new(View *view);
GtkWidget *tools_new(View *view);
GtkWidget *status_new(View *view);
GtkWidget *banner_new(View *view);
GtkWidget *toast_new(View *view);
GtkWidget *canvas_new(View *view);
GtkWidget *timeline_new(View *view);
GtkWidget *transport_new(View *view);
GtkWidget *console_new(View *view);
GtkWidget *console_buttons_new(View *view); /* after console_new */
GtkWidget *why_new(View *view);
GtkWidget *editor_new(View *view);
GtkWidget *plots_new(View *view);
GtkWidget *check_new(View *view);
GtkWidget *code_check_new(View *view);
GtkWidget *trace_pane_new(View *view);

/* Traces the selected flocker, from the first run of a line unless `file` is NULL. */
void trace_pane_open(View *view, const char *file, int line, WeightedForce expected);

/* A TraceMove, which opens the pane if it is shut; or -1 to shut it. */
void trace_pane_move(Stage *stage, int move);

/* `nth` counts the worlds to hand in. With -1, the file's name says which it is. */
void check_run(Stage *stage, int nth);
void code_check_run(Stage *stage, int argument);

/* ---- Dialogs -------------------------------------------------------------------------------- */

/* Offers to save unsaved edits. False if the user would rather stay. */
bool files_may_leave(View *view);
bool files_save(View *view, bool ask_name);
void files_open(View *view, bool folder);
void files_open_path(View *view, const char *path);
void files_choose_brain(View *view, bool versus);
void export_ask(View *view, bool film);
void export_ask_plots(View *view);
void shortcuts_show(View *view);
void about_show(View *view);
