/* Finding slips by experiment: which small edits make the wrong answers right?
 *
 * It uses only public probes and episodes, and is limited by a count of its work and not by the
 * clock. So the page, the students' copy and the instructor's find the same. */
#pragma once

#include "grader/check/check.h"
#include "grader/slips/edits.h"

enum { MOST_SLIPS = 3 };

/* From findings to their causes: each gets its lines, is one finding, and is charged once.
 * `checks` has one for each force and then deliberate(), whose results are the grade's parts.
 * `omissions` are those of the second tries, or NULL. An error is only for a fault of ours. */
void causes_find(Grade *grade, Check *checks, const Runner *code, const GArray *omissions,
                 GError **error);

/* ---- search.c: the slips of one part --------------------------------------------------------- */

/* What the searches of one grade share. */
typedef struct {
    ChangedCode *changed; /* the changes that are on in it stay on during a search */
    Prober *prober;       /* of that */
    const Check *checks;  /* of each part, with the code as it was handed in */
    GPtrArray *known;     /* Edit: those that have mended other parts, and may mend this one too */
    Set silent_at_first;
    uint32_t surveys;
    guint64 calls; /* of deliberate(), each crash counting for many */
} Searcher;

typedef struct {
    Edit *edit;
    GPtrArray *places; /* Node: where it may be, the likeliest first */
    Edit *report; /* or NULL: as good as `edit`, it reports a value in deliberate() as the force */
    bool is_needless_line; /* leaving one statement out is as good as `edit` */
    bool shares_cause; /* with the first slip: both are the first values of one function's sums */
    Set findings;      /* those of the part's findings that it causes, by index */
    Aspect shows_as;   /* what is wrong with the first force that it makes wrong */
} Slip;

typedef struct {
    Slip slips[MOST_SLIPS];
    size_t count;
    bool is_whole;                    /* with those undone, nothing public is wrong */
    float (*suspicion)[ASPECT_COUNT]; /* for each site: how much good an edit there did */
} Mending;

Mending slips_find(Searcher *searcher, size_t part);
void mending_clear(Mending *mending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mending, mending_clear)

/* ---- trial.c: trying edits on one part, and counting what they put right --------------------- */

/* What can be right in an answer: a bit for each aspect of one thing, and one for being there. */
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
void trial_try(Trial *trial, Candidate *candidates, size_t candidate_count, const GPtrArray *cases,
               size_t count, GPtrArray *missed);

/* What is right in one case with the changes that are on. */
unsigned trial_ask(Trial *trial, const Case *one);

/* Whether a change makes any of a right part's public probes wrong. */
bool trial_is_spoilt_by(Searcher *searcher, size_t part, const Change *change);

/* The part's public episodes, or NULL if none fails. One that fails comes second, and the first is
 * just its start, up to the wrong step, by which most edits are quickly ruled out. */
GPtrArray *trial_episodes(Trial *trial);

/* How many of those it passes before one fails, with this edit on too unless that is NULL. */
size_t trial_play(Trial *trial, const GPtrArray *episodes, const Edit *edit);

/* ---- lines.c: giving findings their lines. What would mend a line is never told. ------------- */

/* Finds which of the part's findings each slip causes. The first `standing` changes stay on. */
void lines_link(Trial *trial, Mending *mending, guint standing);

/* Quotes the node's line, unless the finding has that or enough. */
void finding_add_place(Finding *finding, const Node *node);

/* Gives each of the part's findings its lines. Where the slips account for all that is wrong, each
 * keeps just one finding. */
void lines_name(const Code *code, const Check *check, const Mending *mending);

/* Puts each of the compiler's warnings beside the finding whose lines it is near. */
void lines_add_warnings(Grade *grade);
