#include "world/space.h"

/* How far inside a wall a stopped agent stands, as a share of the world, so that no rounding can
 * put it outside. */
#define SKIN 1e-9

static Vector from_axis(const Space *space, Vector place)
{
    return (Vector){place.x - space->width / 2, place.y - space->height / 2, 0};
}

bool space_contains(const Space *space, Vector place)
{
    if (place.x < 0 || place.x > space->width || place.y < 0 || place.y > space->height ||
        place.z < 0 || place.z > space->depth) {
        return false;
    }
    return space->boundary != BOUNDARY_DISH ||
           vector_length(from_axis(space, place)) <= space_dish_radius(space);
}

static double between_walls(double value, double length)
{
    return value <= 0 ? length * SKIN : value >= length ? length * (1 - SKIN) : value;
}

Vector space_nearest_inside(const Space *space, Vector place)
{
    place.z = fmin(fmax(place.z, 0), space->depth);
    if (space->boundary == BOUNDARY_BOUNCE) {
        return (Vector){between_walls(place.x, space->width), between_walls(place.y, space->height),
                        place.z};
    }
    Vector out = from_axis(space, place);
    if (vector_length(out) >= space_dish_radius(space)) {
        out = vector_scale(out, space_dish_radius(space) * (1 - SKIN) / vector_length(out));
        place.x = space->width / 2 + out.x;
        place.y = space->height / 2 + out.y;
    }
    return place;
}

double vector_pitch(Vector v)
{
    return angle_atan2(v.z, sqrt(v.x * v.x + v.y * v.y));
}
