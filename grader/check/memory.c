/* Judging the episodes that have one right answer at each step. */
#include "base/angle.h"
#include "grader/check/episodes.h"
#include "grader/key/turn.h"

enum { AT_ONCE = 16, OVERTIME_STEPS = 300, ENDURANCE_STEPS = 1100, MOST_IN_SIGHT = 4 };

/* The first wrong answer in an episode. */
typedef struct {
    const Episode *episode;
    size_t step, channel;
    Response expected;
    size_t place; /* of the episode in its list */
} Lapse;

/* How far the student's forces are from the solution's; NaN if that is more than rounding. */
static double forces_apart(const AnswerSheet *sheet, Set on, const Response *own,
                           const Response *right)
{
    double apart = 0;
    for (size_t force = 0; force < declared_in_use()->force_count; force++) {
        double distance = force_distance(own->forces[force], right->forces[force]);
        if (set_has(on, force) && (sheet->random & force_channels(force)) == 0) {
            apart += distance <= 0.01 * force_weight(right->forces[force]) + 1e-5 ? distance : NAN;
        }
    }
    return apart;
}

/* As with probes, a wrong force costs deliberate() nothing. Where the solution turns along its sum,
 * `expected` gets the turn along the student's own. */
static Set wrong_actions(const EpisodeCheck *judge, const Episode *episode, const Probe *scene,
                         const Response *own, Response *expected)
{
    const AnswerSheet *sheet = judge->check->sheet;
    Set on = switches_get(&scene->self);
    Set judged = (sheet->judged | action_channel(ACT_TURN) | action_channel(ACT_SPEED)) &
                 ~(episode->drew ? sheet->random : 0);
    /* An edit that crashes gives no numbers at all. */
    if (judge->tries_edit &&
        (isnan(own->turn) || isnan(forces_apart(sheet, on & judge->guarded, own, expected)))) {
        return action_channel(ACT_TURN);
    }
    Set wrong = 0;
    double apart = forces_apart(sheet, on, own, expected);
    Turn turn = turn_of(expected, on, sheet->inertia);
    if (!isnan(sheet->inertia) && (!turn.is_clear || turn_agrees(turn, expected->turn))) {
        turn = turn_of(own, on, sheet->inertia);
        expected->turn = turn.is_clear ? turn.angle : own->turn;
        wrong = turn.is_clear && !turn_agrees(turn, own->turn) ? action_channel(ACT_TURN) : 0;
        judged &= ~action_channel(ACT_TURN);
    }
    for (Set left = isnan(apart) ? judged & ~(action_channel(ACT_SIGNAL) - 1) : judged; left != 0;
         left &= left - 1) {
        size_t channel = set_first(left);
        double most = channel == CHANNEL_ACTIONS + ACT_SPEED ? scene->self.max_speed : INFINITY;
        double given = channel_get(own, channel) > most ? most : channel_get(own, channel);
        double right = MIN(channel_get(expected, channel), most);
        double slack = scene->tolerance + 1e-4 + 10 * fmax(apart, 0) + 2e-3 * fabs(right);
        bool is_rough = judge->is_rough && channel == CHANNEL_ACTIONS + ACT_SPEED;
        bool agrees = is_rough ? (given > 0) == (right > 0) : fabs(given - right) <= slack;
        wrong |= agrees ? 0 : set_of(channel);
    }
    return judge->is_rough ? wrong & ~action_channel(ACT_TURN) : wrong;
}

static Set wrong_channels(const EpisodeCheck *judge, const Episode *episode, const Probe *scene,
                          const Response *own, Response *expected)
{
    const Check *check = judge->check;
    if (!is_force(judge->check->part)) {
        return wrong_actions(judge, episode, scene, own, expected);
    }
    WeightedForce given = own->forces[check->part];
    WeightedForce right = expected->forces[check->part];
    bool any_weight = check->rubric != NULL && check->rubric->free_weight[check->part];
    bool agrees = forces_agree(given, right, scene->tolerance) ||
                  (any_weight && directions_agree(given, right, scene->tolerance)) ||
                  (judge->is_rough && force_is_zero(given) == force_is_zero(right));
    return agrees ? 0 : force_channels(check->part);
}

