/* All that the window and the page show and can do, with no widgets: the world that is open, its
 * brains, the step on screen and the selection. Read its fields; change them through these
 * functions. What needs a disk or a thread is in native/. */
#pragma once

#include "session/document.h"
#include "session/run.h"
#include "session/script.h"
#include "world/attribute.h"
#include "world/read.h"

/* How a session starts: the options of `flockwork view`. */
typedef struct {
    char *assignment;        /* its folder */
    char *variant, *student; /* "" for none */
    char *brain;             /* "" for the default */
    char *versus;            /* "" for none */
    char *theme;             /* "light", "dark", or "" for the desktop's */
    gboolean in_process, present, paused, ghost;
    int step;
    int select; /* an id, or -1 */
    int history_mb;
    Overrides overrides;
} Launch;

typedef struct {
    char *path;
    char *brain;    /* the C file that goes with it, or NULL */
    char *title;    /* or NULL */
    bool foreign;   /* it is one of many hand-ins: confine its brain, and write nothing for it */
    Document *kept; /* its unsaved edits, while another item is open; or NULL */
} PlaylistItem;

typedef enum {
    NEWS_OPENED,    /* another world altogether */
    NEWS_FILE,      /* its text, its name or its problems */
    NEWS_FRAME,     /* the state on screen, or the history */
    NEWS_PLAY,      /* playing, paused or the speed */
    NEWS_SELECTION, /* who is selected */
    NEWS_BRAIN,     /* compiling has begun or ended */
    NEWS_LOOK,      /* the window's own: how things are drawn */
} News;

typedef struct {
    void (*changed)(void *data, Mask news);
    void (*notice)(void *data, const char *text); /* a sentence to show for a moment */
    void (*printed)(void *data, const char *heading, const char *text);
    void *data;
} SessionListener;

typedef struct Session Session;

/* One run's half of the window. Two that differ only in their settings share a script. */
typedef struct {
    Session *session;
    Script *script;
    Brain *brain; /* what `run` has, only to tell a new build from it */
    Run *run;
    Moment *shown;
} Side;

enum { MAX_SIDES = 2 };

struct Session {
    const Launch *launch;
    SessionListener listener;
    char *brain_name; /* the user's choice, or NULL */
    GPtrArray *sets;  /* those of --set that no edit has overruled; ends with NULL */

    GPtrArray *playlist; /* PlaylistItem */
    guint item;
    Document *document;  /* NULL for a log, or a file too large to edit */
    Model *start;        /* the world as the document has it */
    GHashTable *keys;    /* agent id to Key, for agents that have an element to themselves */
    char *world_problem; /* why the file could not be read, or NULL */
    char *conflict;      /* the file's new text, when it changed under unsaved edits */
    struct FileWatch *watch;
    unsigned gesture;
    GQueue edits; /* where in the run the latest gestures were made, newest first */

    Side sides[MAX_SIDES];
    int side_count;
    int focus;             /* the side that is inspected */
    size_t cursor, target; /* the frame on screen, and the one that it is heading for */
    bool playing;
    double speed; /* 1 is the world's own pace */
    double owed;  /* frames that are due */
    size_t lead;  /* how many earlier states the trails need */
    Explain explain;
    GArray *selection; /* int32_t ids; the last is the one inspected */
};

/* With no world yet: follow it with session_begin. It takes the playlist. */
Session *session_make(const Launch *launch, GPtrArray *playlist, SessionListener listener);
void session_unmake(Session *session);

void session_announce(Session *session, Mask news);
void session_notice(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline const Moment *session_moment(const Session *session)
{
    return session->sides[session->focus].shown;
}

static inline const World *session_world(const Session *session)
{
    return moment_world(session_moment(session));
}

static inline const State *session_state(const Session *session)
{
    return session_moment(session)->state;
}

static inline const History *session_history(const Session *session)
{
    return &session->sides[session->focus].run->history;
}

/* ---- Brains and their runs ------------------------------------------------------------------ */

/* Runs the brain that the side's script now has, from the step on screen. */
void session_give_brain(Side *side);

/* Runs a second brain beside the first, from the start. NULL ends that. */
void session_set_versus(Session *session, const char *name);

static inline bool session_has_two_brains(const Session *session)
{
    return session->side_count > 1 && session->sides[1].script != session->sides[0].script;
}

/* Back to the start of the world as it now is, with no history. */
void session_restart(Session *session);

/* The same, leaving the brain's process as it is: cheap enough for each move of a drag. */
void session_rebuild(Session *session);

/* ---- The selection -------------------------------------------------------------------------- */

/* An id, or -1. */
int32_t session_selected(const Session *session);
bool session_is_selected(const Session *session, int32_t id);
void session_select(Session *session, const int32_t *ids, size_t count);

/* The next living agent, or with -1 the one before: in file order, with those that move first. */
void session_select_next(Session *session, int direction);

/* ---- Time (session_time.c) ------------------------------------------------------------------ */

void session_play(Session *session, bool playing);
void session_set_speed(Session *session, double speed);

/* How long a frame is meant to last, at the present speed. */
double session_frame_seconds(const Session *session);

/* Call for each frame of the screen while playing. */
void session_tick(Session *session, double seconds);

/* Each pauses. A frame beyond the history is simulated. */
void session_seek(Session *session, size_t frame);
void session_step(Session *session, int steps);

/* Asks the runs for what is to be shown, and shows what they have. */
void session_sync(Session *session);

/* Whether the frame that was asked for is on screen, decided, or never will be. */
bool session_is_settled(const Session *session);

/* How many frames a timeline should span. */
size_t session_extent(const Session *session);

/* ---- The world (session_world.c) ------------------------------------------------------------ */

/* NULL for a world with no file. */
const PlaylistItem *session_item(const Session *session);
const char *session_path(const Session *session);

Overrides session_overrides(const Session *session);

/* Sets `world_problem`, or with NULL clears it. */
void session_set_problem(Session *session, const GError *error);

/* A world from a version of the document, with the command line's overrides. */
World *session_parse(const Session *session, const char *text, GError **error);

/* Takes the world as `start`, unless it is NULL. The runs go on as they are. */
void session_set_start(Session *session, World *world);

/* The same, and begins a new run with the same elements selected. */
void session_adopt(Session *session, World *world);

/* Takes another world altogether, once `document` is set, and plays it unless `launch` says no. */
void session_begin(Session *session, World *world);

/* Takes the same file's world after an edit from outside. `text` is NULL if it cannot be edited. */
void session_replace(Session *session, World *world, const char *text);

/* ---- Undo (session_undo.c) ------------------------------------------------------------------ */

/* Each needs a document. It returns to the step at which the edit was made, or restarts if the run
 * no longer has it. */
void session_undo(Session *session);
void session_redo(Session *session);

/* Call before the running world takes the first edit of a gesture, and after it takes each. */
void session_mark_before_edit(Session *session);
void session_mark_after_edit(Session *session);

void session_forget_edits(Session *session);

/* NULL if nobody is selected, or the agent is not in the state on screen. */
static inline const Agent *session_selected_agent(const Session *session)
{
    return state_find(session_state(session), session_selected(session));
}
