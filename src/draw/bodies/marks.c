#include "draw/bodies/marks.h"

#include <string.h>

static const Rgb white = {1, 1, 1};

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

static const struct {
    void (*draw)(Pen *pen, const Mark *mark, double alpha);
    double radius; /* how far from its centre it can paint */
    bool turns;    /* its angle matters */
} shapes[] = {
    [MARK_DART] = {dart, 0.66, true},     [MARK_HUNTER] = {hunter, 0.78, true},
    [MARK_ROCK] = {rock, 0.66, false},    [MARK_BUBBLE] = {bubble, 0.66, false},
    [MARK_LAMP] = {lamp, 1.5, false},     [MARK_MORSEL] = {morsel, 1.5, false},
    [MARK_STAR] = {star, 1.7, false},     [MARK_BALL] = {ball, 0.66, false},
    [MARK_SHADOW] = {shadow, 0.66, true}, [MARK_ANT] = {ant, 0.78, true},
    [MARK_NEST] = {nest, 0.78, false},    [MARK_HEAP] = {heap, 0.78, false},
    [MARK_CRUMB] = {crumb, 0.66, false},  [MARK_HALO] = {halo, 0.66, false},
};

void draw_mark(Pen *pen, const Mark *mark, Point at, double alpha)
{
    pen_save(pen);
    pen_translate(pen, at.x, at.y);
    pen_scale(pen, mark->size, mark->size);
    if (shapes[mark->shape].turns && mark->shape != MARK_SHADOW) {
        pen_rotate(pen, mark->angle);
    }
    shapes[mark->shape].draw(pen, mark, alpha);
    pen_restore(pen);
}

/* The rest of this file keeps marks as sprites. */

enum { TURNS = 64, PHASES = 3, SIZES_AN_OCTAVE = 12, MAX_RADIUS = 64, MAX_BYTES = 64 << 20 };

/* All that a sprite's pixels depend on, but for its turn and its place within a pixel. */
typedef struct {
    uint32_t shape, color, edge;
    int32_t size;
    float ratio;
} Likeness;

typedef struct {
    Likeness likeness;
    int radius;       /* in pixels */
    size_t count;     /* PHASES * PHASES for each turn */
    Sprite *stamps[]; /* each is made when it is first needed */
} SpriteSheet;

struct Sprites {
    GHashTable *sheets; /* Likeness -> SpriteSheet */
    size_t bytes;

    /* Neighbours in a crowd are mostly alike. */
    SpriteSheet *last_sheet;
    Mark last_mark;
};

static guint likeness_hash(const void *key)
{
    const Likeness *likeness = key;
    return ((likeness->color * 31 + likeness->edge) * 31 + (guint)likeness->size) * 31 +
           likeness->shape;
}

static gboolean likeness_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Likeness)) == 0;
}

static void sheet_free(void *data)
{
    SpriteSheet *sheet = data;
    for (size_t i = 0; i < sheet->count; i++) {
        sprite_free(sheet->stamps[i]);
    }
    g_free(sheet);
}

Sprites *sprites_new(void)
{
    Sprites *sprites = g_new0(Sprites, 1);
    sprites->sheets = g_hash_table_new_full(likeness_hash, likeness_equal, NULL, sheet_free);
    return sprites;
}

void sprites_free(Sprites *sprites)
{
    g_hash_table_unref(sprites->sheets);
    g_free(sprites);
}

/* Made from the likeness alone, so that it does not matter which mark asked for it first. */
static Mark mark_of(const Likeness *likeness, size_t turn)
{
    return (Mark){(MarkShape)likeness->shape, exp2((double)likeness->size / SIZES_AN_OCTAVE),
                  FULL_TURN * (double)turn / TURNS, pixel_unpack(likeness->color),
                  pixel_unpack(likeness->edge)};
}

