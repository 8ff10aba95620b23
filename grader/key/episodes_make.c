#include "grader/key/making.h"
#include "grader/key/shares.h"
#include "grader/key/turn.h"

#define NUDGE 1e-4     /* in radians, or as a share of the input */
#define MOST_BEND 1e-4 /* between the nudges, of an answer that does not jump */

enum {
    MOST_IN_SIGHT = 6, /* for a probe to become an episode */
    FEW_TRIES = 36,
    MOST_SINGLES = 160,
    LONGEST_STORY = 100, /* of the episodes with several scenes that are judged by chance */
    STORY_STEPS = 800,   /* of all those together */
    MOST_CHANGES = 5,    /* of scene, that are tried on their own */
    MANY_TRIES = 1000,
    MOST_WAITS = 3,
    LONGEST_WAIT = 250, /* for a chance that is tried on its own */
    WAIT_STEPS = 40,    /* of all such waits together, or else the one has fewer tries */
};

/* The episodes in which one situation lasts, and from which most is learnt of a random rule. */
static const struct {
    size_t count, steps, tries;
} steady_plans[] = {{4, 2, 1000}, {2, 40, 120}, {1, 180, 120}};

/* Takes of each episode, all played in the way of `model`. */
static GArray *play_all(const Solution *solution, const GPtrArray *episodes, Take model)
{
    GArray *takes = take_list_new();
    for (size_t i = 0; i < episodes->len; i++, model.seed++) {
        model.episode = episodes->pdata[i];
        take_add(takes, model);
    }
    solution_play(solution, takes);
    return takes;
}

static GPtrArray *hold_each(const GPtrArray *probes, size_t steps)
{
    GPtrArray *episodes = episode_list_new();
    for (size_t i = 0; i < probes->len; i++) {
        g_ptr_array_add(episodes, episode_of(probes->pdata[i], steps));
    }
    return episodes;
}

/* The sheet's simpler probes of the drafter's source, each held for some steps. */
static GPtrArray *hold_probes(const Drafter *drafter, size_t steps, bool only_random)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (size_t i = 0; i < drafter->sheet->probes->len; i++) {
        Probe *probe = drafter->sheet->probes->pdata[i];
        if ((probe->source == SOURCE_HIDDEN) == (drafter->source == SOURCE_HIDDEN) &&
            !probe->is_member && probe->count <= MOST_IN_SIGHT &&
            (probe->is_random || !only_random)) {
            g_ptr_array_add(chosen, probe);
        }
    }
    return hold_each(chosen, steps);
}

/* ---- What sort of solution it is ------------------------------------------------------------- */

/* The first step at which two takes differ in these channels, or else their length. */
static size_t first_difference(const Take *one, const Take *other, Set channels)
{
    size_t step = 0;
    while (step < one->episode->length &&
           channels_differing(&one->responses[step], &other->responses[step], channels) == 0) {
        step++;
    }
    return step;
}

static bool turns_along_sum(const AnswerSheet *sheet, const Take *take)
{
    bool is_sum = true;
    Set on = switches_get(&episode_scene(take->episode, 0)->self);
    for (size_t step = 0; step < take->answered; step++) {
        Turn turn = turn_of(&take->responses[step], on, sheet->inertia);
        is_sum &= !turn.is_clear || turn_agrees(turn, take->responses[step].turn);
    }
    return is_sum;
}

/* Adds what these episodes show to the sheet's `remembers`, `judged` and `random`. Returns the step
 * by which the part's chance shows: 0 if it ever does at once, 1 if it commonly does then, or 2. */
static int study_episodes(const Drafter *drafter, const GPtrArray *episodes, bool *is_sum)
{
    AnswerSheet *sheet = drafter->sheet;
    const Solution *solution = &drafter->solution;
    Set own = part_channels(solution->part);
    g_autoptr(GArray) takes = play_all(solution, episodes, (Take){0});
    g_autoptr(GArray) forgetful = play_all(solution, episodes, (Take){.forgets = true});
    g_autoptr(GArray) reseeded = play_all(solution, episodes, (Take){.seed = 1U << 20});
    sheet->remembers |= takes_differ(takes, forgetful, own, SIZE_MAX) != 0;
    Set watched = solution_is_force(solution) ? own : set_of(CHANNEL_COUNT) - 1;
    sheet->random |= takes_differ(takes, reseeded, watched, SIZE_MAX);
    size_t starting_at[3] = {0};
    for (size_t i = 0; i < takes->len; i++) {
        const Take *take = take_at(takes, i);
        size_t start = first_difference(take, take_at(reseeded, i), own);
        starting_at[MIN(start, 2)] += start < take->episode->length;
        *is_sum &= turns_along_sum(sheet, take);
        for (size_t step = 0; step < take->answered; step++) {
            sheet->judged |= channels_differing(&take->responses[step], &(Response){0}, own);
        }
    }
    return starting_at[0] > 0 ? 0 : 3 * starting_at[1] > starting_at[2] ? 1 : 2;
}

