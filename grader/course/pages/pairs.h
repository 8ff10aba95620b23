/* Shows whose code and worlds are alike. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"
#include "template/data.h"

/* Writes similar.csv and a page for each pair of programs, and adds the pairs to index.html's data.
 */
bool pairs_write(Folder *folder, const Roster *roster, Data *index_page, GError **error);
