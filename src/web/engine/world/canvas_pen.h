/* A Pen on a canvas. workers/canvas.ts is the other side. */
#pragma once

#include "draw/pen.h"

typedef enum { CANVAS_WORLD, CANVAS_DIAGRAM, CANVAS_PLOTS, CANVAS_COUNT } PageCanvas;

/* In the page's units, with `ratio` pixels to each. */
typedef struct {
    double width, height, ratio;
} CanvasSize;

/* Clears the canvas, and paints it. */
void canvas_paint(PageCanvas canvas, CanvasSize size, PaintFunc paint, const void *data);

/* Adds a picture to the value that is being built: see js.h. */
void canvas_put_picture(const char *key, CanvasSize size, PaintFunc paint, const void *data);
