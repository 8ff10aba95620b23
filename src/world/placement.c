#include "world/placement.h"

#include "base/angle.h"
#include "base/random.h"

enum { UNPLACED = -1, STREAM_PLACEMENT = 0x706c6163 };

void placement_add(World *world, const Blueprint *blueprint, Origin origin)
{
    bool counted = blueprint->placement.count >= 0;
    Blueprint each = *blueprint;
    each.agent.id = UNPLACED;
    for (int i = 0; i < (counted ? blueprint->placement.count : 1); i++) {
        world_add(world, &each)->id = counted ? UNPLACED : blueprint->agent.id;
        g_array_index(world->origins, Origin, world->origins->len - 1) = origin;
    }
    State *start = world_start(world);
    start->next_id = MAX(start->next_id, blueprint->agent.id + 1);
}

void placement_settle(World *world)
{
    const Settings *settings = &world->settings;
    State *start = world_start(world);
    for (size_t i = 0; i < start->count; i++) {
        Agent *agent = &start->agents[i];
        if (agent->id == UNPLACED) {
            Random random = random_stream((uint64_t)settings->seed, STREAM_PLACEMENT, i, 0);
            agent->id = start->next_id++;
            agent->x = random_between(&random, 0, settings->space.width);
            agent->y = random_between(&random, 0, settings->space.height);
            agent->z = random_between(&random, 0, settings->space.depth);
            agent->heading = random_between(&random, 0, FULL_TURN);
        }
    }
}
