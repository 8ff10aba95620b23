/* Small sums that the drawing code shares. */
#pragma once

#include "world/space.h"

typedef struct {
    double x, y;
} Point;

typedef struct {
    double left, top, right, bottom;
} Box;

static inline Point point_along(Point from, Point direction, double distance)
{
    return (Point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline Point point_between(Point from, Point to, double part)
{
    return (Point){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

static inline double point_distance(Point a, Point b)
{
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* The unit vector from one to the other, or +x if they are the same. */
static inline Point point_direction(Point from, Point to)
{
    double length = point_distance(from, to);
    return length > 0 ? (Point){(to.x - from.x) / length, (to.y - from.y) / length} : (Point){1, 0};
}

/* How far `point` is from `origin` in a direction. */
static inline double point_ahead(Point origin, Point direction, Point point)
{
    return (point.x - origin.x) * direction.x + (point.y - origin.y) * direction.y;
}

/* A quarter turn to the right. */
static inline Point point_across(Point direction)
{
    return (Point){-direction.y, direction.x};
}

static inline bool turns_right(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
}

static inline Box box_around(Point centre, double half_width, double half_height)
{
    return (Box){centre.x - half_width, centre.y - half_height, centre.x + half_width,
                 centre.y + half_height};
}

static inline Point box_middle(Box box)
{
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

/* With its edges on whole pixels, of which there are `ratio` to a unit. */
static inline Box box_rounded(Box box, double ratio)
{
    return (Box){round(box.left * ratio) / ratio, round(box.top * ratio) / ratio,
                 round(box.right * ratio) / ratio, round(box.bottom * ratio) / ratio};
}

static inline bool boxes_meet(Box a, Box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline Box box_overlap(Box a, Box b)
{
    return (Box){fmax(a.left, b.left), fmax(a.top, b.top), fmin(a.right, b.right),
                 fmin(a.bottom, b.bottom)};
}

static inline Vector vector_along(Vector from, Vector direction, double distance)
{
    return (Vector){from.x + direction.x * distance, from.y + direction.y * distance,
                    from.z + direction.z * distance};
}

static inline Vector space_size(const Space *space)
{
    return (Vector){space->width, space->height, space->depth};
}

static inline double within(double value, double low, double high)
{
    return value > low ? (value < high ? value : high) : low;
}

/* 0 at `from` and 1 at `to`, with no corners. */
static inline double ease(double from, double to, double value)
{
    double part = within((value - from) / (to - from), 0, 1);
    return part * part * (3 - 2 * part);
}
