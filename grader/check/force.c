/* Checking one force. The right answers are data; nothing here knows how they were worked out. */
#include "grader/check/force.h"

static const WeightedForce no_answer = {NAN, NAN};

Probe *force_padded(const ForceCheck *force, const Probe *probe)
{
    if (probe->count != 1 || force->padding == PADDING_NONE) {
        return probe_copy(probe);
    }
    Percept pair[2] = {probe->percepts[0], probe->percepts[0]};
    Percept *other = &pair[force->padding == PADDING_AFTER];
    Category ignored = (Category)set_first(~force->categories);
    other->category = ignored <= LIGHT ? ignored : other->category;
    other->distance = ignored <= LIGHT ? other->distance + 60 : 1e5;
    return probe_seeing(probe, pair, 2);
}

WeightedForce force_of(const ForceCheck *force, const Reply *reply)
{
    return reply->kind == REPLY_GIVEN ? reply->response.forces[force->check->part] : no_answer;
}

WeightedForce *force_ask(const ForceCheck *force, const GPtrArray *probes)
{
    g_autoptr(GPtrArray) asked = probe_list_new();
    for (size_t i = 0; i < probes->len; i++) {
        g_ptr_array_add(asked, force_padded(force, probes->pdata[i]));
    }
    g_autofree Reply *replies = prober_ask(force->check->prober, asked);
    WeightedForce *answers = g_new0(WeightedForce, probes->len + 1);
    for (size_t i = 0; i < probes->len; i++) {
        answers[i] = force_of(force, &replies[i]);
    }
    return answers;
}

/* Whether anything in sight ever changes the answer, among the singles or among the groups. */
static bool notices(const ForceCheck *force, bool singles)
{
    const Check *check = force->check;
    for (size_t i = 0; i < check->probes->len; i++) {
        const Probe *probe = check_probe(check, i);
        if ((probe->count <= 1) == singles &&
            force_notices(force->got[i], force->got[probe->empty->index])) {
            return true;
        }
    }
    return false;
}

/* Code that acts on groups and never on one thing may be skipping the first or the last thing. */
static void find_padding(ForceCheck *force)
{
    const Check *check = force->check;
    g_autoptr(GPtrArray) singles = g_ptr_array_new();
    for (size_t i = 0; i < check->probes->len; i++) {
        if (check_probe(check, i)->count == 1) {
            g_ptr_array_add(singles, check->probes->pdata[i]);
        }
    }
    for (force->padding = PADDING_BEFORE; force->padding <= PADDING_AFTER; force->padding++) {
        g_autofree WeightedForce *answers = force_ask(force, singles);
        prober_restart(check->prober); /* it has seen hidden probes */
        bool helps = false;
        for (size_t i = 0; i < singles->len; i++) {
            const Probe *probe = singles->pdata[i];
            helps |=
                probe->acting > 0 && force_notices(answers[i], force->got[probe->empty->index]);
        }
        for (size_t i = 0; helps && i < singles->len; i++) {
            force->got[((const Probe *)singles->pdata[i])->index] = answers[i];
        }
        if (helps) {
            return;
        }
    }
    force->padding = PADDING_NONE;
}

/* Finds which inputs the student's force follows. If it pushes with nothing to act on, that same
 * push counts as no force here. */
static void measure_dependence(ForceCheck *force)
{
    const Check *check = force->check;
    g_autoptr(GPtrArray) probes = dependence_probes(check->probes, check->reading);
    g_autofree WeightedForce *answers = force_ask(force, probes);
    size_t empty = check_probe(check, 0)->empty->index;
    bool has_baseline = !force->may_act_alone && check->replies[empty].kind == REPLY_GIVEN &&
                        !force_is_zero(force->got[empty]);
    g_autoptr(GPtrArray) empties = probe_list_new();
    for (size_t i = 0; has_baseline && i < probes->len; i++) {
        const Probe *probe = probes->pdata[i];
        g_ptr_array_add(empties, probe_seeing(probe, probe->percepts, 0));
    }
    g_autofree WeightedForce *baselines = force_ask(force, empties);
    for (size_t i = 0; i < empties->len; i++) {
        answers[i] = force_notices(answers[i], baselines[i]) ? answers[i] : (WeightedForce){0};
    }
    force->dependence = dependence_read(answers, probes->len);
    force->usual_weight = dependence_usual_weight(answers, probes->len);
}

/* Whether some accepted reading fits every public probe, though the other may earn more. */
static bool fits_in_public(const ForceCheck *force)
{
    bool fits_any = false;
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        bool fits = set_has(force->accepted, reading);
        for (size_t i = 0; fits && i < force->check->sheet->public_count; i++) {
            const Probe *probe = check_probe(force->check, i);
            fits = force_accepts(force, probe, force->got[i], probe->answers[reading]);
        }
        fits_any |= fits;
    }
    return fits_any;
}

static double grade_wrong_force(ForceCheck *force)
{
    Check *check = force->check;
    bool should_notice = force->categories != 0 || force->needs_several;
    bool is_constant = should_notice && !notices(force, true) && !notices(force, false);
    check->result->only_public = fits_in_public(force);
    check->is_silent = true;
    for (size_t i = 0; i < check->probes->len; i++) {
        check->is_silent &= force_weight(force->got[i]) == 0;
    }
    if (!is_constant && !check->is_silent) {
        if (force->categories != 0 && !notices(force, true)) {
            find_padding(force);
        }
        measure_dependence(force);
    }
    double share = force_discount_junk(force, force_judge_best(force));
    force_explain(force, is_constant);
    if (!is_constant && share > 0) {
        force_remark_on_credit(force);
    }
    return is_constant ? 0 : share;
}

void check_force(Check *check)
{
    check_begin(check, check->sheet->probes);
    size_t count = check->probes->len;
    g_autofree WeightedForce *answers = g_new0(WeightedForce, 3 * count + 1);
    ForceCheck force = {.check = check,
                        .part = &check->rubric->assignment->parts[check->part],
                        .accepted = MAX(check->rubric->readings[check->part], 1),
                        .free_weight = check->rubric->free_weight[check->part],
                        .got = answers,
                        .alone = answers + count,
                        .expected = answers + 2 * count};
    bool acts_on_one = false;
    for (size_t i = 0; i < count; i++) {
        const Probe *probe = check_probe(check, i);
        force.got[i] = force_of(&force, &check->replies[i]);
        force.may_act_alone |= probe->count == 0 && force_acts(probe->answers[0], probe);
        acts_on_one |= probe->count <= 1 && force_acts(probe->answers[0], probe);
    }
    force.needs_several = !acts_on_one;
    check_finish(check, force_judge_best(&force) == 1 ? 1 : grade_wrong_force(&force));
}
