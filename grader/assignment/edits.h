/* A solution's variants and second readings, kept in a file beside it so that it reads plainly.
 * docs/instructors/variants.md describes the file. */
#pragma once

#include "grader/assignment/assignment.h"

typedef enum {
    EDITS_CHOICES,  /* a CHOICE(name, usual) in each place that a variant changes */
    EDITS_READINGS, /* an #if for each second reading; lines keep their numbers */
} EditSort;

/* The solution with those edits, or NULL if the file is not well formed. Free with g_free. */
char *edits_apply(const Assignment *assignment, const char *solution, EditSort sort,
                  GError **error);
