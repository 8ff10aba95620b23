#include "draw/bodies/marks.h"

static const Rgb white = {1, 1, 1};

double mark_radius(MarkShape shape, double size)
{
    switch (shape) {
    case MARK_STAR:
        return 1.7 * size;
    case MARK_LAMP:
    case MARK_MORSEL:
        return 1.5 * size;
    case MARK_HUNTER:
    case MARK_ANT:
    case MARK_NEST:
    case MARK_HEAP:
        return 0.78 * size;
    default:
        return 0.66 * size;
    }
}

/* These draw at the origin, with a size of 1 and facing +x. */

static void fill_and_edge(Pen *pen, const Mark *mark, double alpha)
{
    /* Too small for an outline, it takes the colour that is sure to show. */
    if (mark->size < 7) {
        pen_fill(pen, mark->edge, alpha);
        return;
    }
    pen_draw(pen, &(Fill){.color = mark->color, .alpha = alpha},
             &(Stroke){.color = mark->edge, .alpha = alpha, .width = fmin(0.07, 2 / mark->size)});
}

static void glow(Pen *pen, Rgb color, double radius, double alpha)
{
    enum { STOPS = 7 };
    Gradient fade = {.to_radius = radius};
    for (int i = 0; i <= STOPS; i++) {
        double out = (double)i / STOPS;
        gradient_stop(&fade, out, color, alpha * (1 - out) * (1 - out) / (1 + 3 * out * out));
    }
    path_circle(pen, (Point){0, 0}, radius);
    pen_fill_with(pen, &fade);
}

static void dart(Pen *pen, const Mark *mark, double alpha)
{
    static const Point outline[] = {{0.6, 0}, {-0.48, 0.38}, {-0.26, 0}, {-0.48, -0.38}};
    path_polygon(pen, outline, G_N_ELEMENTS(outline));
    fill_and_edge(pen, mark, alpha);
    if (mark->size >= 12) {
        path_polygon(pen, outline, 3);
        pen_fill(pen, white, 0.2 * alpha);
    }
}

/* Barbed, so that it differs from its prey in more than colour. */
static void hunter(Pen *pen, const Mark *mark, double alpha)
{
    static const Point outline[] = {{0.72, 0},     {0.12, 0.2}, {-0.34, 0.6},   {-0.22, 0.16},
                                    {-0.62, 0.24}, {-0.46, 0},  {-0.62, -0.24}, {-0.22, -0.16},
                                    {-0.34, -0.6}, {0.12, -0.2}};
    path_polygon(pen, outline, G_N_ELEMENTS(outline));
    fill_and_edge(pen, mark, alpha);
}

static void rock(Pen *pen, const Mark *mark, double alpha)
{
    path_box(pen, (Box){-0.5, -0.5, 0.5, 0.5}, fmin(0.08, 2 / mark->size));
    pen_draw(pen, &(Fill){.color = mark->color, .alpha = alpha},
             &(Stroke){.color = mark->edge, .alpha = alpha, .width = fmin(0.1, 1 / mark->size)});
}

/* Air under a cover slip bends the light away at its edge. */
static void bubble(Pen *pen, const Mark *mark, double alpha)
{
    Rgb rim = rgb_mix(mark->color, (Rgb){0.13, 0.16, 0.04}, 0.7);
    Gradient fill = {.from = {-0.04, -0.05}, .to_radius = 0.64};
    gradient_stop(&fill, 0, (Rgb){1, 1, 0.88}, 0.9 * alpha);
    gradient_stop(&fill, 0.42, (Rgb){0.82, 0.86, 0.5}, 0.8 * alpha);
    gradient_stop(&fill, 0.6, (Rgb){0.42, 0.48, 0.18}, 0.9 * alpha);
    gradient_stop(&fill, 0.74, rim, alpha);
    gradient_stop(&fill, 0.85, rim, alpha);
    gradient_stop(&fill, 0.9, (Rgb){1, 1, 0.85}, 0.5 * alpha);
    gradient_stop(&fill, 1, (Rgb){1, 1, 0.85}, 0);
    path_circle(pen, (Point){0, 0}, 0.64);
    pen_fill_with(pen, &fill);
}

