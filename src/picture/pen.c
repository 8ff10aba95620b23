#include "picture/pen.h"

#include "picture/pixels.h"

#include <pango/pangocairo.h>

typedef struct {
    Pen pen;
    cairo_t *cr;
    PangoLayout *layout; /* made for the first text */
    Pixels pixels;       /* on a buffer; its data is NULL after the clip has changed */
} CairoPen;

static cairo_t *cr_of(Pen *pen)
{
    return ((CairoPen *)pen)->cr;
}

static void use_color(cairo_t *cr, Rgb color, double alpha)
{
    cairo_set_source_rgba(cr, color.r, color.g, color.b, alpha);
}

static void save(Pen *pen)
{
    cairo_save(cr_of(pen));
}

static void restore(Pen *pen)
{
    cairo_restore(cr_of(pen));
    ((CairoPen *)pen)->pixels.data = NULL;
}

static void transform(Pen *pen, double a, double b, double c, double d, double e, double f)
{
    cairo_transform(cr_of(pen), &(cairo_matrix_t){a, b, c, d, e, f});
}

static void begin_path(Pen *pen)
{
    cairo_new_path(cr_of(pen));
}

static void move_to(Pen *pen, double x, double y)
{
    cairo_move_to(cr_of(pen), x, y);
}

static void line_to(Pen *pen, double x, double y)
{
    cairo_line_to(cr_of(pen), x, y);
}

static void curve_to(Pen *pen, double x1, double y1, double x2, double y2, double x, double y)
{
    cairo_curve_to(cr_of(pen), x1, y1, x2, y2, x, y);
}

static void arc(Pen *pen, double x, double y, double radius, double from, double to)
{
    cairo_arc(cr_of(pen), x, y, radius, from, to);
}

static void close_path(Pen *pen)
{
    cairo_close_path(cr_of(pen));
}

static void use_gradient(cairo_t *cr, const Gradient *gradient)
{
    Point from = gradient->from;
    Point to = gradient->to;
    cairo_pattern_t *pattern =
        gradient->to_radius > 0 ? cairo_pattern_create_radial(from.x, from.y, gradient->from_radius,
                                                              to.x, to.y, gradient->to_radius)
                                : cairo_pattern_create_linear(from.x, from.y, to.x, to.y);
    for (size_t i = 0; i < gradient->count; i++) {
        Rgb color = gradient->stops[i].color;
        cairo_pattern_add_color_stop_rgba(pattern, gradient->stops[i].offset, color.r, color.g,
                                          color.b, gradient->stops[i].alpha);
    }
    cairo_set_source(cr, pattern);
    cairo_pattern_destroy(pattern);
}

static void fill_path(Pen *pen, const Fill *fill)
{
    cairo_t *cr = cr_of(pen);
    if (fill->gradient != NULL) {
        use_gradient(cr, fill->gradient);
    } else {
        use_color(cr, fill->color, fill->alpha);
    }
    cairo_set_fill_rule(cr, fill->even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
    cairo_set_antialias(cr, fill->rough ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_DEFAULT);
    cairo_fill_preserve(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_DEFAULT);
}

static void stroke_path(Pen *pen, const Stroke *stroke)
{
    static const cairo_line_cap_t caps[] = {[CAP_ROUND] = CAIRO_LINE_CAP_ROUND,
                                            [CAP_BUTT] = CAIRO_LINE_CAP_BUTT,
                                            [CAP_SQUARE] = CAIRO_LINE_CAP_SQUARE};
    cairo_t *cr = cr_of(pen);
    use_color(cr, stroke->color, stroke->alpha);
    cairo_set_line_width(cr, stroke->width);
    cairo_set_line_cap(cr, caps[stroke->cap]);
    cairo_set_dash(cr, stroke->dashes, stroke->dash_count, 0);
    cairo_stroke_preserve(cr);
}

static void clip(Pen *pen)
{
    cairo_clip(cr_of(pen));
    ((CairoPen *)pen)->pixels.data = NULL;
}

static cairo_surface_t *image_on(const Bitmap *bitmap)
{
    return cairo_image_surface_create_for_data((unsigned char *)bitmap->data, CAIRO_FORMAT_RGB24,
                                               bitmap->width, bitmap->height, 4 * bitmap->width);
}

/* Cairo wants each colour multiplied by its opacity, and paints an opaque image more quickly. */
static cairo_surface_t *image_with_opacity(const Bitmap *bitmap)
{
    int count = bitmap->width * bitmap->height;
    int opaque = 0;
    while (opaque < count && bitmap->data[opaque] >> 24 == 255) {
        opaque++;
    }
    if (opaque == count) {
        return image_on(bitmap);
    }
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, bitmap->width, bitmap->height);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(image);
    for (int i = 0; pixels != NULL && i < count; i++) {
        uint32_t pixel = bitmap->data[i];
        uint32_t alpha = pixel >> 24;
        pixels[i] = alpha << 24 | ((pixel & 0xff00ff) * alpha >> 8 & 0xff00ff) |
                    ((pixel & 0xff00) * alpha >> 8 & 0xff00);
    }
    cairo_surface_mark_dirty(image);
    return image;
}

