/* index.html. */
#pragma once

#include "grader/course/folder.h"
#include "grader/course/roster.h"
#include "grader/publish/handout/policy.h"

/* After stories_write. */
bool index_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                 GError **error);
