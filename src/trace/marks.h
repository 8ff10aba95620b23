#pragma once

#include "sim/plan.h"

enum { MOST_TRACE_ARROWS = 32 };

/* What a picture shows of one line of a trace, in place of the flocker's final arrows.
 * It holds no pointer, so it can be sent as bytes. */
typedef struct {
    int32_t step, agent, in_hand; /* the last two are ids, and in_hand may be -1 */
    guint arrow_count, term_count;
    Arrow arrows[MOST_TRACE_ARROWS + 1]; /* the forces in sight, with room for the expected one */
    Arrow terms[MOST_TRACE_ARROWS + 1];  /* what was added to the latest sum, and then that sum */
} TraceMarks;
