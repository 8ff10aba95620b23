/* Drawing flockers and things at random. */
#pragma once

#include "base/random.h"
#include "grader/key/probe.h"

static inline bool invent_chance(Random *random, double probability)
{
    return random_unit(random) < probability;
}

/* One of the probes; NULL if there are none. */
static inline const Probe *invent_pick(const GPtrArray *probes, Random *random)
{
    return probes->len > 0 ? probes->pdata[random_below(random, probes->len)] : NULL;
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

/* A value for any input but a colour of the flocker's own. */
double invent_input(Random *random, const Flocker *self, ProbeInput input);

/* Each draws those of the senses in `further` (see Solution) that a thing has, or a flocker. */
void invent_further(Random *random, Set further, Percept *thing);
void invent_further_own(Random *random, Set further, Flocker *self);

/* Draws again the flocker's speed, or else its further senses. */
void invent_own_senses(Random *random, Set further, Probe *probe);
