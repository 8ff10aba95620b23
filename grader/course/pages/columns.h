/* The columns of the class's report, which is both grades.csv and the table in index.html. */
#pragma once

#include "grader/course/roster/roster.h"
#include "template/data.h"

/* Adds a <student> to a page's data for each row. */
void columns_describe(Data *page, const Roster *roster, const Rubric *rubric, bool has_penalty);

/* The text of grades.csv. Free with g_free. */
char *columns_csv(const Roster *roster, const Rubric *rubric);
