#include "draw/pen.h"

#include <pango/pangocairo.h>

void path_line(cairo_t *cr, Point from, Point to)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}

void path_polygon(cairo_t *cr, const Point *points, size_t count)
{
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < count; i++) {
        cairo_line_to(cr, points[i].x, points[i].y);
    }
    cairo_close_path(cr);
}

void path_circle(cairo_t *cr, Point centre, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, radius, 0, FULL_TURN);
    cairo_close_path(cr);
}

void path_box(cairo_t *cr, Box box, double corner_radius)
{
    double r = fmin(corner_radius, fmin(box.right - box.left, box.bottom - box.top) / 2);
    if (r <= 0) {
        cairo_rectangle(cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
        return;
    }
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.right - r, box.bottom - r, r, 0, M_PI / 2);
    cairo_arc(cr, box.left + r, box.bottom - r, r, M_PI / 2, M_PI);
    cairo_arc(cr, box.left + r, box.top + r, r, M_PI, 1.5 * M_PI);
    cairo_arc(cr, box.right - r, box.top + r, r, 1.5 * M_PI, FULL_TURN);
    cairo_close_path(cr);
}

void path_blob(cairo_t *cr, const Point *points, size_t count)
{
    Point from = point_between(points[count - 1], points[0], 0.5);
    cairo_move_to(cr, from.x, from.y);
    for (size_t i = 0; i < count; i++) {
        Point to = point_between(points[i], points[(i + 1) % count], 0.5);
        Point a = point_between(from, points[i], 2.0 / 3);
        Point b = point_between(to, points[i], 2.0 / 3);
        cairo_curve_to(cr, a.x, a.y, b.x, b.y, to.x, to.y);
        from = to;
    }
    cairo_close_path(cr);
}

void pen_fill(cairo_t *cr, Rgb color, double alpha)
{
    rgb_use(cr, color, alpha);
    cairo_fill(cr);
}

void pen_stroke(cairo_t *cr, Rgb color, double alpha, double width)
{
    rgb_use(cr, color, alpha);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void pen_fill_with(cairo_t *cr, cairo_pattern_t *gradient)
{
    cairo_set_source(cr, gradient);
    cairo_fill(cr);
    cairo_pattern_destroy(gradient);
}

void gradient_stop(cairo_pattern_t *gradient, double offset, Rgb color, double alpha)
{
    cairo_pattern_add_color_stop_rgba(gradient, offset, color.r, color.g, color.b, alpha);
}

Lettering lettering_make(cairo_t *cr, const char *text, double size, bool bold, double max_width)
{
    PangoContext *context = pango_cairo_create_context(cr);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);

    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, "sans-serif");
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_text(layout, g_strdelimit(valid, "\t\r\n", ' '), -1);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)(within(max_width, 1, 1e5) * PANGO_SCALE));
    PangoRectangle extents;
    pango_layout_get_extents(layout, NULL, &extents);
    return (Lettering){layout, (double)extents.width / PANGO_SCALE,
                       (double)extents.height / PANGO_SCALE};
}

void lettering_clear(Lettering *lettering)
{
    g_clear_object(&lettering->layout);
}

void lettering_show(cairo_t *cr, const Lettering *lettering, Point top_left, Rgb color)
{
    /* A baseline on a whole pixel is sharp, and in the same place on every surface. */
    double baseline = (double)pango_layout_get_baseline(lettering->layout) / PANGO_SCALE;
    rgb_use(cr, color, 1);
    cairo_move_to(cr, round(top_left.x), round(top_left.y + baseline) - baseline);
    pango_cairo_show_layout(cr, lettering->layout);
    cairo_new_path(cr);
}

void pen_write(cairo_t *cr, const char *text, double size, Point at, double align, Rgb color)
{
    g_auto(Lettering) lettering = lettering_make(cr, text, size, false, INFINITY);
    lettering_show(cr, &lettering,
                   (Point){at.x - lettering.width * align, at.y - lettering.height / 2}, color);
}
