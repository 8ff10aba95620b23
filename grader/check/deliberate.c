/* Where the solution turns along inertia plus its forces, the student's turn is judged by their own
 * forces. Otherwise it is compared with the solution's, wherever their forces are the same. */
#include "grader/check/deliberate.h"

#define SPEED_SHARE 0.25
#define DISTURBED_SHARE 0.75

/* The solution's response under a reading in which its forces are the student's, or NULL. */
static const Response *matching_response(const DeliberateCheck *deliberate, const Probe *probe,
                                         const Response *own)
{
    const AnswerSheet *sheet = deliberate->check->sheet;
    Set on = switches_get(&probe->self);
    Set stored = switches_get(&((const Probe *)sheet->probes->pdata[probe->index])->self);
    const Response *best = NULL;
    for (size_t reading = 0; sheet->responses->len > 0 && reading < MAX_READINGS; reading++) {
        const Response *right =
            &g_array_index(sheet->responses, Response, probe->index * MAX_READINGS + reading);
        bool same = on == stored;
        for (size_t force = 0; force < declared_in_use()->force_count; force++) {
            double slack = set_has(deliberate->check->right_forces, force) ? 0.01 : 1e-6;
            bool counts = set_has(on, force) || (set_has(deliberate->miswired, force));
            same &= !counts || force_distance(own->forces[force], right->forces[force]) <=
                                   slack * (force_weight(right->forces[force]) + 1e-3);
        }
        bool is_nearer =
            best == NULL || fabs(own->turn - right->turn) + fabs(own->speed - right->speed) <
                                fabs(own->turn - best->turn) + fabs(own->speed - best->speed);
        best = same && is_nearer ? right : best;
    }
    return best;
}

static Expectation expect(const DeliberateCheck *deliberate, const Probe *probe,
                          const Response *own)
{
    const AnswerSheet *sheet = deliberate->check->sheet;
    const Response *right = matching_response(deliberate, probe, own);
    Expectation expected = {.speed = NAN};
    if (right != NULL) {
        /* The student's forces may be out by rounding, and that carries over. */
        double carried = 0;
        for (size_t force = 0; force < declared_in_use()->force_count; force++) {
            bool counts = set_has(switches_get(&probe->self), force);
            carried += counts ? force_distance(own->forces[force], right->forces[force]) : 0;
        }
        double slack = probe->tolerance + 1e-4 + 10 * carried;
        expected.turn = (Turn){{1, 0}, right->turn, slack + 2e-3 * fabs(right->turn), true};
        expected.speed = MIN(right->speed, probe->self.max_speed);
        expected.speed_slack = (slack + 1e-3) * MAX(probe->self.max_speed, 1);
    }
    if (!isnan(sheet->inertia)) {
        expected.turn = turn_of(own, deliberate_summed(deliberate, probe), sheet->inertia);
    }
    /* A NaN in a force gets into the turn even when it is multiplied by zero. */
    if (isnan(own->turn) && !force_is_finite(turn_of(own, forces_all(), 1).sum)) {
        expected.turn.is_clear = false;
    }
    if (!isnan(sheet->speed_share)) {
        expected.speed = sheet->speed_share * probe->self.max_speed;
        expected.speed_slack = 1e-5 * probe->self.max_speed;
    }
    return expected;
}

typedef struct {
    size_t asked, answered;
    size_t pushed, pushed_right; /* replies that should turn, and those of them that do */
    size_t wrong_turns, wrong_speeds;
} TurnTally;

static Set faults_of(Expectation expected, const Probe *probe, const Response *own)
{
    /* Asking for more than full speed gets full speed. */
    double speed = isfinite(own->speed) ? MIN(own->speed, probe->self.max_speed) : NAN;
    bool wrong_turn = expected.turn.is_clear && !turn_agrees(expected.turn, own->turn);
    bool wrong_speed =
        !isnan(expected.speed) && !(fabs(speed - expected.speed) <= expected.speed_slack);
    return (wrong_turn ? set_of(ASPECT_DIRECTION) : 0) | (wrong_speed ? set_of(ASPECT_WEIGHT) : 0);
}

Set deliberate_faults(const Check *check, const Probe *probe, const Response *response)
{
    DeliberateCheck deliberate = {.check = (Check *)check};
    return faults_of(expect(&deliberate, probe, response), probe, response);
}

