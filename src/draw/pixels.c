#include "draw/pixels.h"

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

void pixels_stamp(const Pixels *pixels, const uint32_t *square, int side, int x, int y,
                  double opacity)
{
    int left = MAX(x, pixels->left);
    int count = MIN(x + side, pixels->right) - left;
    uint32_t part = (uint32_t)(within(opacity, 0, 1) * 256);
    for (int row = MAX(y, pixels->top); count > 0 && row < MIN(y + side, pixels->bottom); row++) {
        const uint32_t *restrict from = square + (row - y) * side + (left - x);
        uint32_t *restrict to = pixels->data + (ptrdiff_t)row * pixels->stride + left;
        for (int i = 0; i < count; i++) {
            to[i] = over(part == 256 ? from[i] : scaled(from[i], part), to[i]);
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
