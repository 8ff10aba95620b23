/* A contest's index.html: one file, which needs no other. */
#pragma once

#include "grader/course/contest/shows.h"

/* `shows` is of ShownMatch. */
bool contest_page_write(const League *league, const GPtrArray *shows, GError **error);
