/* A dish of agar, lit from below, in a dark field. */
#include "draw/backdrops/backdrop.h"

static Rgb agar(double x, double y)
{
    double out = 2 * hypot(x - 0.5, y - 0.5);
    double from_lamp = 2 * hypot(x - 0.47, y - 0.46);
    Rgb color = rgb_mix((Rgb){0.98, 0.98, 0.76}, (Rgb){0.80, 0.87, 0.42}, ease(0, 0.9, from_lamp));
    color = rgb_mix(color, (Rgb){0.47, 0.60, 0.19}, 0.8 * ease(0.62, 1.12, out));
    double mottle = cloudiness(7 * x, 7 * y, 4) - 0.5;
    double grain = cloudiness(110 * x, 110 * y, 1) - 0.5;
    return rgb_mix(color, (Rgb){0.42, 0.52, 0.16}, 0.04 + 0.2 * mottle + 0.045 * grain);
}

/* Specks in the focal plane, and blurred rings from those outside it. */
static void draw_dust(const Canvas *canvas, Point centre, double radius)
{
    cairo_t *cr = canvas->cr;
    const Rgb dark = {0.25, 0.31, 0.08};
    for (int i = 0; i < 130; i++) {
        Point at = {centre.x + radius * (2 * scatter(i, 1) - 1),
                    centre.y + radius * (2 * scatter(i, 2) - 1)};
        if (i % 10 != 0) {
            path_circle(cr, at, radius * (0.0015 + 0.003 * pow(scatter(i, 3), 3)));
            pen_fill(cr, dark, 0.1 + 0.22 * scatter(i, 4));
            continue;
        }
        double size = radius * (0.018 + 0.035 * scatter(i, 3));
        cairo_pattern_t *ring = cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, size);
        gradient_stop(ring, 0.2, (Rgb){1, 1, 0.85}, 0.14);
        gradient_stop(ring, 0.68, dark, 0.07);
        gradient_stop(ring, 1, dark, 0);
        path_circle(cr, at, size);
        pen_fill_with(cr, ring);
    }
}

/* The field stop: soft, with the fringe of colour that a lens gives it. */
static void draw_rim(const Canvas *canvas, Point centre, double radius)
{
    cairo_pattern_t *rim = cairo_pattern_create_radial(centre.x, centre.y, 0.9 * radius, centre.x,
                                                       centre.y, 1.2 * radius);
    gradient_stop(rim, 0, (Rgb){0.3, 0.36, 0.08}, 0);
    gradient_stop(rim, 0.27, (Rgb){0.3, 0.36, 0.08}, 0.26);
    gradient_stop(rim, 0.335, (Rgb){0.36, 0.33, 0.06}, 0.62);
    gradient_stop(rim, 0.365, (Rgb){0.09, 0.125, 0.06}, 1);
    gradient_stop(rim, 0.55, (Rgb){0.045, 0.062, 0.035}, 1);
    gradient_stop(rim, 1, canvas->theme.margin, 1);
    cairo_set_fill_rule(canvas->cr, CAIRO_FILL_RULE_EVEN_ODD);
    path_circle(canvas->cr, centre, 0.9 * radius);
    path_circle(canvas->cr, centre, 1.2 * radius);
    pen_fill_with(canvas->cr, rim);
    cairo_set_fill_rule(canvas->cr, CAIRO_FILL_RULE_WINDING);
}

void draw_microscope(const Canvas *canvas)
{
    cairo_t *cr = canvas->cr;
    Box board = canvas->board;
    Point centre = {(board.left + board.right) / 2, (board.top + board.bottom) / 2};
    bool round = canvas->lens.space.boundary == BOUNDARY_DISH;
    double radius = round ? fmin(centre.x - board.left, centre.y - board.top)
                          : point_distance(centre, (Point){board.left, board.top});
    Box lit = box_around(centre, 1.02 * radius, 1.02 * radius);

    rgb_use(cr, canvas->theme.margin, 1);
    cairo_paint(cr);
    cairo_save(cr);
    if (round) {
        path_circle(cr, centre, 1.02 * radius);
    } else {
        path_box(cr, board, 0);
    }
    cairo_clip(cr);
    paint_texture(canvas, agar, 360, 360, lit);
    draw_dust(canvas, centre, radius);
    cairo_restore(cr);
    if (round) {
        draw_rim(canvas, centre, radius);
    }
}
