/* Says what was found in a download, before anything is graded. */
#pragma once

#include "grader/course/roster/roster.h"

/* The layout and how many people, and then those on a list of the class who have no work. */
void preview_print_count(const Roster *roster);

/* Each person, with their files, and then every warning. */
void preview_print_files(const Roster *roster);