static TurnTally judge_replies(const DeliberateCheck *deliberate)
{
    Check *check = deliberate->check;
    TurnTally tally = {0};
    for (size_t i = 0; i < check->probes->len; i++) {
        const Probe *probe = check_probe(check, i);
        const Reply *reply = &check->replies[i];
        tally.asked += reply->kind != REPLY_SKIPPED;
        if (reply->kind != REPLY_GIVEN) {
            check->judgements[i] = (Judgement){.wrong = reply->kind != REPLY_SKIPPED};
            tally.pushed += check->judgements[i].wrong;
            continue;
        }
        const Response *own = &reply->response;
        Expectation expected = deliberate->expected[i] = expect(deliberate, probe, own);
        Set faults = faults_of(expected, probe, own);
        bool wrong_turn = set_has(faults, ASPECT_DIRECTION);
        bool pushed = expected.turn.is_clear && fabs(expected.turn.angle) > 4 * expected.turn.slack;
        tally.answered++;
        tally.pushed += pushed;
        tally.pushed_right += pushed && !wrong_turn;
        tally.wrong_turns += wrong_turn;
        tally.wrong_speeds += set_has(faults, ASPECT_WEIGHT);
        check->judgements[i] = (Judgement){
            faults != 0, faults, .plainness = fmin(5 * fabs(own->turn - expected.turn.angle), 1)};
    }
    return tally;
}

void deliberate_find(const DeliberateCheck *deliberate, Aspect aspect, const char *kind,
                     const char *title, const Probe *probe, char *text)
{
    Example *example = check_find(deliberate->check, aspect, kind, title, probe, text);
    if (example != NULL) {
        const Expectation *expected = &deliberate->expected[probe->index];
        example->expected.turn =
            expected->turn.is_clear ? expected->turn.angle : example->yours.turn;
        example->expected.speed = !isnan(expected->speed) ? expected->speed : example->yours.speed;
    }
}

static void explain_speed(const DeliberateCheck *deliberate)
{
    g_autoptr(GPtrArray) failures = check_failures(deliberate->check, set_of(ASPECT_WEIGHT));
    bool is_full = deliberate->check->sheet->speed_share == 1;
    if (failures->len > 0) {
        deliberate_find(deliberate, ASPECT_WEIGHT, is_full ? "not-full-speed" : "speed",
                        is_full ? "does not ask for full speed" : "asks for the wrong speed",
                        failures->pdata[0],
                        g_strdup(is_full ? "It does not always ask for its own top speed, which "
                                           "differs from one agent to the next."
                                         : "It asks for the wrong speed."));
    }
}

/* A force that stops the code, or never reaches its field, has lost its own points. It stays
 * switched off here, unless that would leave none. */
static Set forces_kept_off(const Check *check)
{
    Flocker self = {0};
    for (Set off = check->broken_forces | check->silent_forces;; off = check->broken_forces) {
        switches_set(&self, forces_all());
        switches_clear(&self, off);
        if ((switches_get(&self) & ~off) != 0) {
            return off;
        }
        if (off == check->broken_forces) {
            return 0;
        }
    }
}

/* Where every force crashes, the crashes are deliberate()'s only if they come with none on. */
static void excuse_crashes_of_forces(Check *check)
{
    g_autoptr(GPtrArray) all_off = probe_list_new();
    for (size_t i = 0; i < check->probes->len; i++) {
        if (reply_is_fault(&check->replies[i])) {
            g_ptr_array_add(all_off, probe_switched(check_probe(check, i), 0));
        }
    }
    g_autofree Reply *replies = prober_ask(check->prober, all_off);
    bool excused = all_off->len > 0;
    for (size_t i = 0; i < all_off->len; i++) {
        excused &= replies[i].kind == REPLY_GIVEN;
    }
    for (size_t i = 0; excused && i < check->probes->len; i++) {
        if (check->replies[i].kind != REPLY_GIVEN) {
            check->replies[i].kind = REPLY_SKIPPED;
        }
    }
    if (excused) {
        g_free(check->fault.words);
        check->fault = (ProbeFault){0};
    }
}

/* Whether a force that is right with only its own switch on is different beside the others. */
static bool is_disturbed(const Check *check, size_t force)
{
    g_autoptr(GPtrArray) alone = probe_list_new();
    for (size_t i = 0; i < check->sheet->public_count; i++) {
        const Probe *probe = check_probe(check, i);
        if (set_has(switches_get(&probe->self), force) && check->replies[i].kind == REPLY_GIVEN) {
            g_ptr_array_add(alone, probe_switched(probe, set_of(force)));
        }
    }
    g_autofree Reply *replies = prober_ask(check->prober, alone);
    int differences = 0;
    for (size_t i = 0; i < alone->len; i++) {
        const Reply *together = &check->replies[((const Probe *)alone->pdata[i])->index];
        differences += replies[i].kind == REPLY_GIVEN &&
                       !forces_agree(together->response.forces[force],
                                     replies[i].response.forces[force], 1e-3);
    }
    /* These probes may sit on a force's threshold, so one difference proves nothing. */
    return differences > 1;
}

