/* The instructor's own gradebook, given back with one column filled in. */
#pragma once

#include "grader/course/roster/people.h"

#define GRADEBOOK_FILE "gradebook.csv"
#define GRADEBOOK_UPLOAD_FILE "upload.csv"
#define GRADEBOOK_COMMENTS_FILE "comments.csv"

typedef struct {
    People *people;
    const Sheet *sheet;
    GBytes *source; /* the file as it was read */
    size_t column;  /* the one that is filled in */
    const char *heading;
    double maximum; /* not above 0 if the file does not say */
    DecimalMarks maximum_marks;
    const char **cells; /* by row: the grade that was put there, or NULL */
} Gradebook;

/* Finds the column, and each student's row. Students take their full names from it, and those who
 * are only in it join the roster as missing. `name` is for messages. `column` may be NULL. */
Gradebook *gradebook_read(const char *path, const char *name, const char *column, Roster *roster,
                          GError **error);
void gradebook_free(Gradebook *gradebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gradebook, gradebook_free)

/* The whole file. The cell of a student with no total stays as it was. Totals are out of
 * `whole`; `scale` fits them to the gradebook's own maximum. */
GBytes *gradebook_fill(Gradebook *gradebook, Roster *roster, double whole, bool scale);

/* After gradebook_fill: only who is who and the grades that it gave, as a platform takes an old or
 * empty cell for a change. NULL where the whole file is what to upload. Free with g_free. */
char *gradebook_upload(const Gradebook *gradebook);

typedef char *(*GradebookComment)(const void *data, const Student *student);

/* After gradebook_fill: a Moodle worksheet of the rows that got a grade, each with a report in its
 * feedback comments. NULL for any gradebook without that column. Free with g_free. */
char *gradebook_with_comments(const Gradebook *gradebook, GradebookComment comment,
                              const void *data);

/* Which file to upload, and how. `obstacle` is why that should wait, or NULL. */
const char *gradebook_advice(const Gradebook *gradebook, const char *folder, const char *obstacle);
