/* Where every agent has been in a run. Paths run on past the edges of a torus in place of wrapping,
 * which is what tells "round this side of the rock" from "round the back of the world". */
#pragma once

#include "world/world.h"

typedef struct {
    float x, y, heading;
    uint32_t group; /* equal for flockers of one group, where groups are recorded */
} Moment;

typedef struct {
    Agent agent;    /* as it first was */
    int born, last; /* its first and its latest step alive */
    Vector latest;  /* where it is now, as the state has it */
    Vector unwrapped;
    GArray *moments; /* Moment, from `born` until it last changed */
} Path;

typedef struct {
    GPtrArray *paths; /* Path: the start's agents in their order, then those born since */
    GHashTable *by_id;
    int step; /* the latest; the start is 0 */
} History;

/* Counted references. */
History *history_new(void);
History *history_ref(History *history);
void history_unref(History *history);

/* `groups` is from groups_find, or NULL. */
void history_record(History *history, const Space *space, const State *state,
                    const uint32_t *groups);

Path *history_path(const History *history, int32_t id);

/* Rebuilds as much of an earlier state as a picture needs. */
void history_recall(const History *history, const Space *space, int step, State *state);

static inline bool path_lives(const Path *path, int step)
{
    return path->born <= step && step <= path->last;
}

static inline const Moment *path_moment(const Path *path, int step)
{
    int index = CLAMP(step - path->born, 0, (int)path->moments->len - 1);
    return &g_array_index(path->moments, Moment, index);
}

static inline Vector path_at(const Path *path, int step)
{
    const Moment *moment = path_moment(path, step);
    return (Vector){moment->x, moment->y, 0};
}

/* The furthest that it has been from where it began. */
double path_range(const Path *path);
