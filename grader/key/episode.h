/* A sequence of situations that one flocker lives through, carrying its own memory. */
#pragma once

#include "grader/key/probe.h"

/* One number of a Response: each force's fx and fy in turn, and then the actions. */
enum { CHANNEL_ACTIONS = 2 * MAX_FORCES, CHANNEL_COUNT = CHANNEL_ACTIONS + ACT_COUNT };

static inline double channel_get(const Response *response, size_t channel)
{
    return channel >= CHANNEL_ACTIONS ? response->actions[channel - CHANNEL_ACTIONS]
           : channel % 2 == 0         ? response->forces[channel / 2].fx
                                      : response->forces[channel / 2].fy;
}

void channel_set(Response *response, size_t channel, double value);

static inline Set force_channels(size_t force)
{
    return (Set)3 << 2 * force;
}

static inline Set action_channel(BrainAction action)
{
    return set_of(CHANNEL_ACTIONS + (size_t)action);
}

/* All that a part could be judged by: its force, or for deliberate() every action. */
Set part_channels(size_t part);

/* Those of these channels in which two responses differ by more than the last digits. */
Set channels_differing(const Response *a, const Response *b, Set channels);

/* Whether the call left anything in its memory. */
static inline bool response_remembers(const Response *response)
{
    return memcmp((const char *)response->memory, (char[sizeof response->memory]){0},
                  sizeof response->memory) != 0;
}

/* What kind of thing a part is doing, whatever the amounts: which forces act, whether it stands
 * still or goes at full speed, which signal it shows and which scents it lays. */
guint32 response_mode(const Response *response, size_t part, const Flocker *self);

typedef struct {
    /* Each is a Probe that lasts for its `steps`. The first gives the episode its source and its
     * name. Each has the solution's answer with empty memory, and a tolerance for all its steps. */
    GPtrArray *scenes;
    size_t length;    /* in steps */
    unsigned reading; /* that the solution followed */

    Response *answers; /* the solution's at each step; NULL if the episode is judged by `shares` */
    bool drew;         /* the solution drew a random number in it */

    GArray *shares; /* Share (see shares.h), or NULL */
    size_t tries;   /* how often a student's code is put through it to measure those */
} Episode;

/* With no scenes. */
Episode *episode_new(void);
void episode_free(Episode *episode);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Episode, episode_free)

/* An empty list that owns its episodes. */
GPtrArray *episode_list_new(void);

/* Adds a copy of the probe as the last scene, and returns the copy. */
Probe *episode_add(Episode *episode, const Probe *probe, size_t steps);

/* One scene. */
Episode *episode_of(const Probe *probe, size_t steps);

/* A copy of the scenes, as far as they fit in `length` steps. */
Episode *episode_copy(const Episode *episode, size_t length);

static inline Probe *episode_scene(const Episode *episode, size_t index)
{
    return episode->scenes->pdata[index];
}

static inline bool episode_is_hidden(const Episode *episode)
{
    return episode_scene(episode, 0)->source == SOURCE_HIDDEN;
}

void episode_set_steps(Episode *episode, size_t scene, size_t steps);

/* The step at which a scene starts, and the scene in which a step lies. Steps count from 0. */
size_t episode_start_of(const Episode *episode, size_t scene);
size_t episode_scene_at(const Episode *episode, size_t step);

/* One passage of some code through an episode. */
typedef struct {
    const Episode *episode;
    guint64 seed;  /* of its random numbers */
    bool warms_up; /* the first scene lasts one step longer, and that step's answer is dropped */
    bool forgets;  /* its memory is empty at every step */

    Response *responses; /* one for each step */
    Response warm_up;    /* the one that was dropped */
    size_t answered;     /* fewer than the episode's length only if the code was stopped */
} Take;

/* An empty list that owns its takes' responses. */
GArray *take_list_new(void);

static inline void take_add(GArray *takes, Take take)
{
    g_array_append_val(takes, take);
}

static inline Take *take_at(const GArray *takes, size_t index)
{
    return &g_array_index(takes, Take, index);
}

bool take_drew(const Take *take);

/* Returns how many of the situations it answered. */
typedef size_t (*AskFunc)(void *data, const Situation *situations, size_t count,
                          Response *responses);

/* Fills in the responses. Several takes go step by step together, as a world's flockers do, so code
 * cannot keep its state in a static variable. Returns the take in which the code stopped, or NULL.
 */
Take *takes_play(GArray *takes, AskFunc ask, void *data);

/* The channels in which two lists of takes differ, in their first `steps` steps. */
Set takes_differ(const GArray *some, const GArray *others, Set channels, size_t steps);
