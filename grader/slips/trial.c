#include "grader/slips/search.h"

#include "grader/check/deliberate.h"
#include "grader/check/episodes.h"
#include "grader/key/shares.h"

/* Work is counted in taps, of which a processor does about a hundred million in a second. */
enum {
    PART_WORK = 60000000,
    GRADE_WORK = 150000000,
    WORK_OF_CALL = 200,
    CALLS_FOR_CRASH = 3000,
    AT_ONCE = 1500,
    FROM_OTHER_FORCE = 4,
    FEWEST_TRIES = 24,
    LOOPING_FUEL = 1000,
    AMPLE_FUEL = 100000,
};

static guint64 work_done(const Searcher *searcher)
{
    return searcher->changed->wire->ticks + WORK_OF_CALL * searcher->calls;
}

bool trial_has_time(const Trial *trial)
{
    Prober *prober = trial->searcher->prober;
    return work_done(trial->searcher) < trial->limit && prober->failure == NULL &&
           runner_grant(prober->runner, PART_SECONDS) == PART_SECONDS;
}

/* The response is NaN where the code crashed, and once the work is used up. */
static void ask(Trial *trial, const Situation *situations, size_t count, Response *responses)
{
    Prober *prober = trial->searcher->prober;
    for (size_t from = 0, answered = 0; from < count; from += answered) {
        size_t asked = MIN(count - from, AT_ONCE);
        answered = 0;
        if (trial_has_time(trial)) {
            runner_set_limits(prober->runner, PART_SECONDS / 4, PART_SECONDS);
            answered = situations_put(prober->runner, situations + from, asked, responses + from,
                                      &prober->failure);
            answered = prober->failure == NULL ? answered : 0;
            trial->searcher->calls += answered;
            if (answered == asked) {
                continue;
            }
            bool is_quick =
                prober->failure != NULL || fault_is_crash(runner_fault(prober->runner, false));
            trial->searcher->calls += is_quick ? CALLS_FOR_CRASH : 50 * CALLS_FOR_CRASH;
        }
        /* An edit that has crashed is not tried on the rest of its cases. */
        const Change *fatal = situations[from + answered].changes;
        do {
            responses[from + answered] = (Response){.turn = NAN};
            responses[from + answered++].forces[trial->part % MAX_FORCES].fx = NAN;
        } while (from + answered < count && fatal != NULL &&
                 situations[from + answered].changes == fatal);
    }
}

static Situation situation_of(const Case *one, const Edit *edit)
{
    Situation situation = probe_situation(one->probe);
    situation.changes = edit != NULL ? edit->changes : NULL;
    situation.change_count = edit != NULL ? edit->count : 0;
    return situation;
}

/* Any accepted reading will do, unless following two by turns is the fault. */
static unsigned judge_force(const Check *check, const Probe *probe, WeightedForce got)
{
    unsigned best = 0;
    Set accepted = check->mixes_readings ? set_of(check->reading)
                                         : MAX(check->rubric->readings[check->part], 1);
    for (size_t reading = 0; reading < MAX_READINGS && force_is_finite(got); reading++) {
        WeightedForce right = probe->answers[reading];
        bool acts = !force_is_zero(got) && !force_is_zero(right);
        bool weighs =
            check->rubric->free_weight[check->part] || weights_agree(got, right, probe->tolerance);
        unsigned bits = forces_agree(got, right, probe->tolerance) ? ALL_RIGHT
                        : !acts
                            ? IS_FINITE
                            : IS_FINITE | 1U << ASPECT_WHEN | (unsigned)weighs << ASPECT_WEIGHT |
                                  (unsigned)directions_agree(got, right, probe->tolerance)
                                      << ASPECT_DIRECTION;
        best = set_has(accepted, reading) && __builtin_popcount(bits) > __builtin_popcount(best)
                   ? bits
                   : best;
    }
    return best;
}

