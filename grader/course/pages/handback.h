/* What each student gets back, and the copy of what they handed in. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* feedback/SLUG.html and sources/. */
bool handback_write(Folder *folder, const Roster *roster, const Rubric *rubric, GError **error);

/* A copy of their record, without its figures, and with the marks, the penalty and the comment
 * applied. All that they are given is a view of it. */
Grade *handback_grade(const Roster *roster, const Student *student, const Rubric *rubric);

/* That as a page, with its figures. Free with g_free. */
char *handback_page(const Roster *roster, const Student *student, const Rubric *rubric,
                    const char *title, GError **error);
