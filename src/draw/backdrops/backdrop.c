#include "draw/backdrops/backdrop.h"

#include <string.h>

Backdrop backdrop_of(const World *world)
{
    Backdrop backdrop = (Backdrop)world->settings.look.backdrop;
    bool too_deep = backdrop == BACKDROP_MICROSCOPE && world->settings.space.depth > 0;
    return too_deep ? BACKDROP_PLAIN : backdrop;
}

Theme backdrop_theme(Backdrop backdrop, bool dark)
{
    static const struct {
        bool dark;
        Rgb paper, margin;
    } looks[] = {
        [BACKDROP_MICROSCOPE] = {false, {0.86, 0.91, 0.56}, {0.02, 0.025, 0.02}},
        [BACKDROP_NIGHT] = {true, {0.03, 0.04, 0.11}, {0.01, 0.015, 0.04}},
        [BACKDROP_SEA] = {true, {0.04, 0.35, 0.51}, {0.02, 0.13, 0.25}},
        [BACKDROP_SKY] = {false, {0.84, 0.90, 0.97}, {0.62, 0.76, 0.92}},
    };
    if (backdrop == BACKDROP_PLAIN) {
        return *theme_get(dark);
    }
    Theme theme = *theme_get(looks[backdrop].dark);
    theme.paper = looks[backdrop].paper;
    theme.margin = looks[backdrop].margin;
    return theme;
}

void scenery_clear(Scenery *scenery)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scenery->textures); i++) {
        g_free(scenery->textures[i]);
    }
    g_free(scenery->water);
    sprite_free(scenery->still);
    g_free(scenery->ripples);
}

static double smooth_noise(double x, double y, int octave)
{
    int64_t corner = (int64_t)floor(x) + 4099 * (int64_t)floor(y);
    double across = ease(0, 1, x - floor(x));
    double down = ease(0, 1, y - floor(y));
    double top = scatter(corner, octave) * (1 - across) + scatter(corner + 1, octave) * across;
    double bottom =
        scatter(corner + 4099, octave) * (1 - across) + scatter(corner + 4100, octave) * across;
    return top * (1 - down) + bottom * down;
}

double cloudiness(double x, double y, int octaves)
{
    double sum = 0;
    double weight = 0.5;
    for (int octave = 0; octave < octaves; octave++) {
        sum += weight * smooth_noise(x, y, octave);
        weight /= 2;
        /* Each octave is turned, which hides the lattice. */
        double turned = 1.6 * x + 1.2 * y;
        y = 1.6 * y - 1.2 * x;
        x = turned;
    }
    return sum / (1 - 2 * weight);
}

/* The colour at a point of the unit square. */
typedef Rgb (*Shader)(double x, double y);

/* Stretches the backdrop's texture over a box. The shader makes it the first time. */
static void paint_texture(const Canvas *canvas, Shader shader, int width, int height, Box box)
{
    Bitmap **texture = &canvas->scenery->textures[canvas->backdrop];
    if (*texture == NULL) {
        bitmap_resize(texture, width, height);
        for (int y = 0; y < height; y++) {
            uint32_t *row = (*texture)->data + y * width;
            for (int x = 0; x < width; x++) {
                row[x] = pixel_pack(shader((x + 0.5) / width, (y + 0.5) / height));
            }
        }
    }
    canvas->pen->calls->stretch(canvas->pen, *texture, box);
}

void backdrop_path(const Canvas *canvas)
{
    Box board = canvas->board;
    if (canvas->lens.space.boundary == BOUNDARY_DISH) {
        path_circle(canvas->pen, box_middle(board),
                    fmin(board.right - board.left, board.bottom - board.top) / 2);
    } else {
        path_box(canvas->pen, board, 0);
    }
}

/* Lines at round coordinates, at least this far apart in the picture. */
static void draw_grid(const Canvas *canvas, double least_gap)
{
    const Lens *lens = &canvas->lens;
    double gap = pow(10, ceil(log10(least_gap / lens->scale)));
    gap /= gap * lens->scale >= 2 * least_gap ? 2 : 1;
    Box view = box_overlap(canvas->view, canvas->board);
    Spot origin = lens_project(lens, (Vector){0});
    double step = gap * lens->scale;
    double left = origin.x + ceil((view.left - origin.x) / step) * step;
    double top = origin.y + ceil((view.top - origin.y) / step) * step;
    for (int i = 0; left + i * step < view.right; i++) {
        double x = floor(left + i * step);
        path_box(canvas->pen, (Box){x, view.top, x + 1, view.bottom}, 0);
    }
    for (int i = 0; top + i * step < view.bottom; i++) {
        double y = floor(top + i * step);
        path_box(canvas->pen, (Box){view.left, y, view.right, y + 1}, 0);
    }
    pen_fill(canvas->pen, canvas->theme.grid, 1);
}

