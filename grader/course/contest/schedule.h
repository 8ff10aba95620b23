/* Who plays whom. The entries stand in a ring, and in a round each plays those who are a certain
 * way off on either side of it. So all have the same number of matches, in the same layouts. */
#pragma once

#include "grader/course/contest/league.h"

/* Adds rounds to `pairings` until every entry has at least `matches`. If that is enough for all to
 * meet, all meet equally often. Returns whether they do. */
bool schedule_add(GArray *pairings, const GPtrArray *entries, int matches, int seed);
