/* What the students' copy has in place of the instructor's pages, and what it must not have. */
#pragma once

#include "grader/rubric/rubric.h"
#include "package/file_set.h"

/* Fails, naming the file, if one gives away a solution, a demo world or the seed. `seed_phrase` may
 * be NULL. */
bool students_check_for_leaks(const FileSet *tree, const Rubric *rubric, const char *seed_phrase,
                              GError **error);

/* It ends with that check. */
bool students_adapt(FileSet *tree, const Rubric *rubric, const char *seed_phrase, GError **error);
