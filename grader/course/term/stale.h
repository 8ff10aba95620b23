/* Which work each mark was given for, so that a mark that is older than the work is noticed. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* Sets is_stale, once everyone is graded and before the folder's files are replaced. A mark that is
 * new is taken to be for the work of the last run, as that is what its giver could see. `confirm`
 * says that every mark stands for the work as it is now. */
void stale_find(GKeyFile *history, Roster *roster, const Folder *folder, bool confirm);

/* Records that the student's mark, as it now is, was given for this Grade.work. */
void stale_record(GKeyFile *history, const Student *student, size_t mark, const char *work);

/* What that is for them now, also if they have no result. */
const char *stale_work(const Student *student);
