/* Water, shafts of light, the surface and a sandy floor, worked out for each pixel of a small
 * image that is then stretched. It moves with the step, so it cannot be kept. */
#include "draw/backdrops/backdrop.h"

enum { TILE = 256, CELLS = 6, SHAFT_STEPS = 512, WATER_PIXELS = 512 * 288 };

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

/* Coordinates are in texels, and within a million of 0. */
static inline double sample(const float *tile, double x, double y)
{
    x += 1 << 20;
    y += 1 << 20;
    int column = (int)x;
    int row = (int)y;
    double across = x - column;
    const float *top = tile + (row & (TILE - 1)) * TILE;
    const float *bottom = tile + ((row + 1) & (TILE - 1)) * TILE;
    int left = column & (TILE - 1);
    int right = (column + 1) & (TILE - 1);
    double upper = top[left] + (top[right] - top[left]) * across;
    double lower = bottom[left] + (bottom[right] - bottom[left]) * across;
    return upper + (lower - upper) * (y - row);
}

/* Lengths are in diagonals of the world. */
typedef struct {
    const Ripples *ripples;
    Vector eye;
    double to_floor, to_surface; /* straight down and up */
    double drift;                /* of the caustics, in texels */
    double shafts[SHAFT_STEPS + 1];
} Sea;

/* `down` is the z of a unit ray. */
static Rgb water_color(double down)
{
    const Rgb level = {0.04, 0.35, 0.51};
    return down < 0 ? rgb_mix(level, (Rgb){0.17, 0.66, 0.76}, ease(0.03, -0.34, down))
                    : rgb_mix(rgb_mix(level, (Rgb){0.17, 0.66, 0.76}, ease(0.03, -0.34, down)),
                              (Rgb){0.02, 0.22, 0.39}, ease(0, 0.3, down));
}

static double dappling(const Sea *sea, double x, double y)
{
    const float *caustic = sea->ripples->caustic;
    double first = sample(caustic, x + sea->drift, y + sea->drift);
    double second = sample(caustic, 0.6 * x + 0.5 * y - sea->drift, 0.6 * y - 0.5 * x);
    return 0.3 * (first + second) + first * second;
}

static Rgb seen_along(const Sea *sea, Vector ray)
{
    const double visibility = 2.3;
    Rgb water = water_color(ray.z);
    double reach = (ray.z > 0 ? sea->to_floor : -sea->to_surface) / ray.z;
    if (!(reach > 0 && reach < visibility)) {
        return water;
    }
    double clear = ease(visibility, 0.25, reach);
    double x = (sea->eye.x + ray.x * reach) * TILE;
    double y = (sea->eye.y + ray.y * reach) * TILE;
    if (ray.z < 0) {
        return rgb_mix(water, (Rgb){0.75, 0.98, 0.98},
                       0.8 * clear * dappling(sea, 1.6 * x, 1.6 * y));
    }
    double sand = 0.8 + sample(sea->ripples->sand, 2 * x, 2 * y);
    double light = 0.42 * clear * dappling(sea, 3 * x, 3 * y);
    Rgb floor = {0.46 * sand + light, 0.62 * sand + light, 0.56 * sand + 0.8 * light};
    return rgb_mix(water, floor, 0.92 * clear * clear);
}

static Sea sea_make(const Canvas *canvas)
{
    const Lens *lens = &canvas->lens;
    double time = canvas->frame->state->step * fmax(canvas->world->settings.time, 10) / 1000;
    Sea sea = {.ripples = canvas->scenery->ripples, .drift = wrap_into(7 * time, TILE)};
    if (lens->perspective) {
        double diagonal = vector_length(space_size(&lens->space));
        Vector eye = vector_along(lens->target, lens->forward, -lens->distance);
        sea.eye = vector_along((Vector){0}, eye, 1 / diagonal);
        sea.to_floor = fmax(lens->space.depth / diagonal - sea.eye.z, 0.02);
        sea.to_surface = fmax(sea.eye.z, 0) + 0.13;
    }
    /* They turn with the camera, by whole waves in a full circle. */
    double yaw = atan2(lens->right.y, lens->right.x);
    for (int i = 0; i <= SHAFT_STEPS; i++) {
        double u = 1.0 * i / SHAFT_STEPS + yaw;
        double wave = sin(23 * u + 0.31 * time) + 0.8 * sin(41 * u - 0.43 * time + 1) +
                      0.55 * sin(79 * u + 0.6 * time + 2) + 0.3 * sin(151 * u - 0.9 * time);
        sea.shafts[i] = ease(-0.5, 2.3, wave);
    }
    return sea;
}

/* (x, y) is in the unit square. The shafts fan out from a sun far above it. */
static double shaft_light(const Sea *sea, double x, double y)
{
    double place = within(0.36 + (x - 0.2) * 0.9 / (y + 1.3), 0, 0.999) * SHAFT_STEPS;
    int index = (int)place;
    double shaft =
        sea->shafts[index] + (sea->shafts[index + 1] - sea->shafts[index]) * (place - index);
    double fade = (1 - y) * (1 - y);
    return fade * (0.3 * shaft + 0.14 * fade * (1 - fabs(x - 0.3)));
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
    image_resize(&scenery->water, width, height);

    double focal = lens->scale * lens->distance;
    for (int row = 0; row < height; row++) {
        uint32_t *pixels = image_row(scenery->water, row);
        double y = (row + 0.5) / height;
        Vector middle = vector_along(vector_along((Vector){0}, lens->forward, focal), lens->down,
                                     (y - 0.5) * lens->height);
        for (int column = 0; column < width; column++) {
            double x = (column + 0.5) / width;
            Vector ray = vector_along(middle, lens->right, (x - 0.5) * lens->width);
            Rgb color =
                lens->perspective
                    ? seen_along(&sea, vector_along((Vector){0}, ray, 1 / vector_length(ray)))
                    : water_color(0.6 * (y - 0.45));
            color = rgb_mix(color, (Rgb){0.72, 0.97, 0.95}, shaft_light(&sea, x, y));
            double corner = (x - 0.5) * (x - 0.5) + (y - 0.4) * (y - 0.4);
            pixels[column] = pixel_pack(rgb_mix(color, canvas->theme.margin, 0.75 * corner));
        }
    }
    cairo_surface_mark_dirty(scenery->water);
    paint_stretched(canvas->cr, scenery->water, (Box){0, 0, lens->width, lens->height});
}
