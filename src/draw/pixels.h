/* Writing straight into an image, for the few things that Cairo is too slow at. */
#pragma once

#include "draw/geometry.h"
#include "draw/theme.h"

typedef struct {
    uint32_t *data;
    int stride;                   /* in pixels */
    double ratio;                 /* pixels for each unit of the picture */
    int left, top, right, bottom; /* nothing outside is touched */
} Pixels;

/* `clip` is in the picture's units. */
Pixels pixels_of(cairo_surface_t *image, double ratio, Box clip);

/* Makes *image, which may be NULL, an opaque image of this size, unless it is one already. */
void image_resize(cairo_surface_t **image, int width, int height);

/* A small image of premultiplied pixels. Its width is a multiple of 4. */
typedef struct {
    int left, top; /* from the pixel that it is laid at */
    int width, height;
    uint32_t data[];
} Stamp;

/* The part of an ARGB32 image that is not empty, measured from (origin, origin). Free with g_free.
 */
Stamp *stamp_new(cairo_surface_t *image, int origin);

void pixels_stamp(const Pixels *pixels, const Stamp *stamp, int x, int y, double opacity);

/* One piece of a curve. Its ends are cut square to the curve's direction there, so translucent
 * pieces join with no gap and no overlap. */
typedef struct {
    Point from, to;
    Point from_heading, to_heading; /* of any length */
    double width, alpha;
} Segment;

void pixels_segment(const Pixels *pixels, const Segment *segment, Rgb color);

/* Colours spread evenly from one point to another. */
enum { SHADES = 6 };
typedef struct {
    Point from, to;
    Rgb colors[SHADES];
} Shading;

/* Fills a convex polygon. Cairo's gradients have a large cost for each row, however short. */
void pixels_shade(const Pixels *pixels, const Point *corners, size_t count, const Shading *shading,
                  double alpha);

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

static inline uint32_t *image_row(cairo_surface_t *image, int y)
{
    return (uint32_t *)(void *)(cairo_image_surface_get_data(image) +
                                (ptrdiff_t)y * cairo_image_surface_get_stride(image));
}
