/* grades.csv. */
#pragma once

#include "grader/course/roster/roster.h"

char *tables_grades(const Roster *roster, const Rubric *rubric);
