/* The table of the instructor's own marks and comments. */
#pragma once

#include "grader/course/roster/roster.h"
#include "sheet/sheet.h"

#define MARKS_FILE "marks.csv"

/* What a column holds. The numbers come first, and are indexed like Marks.numbers. */
typedef enum {
    MARKS_SHORTLIST = MARK_COUNT,
    MARKS_COMMENT,
    MARKS_ID,
    MARKS_NAME,
    MARKS_FORMAT,
    MARKS_UNKNOWN,
} MarksColumn;

MarksColumn marks_column(const Assignment *assignment, const char *heading);

/* The usual heading of a column of marks. NULL for a part that the assignment does not have. */
const char *marks_heading(const Assignment *assignment, MarksColumn column);

/* What a column's cell holds, in one spelling. */
const char *marks_text(const Marks *marks, MarksColumn column);

Sheet *marks_open(const char *path, GError **error);

/* Sets the students' marks. One that fits no student is a warning. */
bool marks_read(const Sheet *sheet, Roster *roster, const Rubric *rubric, GError **error);

/* The most that a number may be. Only a bonus may be negative, by as much. */
double marks_most(size_t mark, const Rubric *rubric);

/* Adds one cell, which is not empty, to them. A message does not say where it is. */
bool marks_add(Marks *marks, MarksColumn column, const char *text, DecimalMarks decimals,
               const Rubric *rubric, GError **error);

/* A file to fill in, with a row for each student. */
GBytes *marks_template(const Roster *roster, const Rubric *rubric);
