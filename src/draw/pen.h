/* All that drawing knows of a surface, and the paths and text that every part of it uses. */
#pragma once

#include "draw/geometry.h"
#include "draw/theme.h"

typedef struct Pen Pen;
typedef void (*PaintFunc)(Pen *pen, double width, double height, const void *data);

/* Linear from one point to the other; or radial, between circles round them, if to_radius > 0. */
enum { GRADIENT_MAX_STOPS = 8 };
typedef struct {
    Point from, to;
    double from_radius, to_radius;
    size_t count;
    struct {
        double offset;
        Rgb color;
        double alpha;
    } stops[GRADIENT_MAX_STOPS];
} Gradient;

typedef struct {
    Rgb color;
    double alpha;
    const Gradient *gradient; /* in place of those two, or NULL */
    bool even_odd;            /* a path inside another is a hole */
    bool rough;               /* its edge may be smoothed less, if that is quicker */
} Fill;

typedef enum { CAP_ROUND, CAP_BUTT, CAP_SQUARE } Cap;

/* Corners are always round. */
typedef struct {
    Rgb color;
    double alpha, width;
    Cap cap;
    int dash_count;
    double dashes[4];
} Stroke;

/* One line of sans-serif text: valid UTF-8, with no control characters. */
typedef struct {
    char *text;
    double size;
    bool bold;
    double width, height, baseline; /* the baseline is measured from the top */
} Lettering;

/* Pixels, each 0xAARRGGBB, row after row. Only `stretch` heeds the opacity, which the colours have
 * not been multiplied by. */
typedef struct {
    int width, height;
    uint32_t data[];
} Bitmap;

/* A drawing that a surface has kept as pixels. Each kind of surface adds fields of its own. */
typedef struct Sprite Sprite;
struct Sprite {
    void (*free)(Sprite *sprite);
    size_t bytes; /* of memory that it takes */
};

void sprite_free(Sprite *sprite);

/* One piece of a curve. Its ends are cut square to the curve's direction there, so translucent
 * pieces join with no gap and no overlap. */
typedef struct {
    Point from, to;
    Point from_heading, to_heading; /* of any length */
    double width, alpha;
} Segment;

/* What a surface provides. Those down to `write` mean what they do on an HTML canvas. */
typedef struct {
    void (*save)(Pen *pen); /* the transform and the clip */
    void (*restore)(Pen *pen);
    void (*transform)(Pen *pen, double a, double b, double c, double d, double e, double f);
    void (*begin_path)(Pen *pen);
    void (*move_to)(Pen *pen, double x, double y);
    void (*line_to)(Pen *pen, double x, double y);
    void (*curve_to)(Pen *pen, double x1, double y1, double x2, double y2, double x, double y);
    void (*arc)(Pen *pen, double x, double y, double radius, double from, double to);
    void (*close_path)(Pen *pen);
    void (*fill)(Pen *pen, const Fill *fill);
    void (*stroke)(Pen *pen, const Stroke *stroke);
    void (*clip)(Pen *pen);
    void (*stretch)(Pen *pen, const Bitmap *bitmap, Box box); /* smoothly */
    void (*measure)(Pen *pen, Lettering *lettering);          /* sets width, height and baseline */
    void (*write)(Pen *pen, const Lettering *lettering, double x, double baseline, Rgb color);
    void (*free)(Pen *pen);

    /* Needed only where Pen.ratio is set. Both count in pixels, from the present origin.
     * `keep` calls `paint` with a pen on a clear surface of that size. */
    Sprite *(*keep)(Pen *pen, int width, int height, PaintFunc paint, const void *data);
    void (*stamp)(Pen *pen, const Sprite *sprite, int x, int y, double alpha);

    /* Short cuts for a surface that is slow without them. Each may be NULL. */
    void (*buffer)(Pen *pen, double width, double height, PaintFunc paint, const void *data);
    void (*paint_bitmap)(Bitmap *bitmap, PaintFunc paint, const void *data);
    void (*segment)(Pen *pen, const Segment *segment, Rgb color);
    /* For a linear gradient whose stops are evenly spread, and alike in alpha. */
    void (*shade)(Pen *pen, const Point *convex, size_t count, const Gradient *gradient);
} PenCalls;

/* Each kind of surface has this as its first field. */
struct Pen {
    const PenCalls *calls;
    double ratio; /* pixels for each unit of a frame; 0 if it keeps no sprites */
    bool joined;  /* the next point of the path is joined to the last */
};

void pen_free(Pen *pen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pen, pen_free)

/* Never in the middle of a path. */
void pen_save(Pen *pen);
void pen_restore(Pen *pen);
void pen_translate(Pen *pen, double x, double y);
void pen_scale(Pen *pen, double x, double y);
void pen_rotate(Pen *pen, double angle);

/* After path_break, and in an empty path, path_to only moves. */
void path_break(Pen *pen);
void path_move(Pen *pen, Point to);
void path_to(Pen *pen, Point to);
void path_curve(Pen *pen, Point first, Point second, Point to);
void path_arc(Pen *pen, Point centre, double radius, double from, double to);

void path_line(Pen *pen, Point from, Point to);
void path_polygon(Pen *pen, const Point *points, size_t count);
void path_circle(Pen *pen, Point centre, double radius);
void path_box(Pen *pen, Box box, double corner_radius);

/* A closed curve that rounds off each corner of the polygon. */
void path_blob(Pen *pen, const Point *points, size_t count);

/* Each uses up the path. For pen_draw, either the fill or the stroke may be NULL. */
void pen_draw(Pen *pen, const Fill *fill, const Stroke *stroke);
void pen_fill(Pen *pen, Rgb color, double alpha);
void pen_fill_with(Pen *pen, const Gradient *gradient);
void pen_stroke(Pen *pen, Rgb color, double alpha, double width);
void pen_clip(Pen *pen);

/* The quickest way to draw very many short lines. */
void pen_segment(Pen *pen, const Segment *segment, Rgb color);

/* Every pixel that a picture of this size touches. */
void pen_cover(Pen *pen, double width, double height, Rgb color, double alpha);

void gradient_stop(Gradient *gradient, double offset, Rgb color, double alpha);

/* Makes *bitmap, which may be NULL, one of this size. Free it with g_free. */
void bitmap_resize(Bitmap **bitmap, int width, int height);

/* It is cut short with an ellipsis at `max_width`. The text need not be valid UTF-8. */
Lettering lettering_make(Pen *pen, const char *text, double size, bool bold, double max_width);
void lettering_clear(Lettering *lettering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lettering, lettering_clear)

void lettering_show(Pen *pen, const Lettering *lettering, Point top_left, Rgb color);

/* Shows text once, centred on `at` vertically. `align` is 0 to start there, and 1 to end there. */
void pen_write(Pen *pen, const char *text, double size, Point at, double align, Rgb color);

static inline uint32_t pixel_pack(Rgb color)
{
    return 0xff000000U | (uint32_t)(within(color.r, 0, 1) * 255 + 0.5) << 16 |
           (uint32_t)(within(color.g, 0, 1) * 255 + 0.5) << 8 |
           (uint32_t)(within(color.b, 0, 1) * 255 + 0.5);
}

static inline Rgb pixel_unpack(uint32_t pixel)
{
    return (Rgb){(pixel >> 16 & 255) / 255.0, (pixel >> 8 & 255) / 255.0, (pixel & 255) / 255.0};
}
