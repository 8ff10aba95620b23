/* Water, shafts of light, the surface and a sandy floor, worked out for each pixel of a small
 * image that is then stretched. It moves with the step, so it cannot be kept. */
#include "draw/backdrops/backdrop.h"
#include "sim/options/options.h"

enum { TILE = 256, CELLS = 6, SHAFT_STEPS = 1024, WATER_PIXELS = 448 * 252 };

/* Patterns that tile. */
struct Ripples {
    float caustic[TILE * TILE];
    float sand[TILE * TILE];
};

/* Bright along the borders between scattered cells, as light is under small waves. */
static double caustic_at(double x, double y)
{
    double u =
        CELLS * (x + 0.022 * sin(FULL_TURN * 4 * y) + 0.01 * sin(FULL_TURN * (7 * y + 3 * x)));
    double v =
        CELLS * (y + 0.022 * sin(FULL_TURN * 5 * x) + 0.01 * sin(FULL_TURN * (8 * x - 2 * y)));
    double nearest = 9;
    double second = 9;
    for (int i = 0; i < 9; i++) {
        int column = (int)floor(u) + i % 3 - 1;
        int row = (int)floor(v) + i / 3 - 1;
        int cell = (column + 2 * CELLS) % CELLS + CELLS * ((row + 2 * CELLS) % CELLS);
        double distance =
            point_distance((Point){u, v}, (Point){column + 0.1 + 0.8 * scatter(cell, 1),
                                                  row + 0.1 + 0.8 * scatter(cell, 2)});
        second = fmin(second, fmax(nearest, distance));
        nearest = fmin(nearest, distance);
    }
    return exp(-7 * (second - nearest));
}

static Ripples *ripples_new(void)
{
    Ripples *ripples = g_new(Ripples, 1);
    for (int row = 0; row < TILE; row++) {
        for (int column = 0; column < TILE; column++) {
            double x = (double)column / TILE;
            double y = (double)row / TILE;
            double dune = sin(FULL_TURN * (x + y) + 2 * sin(FULL_TURN * x));
            double ridge =
                sin(FULL_TURN * (14 * y + 3 * x) + 3 * sin(FULL_TURN * 3 * x) + 2 * dune);
            ripples->caustic[row * TILE + column] = (float)caustic_at(x, y);
            ripples->sand[row * TILE + column] = (float)(0.07 * dune + 0.05 * ridge);
        }
    }
    return ripples;
}

/* A point that steps evenly across a tile, in 65,536ths of a texel. Overflow wraps it round. */
typedef struct {
    uint32_t x, y, dx, dy;
} Walk;

static uint32_t to_fixed(double tiles)
{
    return (uint32_t)(wrap_into(tiles, 1) * TILE * 65536);
}

static Walk walk_make(Point start, Point step, double frequency, Point shift)
{
    return (Walk){to_fixed(start.x * frequency + shift.x), to_fixed(start.y * frequency + shift.y),
                  to_fixed(step.x * frequency), to_fixed(step.y * frequency)};
}

static inline float walk_next(Walk *walk, const float *tile)
{
    const float *top = tile + (walk->y >> 16) % TILE * TILE;
    const float *bottom = tile + ((walk->y >> 16) + 1) % TILE * TILE;
    uint32_t left = (walk->x >> 16) % TILE;
    uint32_t right = (left + 1) % TILE;
    float across = (float)(walk->x & 0xffff) / 65536;
    float down = (float)(walk->y & 0xffff) / 65536;
    float upper = top[left] + (top[right] - top[left]) * across;
    float lower = bottom[left] + (bottom[right] - bottom[left]) * across;
    walk->x += walk->dx;
    walk->y += walk->dy;
    return upper + (lower - upper) * down;
}

/* Lengths are in diagonals of the world. */
typedef struct {
    const Lens *lens;
    const Ripples *ripples;
    Vector eye;
    double to_floor, to_surface; /* straight down and up */
    double drift;                /* of the caustics, in tiles */
    float shafts[SHAFT_STEPS];
} Sea;

/* In seconds. */
static double sea_time(const Canvas *canvas)
{
    return canvas->frame->state->step * within(canvas->world->settings.time, 10, 100) / 1000;
}

