/* Filling in a PartResult. */
#pragma once

#include "grader/grade/grade.h"

void result_init(PartResult *result, size_t part, double max_points);
void result_clear(PartResult *result);

/* Only a share of 1 passes. Any less loses points that can be seen, however near it comes. */
void result_award(PartResult *result, double share);

void result_summarize(PartResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
void result_remark(PartResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "a", "a and b", "a, b and c". Free with g_free. */
char *words_join(const GPtrArray *words, const char *last_joint);

/* The names of a set of forces, joined with "and". Free with g_free. */
char *forces_join(unsigned forces);