/* Whether it goes wrong in this scene with empty memory too, which its probes have paid for. */
static bool is_wrong_anyway(const EpisodeCheck *judge, const Probe *scene, const Response *fresh)
{
    return is_force(judge->check->part)
               ? force_is_zero(fresh->forces[judge->check->part]) !=
                     force_is_zero(scene->answers[0])
               : !scene->is_random && (fresh->speed > 0) != (scene->answers[0].fy > 0);
}

/* A force that acts at the wrong time has paid for that, and for all that follows from it. */
static bool is_in_other_state(const EpisodeCheck *judge, const Probe *scene, const Response *own,
                              const Response *right)
{
    const AnswerSheet *sheet = judge->check->sheet;
    bool differs = false;
    for (Set on = switches_get(&scene->self) & ~judge->check->right_forces; on != 0; on &= on - 1) {
        size_t force = set_first(on);
        differs |= (sheet->random & force_channels(force)) == 0 &&
                   force_is_zero(own->forces[force]) != force_is_zero(right->forces[force]);
    }
    return differs && sheet->remembers;
}

/* Its episode is NULL if there is none. `forgetful` is needed only for a rough check. */
static Lapse find_lapse(const EpisodeCheck *judge, const Take *take, const Take *forgetful)
{
    const Episode *episode = take->episode;
    for (size_t i = 0, step = 0; i < episode->scenes->len; i++) {
        const Probe *scene = episode_scene(episode, i);
        if (judge->is_rough && episode != judge->made_up &&
            is_wrong_anyway(judge, scene, &forgetful->responses[step])) {
            break;
        }
        for (size_t end = MIN(step + scene->steps, episode->length); step < end; step++) {
            Response expected = episode->answers[step];
            if (!is_force(judge->check->part) &&
                is_in_other_state(judge, scene, &take->responses[step], &expected)) {
                return (Lapse){0};
            }
            Set wrong = wrong_channels(judge, episode, scene, &take->responses[step], &expected);
            if (wrong != 0) {
                /* Standing still or not is plainer than the turn that goes with it. */
                bool of_speed = (wrong & action_channel(ACT_SPEED)) != 0;
                return (Lapse){episode, step,
                               of_speed ? CHANNEL_ACTIONS + ACT_SPEED : set_first(wrong), expected,
                               0};
            }
        }
    }
    return (Lapse){0};
}

/* How poor an example it would be. A good one has few scenes, with few things in them, and comes
 * before the episodes at edges, which are full of coincidences. A lapse at the very step of a
 * change seems to be caused by that, so one that shows how long something lasts is better. */
static size_t awkwardness(const Lapse *lapse)
{
    size_t cost = episode_is_hidden(lapse->episode) ? 1U << 30 : 0;
    for (size_t i = 0, last = episode_scene_at(lapse->episode, lapse->step); i <= last; i++) {
        cost += 300 + 100 * episode_scene(lapse->episode, i)->count;
    }
    cost += lapse->step > 0 && lapse->step == event_step(lapse->episode, lapse->step) ? 600 : 0;
    const Probe *first = episode_scene(lapse->episode, 0);
    return cost + 5 * lapse->place + MIN(lapse->step, 60) + (settings_changed(first) != 0 ? 70 : 0);
}

/* ---- Words ----------------------------------------------------------------------------------- */

typedef struct {
    const Lapse *lapse;
    const Episode *longer; /* the episode, with the scene of the lapse going on for a while */
    const Response *own;   /* in that */
    bool in_detail;
} Story;

static Deed deed_at(const Story *story, bool is_own, size_t step)
{
    const Lapse *lapse = story->lapse;
    const Response *response = is_own                ? &story->own[step]
                               : step == lapse->step ? &lapse->expected
                                                     : &lapse->episode->answers[step];
    return deed_of(response, lapse->channel, &episode_scene(lapse->episode, 0)->self,
                   story->in_detail);
}

/* The step at which it stops doing what it does at `step`, or else `end`. */
static size_t end_of_deed(const Story *story, bool is_own, size_t step, size_t end)
{
    Deed deed = deed_at(story, is_own, step);
    for (Deed next = deed; ++step < end;) {
        next = deed_at(story, is_own, step);
        if (!deeds_equal(&deed, &next)) {
            break;
        }
    }
    return step;
}

static char *steps_words(size_t steps, bool may_be_more, bool goes_on)
{
    return g_strdup_printf("for %s%zu %sstep%s", may_be_more ? "at least " : "", steps,
                           goes_on ? "more " : "", steps == 1 ? "" : "s");
}

