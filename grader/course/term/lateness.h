/* Applies a policy to a class. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/rubric/policy.h"

/* Sets every student's Lateness, and `late` where their time is known. Whoever it cannot be applied
 * to is in a warning. Call it once the marks are read. */
bool lateness_apply(const Policy *policy, Roster *roster, GError **error);

/* For the student: when the work came, and what that cost. NULL if there is nothing to say. */
char *lateness_describe(const Roster *roster, const Student *student);
