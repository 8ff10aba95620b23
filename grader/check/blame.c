/* Which aspect each wrong answer is the fault of. */
#include "grader/check/force.h"

#include <string.h>

bool force_accepts(const ForceCheck *force, const Probe *probe, WeightedForce got,
                   WeightedForce expected)
{
    if (force->free_weight && force_acts(expected, probe)) {
        return force_weight(got) > 1e-12 && directions_agree(got, expected, probe->tolerance);
    }
    return forces_agree(got, expected, probe->tolerance);
}

/* Under the check's reading, or where readings mix, under the one that `got` comes nearest to. */
static WeightedForce right_answer(const ForceCheck *force, const Probe *probe, WeightedForce got)
{
    WeightedForce best = probe->answers[force->check->reading];
    for (size_t reading = 0; force->part->readings_mix && reading < MAX_READINGS; reading++) {
        if (set_has(force->accepted, reading) &&
            force_distance(got, probe->answers[reading]) < force_distance(got, best)) {
            best = probe->answers[reading];
        }
    }
    return best;
}

static double plainness(const ForceCheck *force, const Probe *probe)
{
    WeightedForce got = force->got[probe->index];
    WeightedForce expected = force->expected[probe->index];
    double error = force_distance(got, expected) / MAX(force_weight(got), force_weight(expected));
    /* An example is plainer if the readings agree on whether there is a force at all. */
    bool disputed = force_acts(probe->answers[0], probe) != force_acts(probe->answers[1], probe);
    return (isnan(error) ? 1 : MIN(2 * error, 1)) * (disputed ? 0.5 : 1);
}

/* A weight that goes with some speed is zero when that is: no edge of where the force acts. */
static bool is_at_standstill(const Probe *probe, const Dependence *of_silent_one)
{
    return (set_has(of_silent_one->weight, INPUT_OWN_SPEED) && probe->self.speed == 0) ||
           (set_has(of_silent_one->weight, INPUT_SPEED) && probe->count == 1 &&
            probe->percepts[0].speed == 0);
}

/* Returns the faulty aspects. */
static Set judge_basic(ForceCheck *force, const Probe *probe)
{
    WeightedForce got = force->got[probe->index];
    WeightedForce expected = force->expected[probe->index];
    bool should_act = force_acts(expected, probe);
    if (force_accepts(force, probe, got, expected)) {
        force->sound |= should_act ? set_of(ASPECT_COMBINING) - 1 : 0;
        return 0;
    }
    if (force->check->replies[probe->index].kind != REPLY_GIVEN) {
        return set_of(ASPECT_WHEN);
    }
    if (force_is_zero(got) || force_is_zero(expected)) {
        const Dependence *silent =
            force_is_zero(got) ? &force->dependence : force_right_dependence(force);
        return is_at_standstill(probe, silent) ? 0 : set_of(ASPECT_WHEN);
    }
    if (!force_is_finite(got)) {
        return set_of(ASPECT_WEIGHT);
    }
    bool weighs = force->free_weight || weights_agree(got, expected, probe->tolerance);
    Set faults =
        (directions_agree(got, expected, probe->tolerance) ? 0 : set_of(ASPECT_DIRECTION)) |
        (weighs ? 0 : set_of(ASPECT_WEIGHT));
    force->sound |= (set_of(ASPECT_COMBINING) - 1) & ~faults;
    return faults;
}

/* Whether the group's answer is what the solution's rule makes of the student's own singles. */
static bool follows_rule(ForceCheck *force, const Probe *group)
{
    size_t reading = force->check->reading;
    const Rules *rules = &force->check->sheet->rules[reading];
    WeightedForce got = force->got[group->index];
    WeightedForce right = force->expected[group->index];
    Set usable = rules->whole | rules->direction;
    /* A rule may give only the direction. A group that should be no stronger than its strongest
     * thing, and is, has then still been put together wrongly. */
    double strongest[2] = {0};
    for (const Probe *member = group->members; member != NULL; member = member->next) {
        strongest[0] = MAX(strongest[0], 1.01 * force_weight(member->answers[reading]));
        strongest[1] = MAX(strongest[1], 1.01 * force_weight(force->alone[member->index]));
    }
    if (rules->whole == 0 && !force->free_weight && force_weight(right) <= strongest[0] &&
        force_weight(got) > strongest[1]) {
        return false;
    }
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (set_has(usable, rule) && rule_fits(rule, group, force->alone, reading, got,
                                               rules->whole == 0 || force->free_weight)) {
            return true;
        }
    }
    WeightedForce own =
        rule_apply((Rule)__builtin_ctzll(usable), group, force->alone, reading, got);
    force->expected[group->index] = own;
    force->from_own[group->index] = true;
    /* The direction may go wrong only after the things have been put together. */
    WeightedForce slipped = force_make(force_weight(right), direction_slipped(force, right));
    return directions_agree(got, slipped, 60 * group->tolerance) &&
           (weights_agree(got, right, group->tolerance) || set_has(force->faulty, ASPECT_WEIGHT));
}

/* Where the solution follows no rule that we know, its answer for two things is still so much of
 * one's and so much of the other's. The student's may be the same mixture of their own. */