static void draw_plain(const Canvas *canvas)
{
    Pen *pen = canvas->pen;
    canvas_cover(canvas, canvas->theme.margin, 1);
    if (canvas->lens.perspective) {
        return;
    }
    backdrop_path(canvas);
    pen_fill(pen, canvas->theme.paper, 1);
    pen_save(pen);
    backdrop_path(canvas);
    pen_clip(pen);
    draw_grid(canvas, 36);
    pen_restore(pen);

    /* A wall is drawn firmly, and an edge that wraps hardly at all. */
    backdrop_path(canvas);
    pen_stroke(pen, canvas->theme.muted, canvas->wraps ? 0.3 : 1,
               canvas->wraps ? 1 : 2.5 * canvas->ink_scale);
}

/* A backdrop that fills the picture is dimmed beyond the edge of a flat world. */
static void dim_outside(const Canvas *canvas)
{
    Pen *pen = canvas->pen;
    path_box(pen, (Box){0, 0, canvas->lens.width, canvas->lens.height}, 0);
    backdrop_path(canvas);
    pen_draw(pen, &(Fill){.color = canvas->theme.margin, .alpha = 0.6, .even_odd = true}, NULL);
}

/* The microscope shows a dish of agar, lit from below, in a dark field. */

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
    Pen *pen = canvas->pen;
    const Rgb dark = {0.25, 0.31, 0.08};
    for (int i = 0; i < 130; i++) {
        Point at = {centre.x + radius * (2 * scatter(i, 1) - 1),
                    centre.y + radius * (2 * scatter(i, 2) - 1)};
        if (i % 10 != 0) {
            path_circle(pen, at, radius * (0.0015 + 0.003 * pow(scatter(i, 3), 3)));
            pen_fill(pen, dark, 0.1 + 0.22 * scatter(i, 4));
            continue;
        }
        double size = radius * (0.018 + 0.035 * scatter(i, 3));
        Gradient ring = {.from = at, .to = at, .to_radius = size};
        gradient_stop(&ring, 0.2, (Rgb){1, 1, 0.85}, 0.14);
        gradient_stop(&ring, 0.68, dark, 0.07);
        gradient_stop(&ring, 1, dark, 0);
        path_circle(pen, at, size);
        pen_fill_with(pen, &ring);
    }
}

/* The field stop: soft, with the fringe of colour that a lens gives it. */
static void draw_rim(const Canvas *canvas, Point centre, double radius)
{
    Gradient rim = {
        .from = centre, .to = centre, .from_radius = 0.9 * radius, .to_radius = 1.2 * radius};
    gradient_stop(&rim, 0, (Rgb){0.3, 0.36, 0.08}, 0);
    gradient_stop(&rim, 0.27, (Rgb){0.3, 0.36, 0.08}, 0.26);
    gradient_stop(&rim, 0.335, (Rgb){0.36, 0.33, 0.06}, 0.62);
    gradient_stop(&rim, 0.365, (Rgb){0.09, 0.125, 0.06}, 1);
    gradient_stop(&rim, 0.55, (Rgb){0.045, 0.062, 0.035}, 1);
    gradient_stop(&rim, 1, canvas->theme.margin, 1);
    path_circle(canvas->pen, centre, 0.9 * radius);
    path_circle(canvas->pen, centre, 1.2 * radius);
    pen_draw(canvas->pen, &(Fill){.gradient = &rim, .even_odd = true}, NULL);
}

static void draw_microscope(const Canvas *canvas)
{
    Pen *pen = canvas->pen;
    Box board = canvas->board;
    Point centre = box_middle(board);
    bool round = canvas->lens.space.boundary == BOUNDARY_DISH;
    double radius = round ? fmin(centre.x - board.left, centre.y - board.top)
                          : point_distance(centre, (Point){board.left, board.top});
    Box lit = box_around(centre, 1.02 * radius, 1.02 * radius);

    canvas_cover(canvas, canvas->theme.margin, 1);
    pen_save(pen);
    if (round) {
        path_circle(pen, centre, 1.02 * radius);
    } else {
        path_box(pen, board, 0);
    }
    pen_clip(pen);
    paint_texture(canvas, agar, 360, 360, lit);
    draw_dust(canvas, centre, radius);
    pen_restore(pen);
    if (round) {
        draw_rim(canvas, centre, radius);
    }
}

