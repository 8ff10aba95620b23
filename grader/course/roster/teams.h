/* Gives each member of a team the work that the team handed in. */
#pragma once

#include "grader/course/roster/people.h"

/* Work that is named after a team of the list, and is not in `placed`, leaves the roster. Each
 * member joins it with that work, and goes in `placed`. */
void teams_share_named(People *people, Roster *roster, GHashTable *placed);

/* Where just one member of a team handed in, under their own name, the others get that work too.
 * Every person has a student by now, or is in doubt. */
void teams_share_members(const People *people, Roster *roster);

/* The same as teams_share_named for work that came later, by the teams of the roster. */
void teams_share_added(const Roster *roster, Roster *added);

/* Adds a person of the list to the roster, under an id that nobody else has. */
Student *teams_enrol(Roster *roster, const Person *person);
