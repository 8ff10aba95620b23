/* The instructor's own marks and comments. Once the file exists, we only ever read it. */
#pragma once

#include "grader/classroom/roster.h"

#define MARKS_FILE "marks.csv"

/* Sets the students' marks. One that fits no student is a warning. */
bool marks_read(const char *path, Roster *roster, const Rubric *rubric, GError **error);

/* A file to fill in, with a row for each student. Free with g_free. */
char *marks_template(const Roster *roster);
