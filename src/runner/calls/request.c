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

size_t request_lay_out(Request *request, const Questions *questions)
{
    const World *world = questions->world;
    size_t count = questions->count;
    size_t size = sizeof *request;
    *request = (Request){.probing = world == NULL, .count = count, .only = EVERYONE, .parts = 1};
    request->names = *declared_names();
    request->has_taps = questions->wire->is_on;
    request->orders = questions->wire->orders;
    request->standing_count = questions->wire->changes->len;
    size_t change_count = request->standing_count;
    if (world != NULL) {
        request->steered = declared_in_use()->steered;
        request->space = world->settings.space;
        request->seed = world->settings.seed;
        request->step = questions->state->step;
        request->profile_count = world->profiles->len;
        request->profiles_at = claim(&size, request->profile_count * sizeof(Profile));
        request->poses_at = claim(&size, count * sizeof(Pose));
        request->asks_at = claim(&size, count);
        request->extras_at = claim(&size, count * sizeof(Extras));
    } else {
        size_t percept_count = 0;
        for (size_t i = 0; i < count; i++) {
            percept_count += questions->situations[i].count;
            change_count += questions->situations[i].change_count;
        }
        request->probes_at = claim(&size, count * sizeof(PackedSituation));
        request->percepts_at = claim(&size, percept_count * sizeof(Percept));
    }
    request->changes_at = claim(&size, change_count * sizeof(Change));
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

/* `nests` is NULL if there are none. */
static uint8_t ask_of(const Questions *step, const GPtrArray *nests, bool has_scents,
                      const Agent *agent, Extras *extras)
{
    const Profile *profile = world_profile(step->world, agent);
    uint8_t ask =
        plan_explains(step->plan, profile, agent) ? ASK_DECISION | ASK_FORCES : ASK_DECISION;
    if (has_scents || profile->options.signals > 0) {
        ask |= ASK_DEEDS;
    }
    if (has_scents || nests != NULL || agent->signal != 0 || agent->carrying) {
        Flocker self;
        flocker_feel(&self, step->world, step->state, nests, agent);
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

/* Returns the number of decisions that it asks for. The questions are a copy, which the compiler
 * knows that no write to `asks` can change. */
static size_t fill_world(Request *request, Questions step)
{
    enum { BATCH = 64 }; /* agents that stay in the processor's cache between the two passes */
    Pose *poses = array_at(request, request->poses_at);
    Extras *extras = array_at(request, request->extras_at);
    g_autoptr(GPtrArray) nests =
        (step.plan->kinds & BIT(KIND_NEST)) != 0 ? nests_list(step.world, step.state) : NULL;
    bool has_scents = scent_count(&step.world->settings) > 0;
    Kind steered = request->steered;
    size_t asked = 0;
    for (size_t first = 0; first < step.count; first += BATCH) {
        State batch = {.agents = step.state->agents + first,
                       .count = MIN(BATCH, step.count - first)};
        poses_fill(&batch, poses + first);
        for (size_t i = first; i < first + batch.count; i++) {
            const Agent *agent = &step.state->agents[i];
            bool decides = !agent->dead && world_profile(step.world, agent)->kind == steered;
            step.asks[i] = decides ? ask_of(&step, nests, has_scents, agent, &extras[i]) : 0;
            asked += decides;
        }
    }
    if (asked > 0) {
        memcpy(array_at(request, request->asks_at), step.asks, step.count);
        memcpy(array_at(request, request->profiles_at), step.world->profiles->data,
               request->profile_count * sizeof(Profile));
    }
    return asked;
}

static size_t fill_probes(Request *request, const Situation *situations)
{
    PackedSituation *probes = array_at(request, request->probes_at);
    Percept *percepts = array_at(request, request->percepts_at);
    Change *changes = array_at(request, request->changes_at);
    size_t first = 0;
    size_t change_count = request->standing_count;
    for (size_t i = 0; i < request->count; i++) {
        const Situation *situation = &situations[i];
        g_assert(situation->follows <= MIN(i, MOST_FOLLOWS));
        probes[i] = (PackedSituation){situation->self,    first,
                                      situation->count,   situation->random_state,
                                      situation->follows, .first_change = change_count};
        probes[i].self.notes = NULL;
        if (situation->count > 0) {
            memcpy(percepts + first, situation->percepts, situation->count * sizeof(Percept));
        }
        first += situation->count;
        while (probes[i].change_count < situation->change_count) {
            changes[change_count++] = situation->changes[probes[i].change_count++];
        }
    }
    return request->count;
}

void request_fill(Request *request, Questions *questions)
{
    Change *standing = array_at(request, request->changes_at);
    for (size_t i = 0; i < request->standing_count; i++) {
        standing[i] = g_array_index(questions->wire->changes, Change, i);
    }
    questions->asked = request->probing ? fill_probes(request, questions->situations)
                                        : fill_world(request, *questions);
}
