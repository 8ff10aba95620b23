/* What one run of `class` hands on to the next: a group for each student, and the group "class". */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* Empty before the first run. NULL if it is damaged, of a later flockwork, or of another
 * assignment. */
GKeyFile *history_read(const Folder *folder, const Assignment *assignment, GError **error);
bool history_write(GKeyFile *history, Folder *folder, GError **error);

/* Free each with g_free. history_get gives "" for what is not there. */
char *history_group(const Student *student);
char *history_get(GKeyFile *history, const char *group, const char *key);

/* A path is kept as the way to it from the results folder, so that a term's folder can be copied or
 * moved. The second function undoes the first. Free each with g_free. */
char *history_path_to(const char *folder, const char *path);
char *history_path_from(const Folder *folder, const char *kept);

/* The id of the student whose group this is; NULL for any other group. */
char *history_group_id(const char *group);

/* Gives each student the name that their files had in the last run, and records it. A student whose
 * id has changed, as when work comes from someone whom only the gradebook knew, is followed by
 * name. */
void history_recognise(GKeyFile *history, Roster *roster, const Folder *folder);

/* Fails if half or more of those who had handed in now have not. Call it before they are graded.
 * The message offers to add `download` to the class, unless that is NULL. */
bool history_check_losses(GKeyFile *history, const Roster *roster, const char *download,
                          const Folder *folder, GError **error);
