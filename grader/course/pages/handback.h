/* What each student gets back, and the copy of what they handed in. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* feedback/SLUG.html and sources/. */
bool handback_write(Folder *folder, const Roster *roster, const Rubric *rubric, GError **error);

/* A copy of their record, with the marks, the penalty and the remarks applied. All that they are
 * given is a view of it. */
Grade *handback_grade(const Roster *roster, const Student *student, const Rubric *rubric,
                      GError **error);

/* Free each with g_free. */

char *handback_page(const Roster *roster, const Student *student, const Rubric *rubric,
                    const char *title, GError **error);

/* All that a student needs to see how the total follows from the parts: the comment, the marks by
 * hand and any penalty, a line each. "" if there is nothing to say. */
char *handback_remarks(const Roster *roster, const Student *student, const Rubric *rubric);

/* "88 / 100", or "No grade". */
char *handback_total(const Roster *roster, const Student *student, const Rubric *rubric);