static void stretch(Pen *pen, const Bitmap *bitmap, Box box)
{
    cairo_t *cr = cr_of(pen);
    cairo_surface_t *image = image_with_opacity(bitmap);
    cairo_save(cr);
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, (box.right - box.left) / bitmap->width,
                (box.bottom - box.top) / bitmap->height);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_finish(image); /* an SVG or a PDF now takes its own copy */
    cairo_surface_destroy(image);
}

/* Unhinted, so that text measures alike on every surface. */
static PangoLayout *layout_of(Pen *pen, const Lettering *lettering)
{
    CairoPen *self = (CairoPen *)pen;
    if (self->layout == NULL) {
        PangoContext *context = pango_cairo_create_context(self->cr);
        cairo_font_options_t *options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        pango_cairo_context_set_font_options(context, options);
        cairo_font_options_destroy(options);
        self->layout = pango_layout_new(context);
        g_object_unref(context);
        pango_layout_set_auto_dir(self->layout, FALSE);
        pango_layout_set_single_paragraph_mode(self->layout, TRUE);
    }
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, "sans-serif");
    pango_font_description_set_weight(font,
                                      lettering->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, lettering->size * PANGO_SCALE);
    pango_layout_set_font_description(self->layout, font);
    pango_font_description_free(font);
    if (!g_str_equal(pango_layout_get_text(self->layout), lettering->text)) {
        pango_layout_set_text(self->layout, lettering->text, -1);
    }
    return self->layout;
}

static void measure(Pen *pen, Lettering *lettering)
{
    PangoLayout *layout = layout_of(pen, lettering);
    PangoRectangle extents;
    pango_layout_get_extents(layout, NULL, &extents);
    lettering->width = (double)extents.width / PANGO_SCALE;
    lettering->height = (double)extents.height / PANGO_SCALE;
    lettering->baseline = (double)pango_layout_get_baseline(layout) / PANGO_SCALE;
}

static void write_text(Pen *pen, const Lettering *lettering, double x, double baseline, Rgb color)
{
    cairo_t *cr = cr_of(pen);
    use_color(cr, color, 1);
    cairo_move_to(cr, x, baseline - lettering->baseline);
    pango_cairo_show_layout(cr, layout_of(pen, lettering));
    cairo_new_path(cr);
}

static void release(Pen *pen)
{
    cairo_restore(cr_of(pen));
    g_clear_object(&((CairoPen *)pen)->layout);
    g_free(pen);
}

static void paint_image(cairo_surface_t *image, PaintFunc paint, const void *data)
{
    cairo_t *cr = cairo_create(image);
    Pen *pen = pen_on_cairo(cr);
    paint(pen, cairo_image_surface_get_width(image), cairo_image_surface_get_height(image), data);
    pen_free(pen);
    cairo_destroy(cr);
    cairo_surface_flush(image);
}

static void paint_bitmap(Bitmap *bitmap, PaintFunc paint, const void *data)
{
    cairo_surface_t *image = image_on(bitmap);
    paint_image(image, paint, data);
    cairo_surface_destroy(image);
}

