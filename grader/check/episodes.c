#include "grader/check/episodes.h"

#define CALL_SECONDS 0.5
#define EPISODE_SECONDS 4.0 /* for one part; right code needs a fortieth of that */

enum { MOST_RESTARTS = 3 };

static void note_acts(Check *check, const Response *response)
{
    Set telling = check->sheet->judged & ~action_channel(ACT_SPEED);
    check->has_acted =
        check->has_acted || channels_differing(response, &(Response){0}, telling) != 0;
}

void excuse_random_replies(Check *check)
{
    Set random = check->sheet->random & check->sheet->judged;
    for (size_t i = 0; check->sheet->judged != 0 && i < check->probes->len; i++) {
        const Probe *probe = check_probe(check, i);
        Response *response = &check->replies[i].response;
        note_acts(check, response);
        if (probe->is_random && is_force(check->part)) {
            response->forces[check->part] = probe->answers[0];
        } else if (probe->is_random) {
            response->turn =
                (random & action_channel(ACT_TURN)) != 0 ? probe->answers[0].fx : response->turn;
            response->speed =
                (random & action_channel(ACT_SPEED)) != 0 ? probe->answers[0].fy : response->speed;
        }
    }
}

/* Memory that earlier calls never freed is not held against the code, which is started afresh. */
static size_t ask_student(void *data, const Situation *situations, size_t count,
                          Response *responses)
{
    EpisodeCheck *judge = data;
    Prober *prober = judge->check->prober;
    size_t answered = 0;
    for (int restarts = 0; restarts <= MOST_RESTARTS && prober->failure == NULL; restarts++) {
        double before = runner_seconds_used(prober->runner);
        runner_set_limits(prober->runner, CALL_SECONDS, MAX(judge->seconds_left, 0.01));
        answered = situations_put(prober->runner, situations, count, responses, &prober->failure);
        judge->seconds_left -= runner_seconds_used(prober->runner) - before;
        if (answered == count || runner_fault(prober->runner, false)->kind != FAULT_MEMORY) {
            break;
        }
    }
    return prober->failure == NULL ? answered : 0;
}

bool episodes_play(EpisodeCheck *judge, GArray *takes)
{
    if (judge->fatal != NULL) {
        return false;
    }
    const Take *stopped = takes_play(takes, ask_student, judge);
    if (stopped != NULL) {
        judge->fatal = stopped->episode;
        judge->fatal_step = stopped->answered;
        judge->before_fatal = stopped->responses[stopped->answered - MIN(stopped->answered, 1)];
        return false;
    }
    for (size_t i = 0; i < takes->len; i++) {
        for (size_t step = 0; step < take_at(takes, i)->answered; step++) {
            note_acts(judge->check, &take_at(takes, i)->responses[step]);
        }
    }
    return true;
}

bool episode_is_due(const EpisodeCheck *judge, const Episode *episode, bool by_chance)
{
    return (episode->tries > 0) == by_chance && episode->reading == judge->check->reading &&
           !(judge->only_public && episode_is_hidden(episode));
}

Example *episode_find(const EpisodeCheck *judge, Aspect aspect, const char *kind, const char *title,
                      const Episode *episode, size_t step, const Response *own, char *text)
{
    Check *check = judge->check;
    if (episode_is_hidden(episode) && !check->show_hidden) {
        g_free(text);
        check_find(check, aspect, "hidden", "fails only in hidden situations", NULL,
                   g_strdup("It fails in a hidden episode, which is not shown. The hidden ones are "
                            "like the public ones, with other numbers."));
        return NULL;
    }
    size_t scene = episode_scene_at(episode, step);
    Example *example = check_find(check, aspect, kind, title, episode_scene(episode, scene), text);
    Finding *finding = check->result->findings->pdata[check->result->findings->len - 1];
    story_add_rows(finding->rows, episode, step, own, check->sheet->inputs);
    for (ProbeInput input = INPUT_SETTING; input < input_count(); input++) {
        example->inputs |= input_is_switch(input) ? 0 : set_of(input); /* any may matter later on */
    }
    const char *where = episode_scene(episode, 0)->where;
    g_snprintf(example->probe->where, sizeof example->probe->where, "%.*s, step %zu",
               (int)MIN(strcspn(where, ","), 40), where, step);
    const Response *before = own != NULL ? &own[step - MIN(step, 1)] : &judge->before_fatal;
    for (size_t i = 0; step > 0 && i < MEMORY_SIZE; i++) {
        example->probe->self.memory[i] = isfinite(before->memory[i]) ? before->memory[i] : 0;
    }
    return example;
}

static void explain_stop(const EpisodeCheck *judge)
{
    Check *check = judge->check;
    const Fault *fault = runner_fault(check->prober->runner, true);
    check->prober->stops += !fault_is_crash(fault);
    if (fault->kind == FAULT_TOTAL_TIME) { /* how far it got depends on the machine */
        check->result->fault = g_strdup("Your code used up its processor time over many steps.");
        return;
    }
    bool is_secret = episode_is_hidden(judge->fatal) && !check->show_hidden;
    check->result->fault = fault_words(fault, NULL, is_secret);
    check->fault.trail = fault->trail;
    g_autofree char *event = event_words(judge->fatal, judge->fatal_step, check->sheet->inputs);
    episode_find(judge, check->sheet->remembers ? ASPECT_MEMORY : ASPECT_CHANCE, "stops",
                 "crashes or does not finish", judge->fatal, judge->fatal_step, NULL,
                 g_strdup_printf("%s, it stops before it gives an answer.", event));
}

