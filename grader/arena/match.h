/* A match: as many games as it has sides, in one layout of the arena, so that every side starts
 * once from every place. */
#pragma once

#include "grader/arena/arena.h"
#include "grader/arena/contestant.h"

enum { GAME_STEPS = 400 };

/* A side that forfeits has no prizes: the match is played again without it. */
typedef struct {
    int prizes[MOST_SIDES];
    Forfeit forfeits[MOST_SIDES];
} MatchScore;

typedef struct {
    int step, side;
} PrizeTaken;

typedef struct {
    World *world;   /* its frames are every state of the game */
    GArray *prizes; /* PrizeTaken, in order */
} GameRecord;

typedef struct {
    GameRecord games[MOST_SIDES];
    int game_count;
    char *faults[MOST_SIDES]; /* why a side forfeited, for its author alone; or NULL */
} MatchRecord;

void match_record_clear(MatchRecord *record);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MatchRecord, match_record_clear)

typedef struct {
    const Arena *arena;
    int seed; /* of the layout */
    Contestant *sides[MOST_SIDES];
    int count;
} MatchSetup;

/* `record` is empty, or NULL. An error is never a contestant's fault. */
bool match_play(const MatchSetup *setup, MatchScore *score, MatchRecord *record, GError **error);

/* The layout of one round of a contest. */
int match_seed(int contest_seed, int round);

/* Of two sides: the first one's share of the prizes, which is 0 or 1 after a forfeit. */
double match_share(const MatchScore *score);