/* deliberate() is judged by the student's own forces, so an edit must not change those. */
static unsigned judge(const Trial *trial, const Case *one, const Response *response)
{
    const Check *check = &trial->searcher->checks[one->part];
    size_t force_count = declared_in_use()->force_count;
    if (one->part < force_count) {
        return judge_force(check, one->probe, response->forces[one->part]);
    }
    unsigned right = ALL_RIGHT & ~(unsigned)deliberate_faults(check, one->probe, response);
    for (size_t force = 0; force < force_count; force++) {
        WeightedForce own = one->before.forces[force];
        /* A random one is seen too seldom to be known right, and may share a slip of memory. */
        bool is_free =
            check->sheet->remembers && (check->sheet->random & force_channels(force)) != 0;
        if (set_has(switches_get(&one->probe->self), force) && force_is_finite(own) && !is_free &&
            !forces_agree(response->forces[force], own, 1e-3)) {
            right = IS_FINITE;
        }
    }
    return isfinite(response->turn) ? right : 0;
}

/* Where the forces disturb each other, each should be what it is with only its own switch on. */
static void take_forces_alone(Trial *trial, Case *one)
{
    for (size_t force = 0; force < declared_in_use()->force_count; force++) {
        if (set_has(trial->searcher->checks[one->part].disturbed_forces, force)) {
            Situation alone = situation_of(one, NULL);
            Response response;
            switches_set(&alone.self, set_of(force));
            ask(trial, &alone, 1, &response);
            one->before.forces[force] = response.forces[force];
        }
    }
}

size_t trial_refresh(Trial *trial)
{
    Case *cases = (Case *)(void *)trial->cases->data;
    g_autofree Situation *situations = g_new(Situation, trial->cases->len + 1);
    g_autofree Response *responses = g_new(Response, trial->cases->len + 1);
    for (size_t i = 0; i < trial->cases->len; i++) {
        situations[i] = situation_of(&cases[i], NULL);
    }
    ask(trial, situations, trial->cases->len, responses);
    size_t wrong = 0;
    for (size_t i = 0; i < trial->cases->len; i++) {
        cases[i].before = responses[i];
        take_forces_alone(trial, &cases[i]);
        cases[i].right = judge(trial, &cases[i], &responses[i]);
        wrong += cases[i].part == trial->part && cases[i].right != ALL_RIGHT;
    }
    return wrong;
}

static void add_case(Trial *trial, size_t part, size_t index)
{
    const Check *check = &trial->searcher->checks[part];
    const Probe *probe =
        index < check->sheet->public_count ? check->sheet->probes->pdata[index] : NULL;
    Set unfit = !is_force(part) ? check->broken_forces | check->silent_forces : 0;
    if (probe != NULL && !probe->is_random && (switches_get(&probe->self) & unfit) == 0) {
        g_array_append_val(trial->cases, ((Case){part, probe, .right = 0}));
    }
}

/* A few in which it acts, and the examples of its findings. */
static void add_other_force(Trial *trial, size_t force)
{
    const Check *check = &trial->searcher->checks[force];
    for (guint64 i = 0, taken = 0; i < check->sheet->public_count && taken < FROM_OTHER_FORCE;
         i++) {
        const Probe *probe = check->sheet->probes->pdata[i * 104729 % check->sheet->public_count];
        if (probe->acting > 0 && probe->count < 6 && (probe->count > 1) == (taken % 2 == 1)) {
            add_case(trial, force, probe->index);
            taken++;
        }
    }
    for (guint i = 0; i < check->result->findings->len; i++) {
        const Example *example = ((const Finding *)check->result->findings->pdata[i])->example;
        add_case(trial, force, example != NULL ? example->probe->index : SIZE_MAX);
    }
}

