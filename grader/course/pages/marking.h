/* marking.html: each hand-in that a person should mark, with its films and boxes for the marks. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"
#include "grader/rubric/policy.h"

#define MARKING_PAGE "marking.html"

/* After stories_write. Each marker also gets marking/NAME.html, which holds their share and its
 * films, and so can be sent to them. */
bool marking_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                   GKeyFile *history, GError **error);

/* Where that is below the folder. Free with g_free. */
char *marking_page_of(const Policy *policy, guint marker);

/* How many students have a part that is unmarked; of one marker's share, unless that is NULL. */
size_t marking_count_unmarked(const Roster *roster, const char *marker);
