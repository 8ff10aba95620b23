/* The one renderer: the window, every export and the reports all draw a Frame. */
#pragma once

#include "draw/camera.h"
#include "draw/pen.h"
#include "draw/tracks.h"

/* Where the labels were in the last frame, so that they hold still in a moving picture. */
typedef struct LabelPlaces LabelPlaces;
LabelPlaces *label_places_new(void);
void label_places_free(LabelPlaces *places);

/* For DrawOptions.places: these while the picture moves. Otherwise it empties them and is NULL. */
LabelPlaces *label_places_while(LabelPlaces *places, bool moving);

/* What the viewer has chosen to see. */
typedef struct {
    bool dark;         /* the theme; a backdrop other than plain brings its own */
    bool presenting;   /* large strokes and labels, for a hall */
    Mask hidden_roles; /* BIT(role): no arrows and no reach */
    bool labels;       /* names and weights beside the arrows */
    bool reaches;      /* the clearance cone, the radii and the like */
    bool legend;       /* a key to the arrows, when there are too many to label */
    bool captions;     /* the world's title, and the step number if it has `debug` */
    bool diagram;      /* the selected agent's arrows tip to tail, in a corner */
    int trails;        /* steps, or TRAILS_OF_WORLD */
    int32_t selected;  /* an id, or NO_AGENT; set Plan.also_explain too, for its arrows */
    Camera camera;
    LabelPlaces *places; /* NULL for a still picture, which depends on no earlier one */
} DrawOptions;

enum { TRAILS_OF_WORLD = -1 };

/* Light, with everything shown but the diagram. */
DrawOptions draw_options_default(void);

/* Another run, drawn in grey underneath. Any part may be NULL. */
typedef struct {
    const World *world; /* NULL: the frame's own */
    const State *state;
    const Tracks *tracks; /* drawn whole */
    const Plan *plan;     /* for the frame's own state: what its arrows should have been */
} Ghost;

/* All that goes into one picture. Only `world`, `state` and `options` are needed. */
typedef struct {
    const World *world;
    const State *state;
    DrawOptions options;
    const Plan *plan;     /* decided for `state`; whoever has arrows in it gets them drawn */
    const Tracks *tracks; /* recorded up to `state` or beyond */
    bool whole_paths;     /* all of `tracks` in place of trails; fainter after `state` */
    size_t most_paths;    /* unless 0: about this many of those, and the marked agents' */
    Ghost ghost;
    const int32_t *marked; /* ids of agents to ring: evidence, or the rest of a selection */
    size_t marked_count;
    const char *caption; /* plain text, shown in place of the world's title */
} Frame;

/* With the default options and nothing else. */
Frame frame_make(const World *world, const State *state);

/* How many states, the present one included, Frame.tracks must hold for these options. 0 means
 * that there is no need to record any. */
size_t frame_history(const World *world, const DrawOptions *options);

/* A size for a picture of this world: its own shape, and neither tiny nor huge. */
void frame_natural_size(const World *world, int *width, int *height);

static inline Lens frame_lens(const Frame *frame, double width, double height)
{
    return lens_make(&frame->options.camera, frame->world, frame->state, width, height);
}

/* Keeps backdrops and sprites from one frame to the next. What it has drawn before never changes
 * what it draws. One thread at a time, and one kind of pen. */
typedef struct Painter Painter;
Painter *painter_new(void);
void painter_free(Painter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painter, painter_free)

/* Covers (0, 0) to (width, height), as sharply as the surface allows. The painter
 * may be NULL for a single picture. */
void draw_frame(Painter *painter, Pen *pen, const Frame *frame, double width, double height);

/* The same as a PaintFunc, for a single picture. */
void frame_paint(Pen *pen, double width, double height, const void *frame);

/* One agent's arrows (from plan_arrows) laid tip to tail at true scale, with their sum. Ahead is
 * up. It paints no background, and uses the options' theme, size and hidden roles. */
void draw_tip_to_tail(Pen *pen, const Arrow *arrows, size_t count, const DrawOptions *options,
                      double width, double height);

/* A short arrow in a role's colour, dashes and head, for a table or a check box. 36 by 14 suits. */
void draw_role_swatch(Pen *pen, Role role, bool dark, double width, double height);

/* A kind's body in its usual colour, for a tool button. It paints no background. */
void draw_kind_icon(Pen *pen, Kind kind, bool dark, double width, double height);

/* Who is within one force's reach of the agent with this index, and seen by it: uint32_t indexes
 * into the state. These are the ones that the picture marks for the selected agent. NULL if
 * the force has no known reach. */
GArray *agents_in_reach(const World *world, const State *state, size_t agent, Role role);
