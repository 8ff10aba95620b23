/* The shape of a world. x runs right and y down; z runs from the surface, at 0, to `depth`. */
#pragma once

#include "base/angle.h"

#include <math.h>
#include <stdbool.h>

typedef enum { BOUNDARY_WRAP, BOUNDARY_BOUNCE, BOUNDARY_DISH } Boundary;

typedef struct {
    double width, height;
    double depth; /* 0 in a flat world */
    int boundary; /* Boundary */
} Space;

typedef struct {
    double x, y, z;
} Vector;

static inline bool space_wraps(const Space *space)
{
    return space->boundary == BOUNDARY_WRAP;
}

/* The shorter way round a loop. Exactly half of it keeps its sign. */
static inline double loop_offset(double offset, double length)
{
    return fabs(offset) > length / 2 ? offset - copysign(length, offset) : offset;
}

/* The shortest way from one point of the world to another. */
static inline Vector space_offset(const Space *space, Vector from, Vector to)
{
    Vector offset = {to.x - from.x, to.y - from.y, to.z - from.z};
    if (space_wraps(space)) {
        offset.x = loop_offset(offset.x, space->width);
        offset.y = loop_offset(offset.y, space->height);
        offset.z = loop_offset(offset.z, space->depth);
    }
    return offset;
}

static inline double vector_length(Vector v)
{
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline Vector vector_add(Vector a, Vector b)
{
    return (Vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vector vector_subtract(Vector a, Vector b)
{
    return (Vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vector vector_scale(Vector v, double factor)
{
    return (Vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline double vector_dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* The largest of its parts: how far it reaches from the middle of a cube. */
static inline double vector_extent(Vector v)
{
    return fmax(fmax(fabs(v.x), fabs(v.y)), fabs(v.z));
}

/* The same direction; zero stays zero. */
static inline Vector vector_with_length(Vector v, double length)
{
    double now = vector_length(v);
    return now > 0 ? vector_scale(v, length / now) : (Vector){0};
}

/* From -pi / 2 to pi / 2, growing towards +z. */
double vector_pitch(Vector v);

/* Whether a place is within the edges, and within the dish if there is one. */
bool space_contains(const Space *space, Vector place);

Vector space_nearest_inside(const Space *space, Vector place);

/* The place wrapped round, or the nearest one inside the walls or the dish. */
static inline Vector space_confine(const Space *space, Vector place)
{
    if (!space_wraps(space)) {
        return space_nearest_inside(space, place);
    }
    return (Vector){wrap_into(place.x, space->width), wrap_into(place.y, space->height),
                    space->depth > 0 ? wrap_into(place.z, space->depth) : 0};
}

/* What stands for a pixel: 1, but less in a world as small as the unit cube. */
static inline double space_pixel(const Space *space)
{
    double side = fmax(space->width, space->height);
    return side < 10 ? side / 500 : 1;
}

/* The dish is the largest circle about the world's centre; with depth, a cylinder. */
static inline double space_dish_radius(const Space *space)
{
    return fmin(space->width, space->height) / 2;
}
