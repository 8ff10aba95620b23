#include "sim/options/options.h"

#include "base/angle.h"

Vector flow_at(const World *world, int step)
{
    (void)world;
    (void)step;
    return (Vector){0};
}

void boundary_keep(const Space *space, const Profile *profile, Agent *agent)
{
    (void)profile;
    agent->x = wrap_into(agent->x, space->width);
    agent->y = wrap_into(agent->y, space->height);
}

void life_step(const World *world, State *state, GArray *events)
{
    (void)world;
    (void)state;
    (void)events;
}
