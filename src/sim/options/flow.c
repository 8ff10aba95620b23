/* What the world itself does to a mover: wind, surge, and the nearness of walls. */
#include "base/random.h"
#include "sim/options/options.h"

enum { STREAM_WIND = 0x77696e64 };

double noise_at(int seed, uint64_t purpose, uint64_t id, int64_t step, int period)
{
    uint64_t knot = (uint64_t)(step / period);
    Random before = random_stream((uint64_t)seed, purpose, id, knot);
    Random after = random_stream((uint64_t)seed, purpose, id, knot + 1);
    double from = random_between(&before, -1, 1);
    double to = random_between(&after, -1, 1);
    double t = (double)(step % period) / period;
    return from + (to - from) * t * t * (3 - 2 * t);
}

Vector wind_at(const World *world, int step)
{
    const Settings *settings = &world->settings;
    const WorldOptions *options = &settings->options;
    if (options->wind == 0) {
        return (Vector){0};
    }
    Agent vane = {.heading = options->wind_heading, .pitch = options->wind_pitch};
    if (options->wind_wander > 0) {
        /* A full turn each way, so that easing between two values favours no direction. */
        vane.heading +=
            FULL_TURN * noise_at(settings->seed, STREAM_WIND, 0, step, options->wind_wander);
        if (settings->space.depth > 0) {
            vane.pitch =
                angle_asin(noise_at(settings->seed, STREAM_WIND, 1, step, options->wind_wander));
        }
    }
    return vector_scale(agent_direction(&vane), options->wind);
}

Vector flow_at(const World *world, int step)
{
    const WorldOptions *options = &world->settings.options;
    Vector flow = wind_at(world, step);
    if (options->surge > 0) {
        double phase = FULL_TURN * (step % options->surge_period) / options->surge_period;
        WeightedForce surge = force_make(options->surge * angle_sin(phase), options->surge_heading);
        flow = vector_add(flow, (Vector){surge.fx, surge.fy, 0});
    }
    return flow;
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
