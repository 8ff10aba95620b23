/* What changes as a world runs. A copy of a State is all that a rewind needs. */
#pragma once

#include "world/kind.h"
#include "world/space.h"

#include <glib.h>

enum { MEMORY_SIZE = 8 };

/* How a star, or anything else that lives by its neighbour count, is doing. */
typedef enum { CROWDING_NONE, CROWDING_UNDER, CROWDING_STABLE, CROWDING_OVER } Crowding;

typedef struct {
    int32_t id;
    uint32_t profile; /* an index into World.profiles */
    double x, y, z;
    double heading; /* radians in [0, 2 pi): 0 is +x, and it grows towards +y */
    double pitch;   /* radians, growing towards +z */
    double speed;
    bool dead;     /* it died in the step that made this state, and is gone from the next */
    int crowding;  /* Crowding */
    double health; /* from 0 to 1 */
    int age;       /* steps */
    int generation;
    int fed;                    /* steps until its last meal wears off */
    int ripeness;               /* steps at full health since it last gave birth */
    double traits[TRAIT_COUNT]; /* 1 at the start; see KindRow.traits */
    double memory[MEMORY_SIZE]; /* a flocker's is its brain's; other kinds use it as they like */
} Agent;

typedef struct {
    int step;
    size_t frame; /* how many states came before; World.frames has it if it was recorded */
    int32_t next_id;
    int lights_eaten;
    Agent *agents; /* in file order, then in order of birth */
    size_t count;
    size_t capacity;
} State;

State *state_new(void);
State *state_copy(const State *state);
void state_assign(State *state, const State *from);
void state_free(State *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(State, state_free)

/* Appends a copy. Pointers into state->agents do not survive it. */
Agent *state_add(State *state, const Agent *agent);
void state_remove_dead(State *state);

/* By a search of the whole state; NULL if it is not there. */
Agent *state_find(const State *state, int32_t id);

/* Equal states have equal hashes, on any machine. */
uint64_t state_hash(const State *state);

static inline Vector agent_position(const Agent *agent)
{
    return (Vector){agent->x, agent->y, agent->z};
}

static inline void agent_move_to(Agent *agent, Vector place)
{
    agent->x = place.x;
    agent->y = place.y;
    agent->z = place.z;
}

/* The unit vector that it faces along. */
Vector agent_direction(const Agent *agent);
