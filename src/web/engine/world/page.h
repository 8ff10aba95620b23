/* The page's world pane: a Session, as the window has, with commands from JavaScript in place of
 * widgets. shared/protocol.ts lists the commands, and what is sent back. */
#pragma once

#include "runner/runner.h"
#include "session/actions.h"
#include "session/drag.h"
#include "session/form.h"
#include "web/engine/world/canvas_pen.h"

typedef struct {
    Launch launch;
    PlaylistItem item; /* only its path, which names the world in messages */
    Session *session;
    Stage *stage;
    GPtrArray *actions;
    Drag drag;
    Form form;
    CanvasSize sizes[2]; /* by PageCanvas */
    Mask news;           /* that has not been drawn and sent yet */
    bool is_open;        /* it has been given a world */
} WorldPane;

extern WorldPane page;

/* Whether the state on screen cannot go on until there is code. */
static inline bool page_lacks_code(void)
{
    return page.session->sides[0].brain == NULL && moment_needs_brain(session_moment(page.session));
}

/* False, with a notice, while the text has an error: an edit would write over what was typed. */
bool page_may_edit(void);

/* ---- Events (events.c) ---------------------------------------------------------------------- */

void send_actions(void);
void send_status(void);
void send_timeline(void);
void send_why(void);
void send_controls(void);
void send_icons(void);

/* ---- In place of the window's threads (worker.c) -------------------------------------------- */

/* Does the job that is waiting, for about this long. False if there was none. */
bool worker_work(double seconds);

/* Takes the runner as the script's new build. */
void script_take(Script *script, Runner *runner);
