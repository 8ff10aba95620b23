/* The bodies that never change their outline, and so can be kept as sprites. */
#pragma once

#include "draw/pen.h"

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

static inline bool mark_turns(MarkShape shape)
{
    return shape == MARK_DART || shape == MARK_HUNTER || shape == MARK_ANT || shape == MARK_SHADOW;
}

/* How far from its centre it can paint. */
double mark_radius(MarkShape shape, double size);

void draw_mark(Pen *pen, const Mark *mark, Point at, double alpha);
