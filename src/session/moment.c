#include "session/moment.h"

#include "sim/options/edit.h"
#include "sim/sim.h"

Model *model_new(World *world)
{
    Model *model = g_atomic_rc_box_new0(Model);
    model->world = world;
    return model;
}

Model *model_ref(Model *model)
{
    return g_atomic_rc_box_acquire(model);
}

static void model_clear(gpointer model)
{
    world_free(((Model *)model)->world);
}

void model_unref(Model *model)
{
    g_atomic_rc_box_release_full(model, model_clear);
}

Moment *moment_new(Model *model, State *state)
{
    Moment *moment = g_atomic_rc_box_new0(Moment);
    moment->model = model_ref(model);
    moment->state = state;
    moment->fault_agent = -1;
    return moment;
}

Moment *moment_ref(Moment *moment)
{
    return g_atomic_rc_box_acquire(moment);
}

static void moment_clear(gpointer data)
{
    Moment *moment = data;
    model_unref(moment->model);
    state_free(moment->state);
    g_clear_pointer(&moment->plan, plan_free);
    g_free(moment->fault);
}

void moment_unref(Moment *moment)
{
    g_atomic_rc_box_release_full(moment, moment_clear);
}

size_t moment_bytes(const Moment *moment)
{
    size_t bytes = sizeof(Moment) + state_bytes(moment->state);
    const Plan *plan = moment->plan;
    if (plan != NULL) {
        /* A GArray rounds its room up to a power of two. */
        size_t arrays = plan->arrows->len * sizeof(Arrow) + plan->deeds->len * sizeof(Deeds);
        bytes += sizeof(Plan) + plan->count * sizeof(Intent) + 2 * arrays;
    }
    return bytes;
}

bool moment_needs_brain(const Moment *moment)
{
    const World *world = moment_world(moment);
    if (world->is_log || !world->settings.runnable) {
        return sim_needs_mind(world);
    }
    return edit_count(world, moment->state, declared_in_use()->steered) > 0;
}

bool moment_is_idle(const Moment *moment)
{
    size_t idle = 0;
    for (size_t i = 0; moment->plan != NULL && i < moment->state->count; i++) {
        const Profile *profile = world_profile(moment_world(moment), &moment->state->agents[i]);
        const Intent *intent = &moment->plan->intents[i];
        if (profile->kind == declared_in_use()->steered && intent->decided &&
            profile->forward_max > 0) {
            if (intent->speed != 0 || intent->turn != 0 || moment->state->agents[i].speed != 0) {
                return false;
            }
            idle++;
        }
    }
    return idle > 0;
}
