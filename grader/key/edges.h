/* Finding the limits that a survey of single things cannot: those on the flocker's own senses, on
 * a setting or on a count of steps, and those that hold only in some state. */
#pragma once

#include "base/random.h"
#include "grader/key/key.h"
#include "grader/key/solution.h"

/* Copies of some of the episodes, in pairs that stand just either side of a limit. */
GPtrArray *edges_in_episodes(const Solution *solution, const GPtrArray *episodes, Random *random);

/* Probes for compose_add, either side of each limit that lies in the flocker itself. They are made
 * from the sheet's probes of this source. */
GPtrArray *edges_in_flocker(const Solution *solution, const AnswerSheet *sheet, ProbeSource source,
                            Random *random);
