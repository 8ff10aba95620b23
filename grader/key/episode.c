#include "grader/key/episode.h"

#include "base/random.h"

enum { TOGETHER = 4, ENOUGH_AT_ONCE = 512 };

G_STATIC_ASSERT(CHANNEL_COUNT <= 32 && (int)TOGETHER <= (int)MOST_FOLLOWS);

void channel_set(Response *response, size_t channel, double value)
{
    if (channel >= CHANNEL_ACTIONS) {
        response->actions[channel - CHANNEL_ACTIONS] = value;
    } else if (channel % 2 == 0) {
        response->forces[channel / 2].fx = value;
    } else {
        response->forces[channel / 2].fy = value;
    }
}

Set part_channels(size_t part)
{
    return part < declared_in_use()->force_count ? force_channels(part)
                                                 : set_of(CHANNEL_COUNT) - set_of(CHANNEL_ACTIONS);
}

Set channels_differing(const Response *a, const Response *b, Set channels)
{
    Set differing = 0;
    for (Set left = channels; left != 0; left &= left - 1) {
        size_t channel = set_first(left);
        if (fabs(channel_get(a, channel) - channel_get(b, channel)) > 1e-9) {
            differing |= set_of(channel);
        }
    }
    return differing;
}

guint32 response_mode(const Response *response, size_t part, const Flocker *self)
{
    size_t forces = declared_in_use()->force_count;
    if (part < forces) {
        return !force_is_zero(response->forces[part]);
    }
    guint32 mode = 2U * (response->speed >= self->max_speed) + (response->speed > 0);
    for (size_t force = 0; force < forces; force++) {
        mode = 2 * mode + !force_is_zero(response->forces[force]);
    }
    for (size_t scent = ACT_SCENT; scent < ACT_COUNT; scent++) {
        mode = 2 * mode + (response->actions[scent] != 0);
    }
    return 256 * mode + (guint32)fmin(fabs(response->actions[ACT_SIGNAL]), 255);
}

Episode *episode_new(void)
{
    Episode *episode = g_new0(Episode, 1);
    episode->scenes = probe_list_new();
    return episode;
}

void episode_free(Episode *episode)
{
    if (episode != NULL) {
        g_ptr_array_unref(episode->scenes);
        g_clear_pointer(&episode->shares, g_array_unref);
        g_free(episode->answers);
        g_free(episode);
    }
}

GPtrArray *episode_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)episode_free);
}

Probe *episode_add(Episode *episode, const Probe *probe, size_t steps)
{
    Probe *scene = probe_copy(probe);
    probe_complete_things(scene);
    scene->empty = NULL;
    scene->is_member = false;
    scene->steps = steps;
    g_ptr_array_add(episode->scenes, scene);
    episode->length += steps;
    return scene;
}

Episode *episode_of(const Probe *probe, size_t steps)
{
    Episode *episode = episode_new();
    episode_add(episode, probe, steps);
    return episode;
}

Episode *episode_copy(const Episode *episode, size_t length)
{
    Episode *copy = episode_new();
    copy->reading = episode->reading;
    copy->drew = episode->drew;
    for (size_t i = 0; i < episode->scenes->len && copy->length < length; i++) {
        const Probe *scene = episode_scene(episode, i);
        episode_add(copy, scene, MIN(scene->steps, length - copy->length));
    }
    return copy;
}

void episode_set_steps(Episode *episode, size_t scene, size_t steps)
{
    episode->length += steps - episode_scene(episode, scene)->steps;
    episode_scene(episode, scene)->steps = steps;
}

size_t episode_start_of(const Episode *episode, size_t scene)
{
    size_t step = 0;
    for (size_t i = 0; i < scene; i++) {
        step += episode_scene(episode, i)->steps;
    }
    return step;
}

size_t episode_scene_at(const Episode *episode, size_t step)
{
    size_t scene = 0;
    for (; scene + 1 < episode->scenes->len && step >= episode_scene(episode, scene)->steps;
         scene++) {
        step -= episode_scene(episode, scene)->steps;
    }
    return scene;
}