static Sea sea_make(const Canvas *canvas)
{
    const Lens *lens = &canvas->lens;
    double time = sea_time(canvas);
    Sea sea = {.lens = lens, .ripples = canvas->scenery->ripples, .drift = 0.03 * time};
    if (lens->perspective) {
        double diagonal = vector_length(space_size(&lens->space));
        Vector eye = vector_along(lens->target, lens->forward, -lens->distance);
        sea.eye = vector_scale(eye, 1 / diagonal);
        sea.to_floor = fmax(lens->space.depth / diagonal - sea.eye.z, 0.02);
        sea.to_surface = fmax(sea.eye.z, 0) + 0.02;
    }
    /* They turn with the camera, by whole waves in a full circle. */
    double yaw = atan2(lens->right.y, lens->right.x);
    for (int i = 0; i < SHAFT_STEPS; i++) {
        double u = 1.0 * i / SHAFT_STEPS + yaw;
        double wave = sin(23 * u + 0.31 * time) + 0.8 * sin(41 * u - 0.43 * time + 1) +
                      0.55 * sin(79 * u + 0.6 * time + 2) + 0.3 * sin(151 * u - 0.9 * time);
        sea.shafts[i] = (float)ease(-0.7, 2.4, wave);
    }
    return sea;
}

/* Red, green and blue from 0 to 255, and a spare. */
typedef float Light __attribute__((vector_size(16)));

static Light light_of(Rgb color, double amount)
{
    return (Light){(float)color.r, (float)color.g, (float)color.b, 0} * (float)(255 * amount);
}

/* The camera never rolls, so one row of the picture sees the floor or the surface at one distance,
 * along a straight line. */
typedef struct {
    Light base;
    Light sand, dapple; /* what each pattern adds; all zero where the row sees only water */
    bool patterned;
    Walk dunes, first, second;
} SeaRow;

/* `fall` is how far a ray drops for each length that it goes forward. */
static Rgb water_color(double fall)
{
    Rgb color = rgb_mix((Rgb){0.035, 0.36, 0.54}, (Rgb){0.13, 0.64, 0.75}, ease(0.1, -0.2, fall));
    return rgb_mix(color, (Rgb){0.02, 0.29, 0.47}, ease(0.05, 0.25, fall));
}

static SeaRow row_make(const Sea *sea, double y, int width)
{
    const double visibility = 2.7;
    const Lens *lens = sea->lens;
    if (!lens->perspective) {
        return (SeaRow){.base = light_of(water_color(0.45 * (y - 0.35)), 1)};
    }
    double focal = lens->scale * lens->distance;
    Vector ray = vector_along(lens->forward, lens->down, (y - 0.5) * lens->height / focal);
    Rgb water = water_color(ray.z);
    double reach = (ray.z > 0 ? sea->to_floor : -sea->to_surface) / ray.z;
    if (!(reach > 0 && reach < visibility)) {
        return (SeaRow){.base = light_of(water, 1)};
    }
    double clear = ease(visibility, 0.5, reach);
    double span = reach * lens->width / focal;
    Vector from = vector_along(vector_along(sea->eye, ray, reach), lens->right, -span / 2);
    Point start = {from.x, from.y};
    Point step = {lens->right.x * span / width, lens->right.y * span / width};
    double fine = ray.z > 0 ? 2.6 : 1.3;
    SeaRow row = {.patterned = true,
                  .dunes = walk_make(start, step, 1.6, (Point){0, 0}),
                  .first = walk_make(start, step, fine, (Point){sea->drift, sea->drift}),
                  .second = walk_make(point_across(start), point_across(step), 0.77 * fine,
                                      (Point){-sea->drift, 0.4})};
    if (ray.z > 0) {
        const Rgb sand = {0.44, 0.64, 0.6};
        double seen = 0.95 * clear * clear * clear;
        row.base = light_of(rgb_mix(water, sand, seen), 1);
        row.sand = light_of(sand, seen);
        row.dapple = light_of((Rgb){0.5, 0.48, 0.36}, seen * clear);
    } else {
        row.base = light_of(water, 1);
        row.dapple = light_of((Rgb){0.55, 0.4, 0.3}, 0.9 * clear * clear);
    }
    return row;
}

