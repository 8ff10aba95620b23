#include "world/state.h"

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
    g_free(state->scent);
    state_forget_laid(state);
    *state = *from;
    state->scent = g_memdup2(from->scent, scent_map_bytes(from->scent));
    state->laid = from->laid != NULL ? g_array_copy(from->laid) : NULL;
    state->agents = agents;
    state->capacity = capacity;
    if (from->count > 0) {
        memcpy(agents, from->agents, from->count * sizeof(Agent));
    }
}

void state_free(State *state)
{
    if (state != NULL) {
        state_forget_laid(state);
        g_free(state->scent);
        g_free(state->agents);
        g_free(state);
    }
}

size_t state_bytes(const State *state)
{
    return sizeof *state + state->capacity * sizeof(Agent) + scent_map_bytes(state->scent) +
           (state->laid != NULL ? state->laid->len * sizeof(Dab) : 0);
}

void state_forget_laid(State *state)
{
    g_clear_pointer(&state->laid, g_array_unref);
    state->wiped = false;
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
            state->agents[kept++] = state->agents[i];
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
        /* These and the scent count only where they are used, so that recorded hashes hold. */
        if (a->signal != 0 || a->carrying || a->portions > 1) {
            hash_numbers(&hash, (double[]){a->signal, a->carrying, a->portions}, 3);
        }
    }
    for (size_t i = 0; i < scent_map_cells(state->scent); i++) {
        if (state->scent->amounts[i] != 0) {
            hash_numbers(&hash, (double[]){(double)i, state->scent->amounts[i]}, 2);
        }
    }
    return hash;
}

void agent_wrap(const Space *space, Agent *agent)
{
    agent->heading = wrap_into(agent->heading, FULL_TURN);
    if (space_wraps(space)) {
        Vector place = space_confine(space, agent_position(agent));
        place.z = space->depth > 0 ? place.z : agent->z; /* for check_agent to refuse */
        agent_move_to(agent, place);
    }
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
