/* What agents do besides moving: remembering, signalling, laying scent, and bringing food home. */
#include "sim/feel.h"
#include "sim/step/move.h"
#include "world/scent.h"

#include <string.h>

void act_on_deeds(const World *world, State *state, const Plan *plan)
{
    state_forget_laid(state);
    int scents = scent_count(&world->settings);
    for (guint i = 0; i < plan->deeds->len; i++) {
        const Deeds *deeds = &g_array_index(plan->deeds, Deeds, i);
        Agent *agent = &state->agents[deeds->agent];
        const Profile *profile = world_profile(world, agent);
        memcpy(agent->memory, deeds->memory, sizeof deeds->memory);
        if (profile->options.signals > 0) {
            agent->signal = (uint8_t)CLAMP(deeds->actions[ACT_SIGNAL], 0, profile->options.signals);
        }
        for (int scent = 0; scent < scents; scent++) {
            double amount = deeds->actions[ACT_SCENT + scent];
            if (amount > 0) {
                Lay lay = {scent, agent->x, agent->y, .amount = MIN(amount, MOST_LAID)};
                scent_lay(&world->settings, state, &lay);
            }
        }
    }
}

void deliver_food(const World *world, State *state)
{
    g_autoptr(GPtrArray) nests = nests_list(world, state);
    for (Agent *agent = state->agents; agent < state->agents + state->count; agent++) {
        Vector way = {0};
        Agent *nest =
            agent->carrying && !agent->dead ? nest_nearest(world, nests, agent, &way) : NULL;
        if (nest != NULL && vector_length(way) <= world_profile(world, nest)->size / 2) {
            agent->carrying = false;
            nest->portions += nest->portions < MOST_PORTIONS;
        }
    }
}
