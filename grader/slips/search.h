/* Finding the slips in one part by experiment: which small edits make its wrong answers right?
 *
 * It uses only public probes and episodes, and is limited by a count of its work and not by the
 * clock. So the page, the students' copy and the instructor's find the same. */
#pragma once

#include "grader/check/check.h"
#include "grader/slips/edits.h"

enum { MOST_SLIPS = 3 };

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
    bool is_whole;    /* with those undone, nothing public is wrong */
    float *suspicion; /* for each site and then each aspect: how much good an edit there did */
} Mending;

Mending slips_find(Searcher *searcher, size_t part);
void mending_clear(Mending *mending);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mending, mending_clear)
