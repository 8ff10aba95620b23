/* Which of a submission's files is the one that was meant. */
#pragma once

#include "grader/submission/gather.h"

/* The best file for a role ("flocker.c", "split.xml"), or NULL. It says what it did in the
 * submission's notes. Worlds beside `code`, which may be NULL, are preferred. */
Found *choose_file(Gathering *gathering, const char *role, const Found *code,
                   Submission *submission);

/* Whether it is, white space aside, the file of this name that students were given. */
bool choose_is_untouched(Found *found, const char *role);
