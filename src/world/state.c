#include "world/state.h"

#include "base/angle.h"

#include <string.h>

State *state_new(void)
{
    State *state = g_new0(State, 1);
    state->next_id = 1;
    return state;
}

static void reserve(State *state, size_t capacity)
{
    if (capacity > state->capacity) {
        state->agents = g_renew(Agent, state->agents, capacity);
        state->capacity = capacity;
    }
}

State *state_copy(const State *state)
{
    State *copy = state_new();
    state_assign(copy, state);
    return copy;
}

void state_assign(State *state, const State *from)
{
    if (state == from) {
        return;
    }
    reserve(state, from->count);
    Agent *agents = state->agents;
    size_t capacity = state->capacity;
    *state = *from;
    state->agents = agents;
    state->capacity = capacity;
    if (from->count > 0) {
        memcpy(agents, from->agents, from->count * sizeof(Agent));
    }
}

void state_free(State *state)
{
    if (state != NULL) {
        g_free(state->agents);
        g_free(state);
    }
}

Agent *state_add(State *state, const Agent *agent)
{
    Agent copy = *agent; /* it may lie in the array that is about to move */
    if (state->count == state->capacity) {
        reserve(state, state->count + state->count / 2 + 8);
    }
    state->agents[state->count] = copy;
    state->next_id = MAX(state->next_id, copy.id + 1);
    return &state->agents[state->count++];
}

void state_remove_dead(State *state)
{
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++) {
        if (!state->agents[i].dead) {
            if (kept != i) {
                state->agents[kept] = state->agents[i];
            }
            kept++;
        }
    }
    state->count = kept;
}

Agent *state_find(const State *state, int32_t id)
{
    for (size_t i = 0; i < state->count; i++) {
        if (state->agents[i].id == id) {
            return &state->agents[i];
        }
    }
    return NULL;
}

static void hash_numbers(unsigned long long *hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i] + 0.0;
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        *hash ^= bits;
        *hash = flockwork_random_bits(hash);
    }
}

uint64_t state_hash(const State *state)
{
    unsigned long long hash = (unsigned long long)state->step;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *a = &state->agents[i];
        double fields[] = {a->id,    a->x,          a->y,    a->z,        a->heading,
                           a->pitch, a->speed,      a->dead, a->crowding, a->health,
                           a->age,   a->generation, a->fed,  a->ripeness};
        hash_numbers(&hash, fields, G_N_ELEMENTS(fields));
        hash_numbers(&hash, a->traits, TRAIT_COUNT);
        hash_numbers(&hash, a->memory, MEMORY_SIZE);
    }
    return hash;
}

Vector agent_direction(const Agent *agent)
{
    WeightedForce flat = flockwork_direction(agent->heading);
    if (agent->pitch == 0) {
        return (Vector){flat.fx, flat.fy, 0};
    }
    WeightedForce tilt = flockwork_direction(agent->pitch);
    return (Vector){flat.fx * tilt.fx, flat.fy * tilt.fx, tilt.fy};
}
