/* Saying how a force treats several things, by comparing it with its own answers to each alone. */
#include "grader/check/force.h"

enum { A_FEW = 8 };

/* "THING" stands for what it acts on. */
static const struct {
    Rule rule;
    const char *kind, *title, *text;
} habits[] = {
    {RULE_NEAREST, "only-nearest", "heeds only the nearest",
     "In your code, only the nearest THING counts."},
    {RULE_FIRST, "only-first", "heeds only the first",
     "In your code, only the first THING in the list counts. The list is in the order of the world "
     "file, and not of distance."},
    {RULE_LAST, "only-last", "heeds only the last",
     "In your code, only the last THING in the list counts: each one replaces those before it."},
    {RULE_FARTHEST, "only-farthest", "heeds only the farthest",
     "In your code, only the farthest THING counts."},
    {RULE_STRONGEST, "only-strongest", "heeds only the strongest",
     "In your code, only the THING with the strongest force counts."},
    {RULE_NOTHING, "zero-with-several", "is zero with several things",
     "It acts on one THING, and is zero with more. In C, dividing one whole number by another "
     "drops the fraction, so a half becomes 0."},
    {RULE_SUM, "sums", "adds the forces up",
     "With several, yours adds up the forces that each THING would cause alone."},
    {RULE_MEAN, "averages", "averages the forces",
     "With several, yours gives the mean of the forces that each THING would cause alone."},
    {RULE_MEAN_OF_ALL, "wrong-count", "divides by everything in sight",
     "It is shared among everything in sight, even the things that it does not act on."},
    {RULE_SUM_ANGLE, "sum-direction", "keeps only the direction of the sum",
     "With several, yours points along the sum of the forces that each THING would cause alone, "
     "and does not grow or fade with that sum."},
    {RULE_MIDDLE_ANGLE, "by-distance", "counts far things for more",
     "In your code, each THING counts for more the farther away it is."},
    {RULE_MEAN_ANGLE, "raw-angles", "averages angles as plain numbers",
     "With several, yours averages the angles as plain numbers. Two that point almost backwards, "
     "one on each side, then come out as straight ahead. Put arrows together, and not angles."},
};

/* How many of its things the student's force acts on alone. */
static size_t count_acting(const ForceCheck *force, const Probe *group)
{
    size_t count = 0;
    for (const Probe *member = group->members; member != NULL; member = member->next) {
        count += !force_is_zero(force->alone[member->index]);
    }
    return count;
}

static bool follows(const ForceCheck *force, Rule rule, const Probe *group, bool direction_only)
{
    return rule_fits(rule, group, force->alone, force->check->reading, force->got[group->index],
                     direction_only);
}

/* A failure that shows the rule, if the student's force follows it in nearly every group. */
static const Probe *fit_rule(const ForceCheck *force, const GPtrArray *failures, Rule rule,
                             bool direction_only)
{
    size_t followed = 0;
    size_t broken = 0;
    for (size_t i = 0; i < force->check->sheet->public_count; i++) {
        const Probe *group = check_probe(force->check, i);
        if (force->check->judgements[i].is_compared && count_acting(force, group) > 0 &&
            force_is_finite(force->got[i])) {
            *(follows(force, rule, group, direction_only) ? &followed : &broken) += 1;
        }
    }
    for (size_t i = 0; broken * 12 < followed && i < failures->len; i++) {
        const Probe *group = failures->pdata[i];
        /* One thing that acts cannot show which of several is chosen. */
        if (count_acting(force, group) > (rule >= RULE_NEAREST && rule <= RULE_STRONGEST) &&
            follows(force, rule, group, direction_only)) {
            return group;
        }
    }
    return NULL;
}

static const char *acting_name(const ForceCheck *force)
{
    bool is_one = __builtin_popcountll(force->categories) == 1;
    return is_one ? category_word((Category)set_first(force->categories)) : "thing";
}

static bool explain_habit(ForceCheck *force, const GPtrArray *failures, bool direction_only)
{
    const Rules *right = &force->check->sheet->rules[force->check->reading];
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++) {
        Rule rule = habits[i].rule;
        bool may_be = !set_has(right->whole, rule) && (!direction_only || rule > RULE_SUM_ANGLE);
        const Probe *group = may_be ? fit_rule(force, failures, rule, direction_only) : NULL;
        if (group != NULL) {
            g_autoptr(GString) text = g_string_new(habits[i].text);
            g_string_replace(text, "THING", acting_name(force), 0);
            force_find(force, habits[i].kind, habits[i].title, group, 0, "%s", text->str);
            return true;
        }
    }
    return false;
}

