/* The students, grouped by what the grader found wrong: what a lecturer should teach again. */
#pragma once

#include "grader/course/roster/roster.h"

/* A section of index.html. */
void findings_put(GString *html, const Roster *roster);
