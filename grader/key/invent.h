/* Drawing flockers and things at random. */
#pragma once

#include "base/random.h"
#include "grader/key/probe.h"

static inline bool invent_chance(Random *random, double probability)
{
    return random_unit(random) < probability;
}

/* With every force switched off. It has the default settings, and a flocker's usual body, unless
 * it is told otherwise. */
Flocker invent_flocker(Random *random, bool other_settings, bool other_body);

/* A value for one input of a thing that `self` sees. */
double invent_value(Random *random, const Flocker *self, ProbeInput input);

Percept invent_thing(Random *random, const Flocker *self);

/* One that is nearly the same, so that two of them make no tie. */
Percept invent_similar(Random *random, const Percept *thing);

/* Sets an input to a value that reads well, and that a key can store. */
void invent_set(Percept *thing, ProbeInput input, double value);
