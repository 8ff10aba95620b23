/* Whose marks a run changed. */
#pragma once

#include "grader/course/roster/roster.h"

/* Compares the marks with those in the history, and records the new ones. Returns a line for each
 * student whose marks differ, which is none on a first run. */
GPtrArray *changes_record(GKeyFile *history, const Roster *roster);

/* changes.csv: the last run that changed anything, so that running once more loses nothing. */
char *changes_table(GKeyFile *history);
