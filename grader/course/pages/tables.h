/* grades.csv. */
#pragma once

#include "grader/course/roster.h"

char *tables_grades(const Roster *roster, const Rubric *rubric);
