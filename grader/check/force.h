/* Comparing forces, and explaining one that is wrong. */
#pragma once

#include "grader/check/check.h"

/* No force is this weak unless it is meant to be zero. */
static inline bool force_acts(WeightedForce force, const Probe *probe)
{
    return !(force_weight(force) <= 4 * probe->tolerance);
}

/* Within rounding. `tolerance` is the probe's. */
bool forces_agree(WeightedForce got, WeightedForce expected, double tolerance);
bool weights_agree(WeightedForce got, WeightedForce expected, double tolerance);
bool directions_agree(WeightedForce got, WeightedForce expected, double tolerance);

/* As forces_agree, but with any weight where the rubric frees it. */
bool force_accepts(const Check *check, const Probe *probe, WeightedForce got,
                   WeightedForce expected);

/* The answer under the check's reading, or under the one nearest to `got` where readings mix. */
WeightedForce force_expected(const Check *check, const Probe *probe, WeightedForce got);

static inline WeightedForce force_replied(const Check *check, size_t index)
{
    return decision_force(&check->replies[index].decision, check->tag);
}

/* Names the known mistakes that the replies match. True if they account for all that is wrong. */
bool name_mistakes(Check *check);

/* Says what can be seen of a mistake that is not known. */
void remark_on_force(Check *check);