/* Returns the kind of the finding, and adds its sentences to `text`. */
static const char *tell_story(const EpisodeCheck *judge, Story *story, GString *text)
{
    const Lapse *lapse = story->lapse;
    const Episode *episode = lapse->episode;
    size_t step = lapse->step;
    Deed own = deed_at(story, true, step);
    Deed right = deed_at(story, false, step);
    story->in_detail = deeds_equal(&own, &right);
    own = deed_at(story, true, step);
    right = deed_at(story, false, step);
    size_t event = event_step(episode, step);
    size_t scene = episode_scene_at(episode, step);
    size_t end = episode_start_of(episode, scene + 1);
    g_autofree char *after = event_words(episode, step, judge->check->sheet->inputs);
    g_string_append_printf(text, "%s, %s ", after,
                           is_force(judge->check->part) ? "the force" : "it");

    /* Both may have been doing one thing since the event, and then it is a matter of how long. */
    bool is_timed = !story->in_detail && step > event &&
                    end_of_deed(story, true, event, step) == step &&
                    end_of_deed(story, false, event, step) == step;
    size_t own_end = is_timed ? end_of_deed(story, true, event, story->longer->length) : 0;
    size_t right_end = end_of_deed(story, false, is_timed ? event : step, end);
    if (is_timed && (own_end > step || right_end > step)) {
        Deed both = deed_at(story, true, event);
        bool goes_on = event > 0 && end_of_deed(story, true, event - 1, step) > event;
        g_autofree char *yours =
            steps_words(own_end - event, own_end == story->longer->length, goes_on);
        g_autofree char *expected = steps_words(right_end - event, right_end == end, goes_on);
        g_string_append_printf(text, "%ss%s %s. It should do so %s", both.verb, both.rest, yours,
                               expected);
        if (own_end > step) {
            g_string_append_printf(text, ", and then %s%s", right.verb, right.rest);
        }
        g_string_append_c(text, '.');
        return own_end > step ? "too-long" : "too-short";
    }
    g_string_append_printf(text, "%ss%s", own.verb, own.rest);
    if (step > event) {
        g_string_append_printf(text, " at step %zu", step);
    }
    g_autofree char *lasting = steps_words(right_end - step, false, false);
    bool ends = right_end < end && !story->in_detail;
    g_string_append_printf(text, ". It should %s%s%s%s.", right.verb, right.rest, ends ? " " : "",
                           ends ? lasting : "");
    size_t next = end_of_deed(story, true, step, story->longer->length);
    Deed then = next < story->longer->length ? deed_at(story, true, next) : own;
    bool lingers = step > 0 && end_of_deed(story, true, step - 1, next) == next;
    if (lingers && !story->in_detail && next < right_end && deeds_equal(&then, &right)) {
        g_string_append_printf(text, " It does so only from step %zu.", next);
        return "too-long";
    }
    return "wrong-state";
}

static double plotted(const Response *response, size_t channel, bool as_direction)
{
    return channel == CHANNEL_ACTIONS + ACT_TURN ? degrees(response->turn)
           : channel >= CHANNEL_ACTIONS          ? channel_get(response, channel)
           : as_direction ? degrees(force_angle(response->forces[channel / 2]))
                          : force_weight(response->forces[channel / 2]);
}

static void plot_story(const Story *story, Curves *curves)
{
    const Lapse *lapse = story->lapse;
    size_t channel = lapse->channel;
    bool as_direction =
        channel < CHANNEL_ACTIONS && weights_agree(story->own[lapse->step].forces[channel / 2],
                                                   lapse->expected.forces[channel / 2], 0);
    size_t first = lapse->step - MIN(lapse->step, CURVE_POINTS * 2 / 3);
    size_t end =
        episode_start_of(lapse->episode, episode_scene_at(lapse->episode, lapse->step) + 1);
    *curves = (Curves){.caption = "Step by step",
                       .x_label = "step",
                       .y_label = channel_words(channel + as_direction)};
    for (size_t step = first; step < MIN(MIN(end, lapse->step + 30), first + CURVE_POINTS);
         step++) {
        const Response *right =
            step == lapse->step ? &lapse->expected : &lapse->episode->answers[step];
        curve_add(&curves->yours, (double)step, plotted(&story->own[step], channel, as_direction));
        curve_add(&curves->expected, (double)step, plotted(right, channel, as_direction));
    }
}

