/* Aliases, and the instructor's key to them. */
#pragma once

#include "grader/course/contest/league.h"

/* Refuses a key that would be published with the folder. */
bool aliases_check_place(const char *path, const char *folder, GError **error);

/* Gives every entry but the staff's an alias: the one that the key has for its id, or else a new
 * one, which is added to the key. */
bool aliases_give(const GPtrArray *entries, const char *path, GError **error);
