/* One brain's run of a world: its history, and the worker that fills in whatever is asked for. */
#pragma once

#include "session/job.h"

typedef struct {
    void (*progressed)(void *data);
    void (*printed)(void *data, int step, const char *text);
    void *data;
} RunListener;

typedef struct {
    History history;
    Worker *worker;
    RunListener listener;
    Brain *brain;
    unsigned brain_serial;
    bool fresh_host;      /* set it for the brain's next call to find its static variables as new */
    char *refusals;       /* what the brain has tried to do and been refused, or NULL */
    unsigned edition;     /* changes whenever a state that was in the history is replaced */
    unsigned job_edition; /* as it was when the worker's job began */
    size_t wanted, lead;  /* these three are from run_want */
    Interest interest;
} Run;

Run *run_open(size_t history_bytes, bool in_process, RunListener listener);
void run_close(Run *run);

/* Forgets everything, and starts at the model's first state. */
void run_start(Run *run, Model *model);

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
