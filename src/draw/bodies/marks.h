/* The bodies that never change their outline, and so can be kept as sprites. */
#pragma once

#include "draw/canvas.h"

typedef enum {
    MARK_DART,
    MARK_HUNTER,
    MARK_ROCK,
    MARK_BUBBLE,
    MARK_LAMP,
    MARK_MORSEL,
    MARK_STAR,
    MARK_BALL,
    MARK_SHADOW,
    MARK_ANT,
    MARK_NEST,
    MARK_HEAP,
    MARK_CRUMB,
    MARK_HALO,
} MarkShape;

typedef struct {
    MarkShape shape;
    double size;
    double angle; /* the heading of a body that has one; the eye's elevation for a shadow */
    Rgb color, edge;
} Mark;

void draw_mark(Pen *pen, const Mark *mark, Point at, double alpha);

/* Marks that are drawn once and then copied, which is many times faster than filling them. */
Sprites *sprites_new(void);
void sprites_free(Sprites *sprites);

/* Like draw_mark, to within a sixth of a pixel, 3 degrees and 3% of its size. False, having drawn
 * nothing, for a mark that is too large to keep. */
bool sprites_stamp(Sprites *sprites, Pen *pen, const Mark *mark, Point at, double alpha);