static bool is_same_mixture(const ForceCheck *force, const Probe *pair)
{
    size_t reading = force->check->reading;
    const Probe *members[] = {pair->members, pair->members->next};
    WeightedForce whole = pair->answers[reading];
    WeightedForce mixture = {0};
    for (size_t i = 0; i < 2; i++) {
        WeightedForce own = members[i]->answers[reading];
        WeightedForce other = members[1 - i]->answers[reading];
        double share =
            (whole.fx * other.fy - whole.fy * other.fx) / (own.fx * other.fy - own.fy * other.fx);
        mixture = force_add(mixture, force_scale(force->alone[members[i]->index], share));
    }
    return forces_agree(force->got[pair->index], mixture, 1e-3 * force_weight(mixture));
}

static Set judge_group(ForceCheck *force, const Probe *group)
{
    const Check *check = force->check;
    size_t reading = check->reading;
    bool all_right = true;
    bool same_things = true;
    size_t acting = 0;
    for (const Probe *member = group->members; member != NULL; member = member->next) {
        WeightedForce right = member->answers[reading];
        bool counts = force_notices(right, member->empty->answers[reading]);
        all_right &=
            force_accepts(force, member, force->got[member->index], force->expected[member->index]);
        same_things &= counts != force_is_zero(force->alone[member->index]);
        acting += counts;
        /* It causes no force either way, so there is no telling whether the student counts it. */
        if (set_has(force->faulty, ASPECT_WHEN) &&
            is_at_standstill(member, force_right_dependence(force))) {
            all_right = same_things = false;
        }
    }
    const Rules *rules = &check->sheet->rules[reading];
    bool is_right =
        force_accepts(force, group, force->got[group->index], force->expected[group->index]);
    bool is_compared =
        all_right || (same_things && acting > 0 && (rules->whole | rules->direction));
    force->is_compared[group->index] = is_compared;
    if (!is_compared && same_things && acting == 2 && group->count == 2) {
        force->mixture_votes += is_same_mixture(force, group) ? 1 : -1;
    }
    if (is_right || (is_compared && !all_right && follows_rule(force, group))) {
        /* Where no single thing could be compared, a group that is right still counts. */
        Set seen = is_right ? ~set_of(ASPECT_WHEN) : set_of(ASPECT_COMBINING);
        force->sound |= acting >= 2 ? seen & (set_of(ASPECT_COUNT) - 1) : 0;
        return 0;
    }
    return is_compared ? set_of(ASPECT_COMBINING) : 0;
}

static void judge_probes(ForceCheck *force, bool basic)
{
    Check *check = force->check;
    for (size_t i = 0; i < check->probes->len; i++) {
        const Probe *probe = check_probe(check, i);
        const Reply *reply = &check->replies[i];
        if (force_is_basic(force, probe) != basic || reply->kind == REPLY_SKIPPED) {
            continue;
        }
        Judgement *judgement = &check->judgements[i];
        judgement->wrong =
            reply->kind != REPLY_GIVEN ||
            !force_accepts(force, probe, reply->response.forces[check->part], force->expected[i]);
        if (reply->kind != REPLY_NOT_REACHED) {
            judgement->faults = basic ? judge_basic(force, probe) : judge_group(force, probe);
        }
        judgement->plainness =
            judgement->faults == 0 ? 0 : plainness(force, probe) / (1 + force->from_own[i]);
        force->faulty |= judgement->faults;
    }
}

void force_judge(ForceCheck *force)
{
    Check *check = force->check;
    size_t count = check->probes->len;
    memset(check->judgements, 0, count * sizeof(Judgement));
    force->faulty = force->sound = force->categories = 0;
    for (size_t i = 0; i < count; i++) {
        const Probe *probe = check_probe(check, i);
        force->expected[i] = right_answer(force, probe, force->got[i]);
        force->from_own[i] = force->is_compared[i] = false;
        force->alone[i] = force_notices(force->got[i], force->got[probe->empty->index])
                              ? force->got[i]
                              : (WeightedForce){0};
        if (probe->count == 1 &&
            force_notices(probe->answers[check->reading], probe->empty->answers[check->reading])) {
            force->categories |= set_of(probe->percepts[0].category);
        }
    }
    judge_probes(force, true);
    direction_fit(force);
    force->mixture_votes = 0;
    judge_probes(force, false);
    force->sound |= force->mixture_votes > 0 ? set_of(ASPECT_COMBINING) : 0;
    /* Whatever is wrong must cost something, even if no experiment could place it. */
    Set rest = force->padding != PADDING_NONE ? set_of(ASPECT_COMBINING)
               : force->faulty == 0           ? set_of(ASPECT_WEIGHT)
                                              : 0;
    for (size_t i = 0; i < count; i++) {
        if (check->judgements[i].wrong && check->judgements[i].faults == 0 &&
            force_is_basic(force, check_probe(check, i))) {
            check->judgements[i].faults = rest;
            force->faulty |= rest;
        }
    }
    force->faulty |= force->padding != PADDING_NONE ? rest : 0;
    force->sound &= ~force->faulty;
}
