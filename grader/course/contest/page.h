/* A contest's CSV files, and its index.html, which needs no other file. */
#pragma once

#include "grader/course/contest/shows.h"

#define STANDINGS_FILE "standings.csv"
#define MATCHES_FILE "matches.csv"

/* `shows` is of ShownMatch. */
bool contest_page_write(const League *league, const GPtrArray *shows, GError **error);
