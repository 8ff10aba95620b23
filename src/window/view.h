/* The window. Its widgets are laid out in the .ui files. Each part of it is a C file that keeps its
 * widgets up to date as news comes from the session. */
#pragma once

#include "grader/assignment/assignment.h"
#include "runner/confined.h"
#include "session/actions.h"
#include "session/native/files.h"
#include "session/native/task.h"
#include "window/widgets.h"

typedef enum { PAGE_WHY, PAGE_EDIT, PAGE_PLOTS, PAGE_CHECK, PAGE_COUNT } Page;
typedef enum { CONSOLE_CLOSED, CONSOLE_PROBLEMS, CONSOLE_OUTPUT } ConsolePage;

typedef struct {
    const Assignment *assignment;
    GtkWindow *window;
    Session *session;
    Stage *stage;

    Page page;
    ConsolePage console_page;
    bool shows_sidebar;
    bool peeks; /* presenting, with the pointer at the bottom */
    bool wants_ghost;
    GCancellable *finding_ghost;

    struct WorldCheck *world_check;
    struct CodeCheck *code_check;
    struct TracePane *trace;
    GString *printed;  /* waiting to be shown */
    GArray *listeners; /* the window's own */
    Mask news, slow_news;
    guint refresh, catch_up, notice_timer;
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

void view_set_dark(View *view, bool dark);
void view_present(View *view, bool presenting);

/* A function that takes a Stage and an int is the `run` of an action: see own_actions.c. */
void view_show_page(Stage *stage, int page);

/* ---- Actions -------------------------------------------------------------------------------- */

extern const Action own_actions[];
extern GPtrArray *window_actions; /* those and the session's */

/* Makes a button do an action, and returns it. */
GtkWidget *action_attach(GtkWidget *button, const char *name);

/* A menu of these actions, with spaces between the names and " | " between the sections. */
GMenu *action_menu_new(const char *names);

void shortcuts_show(Stage *stage, int argument);

/* ---- The parts. Each is set up once, and listens from then on. ------------------------------ */

void actions_set_up(View *view);
void header_set_up(View *view);
void canvas_set_up(View *view);
void banner_set_up(View *view);
void console_set_up(View *view);
void tools_set_up(View *view);
void trace_pane_set_up(View *view);
void why_set_up(View *view);
void editor_set_up(View *view);
void plots_set_up(View *view);
void code_check_set_up(View *view);
void world_check_set_up(View *view);
void transport_set_up(View *view);

/* The sample run of the course's world that the open file is named after, or NULL. */
const SampleRun *ghost_find(const View *view);

/* Lays that run under the stage's, once it has been found, or else takes it away. */
void ghost_show(View *view, bool shown);

/* Traces the selected flocker, from the first run of a line unless `file` is NULL. */
void trace_pane_open(View *view, const char *file, int line, WeightedForce expected);

/* A TraceMove, which opens the pane if it is shut; or -1 to shut it. */
void trace_pane_move(Stage *stage, int move);

/* `nth` counts the worlds to hand in. With -1, the file's name says which it is. */
void world_check_run(Stage *stage, int nth);
void code_check_run(Stage *stage, int argument);

/* ---- Dialogs -------------------------------------------------------------------------------- */

/* Asks where to save a file that has one of these endings, as in "png svg". It suggests the world's
 * name with this suffix. `extra` is a widget to show in the dialog, or NULL. Gives NULL if the user
 * cancelled. Free with g_free. */
char *files_ask_where(const View *view, const char *title, const char *accept, const char *endings,
                      const char *suffix, GtkWidget *extra);

/* Offers to save unsaved edits. False if the user would rather stay. */
bool files_may_leave(View *view);

void files_open_path(View *view, const char *path);
void files_open(Stage *stage, int folder);
void files_save(Stage *stage, int ask_name);
void files_choose_brain(Stage *stage, int versus);
void export_still(Stage *stage, int of_plots);
void export_film(Stage *stage, int argument);
