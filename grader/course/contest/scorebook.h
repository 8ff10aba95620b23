/* Plays matches, and keeps each score as it comes, under a digest of all that decided it. So a
 * contest that is run again plays only what is new. The file holds no name and no code. */
#pragma once

#include "grader/course/contest/league.h"

#include <stdio.h>

typedef struct {
    League *league;
    char *rules;       /* the digest of what all matches share */
    GHashTable *known; /* key to MatchScore */
    GString *used;     /* the lines of this run's matches */
    FILE *file;
    size_t played, reused;
} Scorebook;

Scorebook *scorebook_open(League *league, GError **error);
void scorebook_free(Scorebook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorebook, scorebook_free)

/* Gives a score to each of the league's pairings from this index on. */
bool scorebook_fill(Scorebook *book, guint first, GError **error);

/* Forgets the matches that this run had no use for. */
bool scorebook_tidy(Scorebook *book, GError **error);
