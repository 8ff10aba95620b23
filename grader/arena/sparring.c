#include "grader/arena/sparring.h"

#include "base/error.h"
#include "grader/arena/replay.h"

static bool check_forfeits(const MatchSetup *setup, const MatchScore *score,
                           const MatchRecord *record, GError **error)
{
    for (int i = 0; i < setup->count; i++) {
        if (score->forfeits[i] != FORFEIT_NONE) {
            const char *why =
                record->faults[i] != NULL ? record->faults[i] : setup->sides[i]->refusal;
            return fail(error, "%s\n%s flock %s. In the contest, that forfeits the match.", why,
                        i == 0 ? "Your" : "The staff", forfeit_words(score->forfeits[i]));
        }
    }
    return true;
}

void sparring_clear(Sparring *sparring)
{
    match_record_clear(&sparring->kept);
}

bool sparring_play(Sparring *sparring, int seed, GError **error)
{
    MatchSetup setup = {
        sparring->arena, match_seed(seed, sparring->played), {sparring->own, sparring->rival}, 2};
    MatchScore score;
    g_auto(MatchRecord) record = {0};
    if (!match_play(&setup, &score, &record, error) ||
        !check_forfeits(&setup, &score, &record, error)) {
        return false;
    }
    bool is_lost = score.prizes[0] < score.prizes[1];
    if (sparring->played++ == 0 || (is_lost && sparring->lost == 0)) {
        match_record_clear(&sparring->kept);
        sparring->kept = record;
        record = (MatchRecord){0};
    }
    sparring->won += score.prizes[0] > score.prizes[1];
    sparring->lost += is_lost;
    sparring->prizes[0] += score.prizes[0];
    sparring->prizes[1] += score.prizes[1];
    return true;
}

char *sparring_words(const Sparring *sparring)
{
    return g_strdup_printf("you won %d, drew %d, lost %d; %d %s to %d", sparring->won,
                           sparring->played - sparring->won - sparring->lost, sparring->lost,
                           sparring->prizes[0], sparring->arena->prizes, sparring->prizes[1]);
}

GBytes *sparring_replay(const Sparring *sparring, int game)
{
    const char *names[] = {"You", staff_names[sparring->staff], NULL};
    return replay_log(&sparring->kept, game, "Sparring", names);
}