/* `forgets` says that the code answers every episode as it would with no memory at all. */
static void explain(EpisodeCheck *judge, const Lapse *lapse, bool forgets)
{
    const AnswerSheet *sheet = judge->check->sheet;
    size_t scene = episode_scene_at(lapse->episode, lapse->step);
    g_autoptr(Episode) longer =
        episode_copy(lapse->episode, episode_start_of(lapse->episode, scene + 1));
    episode_set_steps(longer, scene, episode_scene(longer, scene)->steps + OVERTIME_STEPS);
    g_autoptr(GArray) takes = take_list_new();
    take_add(takes, (Take){.episode = longer});
    prober_restart(judge->check->prober);
    if (!episodes_play(judge, takes)) {
        judge->fatal = lapse->episode;
        judge->fatal_step = MIN(judge->fatal_step, lapse->episode->length - 1);
        return;
    }
    Story story = {lapse, longer, take_at(takes, 0)->responses, false};
    Response expected = lapse->episode->answers[lapse->step];
    if (wrong_channels(judge, lapse->episode, episode_scene(longer, scene), &story.own[lapse->step],
                       &expected) == 0) {
        check_find(judge->check, ASPECT_MEMORY, "shared", "lets one flocker disturb another", NULL,
                   g_strdup("It is right for one flocker alone, and wrong when several take turns. "
                            "A static or global variable is shared by all of them, so keep what "
                            "each one remembers in self->memory."));
        return;
    }
    GString *text = g_string_new(NULL);
    const char *kind = tell_story(judge, &story, text);
    const char *title = g_str_equal(kind, "too-long")    ? "changes too late"
                        : g_str_equal(kind, "too-short") ? "changes too soon"
                                                         : "goes wrong after the first step";
    Aspect aspect = ASPECT_MEMORY;
    if (lapse->step == 0) {
        aspect = story.in_detail ? ASPECT_WEIGHT : ASPECT_WHEN;
        kind = "first-step";
        title = "goes wrong at the first step";
    } else if (forgets) {
        g_string_append(
            text, " It remembers nothing: at every step it answers as if that were its first. "
                  "Keep what it needs to know in self->memory.");
        kind = "forgets";
        title = "remembers nothing";
    } else if (!sheet->remembers) {
        g_string_append(
            text, " That is what it does in the same situation at its first step, and what it has "
                  "put in self->memory should make no difference.");
        kind = "drifts";
        title = "changes as time goes by";
    }
    Example *example = episode_find(judge, aspect, kind, title, lapse->episode, lapse->step,
                                    story.own, g_string_free(text, FALSE));
    if (example != NULL) {
        example->answered = true;
        example->yours = story.own[lapse->step];
        example->expected = lapse->expected;
        example->actions =
            lapse->channel >= CHANNEL_ACTIONS ? set_of(lapse->channel - CHANNEL_ACTIONS) : 0;
        if (!is_force(judge->check->part)) {
            memcpy(example->expected.forces, example->yours.forces, sizeof example->yours.forces);
        }
        if (lapse->step > 0) {
            plot_story(&story, &example->curves);
        }
    }
}

/* ---- The verdict ----------------------------------------------------------------------------- */

static GArray *takes_of(const GPtrArray *episodes, size_t from, bool forgets)
{
    GArray *takes = take_list_new();
    for (size_t i = from; i < MIN(from + AT_ONCE, episodes->len); i++) {
        take_add(takes, (Take){.episode = episodes->pdata[i], .forgets = forgets});
    }
    return takes;
}

/* Whether what the code keeps in its memory ever changes one of this part's answers. */
static bool shows_memory(EpisodeCheck *judge, const GPtrArray *episodes)
{
    bool shows = false;
    for (size_t from = 0; from < episodes->len && !shows; from += AT_ONCE) {
        g_autoptr(GArray) takes = takes_of(episodes, from, false);
        g_autoptr(GArray) forgetful = takes_of(episodes, from, true);
        shows = !episodes_play(judge, takes) || !episodes_play(judge, forgetful) ||
                takes_differ(takes, forgetful, judge->check->sheet->judged, SIZE_MAX) != 0;
    }
    return shows;
}