static void take_clear(void *take)
{
    g_free(((Take *)take)->responses);
}

GArray *take_list_new(void)
{
    GArray *takes = g_array_new(FALSE, FALSE, sizeof(Take));
    g_array_set_clear_func(takes, take_clear);
    return takes;
}

bool take_drew(const Take *take)
{
    bool drew = false;
    for (size_t step = 0; step < take->answered; step++) {
        drew |= take->responses[step].drew;
    }
    return drew;
}

/* Whose call a situation is. */
typedef struct {
    Take *take;
    bool is_warm_up;
} Call;

/* Adds the calls of a few takes, a step of each in turn. */
static void line_up(Take *takes, size_t count, GArray *situations, GArray *calls)
{
    struct {
        size_t scene, end; /* the scene that it is in, and the step at which that ends */
        guint last_call;   /* one more than the index of its latest situation */
    } places[TOGETHER] = {0};
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        takes[i].responses = g_new0(Response, takes[i].episode->length + 1);
        places[i].end = episode_scene(takes[i].episode, 0)->steps;
        longest = MAX(longest, takes[i].episode->length);
    }
    /* Round 0 is for warming up. */
    for (size_t round = 0; round <= longest; round++) {
        for (size_t i = 0; i < count; i++) {
            const Episode *episode = takes[i].episode;
            if (round > episode->length || (round == 0 && !takes[i].warms_up)) {
                continue;
            }
            if (round > places[i].end) {
                places[i].end += episode_scene(episode, ++places[i].scene)->steps;
            }
            const Probe *scene = episode_scene(episode, places[i].scene);
            bool remembers = places[i].last_call > 0 && !takes[i].forgets;
            Situation situation = {.self = scene->self,
                                   .percepts = scene->percepts,
                                   .count = scene->count,
                                   .random_state = random_stream(takes[i].seed, 0, 0, round).state,
                                   .follows =
                                       remembers ? situations->len + 1 - places[i].last_call : 0};
            places[i].last_call = g_array_append_val(situations, situation)->len;
            g_array_append_vals(calls, &(Call){&takes[i], round == 0}, 1);
        }
    }
}

Take *takes_play(GArray *takes, AskFunc ask, void *data)
{
    g_autoptr(GArray) situations = g_array_new(FALSE, FALSE, sizeof(Situation));
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(Call));
    g_autoptr(GArray) responses = g_array_new(FALSE, FALSE, sizeof(Response));
    Take *stopped = NULL;
    for (size_t next = 0; next < takes->len;) {
        g_array_set_size(situations, 0);
        g_array_set_size(calls, 0);
        for (; next < takes->len && calls->len < ENOUGH_AT_ONCE; next += TOGETHER) {
            line_up(take_at(takes, next), MIN(takes->len - next, TOGETHER), situations, calls);
        }
        Response *given = (void *)g_array_set_size(responses, calls->len)->data;
        size_t answered =
            stopped == NULL ? ask(data, (const void *)situations->data, calls->len, given) : 0;
        for (size_t i = 0; i < answered; i++) {
            const Call *call = &g_array_index(calls, Call, i);
            Take *take = call->take;
            *(call->is_warm_up ? &take->warm_up : &take->responses[take->answered++]) = given[i];
        }
        if (stopped == NULL && answered < calls->len) {
            stopped = g_array_index(calls, Call, answered).take;
        }
    }
    return stopped;
}

Set takes_differ(const GArray *some, const GArray *others, Set channels, size_t steps)
{
    Set differing = 0;
    for (size_t i = 0; i < some->len; i++) {
        const Take *take = take_at(some, i);
        for (size_t step = 0; step < MIN(take->episode->length, steps); step++) {
            differing |=
                channels_differing(&take->responses[step], &take_at(others, i)->responses[step],
                                   channels & ~differing);
        }
    }
    return differing;
}
