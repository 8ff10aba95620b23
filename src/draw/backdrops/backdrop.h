/* What is behind the agents. */
#pragma once

#include "draw/canvas.h"

/* The world's own, unless that cannot be drawn in its space. */
Backdrop backdrop_of(const World *world);

/* The colours that suit it. Only a plain one heeds `dark`. */
Theme backdrop_theme(Backdrop backdrop, bool dark);

/* The outline of a flat world: its dish or its rectangle. */
void backdrop_path(const Canvas *canvas);

typedef struct Ripples Ripples;

/* All that the pixels of a still backdrop depend on. It has only doubles, and so no padding. */
typedef struct {
    double backdrop, dark, boundary, ink_scale, ratio, width, height, scale;
    Vector size, target, corner, forward, right;
} Viewing;

/* What is slow to make, kept between frames. */
struct Scenery {
    Bitmap *textures[BACKDROP_SKY + 1];
    Bitmap *water;
    Ripples *ripples;

    /* What the last still backdrop was drawn for, and its pixels once it has been wanted again. */
    Sprite *still;
    Viewing drawn;
};

/* One that is all zeros is ready for use. */
void scenery_clear(Scenery *scenery);

/* Cloudy noise in [0, 1], with features about 1 apart and `octaves` sizes of detail. */
double cloudiness(double x, double y, int octaves);

/* With depth, it also has reefs, weed and drifting specks. */
void draw_sea(const Canvas *canvas);