static void lamp(Pen *pen, const Mark *mark, double alpha)
{
    glow(pen, rgb_mix(mark->color, (Rgb){1, 0.6, 0}, 0.25), 1.5, 1.4 * alpha);
    path_circle(pen, (Point){0, 0}, 0.5);
    fill_and_edge(pen, mark, alpha);
}

/* A colony of bacteria. */
static void morsel(Pen *pen, const Mark *mark, double alpha)
{
    Rgb color = rgb_mix(mark->color, (Rgb){0.8, 0.28, 0.02}, 0.7);
    glow(pen, color, 1.5, 0.7 * alpha);
    for (int i = 0; i < 9; i++) {
        double out = 0.17 * sqrt(i);
        path_circle(pen, (Point){out * cos(2.4 * i), out * sin(2.4 * i)}, 0.15 - 0.006 * i);
        pen_draw(pen, &(Fill){.color = color, .alpha = 0.85 * alpha},
                 &(Stroke){.color = rgb_mix(color, (Rgb){0, 0, 0}, 0.45),
                           .alpha = 0.8 * alpha,
                           .width = 0.04});
    }
}

static void star(Pen *pen, const Mark *mark, double alpha)
{
    static const Point rays[] = {{1.25, 0},  {0.06, 0.06},   {0, 1.25},  {-0.06, 0.06},
                                 {-1.25, 0}, {-0.06, -0.06}, {0, -1.25}, {0.06, -0.06}};
    glow(pen, mark->color, 1.7, 0.5 * alpha);
    path_polygon(pen, rays, G_N_ELEMENTS(rays));
    pen_fill(pen, rgb_mix(mark->edge, white, 0.15), 0.85 * alpha);
    glow(pen, mark->edge, 0.7, 2 * alpha);
    glow(pen, white, 0.36, 2.2 * alpha);
}

static void ball(Pen *pen, const Mark *mark, double alpha)
{
    Gradient fill = {.from = {-0.17, -0.2}, .from_radius = 0.02, .to_radius = 0.5};
    gradient_stop(&fill, 0, rgb_mix(mark->color, white, 0.75), alpha);
    gradient_stop(&fill, 0.45, mark->color, alpha);
    gradient_stop(&fill, 1, rgb_mix(mark->edge, (Rgb){0.05, 0.05, 0.15}, 0.2), alpha);
    path_circle(pen, (Point){0, 0}, 0.5);
    pen_fill_with(pen, &fill);
}

static void shadow(Pen *pen, const Mark *mark, double alpha)
{
    Gradient fade = {.from_radius = 0.1, .to_radius = 0.62};
    gradient_stop(&fade, 0, mark->color, alpha);
    gradient_stop(&fade, 1, mark->color, 0);
    pen_scale(pen, 1, fmax(sin(mark->angle), 0.1));
    path_circle(pen, (Point){0, 0}, 0.62);
    pen_fill_with(pen, &fade);
}

static void ant(Pen *pen, const Mark *mark, double alpha)
{
    /* Three legs and an antenna, each from the body through a joint to its tip. */
    static const Point limbs[][3] = {{{0.14, 0}, {0.24, 0.2}, {0.38, 0.3}},
                                     {{0.08, 0}, {0.06, 0.24}, {-0.02, 0.42}},
                                     {{0.02, 0}, {-0.14, 0.24}, {-0.4, 0.38}},
                                     {{0.4, 0}, {0.5, 0.15}, {0.68, 0.17}}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(limbs) && mark->size >= 7; i++) {
        path_break(pen);
        for (const Point *joint = limbs[i / 2]; joint < limbs[i / 2] + 3; joint++) {
            path_to(pen, (Point){joint->x, i % 2 == 0 ? joint->y : -joint->y});
        }
    }
    pen_stroke(pen, mark->edge, 0.85 * alpha, 0.05);
    path_blob(
        pen,
        (const Point[]){{-0.06, 0.16}, {-0.44, 0.22}, {-0.72, 0}, {-0.44, -0.22}, {-0.06, -0.16}},
        5);
    path_box(pen, (Box){-0.1, -0.085, 0.27, 0.085}, 0.085);
    path_circle(pen, (Point){0.37, 0}, 0.125);
    pen_fill(pen, mark->edge, alpha);
}

