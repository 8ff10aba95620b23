/* The page's world pane: a Session, as the window has, with commands from JavaScript in place of
 * widgets. shared/protocol.ts lists the commands, and what is sent back. */
#pragma once

#include "runner/runner.h"
#include "session/actions.h"
#include "session/drag.h"
#include "session/form.h"
#include "web/engine/js.h"
#include "web/engine/world/canvas_pen.h"

typedef struct {
    const Assignment *assignment;
    Launch launch;
    PlaylistItem item; /* the open one; a lecture's others are NULL in the playlist */
    Session *session;
    Stage *stage;
    GPtrArray *actions;
    Drag drag;
    Form form;
    CanvasSize sizes[CANVAS_COUNT];
    Mask news;    /* that has not been drawn and sent yet */
    bool is_open; /* it has been given a world */
    bool resumes; /* new code has come for a run that a fault had stopped */
} WorldPane;

extern WorldPane page;

/* Whether the state on screen cannot go on until there is code. */
static inline bool page_lacks_code(void)
{
    return page.session->sides[0].brain == NULL && moment_needs_brain(session_moment(page.session));
}

/* The selected agent if the code steers it, or else NO_AGENT. */
int32_t page_heard(void);

/* False, with a notice, while the text has an error: an edit would write over what was typed. */
bool page_may_edit(void);

/* ---- Events (events.c) ---------------------------------------------------------------------- */

void send_actions(void);
void send_status(void);
void send_timeline(void);
void send_why(void);
void send_controls(void);
void send_icons(void);
void send_slide(void);

/* ---- In place of the window's threads (worker.c) -------------------------------------------- */

/* Does each side's job that is waiting, for about this long. False if there was none. */
bool worker_work(double seconds);

/* Takes the runner, or NULL, as the script's new build. */
void script_take(Script *script, Runner *runner);
