/* What the parts of a contest share. */
#pragma once

#include "grader/arena/match.h"
#include "grader/course/contest/contest.h"
#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

/* Ratings are percentages: the share of the prizes that it would take from the field. */
typedef struct {
    guint rank, best_rank, worst_rank;
    double rating, low, high;
    int won, drawn, lost; /* a forfeit counts as lost too */
    int forfeited;
    Forfeit forfeit;     /* the first */
    int taken, conceded; /* prizes, in the matches that both sides finished */
    bool has_scored;     /* in any match */
} Standing;

/* A student, a team or a staff flock. */
typedef struct {
    char *id, *name;
    char *alias;  /* or NULL */
    char *digest; /* of its code */
    bool is_staff;
    guint index; /* in League.entries */
    Contestant *contestant;
    Standing standing;
} ContestEntry;

static inline const char *entry_shown_name(const ContestEntry *entry)
{
    return entry->alias != NULL ? entry->alias : entry->name;
}

typedef struct {
    ContestEntry *sides[2];
    int round; /* which decides the layout */
    MatchScore score;
} Pairing;

static inline bool pairing_is_forfeited(const Pairing *pairing)
{
    return pairing->score.forfeits[0] != FORFEIT_NONE || pairing->score.forfeits[1] != FORFEIT_NONE;
}

typedef struct {
    const ContestOptions *options;
    Arena *arena;
    Folder *folder;
    GPtrArray *entries; /* ContestEntry, in the order of the draw */
    GArray *pairings;   /* Pairing */
    GPtrArray *ranked;  /* the entries, best first */
    guint play_off;     /* how many entries were in it; 0 if there was none */
} League;

static inline MatchSetup pairing_setup(const League *league, const Pairing *pairing)
{
    return (MatchSetup){league->arena,
                        match_seed(league->options->seed, pairing->round),
                        {pairing->sides[0]->contestant, pairing->sides[1]->contestant},
                        2};
}
