/* The files that marking.html saves. Each row changes one cell of the table of marks:
 *
 *   id,name,column,before,after,work,saved
 *
 * `before` is what the page showed, `work` the Grade.work that it showed, and `saved` a time. */
#pragma once

#include "grader/course/term/marks.h"

/* A file in the results folder whose name starts so, and ends in .csv, is taken in. */
#define RETURNED_PREFIX "marked"

/* Applies the files, oldest row first, to the students and the history. `table` is what their marks
 * were read from. Returns it with the changes made, or NULL after an error. Free with g_free. */
char *returned_apply(const GPtrArray *paths, const Sheet *table, Roster *roster,
                     const Rubric *rubric, GKeyFile *history, GError **error);
