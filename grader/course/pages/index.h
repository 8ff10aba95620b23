/* index.html. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"
#include "grader/rubric/policy.h"

/* After stories_write. */
bool index_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                 GError **error);
