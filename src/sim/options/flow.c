#include "base/angle.h"
#include "sim/options/noise.h"
#include "sim/options/options.h"

enum { STREAM_WIND = 0x77696e64 };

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
