/* Shows whose code and worlds are alike. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* Writes similar.csv and a page for each pair of programs, and adds their section to `html`. */
bool pairs_write(Folder *folder, const Roster *roster, GString *html, GError **error);
