/* Who marks whose work. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/rubric/policy.h"

/* Sets the marker of each graded student who has something to mark. The policy's lines decide
 * first. The rest keep the marker that they had, so that late work moves nobody, or else go to
 * whoever has the fewest. A team has one marker. */
bool markers_share_out(const Policy *policy, GKeyFile *history, Roster *roster, GError **error);