/* (x, y) is in the unit square. The shafts fan out from a sun far above it. */
static void shade_row(const Sea *sea, double y, uint32_t *pixels, int width)
{
    const Light sunlight = light_of((Rgb){0.74, 0.98, 0.95}, 1);
    const Light gloom = light_of((Rgb){0.01, 0.13, 0.27}, 1);
    SeaRow row = row_make(sea, y, width);
    float fade = (float)pow(1 - y, 1.6);
    float fan = (float)(0.9 / (y + 1.3));
    float off_middle = (float)((y - 0.45) * (y - 0.45));
    for (int column = 0; column < width; column++) {
        float x = ((float)column + 0.5F) / (float)width;
        Light light = row.base;
        if (row.patterned) {
            float first = walk_next(&row.first, sea->ripples->caustic);
            float second = walk_next(&row.second, sea->ripples->caustic);
            light += row.sand * walk_next(&row.dunes, sea->ripples->sand) +
                     row.dapple * (0.3F * (first + second) + first * second);
        }
        float shaft = sea->shafts[(int)((0.36F + (x - 0.2F) * fan) * SHAFT_STEPS)];
        light += (sunlight - light) * fade * (0.3F * shaft + 0.16F * fade * (1 - fabsf(x - 0.3F)));
        light += (gloom - light) * (0.9F * (x - 0.5F) * (x - 0.5F) + 0.45F * off_middle);
        pixels[column] = 0xff000000U | (uint32_t)MIN((int)light[0], 255) << 16 |
                         (uint32_t)MIN((int)light[1], 255) << 8 | (uint32_t)MIN((int)light[2], 255);
    }
}

/* Weed and drifting specks show the depth and the surge. They are no part of the run. */

typedef struct {
    double diagonal;
    double time; /* seconds */
    Vector lean; /* with the flow, up to a length of about 1 */
} Swell;

static void draw_blade(const Canvas *canvas, const Swell *swell, Vector root, int blade,
                       double height, Rgb color, double alpha)
{
    enum { JOINTS = 7 };
    Point outline[2 * JOINTS];
    double phase = FULL_TURN * scatter(blade, 5);
    Vector splay = {scatter(blade, 6) - 0.5, scatter(blade, 7) - 0.5, 0};
    for (int i = 0; i < JOINTS; i++) {
        double up = (double)i / (JOINTS - 1);
        Vector at = vector_along(root, splay, 0.55 * height * up);
        at = vector_along(at, swell->lean, 0.28 * height * up * up);
        at = vector_along(at, (Vector){0.8, 0.6, 0},
                          0.06 * height * up * sin(phase + 7 * up - 1.3 * swell->time));
        at.z -= height * up;
        Spot spot = lens_project(&canvas->lens, at);
        double half = 0.0045 * swell->diagonal * spot.scale * sin(M_PI * (0.12 + 0.88 * up));
        outline[i] = (Point){spot.x - half, spot.y};
        outline[2 * JOINTS - 1 - i] = (Point){spot.x + half, spot.y};
    }
    path_blob(canvas->pen, outline, G_N_ELEMENTS(outline));
    pen_draw(canvas->pen, &(Fill){.color = color, .alpha = alpha, .rough = true}, NULL);
}

/* Far-off reefs, all round the horizon. Their feet are lost in the haze. */
static void draw_reefs(Pen *pen, double picture_width, double picture_height, const void *data)
{
    enum { REEFS = 26, PEAKS = 15 };
    const Lens *lens = data;
    pen_save(pen);
    pen_scale(pen, picture_width / lens->width, picture_height / lens->height);
    double diagonal = vector_length(space_size(&lens->space));
    for (int reef = 0; reef < REEFS; reef++) {
        double near = (double)reef / REEFS;
        double angle = 2.4 * reef;
        double out = diagonal * (1.15 - 0.5 * near);
        Spot foot = lens_project(lens, (Vector){lens->space.width / 2 + out * cos(angle),
                                                lens->space.height / 2 + out * sin(angle),
                                                lens->space.depth});
        double alpha = ease(0.3, 0.5, (foot.depth - lens->distance) / diagonal) *
                       ease(0.6, 0.25, lens->forward.z) * (0.16 + 0.3 * near);
        double half = diagonal * foot.scale * (0.13 + 0.15 * scatter(reef, 21));
        double height = half * (0.35 + 0.45 * scatter(reef, 22));
        if (alpha <= 0) {
            continue;
        }
        Point outline[PEAKS];
        for (int i = 0; i < PEAKS; i++) {
            double across = 2.0 * i / (PEAKS - 1) - 1;
            double rise = (1 - across * across) * (0.3 + cloudiness(0.55 * i, 7.3 * reef, 2));
            outline[i] = (Point){foot.x + half * across, foot.y - height * rise};
        }
        path_blob(pen, outline, PEAKS);
        Gradient fade = {.from = {0, foot.y - 0.6 * height}, .to = {0, foot.y}};
        gradient_stop(&fade, 0, (Rgb){0.01, 0.2, 0.36}, alpha);
        gradient_stop(&fade, 1, (Rgb){0.01, 0.2, 0.36}, 0);
        pen_fill_with(pen, &fade);
    }
    pen_restore(pen);
}

