/* Feedback for the whole class, in the form that the download's platform takes at once. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* Writes nothing for a platform that has no such form. Whoever it cannot reach is in a warning. */
bool bulk_write(Folder *folder, Roster *roster, const Rubric *rubric, GError **error);

/* A student's whole report, for a worksheet's cell. Free with g_free. */
char *bulk_comment(const Roster *roster, const Student *student, const Rubric *rubric);

/* A sentence on how to upload it; NULL if there is no such form. Free with g_free. */
char *bulk_advice(const Roster *roster, const char *folder);
