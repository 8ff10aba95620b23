/* Finds whose work each row of a list of the class is about. A row in doubt gets nobody's. */
#pragma once

#include "grader/course/roster/people.h"

/* Sets each person's student. Students take their names, sections and teams from the list, and
 * those who are only in it join the roster as missing. Work that fits no row is a warning. */
bool match_people(People *people, Roster *roster, bool is_gradebook, GError **error);

/* The same for a list that takes no grades. */
bool match_roster_file(const char *path, Roster *roster, GError **error);
