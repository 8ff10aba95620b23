/* Saying how a force's weight differs. */
#include "grader/check/force.h"

enum { VERY_CLOSE = 12 };

/* Over the single things on which both act. */
typedef struct {
    Range weight; /* the student's */
    Range ratio;  /* of that to the right one */
} Spread;

static void widen(Range *range, double value)
{
    *range = (Range){MIN(range->min, value), MAX(range->max, value)};
}

static bool is_constant(Range range)
{
    return range.min <= range.max && range.max < range.min * 1.002;
}

static double ratio_in(const ForceCheck *force, const Probe *probe)
{
    return force_weight(force->got[probe->index]) / force_weight(force->expected[probe->index]);
}

/* A push that it gives with nothing to act on says nothing of its weight, unless it should. */
static bool shows_weight(const ForceCheck *force, const Probe *probe)
{
    return !force_is_zero((force_ignores_things(force) ? force->got : force->alone)[probe->index]);
}

static Spread find_spread(const ForceCheck *force)
{
    Spread spread = {{INFINITY, 0}, {INFINITY, 0}};
    for (size_t i = 0; i < force->check->sheet->public_count; i++) {
        const Probe *probe = check_probe(force->check, i);
        if (force_is_basic(force, probe) && shows_weight(force, probe) &&
            force_weight(force->expected[i]) > 2000 * probe->tolerance) {
            widen(&spread.weight, force_weight(force->got[i]));
            widen(&spread.ratio, ratio_in(force, probe));
        }
    }
    return spread;
}

/* Whether the weight is out by this same factor with several things too. */
static bool holds_in_groups(const ForceCheck *force, double ratio)
{
    bool holds = true;
    for (size_t i = 0; i < force->check->sheet->public_count; i++) {
        const Probe *probe = check_probe(force->check, i);
        double right = force_weight(probe->answers[force->check->reading]);
        holds &= force_is_basic(force, probe) || probe->acting < 2 ||
                 right <= 2000 * probe->tolerance ||
                 fabs(force_weight(force->got[i]) / right / ratio - 1) < 0.01;
    }
    return holds;
}

/* True if the weight goes the wrong way with some input. */
static bool explain_trend(ForceCheck *force, const Probe *probe)
{
    const Dependence *own = &force->dependence;
    const Dependence *right = force_right_dependence(force);
    Set grows = own->strengthens & ~own->weakens & right->weakens & ~right->strengthens;
    Set shrinks = own->weakens & ~own->strengthens & right->strengthens & ~right->weakens;
    for (ProbeInput input = INPUT_DISTANCE; input < input_count(); input++) {
        if (set_has((grows | shrinks) & force->usual_weight, input) && !input_is_angle(input)) {
            g_autofree char *name = inputs_join(set_of(input), "");
            force_find(force, "weight-reversed", "weight goes the wrong way", probe, 0,
                       "Your weight %s as %s grows, which is the wrong way round.",
                       set_has(grows, input) ? "grows" : "shrinks", name);
            return true;
        }
    }
    return false;
}

void weight_explain(ForceCheck *force, const GPtrArray *failures)
{
    guint first = 0;
    while (first + 1 < failures->len && !shows_weight(force, failures->pdata[first])) {
        first++;
    }
    const Probe *probe = failures->pdata[first + 1 < failures->len ? first : 0];
    double farthest = 0;
    for (size_t i = 0; i < failures->len; i++) {
        const Probe *failure = failures->pdata[i];
        farthest = MAX(farthest, failure->count > 0 ? failure->percepts[0].distance : INFINITY);
    }
    Spread spread = find_spread(force);
    if (!force_is_finite(force->got[probe->index])) {
        force->check->is_unexplained = true;
        force_find(force, "not-a-number", "is not a number", probe, 0,
                   "It is not a number (NaN), or infinite. Look for a division by zero, or a "
                   "variable that was never given a value.");
    } else if (farthest < VERY_CLOSE) {
        force_find(force, "weight-up-close", "weight is wrong only very near", probe, 0,
                   "Your weight is wrong only when something is within %d px.%s", VERY_CLOSE,
                   ratio_in(force, probe) < 1
                       ? " A distance is never 0, so you need not guard against small ones."
                       : " There it is too strong.");
    } else if (is_constant(spread.ratio) &&
               fabs(ratio_in(force, probe) / spread.ratio.min - 1) < 0.01) {
        force_find(force, "weight-scaled", "weight is out by a fixed factor", probe, 0,
                   "%s weight is always %.5g times what it should be.",
                   holds_in_groups(force, spread.ratio.min) ? "Your"
                                                            : "With one thing to act on, your",
                   ratio_in(force, probe));
    } else if (is_constant(spread.weight) && !suits_defaults(failures) &&
               fabs(force_weight(force->got[probe->index]) / spread.weight.max - 1) < 0.01) {
        force_find(force, "weight-fixed", "weight never changes", probe, 0,
                   "Your weight is always %.4g, whatever the %s and the settings are.",
                   spread.weight.max, force_ignores_things(force) ? "situation" : "distance");
    } else if (!explain_trend(force, probe) && !force_find_dependence(force, failures)) {
        /* An input that changes it only here and there, as at a step, is as good as ignored. */
        Set rare =
            force_right_dependence(force)->weight & force->dependence.weight & ~force->usual_weight;
        g_autofree char *names = inputs_join(rare, "or");
        g_autofree char *note =
            rare != 0 ? g_strdup_printf(" In most situations it does not change with %s.", names)
                      : NULL;
        force_find(force, "weight", "weight changes by the wrong amounts", probe, 0,
                   "Your weight is wrong by different amounts in different situations. Here it is "
                   "%.3g times what it should be.%s",
                   ratio_in(force, probe), note != NULL ? note : "");
    }
}
