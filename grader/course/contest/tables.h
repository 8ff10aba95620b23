/* A contest's CSV files. */
#pragma once

#include "grader/course/contest/league.h"

#define STANDINGS_FILE "standings.csv"

bool contest_tables_write(const League *league, GError **error);

/* "crashed in 3 of 12 matches", "took no lights", or "". Free with g_free. */
char *standing_note(const League *league, const Standing *standing);