size_t trial_begin(Trial *trial, Searcher *searcher, size_t part)
{
    const Check *check = &searcher->checks[part];
    /* Episodes take much more asking than probes do. */
    guint64 scale = check->sheet->episodes->len > 0 ? 2 : 1;
    guint64 left = GRADE_WORK - MIN(work_done(searcher) / scale, GRADE_WORK);
    *trial =
        (Trial){searcher, part, work_done(searcher) + scale * CLAMP(left, PART_WORK / 4, PART_WORK),
                g_array_new(FALSE, FALSE, sizeof(Case))};
    for (size_t i = 0; i < check->sheet->public_count; i++) {
        add_case(trial, part, i);
    }
    for (size_t other = 0; other < declared_in_use()->force_count; other++) {
        /* A second try may have left out the very lines that another force needs. */
        if (other != part && searcher->changed->omissions->len == 0) {
            add_other_force(trial, other);
        }
    }
    /* An edit gets several times the fuel that the code has needed. */
    Wire *wire = searcher->changed->wire;
    bool may_loop = check->result->fault != NULL;
    guint64 before = wire->ticks;
    guint64 things = 1;
    wire->orders = (TapOrders){.fuel = may_loop ? LOOPING_FUEL : AMPLE_FUEL};
    size_t wrong = trial_refresh(trial);
    for (size_t i = 0; i < trial->cases->len; i++) {
        things += g_array_index(trial->cases, Case, i).probe->count + 2;
    }
    wire->orders.fuel = (uint32_t)MIN(
        LOOPING_FUEL + (may_loop ? 0 : 8 * (wire->ticks - before) / things), AMPLE_FUEL);
    return wrong;
}

static void count_answer(const Trial *trial, Candidate *candidate, const Case *one,
                         const Response *response, GPtrArray *missed)
{
    unsigned right = judge(trial, one, response);
    int gain = __builtin_popcount(right) - __builtin_popcount(one->right);
    bool differs = channels_differing(response, &one->before, part_channels(one->part)) != 0;
    if (one->part != trial->part) {
        /* To spoil another force counts against it. To mend one too only breaks a tie. */
        bool spoils = gain < 0 && trial->searcher->checks[one->part].result->passed;
        candidate->others_mended += gain > 0 && right == ALL_RIGHT;
        candidate->is_wrong |= spoils;
        candidate->others_changed |= differs ? set_of(one->part) : 0;
        candidate->gain -= spoils ? 8 : 0;
        return;
    }
    candidate->gain += gain;
    candidate->is_wrong |= right != ALL_RIGHT;
    candidate->has_effect |= differs || right != one->right;
    for (unsigned aspect = 0; aspect < ASPECT_COMBINING; aspect++) {
        candidate->gains[one->probe->count > 1 ? ASPECT_COMBINING : aspect] +=
            (int)(right >> aspect & 1) - (int)(one->right >> aspect & 1);
    }
    if (missed != NULL && right != ALL_RIGHT) {
        g_ptr_array_add(missed, (void *)one);
    }
}

void trial_try(Trial *trial, Candidate *candidates, size_t candidate_count, const GPtrArray *cases,
               size_t count, GPtrArray *missed)
{
    count = MIN(count, cases->len);
    g_autofree Situation *situations = g_new(Situation, AT_ONCE + count);
    g_autofree Response *responses = g_new(Response, AT_ONCE + count);
    for (size_t first = 0, end = 0; first < candidate_count; first = end) {
        size_t asked = 0;
        for (; end < candidate_count && asked < AT_ONCE; end++) {
            for (size_t i = candidates[end].asked; i < count; i++) {
                situations[asked++] = situation_of(cases->pdata[i], candidates[end].edit);
            }
        }
        ask(trial, situations, asked, responses);
        const Response *response = responses;
        for (Candidate *candidate = candidates + first; candidate < candidates + end; candidate++) {
            for (; candidate->asked < count; candidate->asked++) {
                count_answer(trial, candidate, cases->pdata[candidate->asked], response++, missed);
            }
        }
    }
}

unsigned trial_ask(Trial *trial, const Case *one)
{
    Situation situation = situation_of(one, NULL);
    Response response;
    ask(trial, &situation, 1, &response);
    return judge(trial, one, &response);
}

bool trial_is_spoilt_by(Searcher *searcher, size_t part, const Change *change)
{
    Trial trial;
    g_array_append_val(searcher->changed->wire->changes, *change);
    bool is_spoilt = trial_begin(&trial, searcher, part) > 0 && trial_has_time(&trial);
    g_array_set_size(searcher->changed->wire->changes, 0);
    g_array_unref(trial.cases);
    return is_spoilt;
}