static EpisodeVerdict judge_episodes(EpisodeCheck *judge, const GPtrArray *episodes)
{
    Lapse best = {0};
    size_t lapses = 0;
    for (size_t from = 0; from < episodes->len; from += AT_ONCE) {
        g_autoptr(GArray) takes = takes_of(episodes, from, false);
        g_autoptr(GArray) forgetful = takes_of(episodes, from, true);
        if (!episodes_play(judge, takes) || (judge->is_rough && !episodes_play(judge, forgetful))) {
            return VERDICT_ABSENT;
        }
        for (size_t i = 0; i < takes->len; i++) {
            Lapse lapse = find_lapse(judge, take_at(takes, i), take_at(forgetful, i));
            lapse.place = from + i;
            lapses += lapse.episode != NULL;
            if (lapse.episode != NULL && judge->check->result == NULL) {
                return VERDICT_FAULTY;
            }
            if (lapse.episode != NULL &&
                (best.episode == NULL || awkwardness(&lapse) < awkwardness(&best))) {
                best = lapse;
            }
        }
    }
    if (best.episode == NULL) {
        return VERDICT_SOUND;
    }
    bool forgets =
        best.step > 0 && judge->check->sheet->remembers && !shows_memory(judge, episodes);
    judge->check->lapses_seldom = !judge->is_rough && !forgets && 10 * lapses < episodes->len;
    explain(judge, &best, forgets);
    return forgets || !judge->check->sheet->remembers ? VERDICT_ABSENT : VERDICT_FAULTY;
}

EpisodeVerdict check_memory(EpisodeCheck *judge)
{
    const GPtrArray *all = judge->check->sheet->episodes;
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    for (size_t i = 0; i < all->len; i++) {
        if (episode_is_due(judge, all->pdata[i], false)) {
            g_ptr_array_add(due, all->pdata[i]);
        }
    }
    return judge_episodes(judge, due);
}

/* A long life for one flocker, through the things of the public probes and an empty scene. */
static Episode *long_life(const Check *check)
{
    const AnswerSheet *sheet = check->sheet;
    Episode *life = episode_new();
    const Probe *model = sheet->probes->pdata[sheet->public_count - 1];
    g_autoptr(Probe) scene = probe_seeing(model, model->percepts, 0);
    if (!is_force(check->part)) {
        switches_set(&scene->self, forces_all());
    }
    g_strlcpy(scene->where, "a long episode", sizeof scene->where);
    scene->source = SOURCE_PUBLIC;
    scene->tolerance = 1e-6;
    for (size_t i = 0; life->length < ENDURANCE_STEPS; i++) {
        const Probe *probe = sheet->probes->pdata[i * 7 % sheet->public_count];
        g_autoptr(Probe) next =
            probe_seeing(scene, probe->percepts, i % 8 == 7 ? 0 : MIN(probe->count, MOST_IN_SIGHT));
        for (size_t j = 0; j < next->count; j++) {
            next->percepts[j].id = (int)(2 + MOST_IN_SIGHT * i + j);
            /* Exactly ahead is a tie, which code may fairly settle by what it did before. */
            percept_set(&next->percepts[j], INPUT_ANGLE,
                        next->percepts[j].angle != 0 ? next->percepts[j].angle : 0.01);
        }
        episode_add(life, next, 2 + i % 3);
    }
    return life;
}

/* Where the solution remembers nothing, code must go on answering as it does at its first step.
 * Code that wrote nothing in its memory in any probe cannot do otherwise, and is not asked. */
EpisodeVerdict check_endurance(EpisodeCheck *judge)
{
    const Check *check = judge->check;
    bool writes = false;
    for (size_t i = 0; i < check->sheet->probes->len; i++) {
        writes |= response_remembers(&check->replies[i].response);
    }
    if (!writes || (is_force(judge->check->part) && check->sheet->random != 0)) {
        return VERDICT_SOUND;
    }
    judge->made_up = long_life(check);
    g_autoptr(GPtrArray) episodes = g_ptr_array_new();
    g_ptr_array_add(episodes, judge->made_up);
    g_autoptr(GArray) fresh = takes_of(episodes, 0, true);
    if (!episodes_play(judge, fresh)) {
        return VERDICT_ABSENT;
    }
    judge->made_up->answers = g_steal_pointer(&take_at(fresh, 0)->responses);
    judge->made_up->drew = true;
    return judge_episodes(judge, episodes);
}
