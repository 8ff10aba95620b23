/* The files that marking.html saves. Each row changes one cell of the table of marks:
 *
 *   id,name,column,before,after,work,saved,changed
 *
 * `before` is the value that the change replaced, and `work` is the Grade.work that the page
 * showed. `changed` is when it was typed, and `saved` when the file was made. A page repeats a
 * change in every file, until a new page shows that it was taken in. Files from version 1 have no
 * `changed`. */
#pragma once

#include "grader/course/term/marks.h"

/* A file in the results folder whose name starts so, and ends in .csv, is taken in. */
#define RETURNED_PREFIX "marked"

typedef struct {
    char *path;
    GBytes *bytes; /* as it was found; NULL if it cannot be read */
    bool is_known; /* an earlier run took in this very file, so it changes no mark */
    guint undone;  /* set to how many of its changes were taken in once, and have been undone */
} ReturnedFile;

/* Applies each change that is newer than the last decision on its cell, to the students and the
 * history. `files` is of ReturnedFile. `table` is what the marks were read from, and `saved` is
 * when it was written. Returns the table with the changes made, or NULL after an error. Free with
 * g_free. */
char *returned_apply(GArray *files, const Sheet *table, const char *saved, Roster *roster,
                     const Rubric *rubric, GKeyFile *history, GError **error);
