/* Tables that every run writes anew, though a person may have typed into them since. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* Writes the table, and keeps `source`, which it was made from. One that was edited is first put
 * aside under another name, with a warning, unless it is that source. */
bool issued_put(Folder *folder, Roster *roster, const char *name, GBytes *table, GBytes *source,
                GError **error);

/* If the file at `path` is that table just as it was written, the path of its source. Otherwise
 * NULL. Free with g_free. */
char *issued_source(const Folder *folder, const char *name, const char *path);
