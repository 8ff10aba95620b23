/* Why the selected agent turns, in words and figures, with no widgets. With nobody selected it is
 * about the first whose arrows the world asks for. */
#pragma once

#include "session/stage.h"

enum { FORCE_CELLS = 4, SEEN_CELLS = 4 };

typedef struct {
    Role role;
    const char *cells[FORCE_CELLS]; /* name, weight, angle, how many are in range */
} ForceLine;

typedef struct {
    const char *cells[SEEN_CELLS]; /* what, distance, angle, the forces that it is in range of */
    guint index;                   /* in the array that the code is given */
    Percept percept;
} SeenLine;

/* A text is "" where there is nothing to say. */
typedef struct {
    const char *heading, *facts, *outcome, *memory, *seen_heading;
    const Agent *agent; /* whom it is about, or NULL */
    bool has_arrows;    /* without any, `forces` is only the key to the picture */
    GArray *forces;     /* ForceLine */
    GArray *seen;       /* SeenLine, nearest first */
    GPtrArray *texts;
} Explanation;

Explanation explanation_make(const Session *session, guint most_seen);
void explanation_clear(Explanation *explanation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explanation, explanation_clear)

/* Its arrows, laid tip to tail. */
void explanation_draw(Pen *pen, const Stage *stage, LabelPlaces *places, double width,
                      double height);
