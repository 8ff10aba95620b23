/* The files that are written for each student. */
#pragma once

#include "grader/classroom/classroom.h"
#include "grader/classroom/folder.h"
#include "grader/classroom/roster.h"

/* feedback/SLUG.html, gallery/SLUG.gif, sources/students/SLUG/ and playlist/NUMBER/. It sets each
 * student's number in the playlist. */
bool handback_write(Folder *folder, Roster *roster, const ClassOptions *options, GError **error);

/* Where a student's picture is below the folder. Free with g_free. */
char *handback_picture_path(const Student *student);