/* Whether the probes have judged anything: some force, or turn, that is sure at the first step. */
static bool has_sure_answers(const Check *check)
{
    const AnswerSheet *sheet = check->sheet;
    for (size_t i = 0; i < sheet->probes->len; i++) {
        const Probe *probe = sheet->probes->pdata[i];
        bool is_sure = !probe->is_random || (!is_force(check->part) && !isnan(sheet->inertia));
        if (is_sure && (!is_force(check->part) || force_acts(probe->answers[0], probe))) {
            return true;
        }
    }
    return false;
}

/* The share of its points that a part keeps. */
static double share_kept(const EpisodeCheck *judge, EpisodeVerdict verdict)
{
    static const double kept[] = {1, 0.75, 0.75, 0.5};
    bool is_unproven = verdict >= VERDICT_FAULTY && !has_sure_answers(judge->check);
    return kept[verdict] - (is_unproven ? 0.25 : 0);
}

static bool passes(EpisodeCheck judge)
{
    Check quiet = *judge.check;
    quiet.result = NULL;
    judge.check = &quiet;
    return check_memory(&judge) == VERDICT_SOUND && check_chance(&judge) == VERDICT_SOUND;
}

bool episodes_pass(Prober *prober, const AnswerSheet *sheet, size_t part, const Episode *only,
                   Set right_forces)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, (void *)only);
    AnswerSheet due = *sheet;
    due.episodes = only != NULL ? one : sheet->episodes;
    Check check = {&due, .prober = prober, .right_forces = forces_all(), .part = part,
                   .reading = only != NULL ? only->reading : 0};
    return passes((EpisodeCheck){&check, .only_public = true, .tries_edit = true,
                                 .guarded = right_forces,
                                 .seconds_left = runner_grant(prober->runner, EPISODE_SECONDS)});
}

/* Two readings may differ only in what comes later, where the probes could not tell them apart. */
static void choose_reading(EpisodeCheck *judge)
{
    Check *check = judge->check;
    Set known = 0;
    for (size_t i = 0; i < check->sheet->episodes->len; i++) {
        known |= set_of(((const Episode *)check->sheet->episodes->pdata[i])->reading);
    }
    Set accepted =
        known & (is_force(check->part) ? MAX(check->rubric->readings[check->part], 1) : known);
    if (accepted == set_of(MAX_READINGS) - 1 && !judge->is_rough && !passes(*judge)) {
        check->reading = 1 - check->reading;
        check->reading = passes(*judge) ? check->reading : 1 - check->reading;
    } else if (known != 0 && !set_has(known, check->reading)) {
        check->reading = 0;
    }
}

void check_episodes(Check *check)
{
    PartResult *result = check->result;
    const AnswerSheet *sheet = check->sheet;
    EpisodeCheck judge = {.check = check,
                          .is_rough = !result->passed,
                          .seconds_left = runner_grant(check->prober->runner, EPISODE_SECONDS)};
    double share = result->passed ? 1 : result->points / MAX(result->max_points, 0.01);
    if (share == 0) {
        return;
    }
    /* Code that has stopped once is asked no more, and earns nothing for what is left unseen. */
    if (result->fault != NULL) {
        result_award(result, share * share_kept(&judge, sheet->episodes->len > 0 ? VERDICT_ABSENT
                                                                                 : VERDICT_SOUND));
        return;
    }
    choose_reading(&judge);
    EpisodeVerdict memory = check_memory(&judge);
    memory = memory == VERDICT_SOUND && !sheet->remembers ? check_endurance(&judge) : memory;
    EpisodeVerdict chance = check_chance(&judge);
    if (judge.fatal != NULL && check->prober->failure == NULL) {
        explain_stop(&judge);
        memory = VERDICT_ABSENT;
        chance = VERDICT_SOUND;
    }
    bool is_sound = memory == VERDICT_SOUND && chance == VERDICT_SOUND;
    /* Random turns were excused among the probes, so they must not earn what code never did. */
    bool was_excused = !result->passed && (sheet->random & action_channel(ACT_TURN)) != 0;
    if (!is_sound && !check->has_acted && judge.fatal == NULL && sheet->episodes->len > 0 &&
        (is_force(check->part) || !has_sure_answers(check) || was_excused)) {
        check->is_silent = true;
        result_summarize(result, "always zero");
        result_remark(result, "If you have written this part, check that deliberate() reports it.");
        result_award(result, 0);
    } else if (!is_sound) {
        if (result->passed) {
            const Finding *first = result->findings->len > 0 ? result->findings->pdata[0] : NULL;
            result_summarize(result, "%s", first != NULL ? first->title : "did not finish");
        }
        result_award(result, share * share_kept(&judge, memory) * share_kept(&judge, chance));
    } else if (result->passed && sheet->episodes->len > 0) {
        result_summarize(result, "right in all %u situations and %u episodes", sheet->probes->len,
                         sheet->episodes->len);
    }
    episode_free(judge.made_up);
    if (!is_sound || (sheet->episodes->len > 0 && sheet->probes->len > sheet->public_count)) {
        prober_restart(check->prober); /* it may remember hidden episodes */
    }
}
