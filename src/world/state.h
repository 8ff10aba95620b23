/* What changes as a world runs. A copy of a State is all that a rewind needs. */
#pragma once

#include "world/kind.h"
#include "world/space.h"

#include <glib.h>

enum {
    MEMORY_SIZE = 8,
    MAX_SCENTS = FLOCKWORK_MAX_SCENTS,
    MOST_SIGNALS = 255,
    MOST_PORTIONS = 1000000000,
};

/* How a star, or anything else that lives by its neighbour count, is doing. */
typedef enum { CROWDING_NONE, CROWDING_UNDER, CROWDING_STABLE, CROWDING_OVER } Crowding;

typedef struct {
    int32_t id;
    uint32_t profile; /* an index into World.profiles */
    double x, y, z;
    double heading; /* radians in [0, 2 pi): 0 is +x, and it grows towards +y */
    double pitch;   /* radians, growing towards +z */
    double speed;
    bool dead;        /* it died in the step that made this state, and is gone from the next */
    bool carrying;    /* a portion of food */
    uint8_t signal;   /* that it shows */
    uint8_t crowding; /* Crowding */
    int portions;     /* of food: what is left of a light, or stored in a nest */
    double health;    /* from 0 to 1 */
    int age;          /* steps */
    int generation;
    int fed;                    /* steps until its last meal wears off */
    int ripeness;               /* steps at full health since it last gave birth */
    double traits[TRAIT_COUNT]; /* 1 at the start; see KindRow.traits */
    double memory[MEMORY_SIZE]; /* a flocker's is its brain's; other kinds use it as they like */
} Agent;

/* A world of a million agents holds two states, so every byte here counts. */
G_STATIC_ASSERT(sizeof(Agent) == 192);

/* How much of each scent is in each cell: layer after layer, and in each, row after row. */
typedef struct {
    int columns, rows, layers;
    float amounts[];
} ScentMap;

static inline size_t scent_map_cells(const ScentMap *map)
{
    return map != NULL ? (size_t)map->columns * (size_t)map->rows * (size_t)map->layers : 0;
}

static inline size_t scent_map_bytes(const ScentMap *map)
{
    return map != NULL ? sizeof *map + scent_map_cells(map) * sizeof(float) : 0;
}

/* Some scent that was laid. */
typedef struct {
    uint32_t cell; /* an index into ScentMap.amounts */
    float amount;
} Dab;

typedef struct {
    int step;
    size_t frame; /* how many states came before; World.frames has it if it was recorded */
    int32_t next_id;
    int lights_eaten;
    Agent *agents; /* in file order, then in order of birth */
    size_t count;
    size_t capacity;

    /* A log keeps only what each step laid, and works out the ground again as it is played. */
    ScentMap *scent; /* NULL while the ground is clean */
    GArray *laid;    /* Dab, in the step that made this state; may be NULL */
    bool wiped;      /* in a log: `laid` is all the scent that there is */
} State;

State *state_new(void);
State *state_copy(const State *state);
void state_assign(State *state, const State *from);
void state_free(State *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(State, state_free)

/* The memory that it takes. */
size_t state_bytes(const State *state);

/* Readies it to be the state after itself, in whose step nothing has been laid yet. */
void state_forget_laid(State *state);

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

/* Brings its heading within a full turn, and its place round a world that wraps. */
void agent_wrap(const Space *space, Agent *agent);

/* The unit vector that it faces along. */
Vector agent_direction(const Agent *agent);