/* Both skies are infinitely far off, so the camera does not move them. */

/* How far into the Milky Way a point of the unit square is, from 0 to 1. */
static double galaxy(double x, double y)
{
    double off = (y - 0.82 + 0.62 * x) / 0.24;
    return exp(-off * off);
}

static Rgb night(double x, double y)
{
    Rgb color = rgb_mix((Rgb){0.012, 0.016, 0.055}, (Rgb){0.035, 0.065, 0.16}, y * y);
    double band = galaxy(x, y);
    double glow = ease(0.25, 0.9, cloudiness(5 * x + 3, 3 * y + 7, 5));
    double dust = ease(0.45, 0.75, cloudiness(9 * x + 40, 6 * y + 11, 4));
    Rgb gas = rgb_mix((Rgb){0.13, 0.26, 0.50}, (Rgb){0.40, 0.19, 0.47},
                      ease(0.3, 0.7, cloudiness(2.5 * x + 9, 2 * y + 21, 2)));
    return rgb_mix(color, gas,
                   (0.08 + 0.55 * band) * (0.25 + 0.75 * glow) * (1 - 0.6 * dust * band));
}

static void draw_night(const Canvas *canvas)
{
    const Lens *lens = &canvas->lens;
    paint_texture(canvas, night, 420, 260, (Box){0, 0, lens->width, lens->height});

    /* Far stars stay small and faint, so that none is taken for an agent. */
    for (int i = 0; i < 1400; i++) {
        double x = scatter(i, 1);
        double y = scatter(i, 2);
        if (scatter(i, 3) < 0.35 + 0.65 * galaxy(x, y)) {
            double bright = pow(scatter(i, 4), 3);
            double half = 0.45 + 0.25 * bright;
            path_box(canvas->pen,
                     box_around((Point){x * lens->width, y * lens->height}, half, half), 0);
            pen_fill(canvas->pen, (Rgb){0.75, 0.82, 1}, 0.14 + 0.4 * bright);
        }
    }
}

static Rgb day(double x, double y)
{
    Rgb color = rgb_mix((Rgb){0.36, 0.60, 0.88}, (Rgb){0.76, 0.87, 0.97}, ease(-0.25, 0.7, y));
    color = rgb_mix(color, (Rgb){1, 0.92, 0.83}, ease(0.55, 1.15, y));
    /* Clouds crowd together towards the horizon. */
    double far = 1 / (1.45 - y);
    double cloud = cloudiness((x - 0.5) * 4 * far + 20, 6 * far + 3, 5);
    return rgb_mix(color, (Rgb){1, 0.99, 0.98}, 0.8 * ease(0.48, 0.8, cloud));
}

static void draw_sky(const Canvas *canvas)
{
    paint_texture(canvas, day, 420, 300, (Box){0, 0, canvas->lens.width, canvas->lens.height});
}

typedef struct {
    Vector corner, along, up; /* a corner, and the two edges from it */
    Vector inward;
} Wall;

static Point wall_point(const Canvas *canvas, const Wall *wall, double along, double up)
{
    Vector point = vector_along(vector_along(wall->corner, wall->along, along), wall->up, up);
    return spot_point(lens_project(&canvas->lens, point));
}

static void draw_wall(const Canvas *canvas, const Wall *wall, Rgb color, double alpha)
{
    enum { PANES = 6 };
    Pen *pen = canvas->pen;
    const Lens *lens = &canvas->lens;
    Vector eye = vector_along(lens->target, lens->forward, -lens->distance);
    /* One that is seen from outside stands in front of the agents, and must not seem solid. */
    alpha *= vector_dot(vector_along(eye, wall->corner, -1), wall->inward) > 0 ? 1 : 0.3;

    Point corners[] = {wall_point(canvas, wall, 0, 0), wall_point(canvas, wall, 1, 0),
                       wall_point(canvas, wall, 1, 1), wall_point(canvas, wall, 0, 1)};
    path_polygon(pen, corners, 4);
    pen_fill(pen, color, alpha);

    Rgb line = canvas->backdrop == BACKDROP_SKY ? (Rgb){0.25, 0.38, 0.58} : canvas->theme.muted;
    for (int i = 1; i < PANES; i++) {
        double part = (double)i / PANES;
        path_line(pen, wall_point(canvas, wall, part, 0), wall_point(canvas, wall, part, 1));
        path_line(pen, wall_point(canvas, wall, 0, part), wall_point(canvas, wall, 1, part));
    }
    pen_stroke(pen, line, 0.16 * alpha, canvas->ink_scale);
    path_polygon(pen, corners, 4);
    pen_stroke(pen, line, 0.55, 1.2 * canvas->ink_scale);
}

