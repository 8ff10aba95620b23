/* The picture of a session: one pane for each side. The canvas and every export paint this. */
#pragma once

#include "draw/draw.h"
#include "draw/tracks.h"
#include "session/session.h"
#include "trace/marks.h"

enum { SMALLEST_STAGE = 16 };

typedef enum { TOOL_SELECT, TOOL_ADD, TOOL_WALL, TOOL_ERASE } Tool;

/* A course world's sample run, to lay under the student's own. */
typedef struct {
    World *world;
    GPtrArray *states; /* State, by frame */
    Tracks *tracks;
} Sample;

/* Takes the world. A recording needs no mind. */
Sample *sample_record(World *world, Mind *mind, int steps, GError **error);

void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

typedef struct {
    Painter *painter;
    LabelPlaces *places;
    Tracks *tracks;
    size_t length;    /* what `tracks` was made for */
    size_t recorded;  /* one past the last frame in it */
    unsigned edition; /* of the run, when that was recorded */
    bool whole;       /* the history had every state for it */
} Pane;

typedef struct {
    Session *session;
    DrawOptions options;
    double width, height; /* of the picture on screen; its owner keeps these up to date */
    Tool tool;
    Kind tool_kind; /* for TOOL_ADD */
    bool filming;   /* each picture follows from the last, as when playing */
    size_t slider;  /* while presenting: the one that the keys move */
    bool shows_only_world;
    Sample *sample;
    TraceMarks *trace;
    Pane panes[MAX_SIDES];
    LabelPlaces *diagram_places;
} Stage;

Stage *stage_new(Session *session);
void stage_free(Stage *stage);

/* Call after changing `options`. */
void stage_changed(Stage *stage);

/* Shows one line of a trace in place of the agent's own arrows, or with NULL ends that. */
void stage_show_trace(Stage *stage, const TraceMarks *marks, WeightedForce expected);

/* Those marks, while they are of the selected agent and the step on screen; or else NULL. */
const TraceMarks *stage_trace(const Stage *stage);

/* A PaintFunc for a Stage. */
void stage_paint(Pen *pen, double width, double height, const void *data);

/* Where a side's pane is in the picture on screen, and the side that is nearest to this x. */
Box stage_pane(const Stage *stage, int side);
int stage_side_at(const Stage *stage, double x);

/* For points measured from that pane's corner. */
Lens stage_lens(const Stage *stage, int side);
