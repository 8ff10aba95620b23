/* One brain's run of a world: its history, and the worker that fills in whatever is asked for. */
#pragma once

#include "session/worker.h"

typedef struct Run Run;

typedef struct {
    void (*progressed)(void *data);
    void (*printed)(void *data, const Run *run, int step, const char *text);
    void *data;
} RunListener;

Run *run_open(size_t history_bytes, bool in_process, RunListener listener);
void run_close(Run *run);

const History *run_history(const Run *run);

/* Changes whenever a state that was in the history is replaced. */
unsigned run_edition(const Run *run);

/* What the brain has tried to do and been refused, or NULL. */
const char *run_refusals(const Run *run);

double run_busy_seconds(const Run *run);

/* Forgets everything, and starts at the model's first state. */
void run_start(Run *run, Model *model);

/* The next call of the brain finds its static variables as new. */
void run_refresh_host(Run *run);

/* Replaces one state, and forgets what followed it. Takes the state. */
void run_branch(Run *run, Model *model, State *state);

/* A state to come back to, for as long as the steps that led to it stand. */
typedef struct {
    Moment *moment; /* a reference of its own */
    Mask edited;    /* BIT(MARK_EDIT), or 0 */
    unsigned past;  /* Record.edition of the step before */
} Bookmark;

/* False for the first state of the history, which nothing led to. */
bool run_mark(const Run *run, Moment *moment, Bookmark *bookmark);
bool run_can_return(const Run *run, const Bookmark *bookmark);

/* Puts the state back, and forgets what followed it. */
void run_return(Run *run, const Bookmark *bookmark);

/* The brain, or NULL, decides from `frame` on. Earlier states stay, to be looked at. */
void run_set_brain(Run *run, Brain *brain, size_t frame);

/* Call before stepping on from a frame: forgets a future that an older brain made. */
void run_resume(Run *run, size_t frame);

/* The frame nearest to this one that can be shown, as far as is known. */
size_t run_reachable(const Run *run, size_t frame);

/* Works towards having this frame decided, and the `lead` states before it. */
void run_want(Run *run, size_t frame, size_t lead, Interest interest);

/* Whether nothing more is to be done for the last run_want. */
bool run_is_settled(const Run *run);
