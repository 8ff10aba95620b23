/* Which inputs a force follows. The same experiment is made on the solution and on the student. */
#pragma once

#include "grader/key/probe.h"

typedef struct {
    Set when, direction, weight; /* the inputs that change each */
    Set strengthens, weakens;    /* those that do so to the weight as they grow */
} Dependence;

static inline Set dependence_any(const Dependence *dependence)
{
    return dependence->when | dependence->direction | dependence->weight;
}

/* Some of a sheet's public probes in which the force acts under this reading, each followed by
 * copies with one input changed. */
GPtrArray *dependence_probes(const GPtrArray *sheet_probes, size_t reading);

/* From the answers to those. */
Dependence dependence_read(const WeightedForce *answers, size_t count);

/* The inputs that change the weight in most of those, and not only here and there. */
Set dependence_usual_weight(const WeightedForce *answers, size_t count);

enum { INPUT_CHANGES = 3 };

/* Another value for an input: a little more, much less, or much more. */
double input_changed(const Probe *probe, ProbeInput input, int change);
