/* A student's matches against one staff flock, for `flockwork spar` and for the page. */
#pragma once

#include "grader/arena/match.h"

enum { SPARRING_MATCHES = 5, SPARRING_SEED = 1 }; /* unless others are asked for */

/* Fill in the first four. */
typedef struct {
    const Arena *arena;
    Contestant *own, *rival;
    int staff; /* which of them the rival is */

    int played, won, lost;
    int prizes[2];
    MatchRecord kept; /* the first match that was lost, or else the first */
} Sparring;

void sparring_clear(Sparring *sparring);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sparring, sparring_clear)

/* Plays one more match. A forfeit is an error, which says why it came about. */
bool sparring_play(Sparring *sparring, int seed, GError **error);

/* "you won 3, drew 0, lost 2; 80 lights to 71". Free with g_free. */
char *sparring_words(const Sparring *sparring);

/* One game of the match that is kept, as a log. */
GBytes *sparring_replay(const Sparring *sparring, int game);
