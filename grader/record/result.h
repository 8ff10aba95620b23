/* Filling in the result of one part, and asking about it. */
#pragma once

#include "grader/record/record.h"

#include <math.h>

/* A part that is worth nothing is not assigned. */
static inline bool result_is_shown(const PartResult *result)
{
    return result->max_points > 0 || result->left_to_person > 0;
}

/* Its points, or NAN while it has none until a person marks it. */
static inline double result_points(const PartResult *result)
{
    return result->left_to_person > 0 && result->for_a_person ? NAN : result->points;
}

/* Only a share of 1 passes. Any less loses points that can be seen, however near it comes. */
void result_award(PartResult *result, double share);

void result_summarize(PartResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
void result_remark(PartResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Notes that its last remark is true only until a person marks it. */
void result_promise(PartResult *result);

/* Puts a person's points, and a summary, in place of the grader's, and drops its promises. */
void result_mark(PartResult *result, double points, const char *summary);

/* What stopped the code in the first part where anything did; or NULL. */
const char *grade_fault(const Grade *grade);

/* "colours and predators"; NULL for none. Free with g_free. */
char *extensions_describe(unsigned extensions);

/* "a", "a and b", "a, b and c". Free with g_free. */
char *words_join(const GPtrArray *words, const char *last_joint);

/* The names of a set of forces, joined with "and". Free with g_free. */
char *forces_join(unsigned forces);
