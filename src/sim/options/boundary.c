#include "base/angle.h"
#include "sim/options/options.h"

/* In a box each wall mirrors on its own, so a corner sends an agent straight back. */
static Vector mirror(Vector motion, Vector outward)
{
    double into = vector_dot(motion, outward);
    if (into <= 0) {
        return motion; /* the flow brought it here, and it is leaving already */
    }
    return vector_subtract(motion, vector_scale(outward, 2 * into / vector_dot(outward, outward)));
}

void boundary_bounce(const Space *space, Agent *agent, Vector outward)
{
    double gear = agent->speed < 0 ? -1 : 1;
    WeightedForce facing = force_make(gear, agent->heading);
    Vector before = {facing.fx, facing.fy, 0};
    Vector after;
    if (space->boundary == BOUNDARY_DISH) {
        after = mirror(before, (Vector){outward.x, outward.y, 0});
    } else {
        after = mirror(mirror(before, (Vector){outward.x, 0, 0}), (Vector){0, outward.y, 0});
    }
    if (after.x != before.x || after.y != before.y) {
        agent->heading = wrap_into(angle_atan2(gear * after.y, gear * after.x), FULL_TURN);
    }
    if (gear * agent->pitch * outward.z > 0) {
        agent->pitch = -agent->pitch;
    }
}

static double inward_along(double value, double length, double margin)
{
    return fmax(1 - value / margin, 0) - fmax(1 - (length - value) / margin, 0);
}

Vector boundary_inward(const Space *space, Vector place, double margin)
{
    if (space_wraps(space) || margin <= 0) {
        return (Vector){0};
    }
    Vector inward = {0};
    if (space->boundary == BOUNDARY_DISH) {
        Vector to_axis = {space->width / 2 - place.x, space->height / 2 - place.y, 0};
        double gap = space_dish_radius(space) - vector_length(to_axis);
        inward = vector_with_length(to_axis, fmax(1 - gap / margin, 0));
    } else {
        inward.x = inward_along(place.x, space->width, margin);
        inward.y = inward_along(place.y, space->height, margin);
    }
    inward.z = inward_along(place.z, space->depth, margin);
    return inward;
}
