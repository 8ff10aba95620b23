/* What decides a grade, besides the submission. */
#pragma once

#include "grader/grade/grade.h"

/* How much of a fingerprint a message shows. */
enum { FINGERPRINT_SHOWN = 8 };

/* Covers the assignment, the rubric, the probes, the seed of `seeded`, the sources of flockwork,
 * and the shipped files that grading reads. It is the same wherever those are built or installed.
 * Free with g_free. */
char *fingerprint_of(const Grader *grader, const Rubric *seeded);

/* Of the sources of flockwork alone. */
const char *fingerprint_of_sources(void);

/* The compiler's, which is kept with each result that has code. NULL if there is none. */
char *fingerprint_of_compiler(void);
