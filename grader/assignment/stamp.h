/* The record in a hand-in of what it answers: the assignment's name, and a fingerprint of its
 * rules. A student can edit it, so it never chooses the rules. It only shows up a mix-up. */
#pragma once

#include "grader/assignment/assignment.h"

/* Its name in a hand-in, and in a hand-out's copy of the assignment. */
#define STAMP_STEM "flockwork-handin"
#define STAMP_FILE "flockwork-handin.txt"

/* The text of that file. Free with g_free. */
char *stamp_text(const Assignment *assignment);

/* A sentence that says how a hand-in's stamp differs from the assignment. It is NULL if they agree,
 * and for a stamp that is NULL or says nothing. Free with g_free. */
char *stamp_mismatch(const Assignment *assignment, const char *stamp);
