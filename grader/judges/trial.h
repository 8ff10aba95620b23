/* What the three judges share: running a world within an allowance of work, and giving a verdict.
 */
#pragma once

#include "grader/judges/history.h"
#include "grader/judges/judges.h"

enum {
    TRIAL_STEPS = 1000,
    TRIAL_MAX_AGENTS = 2500,
    /* For one verdict. The unit is one agent looking at another. */
    TRIAL_WORK = 350 * 1000 * 1000,
};

/* One world with one brain. */
typedef struct {
    const World *world; /* run from its start, whatever it has recorded after that */
    const Witness *witness;
    int64_t *work; /* what is left, shared by all the trials of a verdict */
} Trial;

/* Each returns NULL if the brain fails. */
Verdict *judge_split(const Trial *trial, GError **error);
Verdict *judge_stuck(const Trial *trial, GError **error);
Verdict *judge_story(const Trial *trial, GError **error);

typedef struct {
    const Trial *trial;
    World *world;
    Sim *sim;
    State *state;
    History *history;
    GArray *groups; /* uint32_t; NULL unless they are recorded */
    bool too_large; /* it stopped for want of work */
    GError *error;  /* it stopped because the brain failed */
} Run;

/* Starts the trial's world with the agents of the categories `without` taken away. */
Run *run_new(const Trial *trial, Mask without, bool with_groups);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* False if it could not; the Run says why. */
bool run_step(Run *run);

/* Passes on the brain's error, if there was one. */
bool run_failed(Run *run, GError **error);

static inline int run_steps(const Run *run)
{
    return run->history->step;
}

static inline const Profile *run_profile(const Run *run, const Path *path)
{
    return world_profile(run->world, &path->agent);
}

/* From rest, a change of speed is limited by decelMax. */
static inline bool can_move(const Profile *profile, const Agent *agent)
{
    return profile->forward_max > 0 && (agent->speed != 0 || profile->decel_max > 0);
}

/* Whether it goes after lights. */
static inline bool is_seeker(const Profile *profile, const Agent *agent)
{
    return profile->kind == KIND_FLOCKER && profile->flocking.follows_light &&
           can_move(profile, agent);
}

/* What can make up the flock of a story. The other two tasks are about flockers. */
#define FLOCKING_KINDS                                                                             \
    (BIT(KIND_FLOCKER) | BIT(KIND_NEMATODE) | BIT(KIND_STAR) | BIT(KIND_FISH) | BIT(KIND_BIRD))

Verdict *verdict_new(Finding finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a sentence to the reason. */
void verdict_add(Verdict *verdict, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Both leave it to a person, but a story keeps its points meanwhile. */
Verdict *verdict_too_large(const World *world);
Verdict *story_too_large(void);
