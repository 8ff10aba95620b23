/* Finds students' rows in a gradebook that does not come from the platform of their export. */
#pragma once

#include "grader/classroom/roster.h"
#include "grader/classroom/sheet.h"

typedef struct {
    const Sheet *sheet;
    char **names;          /* by row */
    size_t personal_width; /* the columns that say who a row is about come before this */
    size_t id_column;      /* the platform's own numbers */
} People;

/* By e-mail address, then by the column that has the most of the export's ids, then by name. A row
 * that is in doubt gets nobody. `students` is by row, and starts empty. */
void match_people(const People *people, Roster *roster, Student **students);
