/* One frame while it is being drawn, and the layers that draw on it. Private to the renderer. */
#pragma once

#include "draw/draw.h"

typedef struct Scenery Scenery;
typedef struct Sprites Sprites;

enum { MAX_LABELLED = 3 };

typedef struct {
    Pen *pen;
    const Frame *frame;
    const World *world;
    Lens lens;
    Backdrop backdrop;
    Theme theme;        /* with the backdrop's own paper */
    double ink_scale;   /* multiplies strokes and text */
    bool wraps;         /* what leaves one edge is drawn at the other */
    Box board;          /* the world's rectangle; with depth, the whole picture */
    Box view;           /* the part of the picture that agents can be seen in */
    GArray *written_on; /* Box: where text has gone so far */
    Scenery *scenery;
    Sprites *sprites;
    const Agent *selected; /* or NULL */

    /* Those who get labels, as indexes into the state. The first also gets its reaches drawn. */
    size_t focus[MAX_LABELLED];
    size_t focus_count;
} Canvas;

/* Where a position of the world is drawn. */
static inline Spot canvas_spot(const Canvas *canvas, Vector position)
{
    return lens_project(&canvas->lens, lens_unwrap(&canvas->lens, position));
}

static inline Spot agent_spot(const Canvas *canvas, const Agent *agent)
{
    return canvas_spot(canvas, agent_position(agent));
}

static inline Point spot_point(Spot spot)
{
    return (Point){spot.x, spot.y};
}

static inline bool canvas_has_focus_on(const Canvas *canvas, size_t agent)
{
    for (size_t i = 0; i < canvas->focus_count; i++) {
        if (canvas->focus[i] == agent) {
            return true;
        }
    }
    return false;
}

enum { MAX_COPIES = 9 };

/* The places in view of something at `at` that extends `reach` from it: several where it wraps. */
size_t canvas_copies(const Canvas *canvas, Point at, double reach, Point copies[MAX_COPIES]);

/* A direction of the world as the eye sees it at a spot: x right, y down and z away. */
Vector canvas_turn(const Canvas *canvas, Spot spot, Vector direction);

/* How much of the air or water shows in front of something this deep, from 0 to 1. */
double canvas_haze(const Canvas *canvas, double depth);

static inline void canvas_cover(const Canvas *canvas, Rgb color, double alpha)
{
    pen_cover(canvas->pen, canvas->lens.width, canvas->lens.height, color, alpha);
}

/* A number in [0, 1) that is always the same for these two. */
double scatter(int64_t which, int purpose);

/* The layers, from the bottom up. */
void draw_backdrop(const Canvas *canvas);
void draw_scents(const Canvas *canvas);
void draw_ghost_paths(const Canvas *canvas);
void draw_ghost_bodies(const Canvas *canvas);
void draw_reaches(const Canvas *canvas);
void draw_trails(const Canvas *canvas);
void draw_constellations(const Canvas *canvas);
void draw_lesser_arrows(const Canvas *canvas);
void draw_bodies(const Canvas *canvas);
void draw_rings(const Canvas *canvas);
void draw_arrows(const Canvas *canvas);
void draw_captions(const Canvas *canvas);
void draw_labels(const Canvas *canvas);
