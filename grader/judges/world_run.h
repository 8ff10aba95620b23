/* What the judges share: running a world within an allowance of work, and picturing the run. */
#pragma once

#include "grader/judges/judges.h"

enum {
    JUDGED_STEPS = 1000,
    JUDGED_MAX_AGENTS = 2500,
    /* For one verdict. The unit is one agent looking at another. */
    JUDGED_WORK = 350 * 1000 * 1000,
};

/* ---- Where an agent has been in a run ---------------------------------------------------------
 */

typedef struct {
    float x, y, heading;
    uint32_t group; /* equal for flockers of one group, where groups are recorded */
} Waypoint;

/* It runs on past the edges of a torus in place of wrapping, which is what tells "round this side
 * of the rock" from "round the back of the world". */
typedef struct {
    const Profile *profile; /* it belongs to the run, so a picture must not use it */
    Agent agent;            /* as it first was */
    int born, last;         /* its first and its latest step alive */
    int bitten;             /* the latest step at which it, or a portion of it, was eaten; or 0 */
    bool by_steered;        /* one of the steered took that bite */
    Vector latest;          /* where it is now, as the state has it */
    Vector unwrapped;
    GArray *waypoints; /* Waypoint, from `born` until it last changed */
} Path;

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

/* ---- Runs -------------------------------------------------------------------------------------
 */

/* One world with one brain, in as many runs as its judge needs. Once one is cut short, all are. */
typedef struct {
    const World *world; /* run from its start, whatever it has recorded after that */
    const NamedMind *mind;
    int64_t work;   /* what is left */
    bool too_large; /* it was cut short for want of work */
    GError *error;  /* it was cut short because the brain failed */
    const JudgeOptions *options;
} RunSet;

static inline bool run_set_is_cut_short(const RunSet *runs)
{
    return runs->too_large || runs->error != NULL;
}

/* For runs with an error. NULL, with that error, if the fault is not the student's. */
Verdict *verdict_of_failure(const RunSet *runs, GError **error);

/* Each returns NULL if the runs are cut short before it can tell. */
Verdict *judge_split(RunSet *runs);
Verdict *judge_stuck(RunSet *runs);
Verdict *judge_story(RunSet *runs);
Verdict *judge_goal(RunSet *runs);

typedef struct {
    RunSet *runs;
    World *world;
    Sim *sim;
    State *state;
    int step;         /* the latest; the start is 0 */
    GPtrArray *paths; /* Path: the start's agents in their order, then those born since */
    GHashTable *by_id;
    GArray *groups; /* uint32_t, for each agent of the state; NULL unless they are recorded */
} WorldRun;

/* Starts the world with the living agents of `start`. */
WorldRun *world_run_new(RunSet *runs, const State *start, bool with_groups);

/* The same from its own start, with the agents of these categories taken away. */
WorldRun *world_run_without(RunSet *runs, Mask categories);

void world_run_free(WorldRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorldRun, world_run_free)

/* Runs the world to its end, unless it is cut short, and takes the measure of the options' part. */
WorldRun *measure_run(RunSet *runs, double *figure);

/* False once the runs are cut short. */
bool world_run_step(WorldRun *run);

/* NULL if no agent of the run has had this id. */
Path *world_run_find(const WorldRun *run, int32_t id);

/* Brains that never turn: one at full speed, and one at none. */
extern Mind mind_straight, mind_still;

static inline bool is_steered(const Profile *profile)
{
    return profile->kind == declared_in_use()->steered;
}

static inline bool world_run_steers(const WorldRun *run, int32_t id)
{
    const Path *path = world_run_find(run, id);
    return path != NULL && is_steered(path->profile);
}

/* What can make up the flock of a story. The other judges look only at the steered kind. */
static inline bool can_flock(const Profile *profile)
{
    return is_steered(profile) || !kind_row(profile->kind)->original;
}

/* From rest, a change of speed is limited by decelMax. */
static inline bool can_move(const Profile *profile, const Agent *agent)
{
    return profile->forward_max > 0 && (agent->speed != 0 || profile->decel_max > 0);
}

/* Whether it is meant to go after lights. */
static inline bool is_seeker(const Profile *profile, const Agent *agent)
{
    return is_steered(profile) && profile->flocking.follows_light && can_move(profile, agent);
}

/* What a verdict's picture shows. */
struct Evidence {
    World *world;
    GPtrArray *paths;
    int step;        /* where the agents are drawn */
    int first, last; /* how much of their paths is drawn */
    int32_t marked[3];
    size_t marked_count;
    GArray *route; /* Vector, from ways_route; or NULL */
    char *caption;
};

/* Gives the verdict this step, and a picture of the whole run so far that the caller may adjust. */
Evidence *evidence_attach(Verdict *verdict, const WorldRun *run, int step, const char *caption);
void evidence_mark(Evidence *evidence, const Path *path);
