/* Students whose worlds are alike, for a person to look at. It never costs points. */
#pragma once

#include "grader/course/roster/roster.h"

/* Each is like the first of their group. A team alone is no group. */
typedef struct {
    const Student *first, *other;
    size_t part;
    unsigned percent;
} AlikeWorld;

/* AlikeWorld, by part, with those that have the same `first` together. */
GArray *alike_find(const Roster *roster);

/* similar.csv: `code_table`, and then a row for each of these. Free with g_free. */
char *alike_table(const char *code_table, const GArray *alike);