/* A failure whose answer changes when the list is turned round, or NULL. */
static const Probe *find_order_matters(const ForceCheck *force, const GPtrArray *failures)
{
    g_autoptr(GPtrArray) reversed = probe_list_new();
    for (size_t i = 0; i < MIN(failures->len, 20); i++) {
        const Probe *group = failures->pdata[i];
        Probe *copy = probe_copy(group);
        for (size_t j = 0; j < group->count; j++) {
            copy->percepts[j] = group->percepts[group->count - 1 - j];
        }
        g_ptr_array_add(reversed, copy);
    }
    g_autofree WeightedForce *answers = force_ask(force, reversed);
    for (size_t i = 0; i < reversed->len; i++) {
        const Probe *group = failures->pdata[i];
        if (!forces_agree(answers[i], force->got[group->index], group->tolerance)) {
            return group;
        }
    }
    return NULL;
}

/* True if every failure has in sight some sort of thing that causes no force alone. No habit of
 * putting forces together can then be the cause. */
static bool explain_company(ForceCheck *force, const GPtrArray *failures)
{
    Set always = ~force->categories;
    bool should_be_off = true;
    for (size_t i = 0; i < failures->len; i++) {
        const Probe *group = failures->pdata[i];
        always &= categories_in(group);
        should_be_off &= force_is_zero(force->expected[group->index]);
    }
    if (always != 0 && should_be_off) {
        force_find(force, "not-switched-off", "acts when something should stop it",
                   failures->pdata[0], 0,
                   "The %s in this example should switch it off, and yours still acts.",
                   category_word((Category)set_first(always)));
    }
    return always != 0 && should_be_off;
}

static void explain_rest(ForceCheck *force, const GPtrArray *failures)
{
    const Probe *first = failures->pdata[0];
    const Probe *disturbed = NULL;
    bool only_weight = true;
    for (size_t i = failures->len; i-- > 0;) {
        const Probe *group = failures->pdata[i];
        disturbed =
            count_acting(force, group) <= 1 && group->count <= MOST_LISTED ? group : disturbed;
        only_weight &= directions_agree(force->got[group->index], force->expected[group->index],
                                        group->tolerance);
    }
    const Rules *right = &force->check->sheet->rules[force->check->reading];
    bool has_order = set_has(right->whole, RULE_FIRST) || set_has(right->whole, RULE_LAST);
    const Probe *ordered = has_order ? NULL : find_order_matters(force, failures);
    if (disturbed != NULL && (right->whole | right->direction) != 0) {
        force_find(
            force, "bystanders", "is changed by things that do not count", disturbed, 0,
            "In your code, something that causes no force alone changes the answer when it is "
            "in sight too. Look for a count, a `break` or a variable that it reaches.");
    } else if (disturbed != NULL) {
        force_find(force, "company", "is wrong beside something else", disturbed, 0,
                   "It is wrong when something that causes no force alone is in sight too. Look at "
                   "when that should make a difference, and when it should not.");
    } else if (ordered != NULL) {
        force_find(force, "order", "depends on the order of the list", ordered, 0,
                   "With several things, the answer changes if they come in another order. Look at "
                   "what the loop carries from one to the next.");
    } else {
        force->check->is_unexplained = true;
        force_find(force, only_weight ? "combined-weight" : "combining",
                   only_weight ? "has the wrong weight with several things"
                               : "puts several things together wrongly",
                   first, 0, "%s",
                   only_weight ? "With several things it points the right way, but its weight does "
                                 "not follow from what each would cause alone."
                               : "With several things, the answer does not follow from what each "
                                 "would cause alone. Look at how you put them together.");
    }
}

void combining_explain(ForceCheck *force, const GPtrArray *failures)
{
    const Probe *first = failures->pdata[0];
    if (force->padding != PADDING_NONE) {
        bool skips_first = force->padding == PADDING_BEFORE;
        force_find(
            force, skips_first ? "skips-first" : "skips-last",
            skips_first ? "skips the first thing in sight" : "skips the last thing in sight", first,
            0,
            "It never acts on the %s thing in the list, though it acts on that same thing "
            "when another comes %s it. The list runs from percepts[0] to percepts[count - 1].",
            skips_first ? "first" : "last", skips_first ? "before" : "after");
    } else if (first->count > A_FEW) {
        force->check->is_unexplained = true;
        force_find(force, "crowd", "is wrong only in a crowd", first, 0,
                   "It puts a few things together rightly, and goes wrong only in a crowd.");
    } else if (!force_is_finite(force->got[first->index])) {
        force->check->is_unexplained = true;
        force_find(force, "not-a-number", "is not a number", first, 0,
                   "With several things in sight it is not a number (NaN), or infinite.");
    } else if (!explain_company(force, failures) && !explain_habit(force, failures, false) &&
               !explain_habit(force, failures, true)) {
        explain_rest(force, failures);
    }
}
