/* How much of its points a wrong force earns, by its aspects. */
#include "grader/check/force.h"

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

/* Each sound aspect earns an equal share. With none, a force that is often right earns half of one.
 */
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
    const Set should[] = {right->when, right->direction, right->weight};
    const Set does[] = {own->when, own->direction, own->weight};
    Set blind = 0;
    for (Aspect aspect = 0; aspect < ASPECT_COMBINING && dependence_any(own) != 0; aspect++) {
        blind |= should[aspect] != 0 && (should[aspect] & does[aspect]) == 0 ? set_of(aspect) : 0;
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