/* A turn along the sum of random forces is judged by the student's own forces, and exactly. */
static void settle_sort(const Drafter *drafter, bool is_sum)
{
    AnswerSheet *sheet = drafter->sheet;
    size_t part = drafter->solution.part;
    if (solution_is_force(&drafter->solution)) {
        sheet->judged = sheet->judged != 0 ? force_channels(part) : 0;
        sheet->random = sheet->random != 0 ? force_channels(part) : 0;
        return;
    }
    sheet->judged |= action_channel(ACT_TURN) | action_channel(ACT_SPEED);
    for (size_t force = 0; force < part; force++) { /* it gets other numbers beside another */
        sheet->independent &=
            (sheet->random & force_channels(force)) != 0 ? ~set_of(force) : ~(Set)0;
    }
    if (is_sum && !isnan(sheet->inertia)) {
        sheet->random &= ~action_channel(ACT_TURN);
    }
    sheet->inertia = (sheet->random & action_channel(ACT_TURN)) != 0 ? NAN : sheet->inertia;
    sheet->speed_share =
        (sheet->random & action_channel(ACT_SPEED)) != 0 ? NAN : sheet->speed_share;
}

/* Any probe in which the solution draws may have a random answer, however seldom that shows. The
 * second step counts too, since a student may draw one step sooner than the solution. */
static void mark_random_probes(const Drafter *drafter)
{
    const GPtrArray *probes = drafter->sheet->probes;
    g_autoptr(GPtrArray) held = hold_each(probes, 2);
    g_autoptr(GArray) takes = play_all(&drafter->solution, held, (Take){0});
    for (size_t i = 0; i < probes->len; i++) {
        Probe *probe = probes->pdata[i];
        probe->is_random |= take_drew(take_at(takes, i));
        probe->answers[1] = probe->answers[probe->is_random ? 0 : 1];
    }
}

/* ---- Episodes with exact answers ------------------------------------------------------------- */

static Episode *nudged(const Episode *episode, double nudge)
{
    Episode *copy = episode_copy(episode, SIZE_MAX);
    for (size_t i = 0; i < copy->scenes->len; i++) {
        Probe *scene = episode_scene(copy, i);
        for (size_t j = 0; j < scene->count; j++) {
            /* Each thing by its own amount, which breaks a tie between two. */
            double own = nudge * (1 - 0.03 * (double)((i + 3 * j) % 16));
            for (ProbeInput input = INPUT_DISTANCE; input <= INPUT_SPEED; input++) {
                double value = percept_get(&scene->percepts[j], input);
                percept_set(&scene->percepts[j], input,
                            value + own * (input_is_angle(input) ? 1 : value));
            }
        }
        scene->self.speed *= scene->self.speed < scene->self.max_speed ? 1 + nudge / 3 : 1;
    }
    return copy;
}

/* Sets the scenes' tolerances from the takes as they are, nudged one way, and nudged the other.
 * Returns the number of steps before an answer hangs on a threshold or a tie. */
static size_t steady_length(const Episode *episode, const Take takes[3], Set channels)
{
    for (size_t i = 0, step = 0; i < episode->scenes->len; i++) {
        Probe *scene = episode_scene(episode, i);
        scene->tolerance = 1e-5;
        for (size_t end = step + scene->steps; step < end; step++) {
            for (Set left = channels; left != 0; left &= left - 1) {
                double answer = channel_get(&takes[0].responses[step], set_first(left));
                double more = channel_get(&takes[1].responses[step], set_first(left));
                double less = channel_get(&takes[2].responses[step], set_first(left));
                if (!(fabs(more + less - 2 * answer) <= MOST_BEND * (1 + fabs(answer)))) {
                    return step;
                }
                scene->tolerance = MAX(scene->tolerance, fabs(more - less) / 2);
            }
        }
    }
    return episode->length;
}

