#include "grader/key/rule.h"

/* Of the forces that go into an answer: enough for floats, and for an epsilon in a divisor. */
#define SLACK 2e-4

/* The higher, the sooner a rule that takes one thing takes this one. */
static double preference(Rule rule, const Probe *group, const Probe *member, size_t reading,
                         double weight, double place)
{
    double distance = member->percepts[0].distance;
    switch (rule) {
    case RULE_NEAREST:
        return -distance;
    case RULE_FIRST:
        return -place;
    case RULE_LAST:
        return place;
    case RULE_FARTHEST:
        return distance;
    case RULE_STRONGEST:
        return weight;
    default:
        return -force_distance(member->answers[reading], group->answers[reading]);
    }
}

typedef struct {
    double count, weights, least_weight, most_weight, angles;
    WeightedForce sum, middle, chosen;
} Totals;

static Totals add_up(Rule rule, const Probe *group, const WeightedForce *alone, size_t reading)
{
    Totals totals = {.least_weight = INFINITY};
    double best = -INFINITY;
    for (const Probe *member = group->members; member != NULL; member = member->next) {
        WeightedForce force = alone[member->index];
        double weight = force_weight(force);
        if (force_is_zero(force)) {
            continue;
        }
        double liking = preference(rule, group, member, reading, weight, totals.count++);
        totals.chosen = liking > best ? force : totals.chosen;
        best = MAX(best, liking);
        totals.sum = force_add(totals.sum, force);
        totals.middle =
            force_add(totals.middle, force_scale(force, member->percepts[0].distance / weight));
        totals.angles += rule == RULE_MEAN_ANGLE ? force_angle(force) : 0;
        totals.weights += weight;
        totals.least_weight = MIN(totals.least_weight, weight);
        totals.most_weight = MAX(totals.most_weight, weight);
    }
    if (rule == RULE_CHOSEN && force_is_zero(group->answers[reading])) {
        return (Totals){0}; /* it chose a thing that causes no force */
    }
    return totals;
}

static WeightedForce conclude(Rule rule, const Probe *group, const Totals *totals,
                              WeightedForce got)
{
    bool is_even = totals->most_weight <= totals->least_weight * (1 + SLACK);
    double weight = is_even || !(force_weight(got) > 0) ? totals->most_weight : force_weight(got);
    switch (totals->count < 2 && rule != RULE_MEAN_OF_ALL ? RULE_SUM : rule) {
    case RULE_SUM:
        return totals->sum;
    case RULE_MEAN:
        return force_scale(totals->sum, 1 / totals->count);
    case RULE_MEAN_OF_ALL:
        return force_scale(totals->sum, 1 / (double)group->count);
    case RULE_NOTHING:
        return (WeightedForce){0};
    case RULE_SUM_ANGLE:
        return force_make(weight, force_angle(totals->sum));
    case RULE_MIDDLE_ANGLE:
        return force_make(weight, force_angle(totals->middle));
    case RULE_MEAN_ANGLE:
        return force_make(weight, totals->angles / totals->count);
    default:
        return totals->chosen;
    }
}

WeightedForce rule_apply(Rule rule, const Probe *group, const WeightedForce *alone, size_t reading,
                         WeightedForce got)
{
    Totals totals = add_up(rule, group, alone, reading);
    return conclude(rule, group, &totals, got);
}

bool rule_fits(Rule rule, const Probe *group, const WeightedForce *alone, size_t reading,
               WeightedForce got, bool direction_only)
{
    Totals totals = add_up(rule, group, alone, reading);
    WeightedForce expected = conclude(rule, group, &totals, got);
    /* Forces that cancel leave a direction that means nothing. */
    if ((direction_only || rule == RULE_SUM_ANGLE) && totals.count > 0 &&
        force_weight(totals.sum) < 1e-3 * totals.weights) {
        return true;
    }
    double tolerance = 1e-9 + SLACK * totals.weights / MAX(totals.count, 1);
    return forces_agree(got, expected, tolerance) ||
           (direction_only && directions_agree(got, expected, tolerance));
}

Rules rules_find(const GPtrArray *probes, size_t reading)
{
    g_autofree WeightedForce *alone = g_new0(WeightedForce, probes->len + 1);
    for (size_t i = 0; i < probes->len; i++) {
        alone[i] = ((const Probe *)probes->pdata[i])->answers[reading];
    }
    Rules rules = {set_of(RULE_COUNT) - 1, set_of(RULE_COUNT) - 1};
    for (size_t i = 0; i < probes->len; i++) {
        const Probe *group = probes->pdata[i];
        for (Rule rule = 0; group->members != NULL && rule < RULE_COUNT; rule++) {
            if (set_has(rules.direction, rule) &&
                !rule_fits(rule, group, alone, reading, alone[i], false)) {
                rules.whole &= ~set_of(rule);
                bool points = rule_fits(rule, group, alone, reading, alone[i], true);
                rules.direction &= points ? ~(Set)0 : ~set_of(rule);
            }
        }
    }
    /* Those that leave the weight open fit wherever one that gives it does, and would say less. */
    Set weighing = rules.whole & (set_of(RULE_SUM_ANGLE) - 1);
    rules.whole = weighing != 0 ? weighing : rules.whole;
    rules.direction = rules.whole == 0 ? rules.direction : 0;
    return rules;
}
