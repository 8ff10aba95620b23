/* Paths and text that every part of the drawing uses. */
#pragma once

#include "draw/geometry.h"
#include "draw/theme.h"

#include <pango/pango.h>

void path_line(cairo_t *cr, Point from, Point to);
void path_polygon(cairo_t *cr, const Point *points, size_t count);
void path_circle(cairo_t *cr, Point centre, double radius);
void path_box(cairo_t *cr, Box box, double corner_radius);

/* A closed curve that rounds off each corner of the polygon. */
void path_blob(cairo_t *cr, const Point *points, size_t count);

/* Each uses up the path. */
void pen_fill(cairo_t *cr, Rgb color, double alpha);
void pen_stroke(cairo_t *cr, Rgb color, double alpha, double width);

/* Fills the path with a gradient, and frees that. */
void pen_fill_with(cairo_t *cr, cairo_pattern_t *gradient);
void gradient_stop(cairo_pattern_t *gradient, double offset, Rgb color, double alpha);

/* One line of plain text, measured alike on every surface. */
typedef struct {
    PangoLayout *layout;
    double width, height;
} Lettering;

/* It is cut short with an ellipsis at `max_width`. The text need not be valid UTF-8. */
Lettering lettering_make(cairo_t *cr, const char *text, double size, bool bold, double max_width);
void lettering_clear(Lettering *lettering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lettering, lettering_clear)

void lettering_show(cairo_t *cr, const Lettering *lettering, Point top_left, Rgb color);

/* Shows text once, centred on `at` vertically. `align` is 0 to start there, and 1 to end there. */
void pen_write(cairo_t *cr, const char *text, double size, Point at, double align, Rgb color);
