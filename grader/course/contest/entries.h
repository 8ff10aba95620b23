/* From a class to the entries of its contest. */
#pragma once

#include "grader/course/contest/league.h"

/* One for each student or team that handed something in, with its code copied to the scratch
 * folder. The order is a draw, by the seed and the ids. */
GPtrArray *entries_gather(const Roster *roster, const Folder *folder, const ContestOptions *options,
                          GError **error);

/* Compiles these entries, several at once. Workers that start later inherit the code. */
bool entries_compile(const GPtrArray *entries, unsigned jobs, GError **error);