/* A copy with its answers, cut short where it is not fit to grade; NULL if nothing is left. */
static Episode *settled(const Drafter *drafter, const Episode *episode)
{
    g_autoptr(Episode) more = nudged(episode, NUDGE);
    g_autoptr(Episode) less = nudged(episode, -NUDGE);
    g_autoptr(GArray) takes = take_list_new();
    take_add(takes, (Take){.episode = episode});
    take_add(takes, (Take){.episode = more});
    take_add(takes, (Take){.episode = less});
    take_add(takes, (Take){.episode = episode, .forgets = true});
    solution_play(&drafter->solution, takes);
    size_t length = steady_length(episode, take_at(takes, 0), drafter->sheet->judged);
    if (length == 0) {
        return NULL;
    }
    Episode *copy = episode_copy(episode, length);
    copy->drew = take_drew(take_at(takes, 0)) || episode_scene(copy, 0)->is_random;
    copy->answers = g_memdup2(take_at(takes, 0)->responses, length * sizeof(Response));
    for (size_t i = 0, step = 0; i < copy->scenes->len; step += episode_scene(copy, i++)->steps) {
        Probe *scene = episode_scene(copy, i);
        scene->source = scene->source == SOURCE_COURSE ? scene->source : drafter->source;
        scene->answers[0] = scene->answers[1] =
            solution_answer_in(&drafter->solution, scene, &take_at(takes, 3)->responses[step]);
    }
    return copy;
}

static GPtrArray *settle_all(const Drafter *drafter, const GPtrArray *episodes)
{
    GPtrArray *steady = episode_list_new();
    for (size_t i = 0; i < episodes->len; i++) {
        Episode *episode = settled(drafter, episodes->pdata[i]);
        if (episode != NULL) {
            g_ptr_array_add(steady, episode);
        }
    }
    return steady;
}

/* ---- Episodes that are judged by chance ------------------------------------------------------ */

static void add_by_chance(Drafter *drafter, const Episode *model, size_t length, size_t tries)
{
    AnswerSheet *sheet = drafter->sheet;
    Episode *episode = episode_copy(model, length);
    episode->tries = tries;
    episode_scene(episode, 0)->source = drafter->source;
    shares_make(&drafter->solution, episode, sheet->random & sheet->judged, sheet->draws_late,
                flockwork_random_bits(&drafter->random.state));
    g_ptr_array_add(sheet->episodes, episode);
}

/* The first is the plainest situation in which the answer varies, and the rest are any others. */
static void add_steady_ones(Drafter *drafter)
{
    const AnswerSheet *sheet = drafter->sheet;
    g_autoptr(GPtrArray) held = hold_probes(drafter, 48, true);
    g_autoptr(GArray) some = play_all(&drafter->solution, held, (Take){0});
    g_autoptr(GArray) others = play_all(&drafter->solution, held, (Take){.seed = 1U << 20});
    g_autoptr(GPtrArray) varying = g_ptr_array_new();
    for (size_t i = 0; i < held->len; i++) {
        Probe *probe = episode_scene(held->pdata[i], 0);
        if (first_difference(take_at(some, i), take_at(others, i), sheet->random & sheet->judged) <
            probe->steps) {
            const Probe *first = varying->len > 0 ? varying->pdata[0] : probe;
            g_ptr_array_insert(varying, probe->count < first->count ? 0 : -1, probe);
        }
    }
    for (size_t plan = 0; plan < G_N_ELEMENTS(steady_plans) && varying->len > 0; plan++) {
        for (size_t i = 0; i < steady_plans[plan].count; i++) {
            size_t which = i == 0 ? 0 : random_below(&drafter->random, varying->len);
            g_autoptr(Episode) episode =
                episode_of(varying->pdata[which], steady_plans[plan].steps);
            add_by_chance(drafter, episode, SIZE_MAX, steady_plans[plan].tries);
        }
    }
}

/* One step in each of two scenes. */
static Episode *change_between(const Probe *first, const Probe *second)
{
    Episode *change = episode_of(first, 1);
    episode_add(change, second, 1);
    return change;
}

/* Whether a random answer in the second scene depends on having come from the first. */
static bool is_swayed(const Drafter *drafter, const Probe *first, const Probe *second)
{
    g_autoptr(Episode) change = change_between(first, second);
    g_autoptr(Episode) steady = episode_of(second, 2);
    g_autoptr(GArray) takes = take_list_new();
    for (size_t i = 0; i < FEW_TRIES; i++) {
        take_add(takes, (Take){.episode = i % 2 == 0 ? change : steady, .seed = i / 2});
    }
    solution_play(&drafter->solution, takes);
    bool swayed = false;
    for (size_t i = 0; i < FEW_TRIES; i += 2) {
        const Response *answer = &take_at(takes, i)->responses[1];
        swayed |= answer->drew &&
                  channels_differing(answer, &take_at(takes, i + 1)->responses[1],
                                     drafter->sheet->random & drafter->sheet->judged) != 0;
    }
    return swayed;
}

