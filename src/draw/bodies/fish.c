/* A fish is a row of oval ribs along a swaying spine, with flat fins. Lengths are in bodies. */
#include "draw/bodies/body.h"

#include <stdlib.h>

typedef struct {
    double ahead, half_height;
} Rib;

static const Rib ribs[] = {{0.5, 0.012},   {0.475, 0.048}, {0.42, 0.092}, {0.34, 0.132},
                           {0.24, 0.162},  {0.12, 0.175},  {0, 0.163},    {-0.11, 0.13},
                           {-0.21, 0.083}, {-0.3, 0.032}};

enum { ROUND_A_RIB = 12 };
#define THINNESS 0.45

typedef struct {
    const Canvas *canvas;
    const Body *body;
    Axes axes;
    double beat, swing;
    double near_side; /* 1 if its right side faces the eye, and -1 if its left does */
} Fish;

/* The further back, the more it sways, and the later. */
static Point fish_point(const Fish *fish, double ahead, double right, double up)
{
    double back = 0.5 - ahead;
    double sway = fish->swing * (0.1 + back * back) * sin(fish->beat - 4 * back);
    return axes_point(&fish->axes, ahead, right + sway, up);
}

static void draw_fin(const Fish *fish, const Vector *outline, size_t count, double side)
{
    Point points[8];
    for (size_t i = 0; i < count; i++) {
        points[i] = fish_point(fish, outline[i].x, side * outline[i].y, outline[i].z);
    }
    const Body *body = fish->body;
    Rgb color = body_hazed(fish->canvas, body, rgb_mix(body->color, (Rgb){1, 1, 0.9}, 0.12));
    path_blob(fish->canvas->pen, points, count);
    pen_draw(fish->canvas->pen, &(Fill){.color = color, .alpha = 0.82 * body->alpha, .rough = true},
             NULL);
}

static void draw_tail_and_fins(const Fish *fish)
{
    static const Vector tail[] = {{-0.2, 0, 0.03},   {-0.36, 0, 0.04},  {-0.6, 0, 0.27},
                                  {-0.46, 0, 0.02},  {-0.46, 0, -0.02}, {-0.6, 0, -0.27},
                                  {-0.36, 0, -0.04}, {-0.2, 0, -0.03}};
    static const Vector dorsal[] = {
        {0.33, 0, 0.08}, {0.1, 0, 0.31}, {-0.02, 0, 0.2}, {-0.26, 0, 0.15}, {-0.15, 0, 0.02}};
    static const Vector anal[] = {{0.04, 0, -0.1}, {-0.2, 0, -0.26}, {-0.18, 0, -0.02}};
    draw_fin(fish, tail, G_N_ELEMENTS(tail), 1);
    draw_fin(fish, dorsal, G_N_ELEMENTS(dorsal), 1);
    draw_fin(fish, anal, G_N_ELEMENTS(anal), 1);
}

static void draw_side_fin(const Fish *fish, double side)
{
    double spread = 0.17 + 0.05 * sin(0.7 * fish->beat);
    const Vector fin[] = {{0.27, 0.06, -0.02}, {0.02, spread, -0.05}, {0.08, spread, -0.17}};
    draw_fin(fish, fin, G_N_ELEMENTS(fin), side);
}

static int left_to_right(const void *a, const void *b)
{
    const Point *p = a;
    const Point *q = b;
    return p->x != q->x ? (p->x > q->x) - (p->x < q->x) : (p->y > q->y) - (p->y < q->y);
}

/* Andrew's monotone chain: along the top, then back along the bottom. `hull` has room for
 * twice the points. */
static size_t convex_hull(Point *points, size_t count, Point *hull)
{
    size_t length = 0;
    qsort(points, count, sizeof *points, left_to_right);
    for (int side = 0; side < 2; side++) {
        size_t start = length;
        for (size_t i = 0; i < count; i++) {
            Point next = points[side == 0 ? i : count - 1 - i];
            while (length >= start + 2 && !turns_right(hull[length - 2], hull[length - 1], next)) {
                length--;
            }
            hull[length++] = next;
        }
    }
    return length;
}