static void crumb(Pen *pen, const Mark *mark, double alpha)
{
    path_circle(pen, (Point){0, 0}, 0.5);
    pen_draw(pen, &(Fill){.color = mark->color, .alpha = alpha},
             &(Stroke){.color = rgb_mix(mark->color, (Rgb){0.25, 0.12, 0}, 0.6),
                       .alpha = alpha,
                       .width = 0.16});
}

/* Crumbs on a sunflower's spiral, the outermost first so that the middle lies on top. */
static void heap(Pen *pen, const Mark *mark, double alpha)
{
    for (int i = 25; i >= 0; i--) {
        Mark each = {MARK_CRUMB, 0.25,
                     .color = rgb_mix(mark->color, (Rgb){0.9, 0.55, 0}, i / 50.0)};
        draw_mark(pen, &each,
                  (Point){0.105 * sqrt(i) * cos(2.4 * i), 0.105 * sqrt(i) * sin(2.4 * i)}, alpha);
    }
}

/* A mound of earth, with a hole in the middle. */
static void nest(Pen *pen, const Mark *mark, double alpha)
{
    Rgb shade = rgb_mix(mark->color, (Rgb){0.06, 0.03, 0}, 0.85);
    Gradient mound = {.to_radius = 0.58};
    gradient_stop(&mound, 0.14, shade, alpha);
    gradient_stop(&mound, 0.26, mark->color, alpha);
    gradient_stop(&mound, 0.42, rgb_mix(mark->color, white, 0.45), alpha);
    gradient_stop(&mound, 0.84, rgb_mix(mark->color, white, 0.1), 0.9 * alpha);
    gradient_stop(&mound, 1, mark->color, 0);
    path_circle(pen, (Point){0, 0}, 0.58);
    pen_fill_with(pen, &mound);
    for (int i = 12; i < 90; i++) {
        double out = 0.062 * sqrt(i);
        path_circle(pen, (Point){out * cos(2.4 * i), out * sin(2.4 * i)}, 0.009 + 0.004 * (i % 3));
    }
    pen_fill(pen, shade, 0.3 * alpha);
}

static void halo(Pen *pen, const Mark *mark, double alpha)
{
    path_circle(pen, (Point){0, 0}, 0.56);
    pen_draw(pen, &(Fill){.color = mark->color, .alpha = 0.22 * alpha},
             &(Stroke){.color = mark->color, .alpha = 0.9 * alpha, .width = 0.07});
}

void draw_mark(Pen *pen, const Mark *mark, Point at, double alpha)
{
    static void (*const draw[])(Pen *, const Mark *, double) = {
        [MARK_DART] = dart,     [MARK_HUNTER] = hunter, [MARK_ROCK] = rock, [MARK_BUBBLE] = bubble,
        [MARK_LAMP] = lamp,     [MARK_MORSEL] = morsel, [MARK_STAR] = star, [MARK_BALL] = ball,
        [MARK_SHADOW] = shadow, [MARK_ANT] = ant,       [MARK_NEST] = nest, [MARK_HEAP] = heap,
        [MARK_CRUMB] = crumb,   [MARK_HALO] = halo,
    };
    pen_save(pen);
    pen_translate(pen, at.x, at.y);
    pen_scale(pen, mark->size, mark->size);
    if (mark_turns(mark->shape) && mark->shape != MARK_SHADOW) {
        pen_rotate(pen, mark->angle);
    }
    draw[mark->shape](pen, mark, alpha);
    pen_restore(pen);
}
