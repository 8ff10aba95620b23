#include "sim/sim.h"

#include "base/error.h"
#include "sim/feel.h"
#include "sim/kinds/kinds.h"
#include "sim/options/options.h"
#include "world/scent.h"

#include <string.h>

struct Sim {
    const World *world;
    Mind *mind;
    Plan *plan; /* for sim_step */
    Senses *senses;
    Solids *solids;
    GArray *events;
};

/* Who a state holds. */
typedef struct {
    Mask kinds; /* of the living */
    bool has_dead;
    bool has_life; /* anyone that life_step would change */
} Census;

Sim *sim_new(const World *world, Mind *mind)
{
    Sim *sim = g_new0(Sim, 1);
    sim->world = world;
    sim->mind = mind;
    sim->plan = plan_new(EXPLAIN_NONE);
    sim->senses = senses_new();
    sim->solids = solids_new();
    sim->events = g_array_new(FALSE, FALSE, sizeof(Event));
    return sim;
}

void sim_free(Sim *sim)
{
    if (sim == NULL) {
        return;
    }
    plan_free(sim->plan);
    senses_free(sim->senses);
    solids_free(sim->solids);
    g_array_unref(sim->events);
    g_free(sim);
}

static Census take_census(const World *world, const State *state)
{
    Census census = {0};
    uint32_t counted = UINT32_MAX; /* a profile; most agents share theirs with the one before */
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        census.has_dead |= agent->dead;
        if (agent->profile != counted && !agent->dead) {
            counted = agent->profile;
            census.kinds |= BIT(world_profile(world, agent)->kind);
            census.has_life |= profile_has_life(world_profile(world, agent));
        }
    }
    return census;
}

static Mask steered(void)
{
    return BIT(declared_in_use()->steered);
}

static bool is_recorded_next(const World *world, const State *state)
{
    return state->frame + 1 < world->frames->len;
}

bool sim_has_next(const World *world, const State *state)
{
    return world->settings.runnable || is_recorded_next(world, state);
}

bool sim_needs_mind(const World *world)
{
    const State *last = g_ptr_array_index(world->frames, world->frames->len - 1);
    return world->settings.runnable && (take_census(world, last).kinds & steered()) != 0;
}

static bool decide(Sim *sim, const State *state, Plan *plan, Census census, GError **error)
{
    plan_reset(plan, state->count);
    plan->kinds = census.kinds;
    kinds_decide(sim->world, state, sim->senses, plan, census.kinds & ~steered());
    bool thought = sim->mind == NULL || (census.kinds & steered()) == 0 ||
                   sim->mind->think(sim->mind, sim->world, state, plan, error);
    plan_sort_arrows(plan);
    return thought;
}

bool sim_decide(Sim *sim, const State *state, Plan *plan, GError **error)
{
    return decide(sim, state, plan, take_census(sim->world, state), error);
}

/* A recording says who died, and not how. */
static void play_next(Sim *sim, State *state)
{
    size_t frame = state->frame + 1;
    int lights_eaten = state->lights_eaten;
    ScentMap *ground = g_steal_pointer(&state->scent);
    state_assign(state, g_ptr_array_index(sim->world->frames, frame));
    /* A log's frames hold only what was laid, and those of a game that was just played hold all. */
    if (state->scent == NULL) {
        state->scent = g_steal_pointer(&ground);
        scent_advance(&sim->world->settings, state);
    }
    g_free(ground);
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (agent->dead) {
            bool light = world_profile(sim->world, agent)->category == LIGHT;
            Event event =
                light ? (Event){EVENT_MEAL, -1, agent->id} : (Event){EVENT_DEATH, agent->id, -1};
            g_array_append_val(sim->events, event);
            lights_eaten += light;
        }
    }
    state->frame = frame;
    state->lights_eaten = lights_eaten;
}

/* The dead of the last step stay until now, since the plan counts agents with them in place. */
static void remove_earlier_dead(State *state, const GArray *earlier)
{
    size_t kept = 0;
    guint next = 0;
    for (size_t i = 0; i < state->count; i++) {
        if (next < earlier->len && g_array_index(earlier, size_t, next) == i) {
            next++;
        } else {
            state->agents[kept++] = state->agents[i];
        }
    }
    state->count = kept;
}

/* Before anyone moves, memories and signals change, and scent is laid. */
static void act_on_deeds(const World *world, State *state, const Plan *plan)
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

/* After everyone has moved, whoever has carried food into a nest drops it. */
static void deliver_food(const World *world, State *state)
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

static void apply(Sim *sim, State *state, const Plan *plan, Census census)
{
    g_array_set_size(sim->events, 0);
    if (is_recorded_next(sim->world, state)) {
        play_next(sim, state);
        return;
    }
    act_on_deeds(sim->world, state, plan);
    g_autoptr(GArray) earlier_dead =
        census.has_dead ? g_array_new(FALSE, FALSE, sizeof(size_t)) : NULL;
    for (size_t i = 0; census.has_dead && i < state->count; i++) {
        if (state->agents[i].dead) {
            g_array_append_val(earlier_dead, i);
        }
    }
    move_all(sim->world, state, plan, census.kinds, sim->solids, sim->events);
    if ((census.kinds & BIT(KIND_NEST)) != 0) {
        deliver_food(sim->world, state);
    }
    scent_advance(&sim->world->settings, state);
    if (census.has_dead) {
        remove_earlier_dead(state, earlier_dead);
    }
    state->step++;
    state->frame++;
    if (census.has_life || sim->world->settings.options.regrow > 0) {
        life_step(sim->world, state, sim->events);
    }
}

void sim_apply(Sim *sim, State *state, const Plan *plan)
{
    apply(sim, state, plan, take_census(sim->world, state));
}

bool sim_step(Sim *sim, State *state, GError **error)
{
    if (!sim_has_next(sim->world, state)) {
        return fail(error, "%s: the recording ends at step %d", sim->world->name, state->step);
    }
    Census census = take_census(sim->world, state);
    if (!is_recorded_next(sim->world, state) && !decide(sim, state, sim->plan, census, error)) {
        return false;
    }
    apply(sim, state, sim->plan, census);
    return true;
}

const GArray *sim_events(const Sim *sim)
{
    return sim->events;
}
