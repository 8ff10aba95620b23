/* Work that came apart from the download: late, by e-mail, or in a second download. */
#pragma once

#include "grader/course/roster/roster.h"

/* Moves the work of `added`, which was read from `path`, to the same people in `roster`, or else to
 * new ones. Each file takes the place of the same one that they had, unless that is known to be
 * later. Their other files stay, as copies in the folder `scratch`. */
bool additions_merge(Roster *roster, Roster *added, const char *path, const char *scratch,
                     bool has_gradebook, GError **error);
