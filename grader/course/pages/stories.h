/* The students' worlds, for showing to the class. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* gallery/, playlist/NUMBER/ and shortlist/NUMBER/. It sets each film's number. A team's work is in
 * a playlist once. */
bool stories_write(Folder *folder, Roster *roster, bool anonymous, GError **error);

/* Where a student's film is below the folder. Free with g_free. */
char *stories_picture_path(const Student *student, guint film);

/* Those who handed in together, and alone each other student with work or marks: GPtrArrays of
 * Student, in the roster's order. */
GPtrArray *stories_authors(const Roster *roster);

/* "Ann Example", or "Ann Example and Bo Sample". Free with g_free. */
char *stories_name_authors(const GPtrArray *authors);
