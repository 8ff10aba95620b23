#include "runner/calls/request.h"

#include "world/scent.h"

#include <string.h>

/* Claims the next `bytes`, from the start of a cache line. */
static size_t claim(size_t *size, size_t bytes)
{
    size_t at = (*size + 63) / 64 * 64;
    *size = at + bytes;
    return at;
}

static void *array_at(Request *request, size_t offset)
{
    return (char *)request + offset;
}

size_t request_lay_out_world(Request *request, const World *world, const State *state)
{
    *request = (Request){
        .count = state->count,
        .only = EVERYONE,
        .parts = 1,
        .names = *declared_names(),
        .steered = declared_in_use()->steered,
        .space = world->settings.space,
        .seed = world->settings.seed,
        .step = state->step,
        .profile_count = world->profiles->len,
    };
    size_t size = sizeof *request;
    request->profiles_at = claim(&size, request->profile_count * sizeof(Profile));
    request->poses_at = claim(&size, state->count * sizeof(Pose));
    request->asks_at = claim(&size, state->count);
    request->extras_at = claim(&size, state->count * sizeof(Extras));
    return size;
}

/* Compares bits, as a memory may hold -0 or a NaN. */
static bool has_extras(const Agent *agent)
{
    static const union {
        double number;
        uint64_t bits;
    } one = {1};
    uint64_t differences = 0;
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        memcpy(&bits, &agent->traits[i], sizeof bits);
        differences |= bits ^ one.bits;
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < MEMORY_SIZE; i++) {
        memcpy(&bits, &agent->memory[i], sizeof bits);
        differences |= bits;
    }
    return differences != 0;
}

typedef struct {
    const World *world;
    const State *state;
    const Plan *plan;
    Kind steered;
    const GPtrArray *nests; /* NULL if there are none */
    bool has_scents;
} Asking;

static uint8_t ask_of(const Asking *asking, const Agent *agent, Extras *extras)
{
    const Profile *profile = world_profile(asking->world, agent);
    if (agent->dead || profile->kind != asking->steered) {
        return 0;
    }
    uint8_t ask =
        plan_explains(asking->plan, profile, agent) ? ASK_DECISION | ASK_FORCES : ASK_DECISION;
    if (asking->has_scents || profile->options.signals > 0) {
        ask |= ASK_DEEDS;
    }
    if (asking->has_scents || asking->nests != NULL || agent->signal != 0 || agent->carrying) {
        Flocker self;
        flocker_feel(&self, asking->world, asking->state, asking->nests, agent);
        memcpy(extras->felt, (const char *)&self + FELT_OFFSET, FELT_BYTES);
        ask |= ASK_WITH_FELT;
    }
    if (has_extras(agent)) {
        memcpy(extras->traits, agent->traits, sizeof extras->traits);
        memcpy(extras->memory, agent->memory, sizeof extras->memory);
        ask |= ASK_WITH_EXTRAS;
    }
    return ask;
}

size_t request_fill_world(Request *request, const World *world, const State *state,
                          const Plan *plan, uint8_t *asks)
{
    enum { BATCH = 64 }; /* agents that stay in the processor's cache between the two passes */
    Pose *poses = array_at(request, request->poses_at);
    Extras *extras = array_at(request, request->extras_at);
    g_autoptr(GPtrArray) nests =
        (plan->kinds & BIT(KIND_NEST)) != 0 ? nests_list(world, state) : NULL;
    Asking asking = {
        world, state, plan, request->steered, nests, scent_count(&world->settings) > 0};
    size_t asked = 0;
    for (size_t first = 0; first < state->count; first += BATCH) {
        State batch = {.agents = state->agents + first, .count = MIN(BATCH, state->count - first)};
        poses_fill(&batch, poses + first);
        for (size_t i = first; i < first + batch.count; i++) {
            asks[i] = ask_of(&asking, &state->agents[i], &extras[i]);
            asked += asks[i] != 0;
        }
    }
    if (asked > 0) {
        memcpy(array_at(request, request->asks_at), asks, state->count);
        memcpy(array_at(request, request->profiles_at), world->profiles->data,
               request->profile_count * sizeof(Profile));
    }
    return asked;
}

size_t request_lay_out_probes(Request *request, const Situation *situations, size_t count)
{
    *request = (Request){
        .probing = true, .count = count, .only = EVERYONE, .parts = 1, .names = *declared_names()};
    size_t percept_count = 0;
    for (size_t i = 0; i < count; i++) {
        percept_count += situations[i].count;
    }
    size_t size = sizeof *request;
    request->probes_at = claim(&size, count * sizeof(PackedSituation));
    request->percepts_at = claim(&size, percept_count * sizeof(Percept));
    return size;
}

void request_fill_probes(Request *request, const Situation *situations)
{
    PackedSituation *probes = array_at(request, request->probes_at);
    Percept *percepts = array_at(request, request->percepts_at);
    size_t first = 0;
    for (size_t i = 0; i < request->count; i++) {
        const Situation *situation = &situations[i];
        g_assert(situation->follows <= MIN(i, MOST_FOLLOWS));
        probes[i] = (PackedSituation){situation->self, first, situation->count,
                                      situation->random_state, .follows = situation->follows};
        probes[i].self.notes = NULL;
        if (situation->count > 0) {
            memcpy(percepts + first, situation->percepts, situation->count * sizeof(Percept));
        }
        first += situation->count;
    }
}

size_t request_lay_out_taps(Request *request, size_t size, const Wire *wire,
                            const Situation *situations)
{
    request->has_taps = true;
    request->orders = wire->orders;
    size_t count = request->standing_count = wire->changes->len;
    for (size_t i = 0; situations != NULL && i < request->count; i++) {
        count += situations[i].change_count;
    }
    request->changes_at = claim(&size, count * sizeof(Change));
    return size;
}

void request_fill_taps(Request *request, const Wire *wire, const Situation *situations)
{
    Change *changes = array_at(request, request->changes_at);
    PackedSituation *probes = array_at(request, request->probes_at);
    size_t count = 0;
    for (; count < wire->changes->len; count++) {
        changes[count] = g_array_index(wire->changes, Change, count);
    }
    for (size_t i = 0; situations != NULL && i < request->count; i++) {
        probes[i].first_change = count;
        for (; probes[i].change_count < situations[i].change_count; count++) {
            changes[count] = situations[i].changes[probes[i].change_count++];
        }
    }
}
