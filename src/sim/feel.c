#include "sim/feel.h"

#include "sim/sense.h"
#include "world/scent.h"

#include <string.h>

GPtrArray *nests_list(const World *world, const State *state)
{
    GPtrArray *nests = g_ptr_array_new();
    for (Agent *agent = state->agents; agent < state->agents + state->count; agent++) {
        if (world_profile(world, agent)->category == NEST_SITE && !agent->dead) {
            g_ptr_array_add(nests, agent);
        }
    }
    return nests;
}

Agent *nest_nearest(const World *world, const GPtrArray *nests, const Agent *agent, Vector *way)
{
    Agent *nearest = NULL;
    for (guint i = 0; nests != NULL && i < nests->len; i++) {
        Vector offset = space_offset(&world->settings.space, agent_position(agent),
                                     agent_position(nests->pdata[i]));
        offset.z = 0;
        if (nearest == NULL || vector_dot(offset, offset) < vector_dot(*way, *way)) {
            nearest = nests->pdata[i];
            *way = offset;
        }
    }
    return nearest;
}

/* It smells under itself, and at the tips of three antennae. */
static void smell(Flocker *self, const World *world, const ScentMap *map, const Agent *agent)
{
    const AgentOptions *options = &world_profile(world, agent)->options;
    WeightedForce ahead = force_make(options->antenna, agent->heading);
    WeightedForce splay = flockwork_direction(options->antenna_angle);
    WeightedForce along = force_scale(ahead, splay.fx);
    WeightedForce right = {-ahead.fy * splay.fy, ahead.fx * splay.fy};
    const WeightedForce tips[] = {
        {0, 0}, force_add(along, force_scale(right, -1)), ahead, force_add(along, right)};
    double at[G_N_ELEMENTS(tips)][MAX_SCENTS];
    for (size_t i = 0; i < G_N_ELEMENTS(tips); i++) {
        scent_sample(map, &world->settings.space, agent->x + tips[i].fx, agent->y + tips[i].fy,
                     at[i]);
    }
    for (int scent = 0; scent < map->layers; scent++) {
        self->smell[scent] = (FlockerSmell){at[0][scent], at[1][scent], at[2][scent], at[3][scent]};
    }
}

void flocker_feel(Flocker *self, const World *world, const State *state, const GPtrArray *nests,
                  const Agent *agent)
{
    flocker_feel_nothing(self);
    self->signal = agent->signal;
    self->carrying = agent->carrying;
    Vector way = {0};
    if (nest_nearest(world, nests, agent, &way) != NULL) {
        self->nest_distance = vector_length(way);
        self->nest_angle = loop_offset(angle_atan2(way.y, way.x) - agent->heading, FULL_TURN);
    }
    if (state->scent != NULL) {
        smell(self, world, state->scent, agent);
    }
}

Flocker flocker_of(const World *world, const State *state, const Agent *agent)
{
    g_autoptr(GPtrArray) nests = nests_list(world, state);
    Flocker self =
        flocker_make(world_profile(world, agent), agent->speed, agent->traits, agent->memory);
    flocker_feel(&self, world, state, nests, agent);
    return self;
}
