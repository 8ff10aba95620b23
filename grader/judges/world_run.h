/* What the judges share: running a world within an allowance of work, and picturing the run. */
#pragma once

#include "grader/judges/judges.h"
#include "grader/judges/path_log.h"

enum {
    JUDGED_STEPS = 1000,
    JUDGED_MAX_AGENTS = 2500,
    /* For one verdict. The unit is one agent looking at another. */
    JUDGED_WORK = 350 * 1000 * 1000,
};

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
    PathLog *log;
    GArray *groups; /* uint32_t, for each agent of the state; NULL unless they are recorded */
    int meals;      /* that the steered have had */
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

static inline int world_run_steps(const WorldRun *run)
{
    return run->log->step;
}

static inline const Profile *world_run_profile(const WorldRun *run, const Path *path)
{
    return world_profile(run->world, &path->agent);
}

/* Brains that never turn: one at full speed, and one at none. */
extern Mind mind_straight, mind_still;

static inline bool is_steered(const Profile *profile)
{
    return profile->kind == declared_in_use()->steered;
}

static inline bool world_run_steers(const WorldRun *run, int32_t id)
{
    const Path *path = path_log_find(run->log, id);
    return path != NULL && is_steered(world_run_profile(run, path));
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
    PathLog *log;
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
void evidence_free(Evidence *evidence);

enum { STEPS_TO_REJOIN = 300 };

/* Two flockers that passed a rock on opposite sides. */
typedef struct {
    VerdictKind kind;
    const Path *flockers[2];
    int steps[2]; /* at which each passed, the earlier first */
    const Path *rock;
} SplitCase;

/* A run that has shown a split stands at the step where they rejoined, and may be taken further. */
Verdict *split_describe(WorldRun *run, const SplitCase *found);

Verdict *split_describe_none(const WorldRun *run, bool passed_any_rock);
