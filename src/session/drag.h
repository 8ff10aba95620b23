/* What a press, a drag and a release on the canvas do, for each tool. */
#pragma once

#include "session/stage.h"

typedef enum {
    DRAG_NONE,
    DRAG_CAMERA,
    DRAG_BOX,
    DRAG_MOVE,
    DRAG_TURN,
    DRAG_RESIZE,
    DRAG_WALL,
    DRAG_ERASE,
    DRAG_SLIDER,
} DragMode;

enum { PRIMARY_BUTTON = 1, OTHER_BUTTON };

/* The functions take a point of the whole picture. A Drag keeps points of the focused pane. */
typedef struct {
    double x, y;
    guint button;
    bool shift;
} Pointer;

typedef struct {
    Stage *stage;
    DragMode mode;
    Pointer start, last;
    bool moved;     /* far enough to be no click */
    int32_t picked; /* who was under the press */
    GArray *grips;  /* for DRAG_MOVE */
    double scale;   /* the same: of the picture, as far away as the one picked */
} Drag;

void drag_init(Drag *drag, Stage *stage);
void drag_clear(Drag *drag);

void drag_begin(Drag *drag, Pointer pointer);
void drag_update(Drag *drag, Pointer pointer);
void drag_end(Drag *drag);

/* Zooms about the pointer. */
void drag_zoom(Drag *drag, Pointer pointer, double factor);

/* The pointer's shape there, as CSS names it. */
const char *drag_cursor(const Drag *drag, Pointer pointer);

/* A line that says what the mouse does just now. Free with g_free. */
char *hint_for(const Stage *stage);

/* Handles, and the box or wall that is being drawn. They are no part of an export. */
void drag_draw(const Drag *drag, Pen *pen);
