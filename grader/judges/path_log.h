/* Where every agent has been in a run. Paths run on past the edges of a torus in place of wrapping,
 * which is what tells "round this side of the rock" from "round the back of the world". */
#pragma once

#include "world/world.h"

typedef struct {
    float x, y, heading;
    uint32_t group; /* equal for flockers of one group, where groups are recorded */
} Waypoint;

typedef struct {
    Agent agent;    /* as it first was */
    int born, last; /* its first and its latest step alive */
    Vector latest;  /* where it is now, as the state has it */
    Vector unwrapped;
    GArray *waypoints; /* Waypoint, from `born` until it last changed */
} Path;

typedef struct {
    GPtrArray *paths; /* Path: the start's agents in their order, then those born since */
    GHashTable *by_id;
    int step; /* the latest; the start is 0 */
} PathLog;

/* A log is a g_atomic_rc_box, which a picture may share with its run. */
PathLog *path_log_new(void);
void path_log_unref(PathLog *log);

/* `groups` is from groups_find, or NULL. */
void path_log_record(PathLog *log, const Space *space, const State *state, const uint32_t *groups);

Path *path_log_find(const PathLog *log, int32_t id);

/* Rebuilds as much of an earlier state as a picture needs. */
void path_log_recall(const PathLog *log, const Space *space, int step, State *state);

static inline bool path_lives(const Path *path, int step)
{
    return path->born <= step && step <= path->last;
}

static inline const Waypoint *path_waypoint(const Path *path, int step)
{
    int index = CLAMP(step - path->born, 0, (int)path->waypoints->len - 1);
    return &g_array_index(path->waypoints, Waypoint, index);
}

static inline Vector path_at(const Path *path, int step)
{
    const Waypoint *waypoint = path_waypoint(path, step);
    return (Vector){waypoint->x, waypoint->y, 0};
}

/* From one to the other, the short way. */
Vector path_offset(const Space *space, const Path *from, const Path *to, int step);
