/* Making up episodes in which things come and go, to reach every state that a solution has. */
#pragma once

#include "base/random.h"
#include "grader/key/key.h"
#include "grader/key/solution.h"

/* The shortest episodes that each show the solution doing something new, and then a few long ones.
 * They have no answers yet. Their flockers and most of their things come from the key's probes of
 * this source. */
GPtrArray *explore(const Solution *solution, const AnswerKey *key, ProbeSource source,
                   Random *random);
