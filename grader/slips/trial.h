/* Trying edits on the probes and episodes of one part, and counting what they put right. */
#pragma once

#include "grader/slips/search.h"

/* What can be right about an answer: a bit for each aspect of one thing, and one for being there.
 */
enum { IS_FINITE = 1 << ASPECT_COMBINING, ALL_RIGHT = 2 * IS_FINITE - 1 };

/* A public probe of some part. */
typedef struct {
    size_t part;
    const Probe *probe;
    Response before; /* with only the slips that are known so far undone */
    unsigned right;  /* about that */
} Case;

typedef struct {
    const Edit *edit;
    size_t asked;                    /* how many of the cases it has been tried on */
    int gain;                        /* how many more bits it makes right in those */
    int gains[ASPECT_COMBINING + 1]; /* the same by aspect, with all of a group's as the last */
    Set others_changed;              /* forces */
    int others_mended;               /* cases */
    bool is_wrong, has_effect;       /* in any of them */
} Candidate;

typedef struct {
    Searcher *searcher;
    size_t part;
    guint64 limit; /* on the searcher's work */
    GArray *cases; /* Case: the part's own, and then a few of each other force */
} Trial;

/* Returns what trial_refresh does. */
size_t trial_begin(Trial *trial, Searcher *searcher, size_t part);
bool trial_has_time(const Trial *trial);

/* Brings `before` and `right` up to date. Returns how many of the part's own cases are wrong. */
size_t trial_refresh(Trial *trial);

/* Tries each Candidate on those of the first `count` of `cases` that it has not yet seen. Unless
 * `missed` is NULL, it gets the cases in which one was not right. */
void trial_try(Trial *trial, GArray *candidates, const GPtrArray *cases, size_t count,
               GPtrArray *missed);

/* What is right in one case with the changes that are on. */
unsigned trial_ask(Trial *trial, const Case *one);

/* Whether a change makes any of a right part's public probes wrong. */
bool trial_is_spoilt_by(Searcher *searcher, size_t part, const Change *change);

/* The part's public episodes, starting with weaker and quicker forms of one that fails. NULL if
 * none fails. */
GPtrArray *trial_episodes(Trial *trial);

/* How many of those it passes before one fails, with this edit on too unless that is NULL. */
size_t trial_play(Trial *trial, const GPtrArray *episodes, const Edit *edit);
