#include "draw/pixels.h"

#include <string.h>

Pixels pixels_of(cairo_surface_t *image, double ratio, Box clip)
{
    int width = cairo_image_surface_get_width(image);
    int height = cairo_image_surface_get_height(image);
    return (Pixels){image_row(image, 0),
                    cairo_image_surface_get_stride(image) / 4,
                    ratio,
                    (int)within(round(clip.left * ratio), 0, width),
                    (int)within(round(clip.top * ratio), 0, height),
                    (int)within(round(clip.right * ratio), 0, width),
                    (int)within(round(clip.bottom * ratio), 0, height)};
}

void image_resize(cairo_surface_t **image, int width, int height)
{
    if (*image == NULL || cairo_image_surface_get_width(*image) != width ||
        cairo_image_surface_get_height(*image) != height) {
        g_clear_pointer(image, cairo_surface_destroy);
        *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    }
    cairo_surface_flush(*image);
}

/* Each channel times part / 256, two channels at a time. */
static inline uint32_t scaled(uint32_t pixel, uint32_t part)
{
    return ((pixel & 0xff00ffU) * part >> 8 & 0xff00ffU) |
           ((pixel >> 8 & 0xff00ffU) * part & 0xff00ff00U);
}

static inline uint32_t over(uint32_t top, uint32_t bottom)
{
    return top + scaled(bottom, 256 - (top >> 24));
}

/* The same, four pixels at a time. */
typedef uint32_t Four __attribute__((vector_size(16)));
typedef uint16_t Halves __attribute__((vector_size(16)));

static inline Four four_scaled(Four pixels, Four parts)
{
    Halves factor = (Halves)(parts | parts << 16);
    return (Four)(((Halves)pixels & 0xff) * factor >> 8 |
                  (((Halves)pixels >> 8) * factor & 0xff00));
}

Stamp *stamp_new(cairo_surface_t *image, int origin)
{
    int side = cairo_image_surface_get_width(image);
    int left = side;
    int top = side;
    int right = 0;
    int bottom = 0;
    cairo_surface_flush(image);
    for (int y = 0; y < side; y++) {
        const uint32_t *row = image_row(image, y);
        for (int x = 0; x < side; x++) {
            if (row[x] != 0) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    int width = MAX(right - left + 3, 0) / 4 * 4;
    int height = MAX(bottom - top, 0);
    Stamp *stamp = g_malloc0(sizeof *stamp + sizeof *stamp->data * (size_t)width * (size_t)height);
    *stamp = (Stamp){left - origin, top - origin, width, height};
    for (int y = 0; y < height; y++) {
        memcpy(stamp->data + y * width, image_row(image, top + y) + left,
               sizeof *stamp->data * (size_t)(right - left));
    }
    return stamp;
}

void pixels_stamp(const Pixels *pixels, const Stamp *stamp, int x, int y, double opacity)
{
    x += stamp->left;
    y += stamp->top;
    int left = MAX(x, pixels->left);
    int count = MIN(x + stamp->width, pixels->right) - left;
    int bottom = MIN(y + stamp->height, pixels->bottom);
    uint32_t part = (uint32_t)(within(opacity, 0, 1) * 256);
    for (int row = MAX(y, pixels->top); count > 0 && row < bottom; row++) {
        const uint32_t *from = stamp->data + (row - y) * stamp->width + (left - x);
        uint32_t *to = pixels->data + (ptrdiff_t)row * pixels->stride + left;
        int i = 0;
        for (; i + 4 <= count; i += 4) {
            Four above;
            Four below;
            memcpy(&above, from + i, sizeof above);
            memcpy(&below, to + i, sizeof below);
            above = part == 256 ? above : four_scaled(above, (Four){part, part, part, part});
            below = above + four_scaled(below, 256 - (above >> 24));
            memcpy(to + i, &below, sizeof below);
        }
        for (; i < count; i++) {
            to[i] = over(scaled(from[i], part), to[i]);
        }
    }
}

void pixels_line(const Pixels *pixels, Point from, Point to, double width, Rgb color, double alpha)
{
    /* `u` is the axis that the line runs along most, and `v` is the other. */
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    double u0 = (steep ? from.y : from.x) * pixels->ratio;
    double u1 = (steep ? to.y : to.x) * pixels->ratio;
    double v0 = (steep ? from.x : from.y) * pixels->ratio;
    double v1 = (steep ? to.x : to.y) * pixels->ratio;
    if (u0 == u1) {
        return;
    }
    double u_min = steep ? pixels->top : pixels->left;
    double u_max = steep ? pixels->bottom : pixels->right;
    double v_min = steep ? pixels->left : pixels->top;
    double v_max = steep ? pixels->right : pixels->bottom;
    ptrdiff_t u_stride = steep ? pixels->stride : 1;
    ptrdiff_t v_stride = steep ? 1 : pixels->stride;

    double slope = (v1 - v0) / (u1 - u0);
    double half = width * pixels->ratio * sqrt(1 + slope * slope) / 2;
    uint32_t ink = pixel_pack(color);
    int end = (int)(within(MAX(u0, u1), u_min, u_max) + 0.5);
    for (int u = (int)(within(MIN(u0, u1), u_min, u_max) + 0.5); u < end; u++) {
        double middle = v0 + (u + 0.5 - u0) * slope;
        double low = within(middle - half, v_min, v_max);
        double high = within(middle + half, v_min, v_max);
        for (int v = (int)low; v < high; v++) {
            double cover = MIN(high, v + 1.0) - MAX(low, (double)v);
            uint32_t *pixel = pixels->data + u * u_stride + v * v_stride;
            *pixel = over(scaled(ink, (uint32_t)(cover * alpha * 256)), *pixel);
        }
    }
}
