/* Finds whom the policy's lines about a student, a team or a section are for. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/rubric/policy.h"

/* From Student to the Grant of this kind that applies: their own, else their team's, else their
 * section's. A line that fits nobody is a warning. NULL if one could be for either of two students,
 * or if two lines are for one. */
GHashTable *grants_find(const Policy *policy, GrantKind kind, Roster *roster, GError **error);
