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

Scenery *scenery_new(void)
{
    return g_new0(Scenery, 1);
}

void scenery_free(Scenery *scenery)
{
    for (size_t i = 0; i < G_N_ELEMENTS(scenery->textures); i++) {
        g_clear_pointer(&scenery->textures[i], cairo_surface_destroy);
    }
    g_clear_pointer(&scenery->water, cairo_surface_destroy);
    g_clear_pointer(&scenery->still, cairo_surface_destroy);
    g_free(scenery->ripples);
    g_free(scenery);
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

void paint_stretched(cairo_t *cr, cairo_surface_t *image, Box box)
{
    cairo_save(cr);
    cairo_translate(cr, box.left, box.top);
    cairo_scale(cr, (box.right - box.left) / cairo_image_surface_get_width(image),
                (box.bottom - box.top) / cairo_image_surface_get_height(image));
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_paint(cr);
    cairo_restore(cr);
}

void paint_texture(const Canvas *canvas, Shader shader, int width, int height, Box box)
{
    cairo_surface_t **texture = &canvas->scenery->textures[canvas->backdrop];
    if (*texture == NULL) {
        image_resize(texture, width, height);
        for (int y = 0; y < height; y++) {
            uint32_t *row = image_row(*texture, y);
            for (int x = 0; x < width; x++) {
                row[x] = pixel_pack(shader((x + 0.5) / width, (y + 0.5) / height));
            }
        }
        cairo_surface_mark_dirty(*texture);
    }
    paint_stretched(canvas->cr, *texture, box);
}

void backdrop_path(const Canvas *canvas)
{
    Box board = canvas->board;
    if (canvas->lens.space.boundary == BOUNDARY_DISH) {
        path_circle(canvas->cr,
                    (Point){(board.left + board.right) / 2, (board.top + board.bottom) / 2},
                    fmin(board.right - board.left, board.bottom - board.top) / 2);
    } else {
        path_box(canvas->cr, board, 0);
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
        path_box(canvas->cr, (Box){x, view.top, x + 1, view.bottom}, 0);
    }
    for (int i = 0; top + i * step < view.bottom; i++) {
        double y = floor(top + i * step);
        path_box(canvas->cr, (Box){view.left, y, view.right, y + 1}, 0);
    }
    pen_fill(canvas->cr, canvas->theme.grid, 1);
}

static void draw_plain(const Canvas *canvas)
{
    cairo_t *cr = canvas->cr;
    rgb_use(cr, canvas->theme.margin, 1);
    cairo_paint(cr);
    if (canvas->lens.perspective) {
        return;
    }
    backdrop_path(canvas);
    pen_fill(cr, canvas->theme.paper, 1);
    cairo_save(cr);
    backdrop_path(canvas);
    cairo_clip(cr);
    draw_grid(canvas, 36);
    cairo_restore(cr);

    /* A wall is drawn firmly, and an edge that wraps hardly at all. */
    backdrop_path(canvas);
    pen_stroke(cr, canvas->theme.muted, canvas->wraps ? 0.3 : 1,
               canvas->wraps ? 1 : 2.5 * canvas->pen);
}

/* A backdrop that fills the picture is dimmed beyond the edge of a flat world. */
static void dim_outside(const Canvas *canvas)
{
    cairo_t *cr = canvas->cr;
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_rectangle(cr, 0, 0, canvas->lens.width, canvas->lens.height);
    backdrop_path(canvas);
    pen_fill(cr, canvas->theme.margin, 0.6);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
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
    } else if (canvas->backdrop == BACKDROP_SEA) {
        draw_sea_life(canvas);
    } else {
        draw_walls(canvas);
    }
}

static bool same_vector(Vector a, Vector b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_drawn(const Canvas *canvas)
{
    const Scenery *scenery = canvas->scenery;
    const Lens *a = &scenery->drawn.lens;
    const Lens *b = &canvas->lens;
    return scenery->still != NULL && scenery->drawn.backdrop == canvas->backdrop &&
           scenery->drawn.dark == canvas->theme.dark && scenery->drawn.pen == canvas->pen &&
           scenery->drawn.ratio == canvas->pixels->ratio && a->width == b->width &&
           a->height == b->height && a->scale == b->scale &&
           a->space.boundary == b->space.boundary &&
           same_vector(space_size(&a->space), space_size(&b->space)) &&
           same_vector(a->target, b->target) && same_vector(a->corner, b->corner) &&
           same_vector(a->forward, b->forward) && same_vector(a->right, b->right);
}

static void copy_image(cairo_surface_t *to, cairo_surface_t *from)
{
    cairo_surface_flush(from);
    cairo_surface_flush(to);
    memcpy(image_row(to, 0), image_row(from, 0),
           (size_t)cairo_image_surface_get_stride(from) *
               (size_t)cairo_image_surface_get_height(from));
    cairo_surface_mark_dirty(to);
}

void draw_backdrop(const Canvas *canvas)
{
    Scenery *scenery = canvas->scenery;
    cairo_surface_t *image = cairo_get_target(canvas->cr);
    bool still = canvas->pixels != NULL && canvas->backdrop != BACKDROP_SEA;
    if (still && is_drawn(canvas)) {
        copy_image(image, scenery->still);
        return;
    }
    draw_afresh(canvas);
    if (still) {
        image_resize(&scenery->still, cairo_image_surface_get_width(image),
                     cairo_image_surface_get_height(image));
        if (cairo_surface_status(scenery->still) != CAIRO_STATUS_SUCCESS) {
            g_clear_pointer(&scenery->still, cairo_surface_destroy);
            return;
        }
        copy_image(scenery->still, image);
        scenery->drawn.lens = canvas->lens;
        scenery->drawn.backdrop = canvas->backdrop;
        scenery->drawn.dark = canvas->theme.dark;
        scenery->drawn.pen = canvas->pen;
        scenery->drawn.ratio = canvas->pixels->ratio;
    }
}
