#include "grader/course/contest/league.h"

#include "base/progress.h"
#include "grader/arena/replay.h"

enum { MOST_REPLAYS = 3, FINAL_ROUND = -1 };

static void show_free(void *show)
{
    match_record_clear(&((ShownMatch *)show)->record);
    g_free(show);
}

/* `number` counts the replays from 1, and is 0 for the final. */
static bool add_show(GPtrArray *shows, const League *league, ContestEntry *const *sides, int count,
                     int round, int number, GError **error)
{
    ShownMatch *show = g_new0(ShownMatch, 1);
    g_ptr_array_add(shows, show);
    show->is_final = number == 0;
    show->title = show->is_final ? "The final" : intern_printf("Replay %d", number);
    MatchSetup setup = {league->arena, match_seed(league->options->seed, round), .count = count};
    for (int i = 0; i < count; i++) {
        setup.sides[i] = sides[i]->contestant;
        show->names[i] = entry_shown_name(sides[i]);
    }
    if (!match_play(&setup, &show->score, &show->record, error) || !interrupt_check(error)) {
        return false;
    }
    for (int game = 0; game < show->record.game_count; game++) {
        g_autoptr(GBytes) log = replay_log(&show->record, game, show->title, show->names);
        const char *start = show->is_final ? "final/" : intern_printf("replays/%d-", number);
        if (!folder_put(league->folder, intern_printf("%sgame-%d.xml", start, game + 1), log,
                        error)) {
            return false;
        }
    }
    if (show->record.game_count == 0) { /* every side forfeited */
        g_ptr_array_remove(shows, show);
    }
    return true;
}

/* How good a match is to watch. Strong sides, a close result and students' own flocks count. */
static double appeal_of(const Pairing *pairing)
{
    double appeal = -100 * fabs(match_share(&pairing->score) - 0.5);
    for (int side = 0; side < 2; side++) {
        appeal += pairing->sides[side]->is_staff ? 0 : pairing->sides[side]->standing.rating;
    }
    return appeal;
}

/* Picks the best students who have scored, and returns how many. Staff and other entries only come
 * in to make up two sides. */
static int choose_finalists(const League *league, ContestEntry *finalists[MOST_SIDES])
{
    int count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < league->ranked->len && count < (pass == 0 ? MOST_SIDES : 2); i++) {
            ContestEntry *entry = league->ranked->pdata[i];
            if ((entry->standing.has_scored && !entry->is_staff) == (pass == 0)) {
                finalists[count++] = entry;
            }
        }
    }
    return count;
}

/* The best match among entries that have not been shown. Equal code is passed over, since its two
 * games are the same. */
static const Pairing *best_pairing(const League *league, GHashTable *shown)
{
    const Pairing *best = NULL;
    for (guint i = 0; i < league->pairings->len; i++) {
        const Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
        ContestEntry *const *sides = pairing->sides;
        if (!pairing_is_forfeited(pairing) &&
            pairing->score.prizes[0] + pairing->score.prizes[1] > 0 &&
            !g_hash_table_contains(shown, sides[0]) && !g_hash_table_contains(shown, sides[1]) &&
            !g_str_equal(sides[0]->digest, sides[1]->digest) &&
            (best == NULL || appeal_of(pairing) > appeal_of(best))) {
            best = pairing;
        }
    }
    return best;
}

GPtrArray *shows_make(const League *league, GError **error)
{
    g_autoptr(GPtrArray) shows = g_ptr_array_new_with_free_func(show_free);
    ContestEntry *finalists[MOST_SIDES];
    int count = choose_finalists(league, finalists);
    if (!add_show(shows, league, finalists, count, FINAL_ROUND, 0, error)) {
        return NULL;
    }
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    const Pairing *best = NULL;
    for (int number = 1; number <= MOST_REPLAYS && (best = best_pairing(league, shown)) != NULL;
         number++) {
        g_hash_table_add(shown, best->sides[0]);
        g_hash_table_add(shown, best->sides[1]);
        if (!add_show(shows, league, best->sides, 2, best->round, number, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&shows);
}
