#include "grader/course/contest/league.h"

#include "base/error.h"
#include "base/random.h"
#include "base/threads.h"
#include "grader/course/store/workers.h"

#include <errno.h>

enum { STREAM_GAPS = 0x67617073 };

static void add_round(GArray *pairings, const GPtrArray *entries, guint gap)
{
    int round =
        pairings->len > 0 ? g_array_index(pairings, Pairing, pairings->len - 1).round + 1 : 0;
    /* Halfway round the ring, the rival on the left is also the rival on the right. */
    guint count = 2 * gap == entries->len ? gap : entries->len;
    for (guint i = 0; i < count; i++) {
        Pairing pairing = {{entries->pdata[i], entries->pdata[(i + gap) % entries->len]},
                           .round = round};
        g_array_append_val(pairings, pairing);
    }
}

bool schedule_add(GArray *pairings, const GPtrArray *entries, int matches, int seed)
{
    guint rivals = entries->len - 1;
    guint rounds = ((guint)matches + 1) / 2;
    if (rivals <= 2 * rounds) {
        for (guint played = 0; played < (guint)matches; played += rivals) {
            for (guint gap = 1; 2 * gap <= entries->len; gap++) {
                add_round(pairings, entries, gap);
            }
        }
        return true;
    }
    /* The gap of 1 joins everyone up. The others are drawn, so no two are many matches apart. */
    guint widest = rivals / 2;
    g_autofree bool *is_used = g_new0(bool, widest + 1);
    Random random = random_stream((uint64_t)seed, STREAM_GAPS, 0, 0);
    for (guint round = 0, gap = 1; round < rounds; round++) {
        while (is_used[gap]) {
            gap = 1 + (guint)random_below(&random, widest);
        }
        is_used[gap] = true;
        add_round(pairings, entries, gap);
    }
    return false;
}

static const char *key_of(const League *league, const Pairing *pairing)
{
    return digest_text(intern_printf("%s %d %s %s", league->rules,
                                     pairing_setup(league, pairing).seed, pairing->sides[0]->digest,
                                     pairing->sides[1]->digest));
}

/* A match's line in the file. It ends with a checksum, so a match whose line is damaged is played
 * again. */
static const char *line_of(const char *key, const MatchScore *score)
{
    const char *body = intern_printf("%s %d %d %d %d", key, score->prizes[0], score->prizes[1],
                                     score->forfeits[0], score->forfeits[1]);
    return intern_printf("%s %.8s", body, digest_text(body));
}

static void read_line(League *league, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    MatchScore score = {0};
    if (g_strv_length(words) != 6) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        score.prizes[i] = (int)g_ascii_strtoll(words[1 + i], NULL, 10);
        score.forfeits[i] = (Forfeit)(g_ascii_strtoull(words[3 + i], NULL, 10) % FORFEIT_COUNT);
    }
    /* A slow or busy machine can be why code ran out of time, so such a match is played again. */
    bool met_a_limit = score.forfeits[0] == FORFEIT_LIMIT || score.forfeits[1] == FORFEIT_LIMIT;
    if (g_str_equal(line, line_of(words[0], &score)) && !met_a_limit) {
        map_put(league->scores, words[0], g_memdup2(&score, sizeof score));
    }
}

static bool fail_to_keep(const League *league, GError **error)
{
    return fail(error, "%s/" CONTEST_SCORES_FILE ": cannot write: %s", league->folder->path,
                g_strerror(errno));
}

bool scorebook_open(League *league, GError **error)
{
    const char *sources = fingerprint_of_sources(league->options->class.assignment);
    g_autofree char *rules =
        g_strconcat(sources, league->arena->text, fingerprint_of_compiler(), NULL);
    league->rules = digest_text(rules);
    league->scores = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    const char *path = intern_path(league->folder->path, CONTEST_SCORES_FILE);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit_set(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\r\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        read_line(league, *line);
    }
    return (league->scores_file = fopen(path, "ae")) != NULL || fail_to_keep(league, error);
}

static bool compile(void *contestants, size_t index, G_GNUC_UNUSED unsigned thread, GError **error)
{
    return contestant_compile(((Contestant **)contestants)[index], error);
}

static bool play(void *league, void *pairing, void *score, GError **error)
{
    MatchSetup setup = pairing_setup(league, pairing);
    return match_play(&setup, score, NULL, error);
}

static bool take_played(void *data, void *pairing, const void *score, const char *failure,
                        GError **error)
{
    League *league = data;
    if (failure != NULL) {
        return fail(error,
                    "a match could not be played, through no entry's fault: %s. The others are "
                    "kept; run the command again to go on",
                    failure);
    }
    const char *key = key_of(league, pairing);
    map_put(league->scores, key, g_memdup2(score, sizeof(MatchScore)));
    /* The line break comes first, in case a killed run left half a line. */
    return (fprintf(league->scores_file, "\n%s", line_of(key, score)) > 0 &&
            fflush(league->scores_file) == 0) ||
           fail_to_keep(league, error);
}

bool scorebook_fill(League *league, guint first, GError **error)
{
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    g_autoptr(GHashTable) keys = map_new();
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    for (guint i = first; i < league->pairings->len; i++) {
        Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
        const char *key = key_of(league, pairing);
        bool is_known = g_hash_table_contains(league->scores, key);
        league->reused += is_known;
        league->played += !is_known;
        if (!is_known && map_add(keys, key)) { /* entries may have the same code */
            g_ptr_array_add(unknown, pairing);
            g_hash_table_add(needed, pairing->sides[0]->contestant);
            g_hash_table_add(needed, pairing->sides[1]->contestant);
        }
    }
    /* The workers start later, and so inherit the compiled code. */
    guint count = 0;
    g_autofree void **contestants = g_hash_table_get_keys_as_array(needed, &count);
    unsigned jobs = league->options->class.jobs;
    if (!threads_run("Compiling", count, jobs, compile, (void *)contestants, error) ||
        !workers_run(&(WorkerJobs){"Playing", unknown, play, take_played, league}, jobs, error)) {
        return false;
    }
    for (guint i = first; i < league->pairings->len; i++) {
        Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
        pairing->score =
            *(MatchScore *)g_hash_table_lookup(league->scores, key_of(league, pairing));
    }
    return true;
}

bool scorebook_tidy(League *league, GError **error)
{
    g_autoptr(GString) used = g_string_new(NULL);
    for (guint i = 0; i < league->pairings->len; i++) {
        const Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
        g_string_append_printf(used, "%s\n", line_of(key_of(league, pairing), &pairing->score));
    }
    return folder_keep_text(league->folder, CONTEST_SCORES_FILE, used->str, error);
}