/* The floor and three walls of a world with depth, leaving it open towards the eye. */
static void draw_walls(const Canvas *canvas)
{
    const Lens *lens = &canvas->lens;
    Vector x = {lens->space.width, 0, 0};
    Vector y = {0, lens->space.height, 0};
    Vector z = {0, 0, lens->space.depth};
    const Wall floor = {z, x, y, {0, 0, -1}};
    const Wall sides[] = {{{0, 0, 0}, x, z, {0, 1, 0}},
                          {y, x, z, {0, -1, 0}},
                          {{0, 0, 0}, y, z, {1, 0, 0}},
                          {x, y, z, {-1, 0, 0}}};
    const Wall *open = &sides[0];
    for (size_t i = 1; i < G_N_ELEMENTS(sides); i++) {
        if (vector_dot(sides[i].inward, lens->forward) > vector_dot(open->inward, lens->forward)) {
            open = &sides[i];
        }
    }

    bool sky = canvas->backdrop == BACKDROP_SKY;
    Rgb lit = sky ? (Rgb){1, 1, 1} : canvas->theme.paper;
    Rgb shaded = sky ? (Rgb){0.70, 0.79, 0.92} : canvas->theme.grid;
    double alpha = canvas->backdrop == BACKDROP_PLAIN ? 1 : sky ? 0.55 : 0.3;
    draw_wall(canvas, &floor, sky ? (Rgb){0.98, 0.96, 0.92} : lit, fmin(1, 1.7 * alpha));
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (&sides[i] != open) {
            double shade = 0.4 + vector_dot(sides[i].inward, (Vector){0.4, -0.2, 0});
            draw_wall(canvas, &sides[i], rgb_mix(lit, shaded, shade), alpha);
        }
    }
}

static void draw_afresh(const Canvas *canvas)
{
    static void (*const draw[])(const Canvas *) = {
        [BACKDROP_PLAIN] = draw_plain, [BACKDROP_MICROSCOPE] = draw_microscope,
        [BACKDROP_NIGHT] = draw_night, [BACKDROP_SEA] = draw_sea,
        [BACKDROP_SKY] = draw_sky,
    };
    draw[canvas->backdrop](canvas);
    if (!canvas->lens.perspective) {
        if (canvas->backdrop != BACKDROP_PLAIN && canvas->backdrop != BACKDROP_MICROSCOPE) {
            dim_outside(canvas);
        }
    } else if (canvas->backdrop != BACKDROP_SEA) {
        draw_walls(canvas);
    }
}

static void draw_to_keep(Pen *pen, G_GNUC_UNUSED double width, G_GNUC_UNUSED double height,
                         const void *data)
{
    Canvas canvas = *(const Canvas *)data;
    pen_scale(pen, canvas.pen->ratio, canvas.pen->ratio);
    canvas.pen = pen;
    draw_afresh(&canvas);
}

void draw_backdrop(const Canvas *canvas)
{
    Scenery *scenery = canvas->scenery;
    Pen *pen = canvas->pen;
    const Lens *lens = &canvas->lens;
    Viewing now = {canvas->backdrop,  canvas->theme.dark, lens->space.boundary,
                   canvas->ink_scale, pen->ratio,         lens->width,
                   lens->height,      lens->scale,        space_size(&lens->space),
                   lens->target,      lens->corner,       lens->forward,
                   lens->right};
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false alarm only costs a drawing */
    bool is_same = memcmp(&now, &scenery->drawn, sizeof now) == 0;
    scenery->drawn = now;
    if (pen->ratio == 0 || canvas->backdrop == BACKDROP_SEA || !is_same) {
        draw_afresh(canvas);
        g_clear_pointer(&scenery->still, sprite_free);
        return;
    }
    if (scenery->still == NULL) {
        scenery->still =
            pen->calls->keep(pen, (int)ceil(lens->width * pen->ratio),
                             (int)ceil(lens->height * pen->ratio), draw_to_keep, canvas);
    }
    pen->calls->stamp(pen, scenery->still, 0, 0, 1);
}
