/* Which aspect each wrong answer is the fault of, and how much of its points the force earns. */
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
    WeightedForce own = rule_apply((Rule)set_first(usable), group, force->alone, reading, got);
    force->expected[group->index] = own;
    force->check->judgements[group->index].from_own = true;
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
    force->check->judgements[group->index].is_compared = is_compared;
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
            judgement->faults == 0 ? 0 : plainness(force, probe) / (1 + judgement->from_own);
        force->faulty |= judgement->faults;
    }
}

/* Under the check's reading. Fills in the judgements, `faulty` and `sound`. */
static void force_judge(ForceCheck *force)
{
    Check *check = force->check;
    size_t count = check->probes->len;
    memset(check->judgements, 0, count * sizeof(Judgement));
    force->faulty = force->sound = force->categories = 0;
    for (size_t i = 0; i < count; i++) {
        const Probe *probe = check_probe(check, i);
        force->expected[i] = right_answer(force, probe, force->got[i]);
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

/* ---- Credit ---------------------------------------------------------------------------------- */

/* How much is wrong under the check's reading; 0 only if nothing is. A force that is zero says
 * little about which reading was meant, so that counts for less. */
static double weigh_wrong(const ForceCheck *force)
{
    double wrong = 0;
    for (size_t i = 0; i < force->check->probes->len; i++) {
        const Judgement *judgement = &force->check->judgements[i];
        wrong += (judgement->wrong ? 0.01 : 0) +
                 (force_is_zero(force->got[i]) ? 0 : __builtin_popcountll(judgement->faults));
    }
    return wrong;
}

/* The aspects that it has: there may be no weight to grade, or nothing to combine. */
static Set graded_aspects(const ForceCheck *force)
{
    Set aspects = set_of(ASPECT_WHEN) | set_of(ASPECT_DIRECTION) | force->faulty;
    for (size_t i = 0; !force->needs_several && i < force->check->probes->len; i++) {
        aspects |= check_probe(force->check, i)->acting >= 2 ? set_of(ASPECT_COMBINING) : 0;
    }
    return aspects | (force->free_weight ? 0 : set_of(ASPECT_WEIGHT));
}

/* Each sound aspect earns an equal share. With none, one that is often right earns half. */
static double share_earned(const ForceCheck *force)
{
    size_t acting = 0;
    size_t right = 0;
    for (size_t i = 0; i < force->check->probes->len; i++) {
        bool acts = force_acts(force->expected[i], check_probe(force->check, i));
        acting += acts;
        right += acts && force->check->replies[i].kind == REPLY_GIVEN &&
                 !force->check->judgements[i].wrong;
    }
    Set graded = graded_aspects(force);
    double count = __builtin_popcountll(graded);
    double sound = MIN(__builtin_popcountll(force->sound & graded), count - 1);
    return MAX(sound, right * 20 > acting ? 0.5 : 0) / count;
}

double force_judge_best(ForceCheck *force)
{
    Check *check = force->check;
    double best_merit = -INFINITY;
    unsigned best = 0;
    for (check->reading = 0; check->reading < MAX_READINGS; check->reading++) {
        if (!set_has(force->accepted, check->reading)) {
            continue;
        }
        force_judge(force);
        double wrong = weigh_wrong(force);
        if (wrong == 0) {
            return 1;
        }
        double merit = share_earned(force) - log2(1 + wrong) / 12;
        best = merit > best_merit ? check->reading : best;
        best_merit = MAX(merit, best_merit);
    }
    check->reading = best;
    force_judge(force);
    return share_earned(force);
}

/* An aspect is blind if it follows none of the inputs that it should. One blind aspect may be a
 * slip. Two are junk, and so is acting on anything at all while more is wrong. */
double force_discount_junk(const ForceCheck *force, double share)
{
    const Dependence *right = force_right_dependence(force);
    const Dependence *own = &force->dependence;
    Set blind = 0;
    for (Aspect aspect = 0; aspect < ASPECT_COMBINING && dependence_any(own) != 0; aspect++) {
        Set should = inputs_of(right, aspect);
        blind |= should != 0 && (should & inputs_of(own, aspect)) == 0 ? set_of(aspect) : 0;
    }
    blind &= force->faulty;
    force->check->has_three_aspects = __builtin_popcountll(graded_aspects(force)) < 4;
    force->check->is_junk = __builtin_popcountll(blind) > 1;
    return set_has(blind, ASPECT_WHEN) && share < 0.6 ? MIN(share, JUNK_SHARE) : share;
}

static char *aspects_join(Set aspects)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (set_has(aspects, aspect)) {
            g_ptr_array_add(names, (char *)aspect_name(aspect));
        }
    }
    return words_join(names, "and");
}

void force_remark_on_credit(const ForceCheck *force)
{
    Set graded = graded_aspects(force);
    g_autofree char *sound = aspects_join(graded & force->sound);
    g_autofree char *unseen = aspects_join(graded & ~force->sound & ~force->faulty);
    if (force->faulty != 0 && *sound != '\0') {
        result_remark(force->check->result,
                      *unseen == '\0' ? "Right so far: %s.%s"
                                      : "Right so far: %s. Hidden by what is wrong: %s.",
                      sound, unseen);
    }
}
