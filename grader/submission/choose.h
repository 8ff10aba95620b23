/* Which of a submission's files is the one that was meant. */
#pragma once

#include "grader/submission/gather.h"

/* The best file for a role ("flocker.c", "split.xml"), or NULL. It says what it did in the
 * submission's notes. Worlds beside `code`, which may be NULL, are preferred. */
Found *choose_file(Gathering *gathering, const char *role, const Found *code,
                   Submission *submission);

/* Found: the other C files that the code may call. Where two define one function, as a file and a
 * spare copy of it do, only the better is among them. Call it once the code's includes are taken.
 */
GPtrArray *choose_helpers(const Gathering *gathering, const Found *code, Submission *submission);

/* Whether its name has this word in it. */
bool choose_mentions(const Found *found, const char *word);

/* Whether its name has that of a world to hand in. */
bool choose_names_a_world(const Found *found);

bool choose_holds_world(Found *found);

/* Whether it is a world, and not a log, a starter or a copy of a shipped one. */
bool choose_is_own_world(Found *found);

/* Whether it is a version of the assignment, and so no program of the student's own. */
bool choose_is_attempt(Found *found);