/* Dark along the back and pale beneath, as open-water fish are. */
static void draw_trunk(const Fish *fish)
{
    const Canvas *canvas = fish->canvas;
    const Body *body = fish->body;
    static const double cosines[ROUND_A_RIB] = {1,  0.866,  0.5,  0, -0.5, -0.866,
                                                -1, -0.866, -0.5, 0, 0.5,  0.866};
    Point skin[G_N_ELEMENTS(ribs) * ROUND_A_RIB];

    for (size_t i = 0; i < G_N_ELEMENTS(ribs); i++) {
        Axes axes = fish->axes;
        axes.centre = fish_point(fish, ribs[i].ahead, 0, 0);
        for (size_t k = 0; k < ROUND_A_RIB; k++) {
            skin[i * ROUND_A_RIB + k] =
                axes_point(&axes, 0, THINNESS * ribs[i].half_height * cosines[k],
                           ribs[i].half_height * cosines[(k + 3) % ROUND_A_RIB]);
        }
    }
    Point outline[2 * G_N_ELEMENTS(skin)];
    size_t corners = convex_hull(skin, G_N_ELEMENTS(skin), outline);

    /* From above only the back shows, so the gradient slides that way as well as shortening. */
    Point up = {fish->axes.up.x, fish->axes.up.y};
    double upright = hypot(up.x, up.y) / body->size;
    up = point_direction((Point){0, 0}, up);
    Point top = point_along(fish->axes.centre, up, 0.18 * body->size);
    Point bottom = point_along(top, up, -0.36 * body->size / fmax(upright, 0.5));
    Rgb back = body_hazed(canvas, body, rgb_mix(body->color, (Rgb){0.02, 0.1, 0.22}, 0.42));
    Rgb flank = body_hazed(canvas, body, body->color);
    Rgb belly = body_hazed(canvas, body, rgb_mix(body->color, (Rgb){1, 1, 0.95}, 0.7));
    Rgb shades[] = {back,
                    rgb_mix(back, flank, 0.6),
                    flank,
                    rgb_mix(flank, belly, 0.08),
                    rgb_mix(flank, belly, 0.6),
                    belly};
    Gradient shading = {.from = top, .to = bottom};
    for (size_t i = 0; i < G_N_ELEMENTS(shades); i++) {
        gradient_stop(&shading, (double)i / (double)(G_N_ELEMENTS(shades) - 1), shades[i],
                      body->alpha);
    }
    if (canvas->pen->calls->shade != NULL) {
        canvas->pen->calls->shade(canvas->pen, outline, corners, &shading);
    } else {
        path_polygon(canvas->pen, outline, corners);
        pen_fill_with(canvas->pen, &shading);
    }
}

/* These fade as the fish turns end on, and its near side becomes its far side. */
static void draw_face(const Fish *fish)
{
    Pen *pen = fish->canvas->pen;
    const Body *body = fish->body;
    double side = fish->near_side;
    double alpha = body->alpha * ease(0.1, 0.5, fabs(fish->axes.right.z) / body->size);
    Rgb dark = body_hazed(fish->canvas, body, (Rgb){0.02, 0.05, 0.1});
    Point gill[] = {
        fish_point(fish, 0.29, 0.045 * side, 0.1), fish_point(fish, 0.24, 0.08 * side, 0.04),
        fish_point(fish, 0.24, 0.08 * side, -0.05), fish_point(fish, 0.31, 0.04 * side, -0.105)};
    path_move(pen, gill[0]);
    path_curve(pen, gill[1], gill[2], gill[3]);
    pen_stroke(pen, dark, 0.25 * alpha, 0.014 * body->size);

    Point eye = fish_point(fish, 0.385, 0.04 * side, 0.03);
    path_circle(pen, eye, 0.036 * body->size);
    pen_fill(pen, body_hazed(fish->canvas, body, (Rgb){1, 1, 0.93}), 0.9 * alpha);
    path_circle(pen, eye, 0.023 * body->size);
    pen_fill(pen, dark, alpha);
}

void draw_fish(const Canvas *canvas, const Body *body)
{
    double top_speed = body->profile->forward_max;
    double effort = top_speed > 0 ? within(fabs(body->agent->speed) / top_speed, 0, 1) : 0;
    Fish fish = {
        canvas, body, body_axes(canvas, body), body_beat(canvas, body, 2.2), 0.06 + 0.08 * effort,
        1};
    if (!canvas->lens.perspective) {
        /* A flat world shows it from the side, with its back uppermost. */
        Vector right = fish.axes.right;
        fish.axes.right = fish.axes.up;
        fish.axes.up = vector_scale(right, right.y > 0 ? -1 : 1);
    }
    fish.near_side = fish.axes.right.z < 0 ? 1 : -1;

    bool going_away = fish.axes.ahead.z > 0.7 * body->size;
    bool detailed = body->size >= 18;
    if (detailed) {
        draw_side_fin(&fish, -fish.near_side);
    }
    if (!going_away) {
        draw_tail_and_fins(&fish);
    }
    draw_trunk(&fish);
    if (detailed) {
        draw_face(&fish);
        draw_side_fin(&fish, fish.near_side);
    }
    if (going_away) {
        draw_tail_and_fins(&fish);
    }
}
