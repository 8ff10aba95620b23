/* What the parts of a contest share, and then each part in the order in which it runs. */
#pragma once

#include "grader/arena/match.h"
#include "grader/course/contest/contest.h"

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
    const char *id, *name;
    const char *alias;  /* or NULL */
    const char *digest; /* of its code */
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

    /* The scorebook. */
    const char *rules;  /* the digest of what all matches share */
    GHashTable *scores; /* from a match's key to its MatchScore */
    FILE *scores_file;
    size_t played, reused;
} League;

static inline MatchSetup pairing_setup(const League *league, const Pairing *pairing)
{
    return (MatchSetup){league->arena,
                        match_seed(league->options->seed, pairing->round),
                        {pairing->sides[0]->contestant, pairing->sides[1]->contestant},
                        2};
}

/* entries.c: from a class to the entries of its contest. */

/* One for each student or team that handed something in, with its code copied to the scratch
 * folder. The order is a draw, by the seed and the ids. */
GPtrArray *entries_gather(const Roster *roster, const Folder *folder, const ContestOptions *options,
                          GError **error);

/* aliases.c: aliases, and the instructor's key to them. */

/* Gives every entry but the staff's an alias: the one that the key has for its id, or else a new
 * one, which is added to the key. */
bool aliases_give(const GPtrArray *entries, const char *path, GError **error);

/* scorebook.c: who plays whom, and the scores. Each score is kept as it comes, under a digest of
 * all that decided it, so a contest that is run again plays only what is new. The file holds no
 * name and no code. */

/* Adds rounds to `pairings` until every entry has at least `matches`. If that is enough for all to
 * meet, all meet equally often. Returns whether they do.
 *
 * The entries stand in a ring, and in a round each plays those who are a certain way off on either
 * side of it. So all have the same number of matches, in the same layouts. */
bool schedule_add(GArray *pairings, const GPtrArray *entries, int matches, int seed);

bool scorebook_open(League *league, GError **error);

/* Gives a score to each of the league's pairings from this index on. */
bool scorebook_fill(League *league, guint first, GError **error);

/* Forgets the matches that this run had no use for. */
bool scorebook_tidy(League *league, GError **error);

/* standings.c: from scores to ratings, ranks, and how sure those are. */

/* Sets every entry's standing and `ranked`, from the pairings so far. */
void standings_work_out(League *league);

/* shows.c: the matches to watch: the final, and the best of the league. */

typedef struct {
    bool is_final;
    const char *title;
    const char *names[MOST_SIDES + 1]; /* as they are shown, then NULL */
    MatchScore score;
    MatchRecord record;
} ShownMatch;

/* Plays them, and writes their logs. Gives ShownMatch, with the final, if there is one, first. */
GPtrArray *shows_make(const League *league, GError **error);

/* page.c: a contest's CSV files, and its index.html, which needs no other file. */

#define STANDINGS_FILE "standings.csv"
#define MATCHES_FILE "matches.csv"

/* `shows` is of ShownMatch. */
bool contest_page_write(const League *league, const GPtrArray *shows, GError **error);
