/* A game as a log, for the window and for `render`. */
#pragma once

#include "grader/arena/match.h"

/* Its title is `what` and the sides' names, which end with NULL. Along the bottom, each side has a
 * row of marks for the prizes that it has taken so far in the match. */
GBytes *replay_log(const MatchRecord *record, int game, const char *what, const char *const *names);