static bool explain_disturbance(Check *check)
{
    Set disturbed = 0;
    for (size_t force = 0; force < declared_in_use()->force_count; force++) {
        if (set_has(check->right_forces & check->sheet->independent, force) &&
            is_disturbed(check, force)) {
            disturbed |= set_of(force);
        }
    }
    check->disturbed_forces = disturbed;
    g_autofree char *names = forces_join((unsigned)disturbed);
    if (disturbed != 0) {
        check_find(
            check, ASPECT_COMBINING, "disturbed", "lets the forces disturb each other", NULL,
            g_strdup_printf("Switching on other forces changes your %s, which is right when "
                            "on its own. Look for a variable that two forces share, an `else` "
                            "between two switches, or a running total stored in place of a "
                            "force.",
                            names));
    }
    return disturbed != 0;
}

/* A force behind the wrong switch has paid for that. The sum may follow either switch, so this
 * takes the choice that fits best, and counts a force where that is no worse. */
static void find_miswired(DeliberateCheck *deliberate, Set silent)
{
    const Check *check = deliberate->check;
    Set reported = 0;
    for (size_t i = 0; i < check->probes->len; i++) {
        for (size_t force = 0; force < declared_in_use()->force_count; force++) {
            reported |= force_is_zero(check->replies[i].response.forces[force]) ? 0 : set_of(force);
        }
    }
    Set best = 0;
    size_t fewest = SIZE_MAX;
    for (Set choice = silent & reported; fewest > 0; choice = (choice - 1) & silent & reported) {
        deliberate->miswired = choice;
        size_t wrong = judge_replies(deliberate).wrong_turns;
        best = wrong < fewest ? choice : best;
        fewest = choice == 0 ? 0 : MIN(wrong, fewest);
    }
    deliberate->miswired = best;
}

/* A wrong turn earns two thirds at most: that much if one slip accounts for it, half as much if
 * several do, and otherwise in proportion to the turns that are right. */
static double grade_turns(const DeliberateCheck *deliberate, const TurnTally *tally)
{
    if (tally->wrong_turns == 0 && tally->answered == tally->asked) {
        return 1;
    }
    g_autoptr(GPtrArray) failures = check_failures(deliberate->check, set_of(ASPECT_DIRECTION));
    int slips = failures->len > 0 ? turns_explain(deliberate, failures) : 0;
    double explained = slips == 0 || tally->answered < tally->asked ? 0 : slips == 1 ? 1 : 0.5;
    return MAX(explained, (double)tally->pushed_right / (double)tally->pushed) * 2 / 3;
}

void check_deliberate(Check *check)
{
    g_autoptr(GPtrArray) probes = probe_list_new();
    g_autofree Expectation *expected = g_new0(Expectation, check->sheet->probes->len + 1);
    DeliberateCheck deliberate = {check, forces_kept_off(check), 0, expected};
    for (size_t i = 0; i < check->sheet->probes->len; i++) {
        Probe *probe = probe_copy(check->sheet->probes->pdata[i]);
        switches_clear(&probe->self, deliberate.off);
        g_ptr_array_add(probes, probe);
    }
    check_begin(check, probes);
    if (check->broken_forces == forces_all() && check->broken_forces != 0) {
        excuse_crashes_of_forces(check);
    }
    find_miswired(&deliberate, check->silent_forces);
    TurnTally tally = judge_replies(&deliberate);
    if (tally.pushed == 0 && check->right_forces != forces_all()) {
        bool by_own = !isnan(check->sheet->inertia);
        result_summarize(check->result, "no %sforces to combine yet", by_own ? "" : "right ");
        result_remark(check->result,
                      "This is judged by how it combines your own forces, so it earns nothing "
                      "until one of them %s.",
                      by_own ? "pushes" : "is right");
        memset(check->judgements, 0,
               probes->len * sizeof(Judgement)); /* no one probe is to blame */
        check_finish(check, 0);
        return;
    }
    tally.pushed = MAX(tally.pushed, 1);
    double turns = check_unknown_setting(check) ? 0 : grade_turns(&deliberate, &tally);
    explain_speed(&deliberate);
    double speeds =
        tally.wrong_speeds > 0 ? 0 : (double)tally.answered / (double)MAX(tally.asked, 1);
    double share = (1 - SPEED_SHARE) * turns + SPEED_SHARE * speeds;
    if (explain_disturbance(check)) {
        if (share == 1) {
            result_summarize(check->result, "the forces disturb each other");
        }
        share *= DISTURBED_SHARE;
    }
    check_finish(check, share);
}