/* It grows in a ring round the world. Whatever would stand in front of the agents fades away. */
static void draw_weed(const Canvas *canvas, const Swell *swell)
{
    enum { CLUMPS = 34, BLADES = 4 };
    const Lens *lens = &canvas->lens;
    for (int clump = 0; clump < CLUMPS; clump++) {
        double angle = FULL_TURN * (clump + 1.6 * scatter(clump, 1)) / CLUMPS;
        double out = 0.56 + 0.4 * scatter(clump, 2);
        Vector root = {lens->space.width * (0.5 + out * cos(angle)),
                       lens->space.height * (0.5 + out * sin(angle)), lens->space.depth};
        Spot spot = lens_project(lens, root);
        double beyond = (spot.depth - lens->distance) / swell->diagonal;
        double alpha = ease(-0.14, -0.04, beyond) * (1 - 0.85 * ease(-0.05, 0.6, beyond));
        double sprawl = 0.2 * swell->diagonal * spot.scale;
        bool in_view = alpha > 0 && spot.x > -sprawl && spot.x < lens->width + sprawl;
        for (int i = 0; i < BLADES && in_view; i++) {
            int blade = clump * BLADES + i;
            double height = fmin(lens->space.depth, 0.4 * swell->diagonal) *
                            (0.2 + 0.5 * scatter(clump, 3)) * (0.5 + 0.5 * scatter(blade, 4));
            Rgb color = rgb_mix((Rgb){0.01, 0.26, 0.3}, (Rgb){0.16, 0.56, 0.38}, scatter(blade, 8));
            draw_blade(canvas, swell, root, blade, height, color, 0.9 * alpha);
        }
    }
}

static void draw_specks(const Canvas *canvas, const Swell *swell)
{
    const Lens *lens = &canvas->lens;
    for (int i = 0; i < 140; i++) {
        double sunk = wrap_into(scatter(i, 11) + 0.012 * swell->time * (0.4 + scatter(i, 12)), 1);
        Vector at = {lens->space.width * (1.3 * scatter(i, 13) - 0.15),
                     lens->space.height * (1.3 * scatter(i, 14) - 0.15), lens->space.depth * sunk};
        Spot spot = lens_project(lens, vector_along(at, swell->lean, 0.02 * swell->diagonal));
        double radius = 0.0011 * swell->diagonal * spot.scale * (0.5 + scatter(i, 15));
        path_circle(canvas->pen, spot_point(spot), fmin(radius, 4));
        pen_fill(canvas->pen, (Rgb){0.8, 0.97, 1},
                 0.4 * sin(M_PI * sunk) * (1 - canvas_haze(canvas, spot.depth)));
    }
}

static void draw_sea_life(const Canvas *canvas)
{
    int step = canvas->frame->state->step;
    Swell swell = {.diagonal = vector_length(space_size(&canvas->lens.space)),
                   .time = sea_time(canvas)};
    Vector flow = flow_at(canvas->world, step);
    swell.lean = vector_scale(flow, 1 / hypot(vector_length(flow), swell.diagonal / 1500));
    draw_weed(canvas, &swell);
    draw_specks(canvas, &swell);
}

void draw_sea(const Canvas *canvas)
{
    const Lens *lens = &canvas->lens;
    Scenery *scenery = canvas->scenery;
    if (scenery->ripples == NULL) {
        scenery->ripples = ripples_new();
    }
    Sea sea = sea_make(canvas);
    double shrink = fmin(1, sqrt(WATER_PIXELS / (lens->width * lens->height)));
    int width = (int)ceil(lens->width * shrink);
    int height = (int)ceil(lens->height * shrink);
    bitmap_resize(&scenery->water, width, height);
    for (int row = 0; row < height; row++) {
        shade_row(&sea, (row + 0.5) / height, scenery->water->data + row * width, width);
    }
    const PenCalls *calls = canvas->pen->calls;
    if (lens->perspective && calls->paint_bitmap != NULL) {
        calls->paint_bitmap(scenery->water, draw_reefs, lens);
    }
    calls->stretch(canvas->pen, scenery->water, (Box){0, 0, lens->width, lens->height});
    if (lens->perspective && calls->paint_bitmap == NULL) {
        draw_reefs(canvas->pen, lens->width, lens->height, lens);
    }
    if (lens->perspective) {
        draw_sea_life(canvas);
    }
}