/* A story has too few tries to show that a chance has shifted, as that of a tumble does when the
 * light comes nearer. So some of the changes of scene that sway one are tried alone, both ways. */
static void add_changes(Drafter *drafter, const GPtrArray *stories)
{
    g_autoptr(GPtrArray) swaying = episode_list_new();
    for (size_t i = 0; i < stories->len; i++) {
        const Episode *story = stories->pdata[i];
        const Probe *before = episode_scene(story, story->scenes->len - 2);
        const Probe *after = episode_scene(story, story->scenes->len - 1);
        if (is_swayed(drafter, before, after) || is_swayed(drafter, after, before)) {
            g_ptr_array_add(swaying, change_between(before, after));
        }
    }
    for (size_t i = 0, count = MIN(swaying->len, MOST_CHANGES); i < count; i++) {
        const Episode *there = swaying->pdata[i * swaying->len / count];
        g_autoptr(Episode) back = change_between(episode_scene(there, 1), episode_scene(there, 0));
        add_by_chance(drafter, there, SIZE_MAX, MANY_TRIES);
        add_by_chance(drafter, back, SIZE_MAX, MANY_TRIES);
    }
}

/* The first step at which the part's answer is left to chance, or else the episode's length. */
static size_t first_random_step(const Drafter *drafter, const Episode *episode)
{
    enum { TRIES = 8 };
    g_autoptr(GArray) takes = take_list_new();
    for (size_t i = 0; i < TRIES; i++) {
        take_add(takes, (Take){.episode = episode, .seed = i});
    }
    solution_play(&drafter->solution, takes);
    size_t first = episode->length;
    for (size_t i = 1; i < TRIES; i++) {
        size_t step = first_difference(take_at(takes, 0), take_at(takes, i),
                                       drafter->sheet->random & drafter->sheet->judged);
        first = MIN(first, step);
    }
    return first;
}

static int by_length(const void *first, const void *second)
{
    return (int)(*(Episode *const *)first)->length - (int)(*(Episode *const *)second)->length;
}

/* No short episode reaches a chance that comes only after a wait, or in some state. So the stories
 * that get to one soonest are cut off there, and tried as often as the short ones are. */
static void add_waits(Drafter *drafter, const GPtrArray *stories)
{
    g_autoptr(GPtrArray) waits = episode_list_new();
    for (size_t i = 0; i < stories->len; i++) {
        g_autoptr(Episode) story = episode_copy(stories->pdata[i], LONGEST_WAIT);
        size_t step = story->drew ? first_random_step(drafter, story) : story->length;
        g_autoptr(Episode) fresh =
            episode_of(episode_scene(story, episode_scene_at(story, step)), 2);
        if (step < story->length && first_random_step(drafter, fresh) == fresh->length &&
            step >= fresh->length) {
            g_ptr_array_add(waits, episode_copy(story, step + 1));
        }
    }
    g_ptr_array_sort(waits, by_length);
    for (size_t i = 0, steps = 0; i < MIN(waits->len, MOST_WAITS); i++) {
        const Episode *wait = waits->pdata[i];
        steps += wait->length;
        if (i == 0 || steps <= WAIT_STEPS) {
            add_by_chance(drafter, wait, SIZE_MAX,
                          MANY_TRIES * WAIT_STEPS / MAX(steps, WAIT_STEPS));
        }
    }
}

/* `stories` are the episodes that have been given exact answers. */
static void add_chance_episodes(Drafter *drafter, const GPtrArray *stories)
{
    add_waits(drafter, stories);
    add_steady_ones(drafter);
    g_autoptr(GPtrArray) singles = hold_probes(drafter, 1, true);
    /* Those beside an edge tell most, so all of them are taken. */
    for (size_t i = 0, stride = 1 + singles->len / MOST_SINGLES; i < singles->len; i++) {
        const Probe *probe = episode_scene(singles->pdata[i], 0);
        if (i % stride == 0 || probe->count == 0 || probe->missed != 0) {
            add_by_chance(drafter, singles->pdata[i], 1, FEW_TRIES);
        }
    }
    g_autoptr(GPtrArray) random_stories = g_ptr_array_new();
    size_t steps = 0;
    for (size_t i = 0; i < stories->len; i++) {
        Episode *story = stories->pdata[i];
        if (story->drew && story->scenes->len > 1 && story->length <= LONGEST_STORY) {
            g_ptr_array_add(random_stories, story);
            steps += story->length;
        }
    }
    for (size_t i = 0; i < random_stories->len; i++) {
        if (random_below(&drafter->random, steps) < STORY_STEPS) {
            add_by_chance(drafter, random_stories->pdata[i], SIZE_MAX, FEW_TRIES);
        }
    }
    add_changes(drafter, random_stories);
}