static Sprite *keep(G_GNUC_UNUSED Pen *pen, int width, int height, PaintFunc paint,
                    const void *data)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    paint_image(image, paint, data);
    Sprite *sprite = pixels_keep(image);
    cairo_surface_destroy(image);
    return sprite;
}

static const Pixels *pixels_in_clip(Pen *pen)
{
    CairoPen *self = (CairoPen *)pen;
    if (self->pixels.data == NULL) {
        Box box;
        cairo_clip_extents(self->cr, &box.left, &box.top, &box.right, &box.bottom);
        self->pixels = pixels_of(cairo_get_target(self->cr), pen->ratio, box);
    }
    return &self->pixels;
}

static void stamp(Pen *pen, const Sprite *sprite, int x, int y, double alpha)
{
    pixels_stamp(pixels_in_clip(pen), sprite, x, y, alpha);
}

static void segment(Pen *pen, const Segment *piece, Rgb color)
{
    pixels_segment(pixels_in_clip(pen), piece, color);
}

static void shade(Pen *pen, const Point *convex, size_t count, const Gradient *gradient)
{
    pixels_shade(pixels_in_clip(pen), convex, count, gradient);
}

#define COMMON_CALLS                                                                               \
    save, restore, transform, begin_path, move_to, line_to, curve_to, arc, close_path, fill_path,  \
        stroke_path, clip, stretch, measure, write_text, release, .paint_bitmap = paint_bitmap

/* Each thread keeps its last, which is nearly always of the right size. */
static cairo_surface_t *buffer_of_size(int width, int height)
{
    static GPrivate kept = G_PRIVATE_INIT((GDestroyNotify)cairo_surface_destroy);
    cairo_surface_t *image = g_private_get(&kept);
    if (image == NULL || cairo_image_surface_get_width(image) != width ||
        cairo_image_surface_get_height(image) != height) {
        image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
        g_private_replace(&kept, image);
    }
    cairo_surface_flush(image);
    return image;
}

static double pixel_ratio(cairo_t *cr)
{
    Point device;
    Point unit = {1, 0};
    cairo_surface_get_device_scale(cairo_get_target(cr), &device.x, &device.y);
    cairo_user_to_device_distance(cr, &unit.x, &unit.y);
    return hypot(unit.x, unit.y) * device.x;
}

/* Draws into an image first, whose pixels can be written directly. */
static void buffer(Pen *pen, double width, double height, PaintFunc paint, const void *data)
{
    static const PenCalls calls = {COMMON_CALLS, .keep = keep, .stamp = stamp, .segment = segment,
                                   .shade = shade};
    cairo_t *cr = cr_of(pen);
    double ratio = pixel_ratio(cr);
    cairo_surface_t *image =
        buffer_of_size((int)ceil(width * ratio - 1e-6), (int)ceil(height * ratio - 1e-6));
    if (cairo_surface_status(image) != CAIRO_STATUS_SUCCESS) {
        cairo_set_source_surface(cr, image, 0, 0); /* passes the error on */
        return;
    }
    cairo_t *inner = cairo_create(image);
    cairo_scale(inner, ratio, ratio);
    Pen *direct = pen_on_cairo(inner);
    *direct = (Pen){.calls = &calls, .ratio = ratio};
    paint(direct, width, height, data);
    pen_free(direct);
    cairo_destroy(inner);
    cairo_surface_mark_dirty(image);

    cairo_save(cr);
    cairo_scale(cr, 1 / ratio, 1 / ratio);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
}

Pen *pen_on_cairo(cairo_t *cr)
{
    static const PenCalls for_vectors = {COMMON_CALLS};
    static const PenCalls for_pixels = {COMMON_CALLS, .buffer = buffer};
    cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));
    bool vectors = type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_PDF;
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_tolerance(cr, 0.2);
    CairoPen *self = g_new0(CairoPen, 1);
    self->pen.calls = vectors ? &for_vectors : &for_pixels;
    self->cr = cr;
    return &self->pen;
}
