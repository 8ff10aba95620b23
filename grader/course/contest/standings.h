/* From scores to ratings, ranks, and how sure those are. */
#pragma once

#include "grader/course/contest/league.h"

/* Sets every entry's standing and `ranked`, from the pairings so far. */
void standings_work_out(League *league);