/* ---- Episodes ------------------------------------------------------------------------------- */

/* The forces that no edit may leave wrong in an episode: those that are right, or may share a slip
 * of memory with the part in hand. */
static Set guarded_forces(const Searcher *searcher, size_t part)
{
    Set guarded = searcher->checks[part].right_forces;
    for (size_t force = 0; force < declared_in_use()->force_count; force++) {
        const GPtrArray *findings = searcher->checks[force].result->findings;
        bool is_of_memory =
            findings->len == 1 && ((Finding *)findings->pdata[0])->aspect == ASPECT_MEMORY;
        guarded |= is_of_memory ? set_of(force) : 0;
    }
    return guarded;
}

static bool passes(Trial *trial, Episode *episode)
{
    const AnswerSheet *sheet = trial->searcher->checks[trial->part].sheet;
    if (!trial_has_time(trial)) {
        return false;
    }
    trial->searcher->calls +=
        episode->length * MAX((1U + sheet->draws_soon) * episode->tries, 1) + 20;
    return episodes_pass(trial->searcher->prober, sheet, trial->part, episode,
                         guarded_forces(trial->searcher, trial->part));
}

size_t trial_play(Trial *trial, const GPtrArray *episodes, const Edit *edit)
{
    GArray *changes = trial->searcher->changed->wire->changes;
    guint before = changes->len;
    if (edit != NULL) {
        edit_switch_on(edit, trial->searcher->changed);
    }
    size_t passed = 0;
    while (passed < episodes->len && passes(trial, episodes->pdata[passed])) {
        passed++;
    }
    g_array_set_size(changes, before);
    return passed;
}

/* A copy that shares all but its shares, and is tried less often. */
static Episode *weakened(const Episode *episode, size_t tries)
{
    Episode *copy = g_memdup2(episode, sizeof *episode);
    copy->tries = tries;
    copy->shares = episode->shares != NULL ? g_array_copy(episode->shares) : NULL;
    for (guint i = 0; copy->shares != NULL && tries < episode->tries && i < copy->shares->len;
         i++) {
        Share *share = &g_array_index(copy->shares, Share, i);
        share->below = (guint32)((share->below * tries + episode->tries / 2) / episode->tries);
    }
    return copy;
}

static void weakened_free(void *episode)
{
    g_clear_pointer(&((Episode *)episode)->shares, g_array_unref);
    g_free(episode);
}

static int by_effort(const void *first, const void *second)
{
    const Episode *a = *(Episode *const *)first;
    const Episode *b = *(Episode *const *)second;
    return (int)(a->length * MAX(a->tries, 1)) - (int)(b->length * MAX(b->tries, 1));
}

GPtrArray *trial_episodes(Trial *trial)
{
    const Check *check = &trial->searcher->checks[trial->part];
    g_autoptr(GPtrArray) episodes = g_ptr_array_new_with_free_func(weakened_free);
    for (guint i = 0; i < check->sheet->episodes->len; i++) {
        const Episode *episode = check->sheet->episodes->pdata[i];
        bool is_due = !episode_is_hidden(episode) && episode->reading == check->reading;
        for (size_t tries = MIN(FEWEST_TRIES, episode->tries); is_due;
             tries = MIN(6 * tries, episode->tries)) {
            g_ptr_array_add(episodes, weakened(episode, tries));
            is_due = tries < episode->tries;
        }
    }
    g_ptr_array_sort(episodes, by_effort);
    size_t passed = trial_play(trial, episodes, NULL);
    if (passed == episodes->len) {
        return NULL;
    }
    Episode *failing = g_ptr_array_steal_index(episodes, (guint)passed);
    Episode *start = weakened(failing, failing->tries);
    for (size_t good = 0, bad = start->length; start->tries == 0 && good + 1 < bad;
         start->length = bad) {
        start->length = (good + bad) / 2;
        *(passes(trial, start) ? &good : &bad) = start->length;
    }
    g_ptr_array_insert(episodes, 0, failing);
    g_ptr_array_insert(episodes, 0, start);
    return g_steal_pointer(&episodes);
}