/* ---- All of them ----------------------------------------------------------------------------- */

static void make_for_reading(Drafter *drafter, const AnswerKey *key)
{
    AnswerSheet *sheet = drafter->sheet;
    const Solution *solution = &drafter->solution;
    bool is_public = drafter->source == SOURCE_PUBLIC;
    /* A part that earns nothing is studied only so far that right code passes its probes. */
    bool is_graded = solution->assignment->parts[solution->part].points > 0;
    bool explores = is_graded && (is_public ? solution->may_remember : sheet->remembers);
    g_autoptr(GPtrArray) stories = explores ? explore(drafter, key) : episode_list_new();
    if (is_public) {
        g_autoptr(GPtrArray) held = hold_probes(drafter, is_graded ? 24 : 2, false);
        bool is_sum = true;
        int chance_shows = study_episodes(drafter, held, &is_sum);
        sheet->draws_soon = chance_shows <= 1;
        sheet->draws_late = chance_shows == 1;
        study_episodes(drafter, stories, &is_sum);
        settle_sort(drafter, is_sum);
    }
    Set random = sheet->random & sheet->judged;
    if (random != 0) {
        mark_random_probes(drafter);
    }
    if (!sheet->remembers || !is_graded) {
        g_ptr_array_set_size(stories, 0);
    } else {
        g_ptr_array_extend_and_steal(stories,
                                     edges_in_episodes(solution, stories, &drafter->random));
        if (is_public) {
            g_ptr_array_extend_and_steal(stories, sample_episodes(solution));
        }
    }
    /* A probe has only a turn and a speed, so further actions need episodes of one step. */
    if (is_graded && sheet->judged >= action_channel(ACT_SIGNAL)) {
        g_ptr_array_extend_and_steal(stories, hold_probes(drafter, 1, false));
    }
    g_autoptr(GPtrArray) exact = settle_all(drafter, stories);
    if (random != 0 && is_graded) {
        add_chance_episodes(drafter, exact);
    }
    while (exact->len > 0) {
        Episode *episode = g_ptr_array_steal_index(exact, 0);
        if (solution_is_force(solution) && random != 0 && episode->drew) {
            episode_free(episode); /* nothing in it is sure */
        } else {
            g_ptr_array_add(sheet->episodes, episode);
        }
    }
}

void episodes_make(const Solution *solution, AnswerKey *key, ProbeSource source, guint64 seed)
{
    if (!solution->may_remember && !solution->may_draw && !solution->may_act_further) {
        return;
    }
    AnswerSheet *sheet = &key->sheets[solution->part];
    for (unsigned reading = 0; reading < solution->reading_count; reading++) {
        Drafter drafter = {*solution, sheet, source,
                           random_stream(seed, source, solution->part, 2)};
        drafter.solution.runners[0] = solution->runners[reading];
        drafter.solution.reading_count = 1;
        guint first = sheet->episodes->len;
        make_for_reading(&drafter, key);
        for (guint i = first; i < sheet->episodes->len; i++) {
            ((Episode *)sheet->episodes->pdata[i])->reading = reading;
        }
    }
    /* A sense may matter only at a later step, and a finding must then show it too. */
    for (ProbeInput input = 0; source == SOURCE_PUBLIC && input < INPUT_SETTING; input++) {
        if (sheet->remembers && input_is_further(input) &&
            set_has(solution->further & ~sheet->inputs, input) &&
            sheet_heeds(solution, sheet, input)) {
            sheet->inputs |= set_of(input);
        }
    }
}

bool sheet_heeds(const Solution *solution, const AnswerSheet *sheet, ProbeInput input)
{
    g_autoptr(GPtrArray) episodes = hold_each(sheet->probes, 1);
    for (size_t i = 0; i < sheet->episodes->len; i++) {
        g_ptr_array_add(episodes, episode_copy(sheet->episodes->pdata[i], SIZE_MAX));
    }
    g_autoptr(GArray) before = play_all(solution, episodes, (Take){0});
    bool heeded = false;
    for (int change = 0; change < INPUT_CHANGES && !heeded; change++) {
        for (size_t i = 0; i < episodes->len; i++) {
            const Episode *episode = episodes->pdata[i];
            for (size_t j = 0; j < episode->scenes->len; j++) {
                Probe *scene = episode_scene(episode, j);
                input_set(scene, input, input_changed(scene, input, change));
            }
        }
        g_autoptr(GArray) after = play_all(solution, episodes, (Take){0});
        heeded = takes_differ(before, after, part_channels(solution->part), SIZE_MAX) != 0;
    }
    return heeded;
}
