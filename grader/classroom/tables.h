/* grades.csv, and the list of whose marks a regrade changed. */
#pragma once

#include "grader/classroom/roster.h"

char *tables_grades(const Roster *roster, const Rubric *rubric);

/* What one run hands on to the next. The group "class" is free for other keys. It is empty
 * before the first run, and NULL if it is damaged or a later flockwork wrote it. */
GKeyFile *history_read(const char *path, GError **error);
char *history_text(GKeyFile *history);

/* Compares the marks with those in the history, and records the new ones. Returns a line for each
 * student whose marks differ, which is none on a first run. */
GPtrArray *history_update(GKeyFile *history, const Roster *roster);

/* changes.csv: the last run that changed anything, so that running once more loses nothing. */
char *history_changes(GKeyFile *history);
