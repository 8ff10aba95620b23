/* When each cell of the table of marks was last decided, so that the last decision stands in
 * whatever order the files arrive. A cell is decided on the marking page, or by saving marks.csv
 * with another value in it. This is kept in the history. Times are in UTC, as in
 * 2031-03-14T23:59:00.000Z, and so compare as text. */
#pragma once

#include "grader/course/term/marks.h"

/* A decision is a list of these strings, each "" where it is not known. */
enum {
    DECIDED_TIME,
    DECIDED_VALUE,
    /* The latest change that came from a page, whether or not it still stands. */
    RETURNED_TIME,
    RETURNED_BEFORE,
    RETURNED_AFTER,
    DECISION_LENGTH,
};

/* Free with g_strfreev. */
GStrv decision_get(GKeyFile *history, const Student *student, MarksColumn column);

/* Sets one of its strings. */
void decision_set(GKeyFile *history, const Student *student, MarksColumn column, int field,
                  const char *text);

/* Records each mark that differs from the last run's as decided at `saved`, when marks.csv was. */
void decisions_notice_edits(GKeyFile *history, const Roster *roster, const char *saved);