static SpriteSheet *find_sheet(Sprites *sprites, const Mark *mark, double ratio)
{
    const Mark *last = &sprites->last_mark;
    if (sprites->last_sheet != NULL && last->shape == mark->shape && last->size == mark->size &&
        rgb_equal(last->color, mark->color) && rgb_equal(last->edge, mark->edge) &&
        sprites->last_sheet->likeness.ratio == (float)ratio) {
        return sprites->last_sheet;
    }
    Likeness likeness = {mark->shape, pixel_pack(mark->color), pixel_pack(mark->edge),
                         (int32_t)lround(log2(mark->size) * SIZES_AN_OCTAVE), (float)ratio};
    SpriteSheet *sheet = g_hash_table_lookup(sprites->sheets, &likeness);
    if (sheet == NULL) {
        size_t count = (size_t)PHASES * PHASES * (shapes[mark->shape].turns ? TURNS : 1);
        size_t bytes = sizeof *sheet + count * sizeof *sheet->stamps;
        sheet = g_malloc0(bytes);
        sheet->likeness = likeness;
        sheet->count = count;
        sheet->radius =
            (int)ceil(shapes[mark->shape].radius * mark_of(&likeness, 0).size * likeness.ratio);
        sprites->bytes += bytes;
        g_hash_table_insert(sprites->sheets, &sheet->likeness, sheet);
    }
    sprites->last_mark = *mark;
    sprites->last_sheet = sheet;
    return sheet;
}

typedef struct {
    const SpriteSheet *sheet;
    size_t turn, across, down;
} Placing;

static void paint_sprite(Pen *pen, G_GNUC_UNUSED double width, G_GNUC_UNUSED double height,
                         const void *data)
{
    const Placing *placing = data;
    const SpriteSheet *sheet = placing->sheet;
    pen_translate(pen, sheet->radius + ((double)placing->across + 0.5) / PHASES,
                  sheet->radius + ((double)placing->down + 0.5) / PHASES);
    pen_scale(pen, sheet->likeness.ratio, sheet->likeness.ratio);
    Mark mark = mark_of(&sheet->likeness, placing->turn);
    draw_mark(pen, &mark, (Point){0, 0}, 1);
}

bool sprites_stamp(Sprites *sprites, Pen *pen, const Mark *mark, Point at, double alpha)
{
    /* A shadow is flat and blurred: it takes little room, and needs no place within a pixel. */
    bool shadow = mark->shape == MARK_SHADOW;
    if (shapes[mark->shape].radius * mark->size * pen->ratio > MAX_RADIUS * (shadow ? 4 : 1)) {
        return false;
    }
    if (sprites->bytes > MAX_BYTES) {
        g_hash_table_remove_all(sprites->sheets);
        sprites->bytes = 0;
        sprites->last_sheet = NULL;
    }
    SpriteSheet *sheet = find_sheet(sprites, mark, pen->ratio);

    /* Kept above zero, where a cast rounds down. */
    enum { BIAS = 1024 };
    size_t x = (size_t)((at.x * pen->ratio + BIAS) * PHASES);
    size_t y = (size_t)((at.y * pen->ratio + BIAS) * PHASES);
    x -= shadow ? x % PHASES : 0;
    y -= shadow ? y % PHASES : 0;
    size_t turn = shapes[mark->shape].turns
                      ? (size_t)(mark->angle * (TURNS / FULL_TURN) + TURNS + 0.5) % TURNS
                      : 0;
    Sprite **stamp = &sheet->stamps[(turn * PHASES + y % PHASES) * PHASES + x % PHASES];
    if (*stamp == NULL) {
        int side = 2 * sheet->radius + 1;
        *stamp = pen->calls->keep(pen, side, side, paint_sprite,
                                  &(Placing){sheet, turn, x % PHASES, y % PHASES});
        sprites->bytes += (*stamp)->bytes;
    }
    pen->calls->stamp(pen, *stamp, (int)(x / PHASES) - BIAS - sheet->radius,
                      (int)(y / PHASES) - BIAS - sheet->radius, alpha);
    return true;
}
