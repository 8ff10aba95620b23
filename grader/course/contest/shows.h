/* The matches to watch: the final, and the best of the league. */
#pragma once

#include "grader/course/contest/league.h"

typedef struct {
    bool is_final;
    char *title;
    const char *names[MOST_SIDES + 1]; /* as they are shown, then NULL */
    MatchScore score;
    MatchRecord record;
} ShownMatch;

/* Plays them, and writes their logs. Gives ShownMatch, with the final, if there is one, first. */
GPtrArray *shows_make(const League *league, GError **error);
