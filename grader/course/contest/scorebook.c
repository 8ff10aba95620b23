#include "grader/course/contest/league.h"

#include "base/error.h"
#include "grader/course/store/store.h"
#include "grader/course/store/workers.h"

#include <errno.h>

static char *digest_of(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static char *key_of(const Scorebook *book, const Pairing *pairing)
{
    g_autofree char *text =
        g_strdup_printf("%s %d %s %s", book->rules, pairing_setup(book->league, pairing).seed,
                        pairing->sides[0]->digest, pairing->sides[1]->digest);
    return digest_of(text);
}

/* A match's line in the file. It ends with a checksum, so a match whose line is damaged is played
 * again. */
static char *line_of(const char *key, const MatchScore *score)
{
    g_autofree char *body =
        g_strdup_printf("%s %d %d %d %d", key, score->prizes[0], score->prizes[1],
                        score->forfeits[0], score->forfeits[1]);
    g_autofree char *check = digest_of(body);
    return g_strdup_printf("%s %.8s", body, check);
}

static void read_line(Scorebook *book, const char *line)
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
    g_autofree char *whole = line_of(words[0], &score);
    /* A slow or busy machine can be why code ran out of time, so such a match is played again. */
    bool met_a_limit = score.forfeits[0] == FORFEIT_LIMIT || score.forfeits[1] == FORFEIT_LIMIT;
    if (g_str_equal(line, whole) && !met_a_limit) {
        g_hash_table_insert(book->known, g_strdup(words[0]), g_memdup2(&score, sizeof score));
    }
}

static bool fail_to_keep(const Scorebook *book, GError **error)
{
    return fail(error, "%s/" CONTEST_SCORES_FILE ": cannot write: %s", book->league->folder->path,
                g_strerror(errno));
}

Scorebook *scorebook_open(League *league, GError **error)
{
    g_autoptr(Scorebook) book = g_new0(Scorebook, 1);
    book->league = league;
    book->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    book->used = g_string_new(NULL);
    g_autofree char *assignment = assignment_digest(league->options->class.assignment);
    g_autofree char *compiler = fingerprint_of_compiler();
    g_autofree char *rules =
        g_strconcat(fingerprint_of_sources(), assignment, league->arena->text, compiler, NULL);
    book->rules = digest_of(rules);

    g_autofree char *path = g_build_filename(league->folder->path, CONTEST_SCORES_FILE, NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit_set(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\r\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        read_line(book, *line);
    }
    if ((book->file = fopen(path, "ae")) == NULL) {
        fail_to_keep(book, error);
        return NULL;
    }
    return g_steal_pointer(&book);
}

void scorebook_free(Scorebook *book)
{
    if (book->file != NULL) {
        fclose(book->file);
    }
    g_free(book->rules);
    g_hash_table_unref(book->known);
    g_string_free(book->used, TRUE);
    g_free(book);
}

typedef struct {
    Scorebook *book;
    GPtrArray *pairings; /* those that are not known */
} Playing;

typedef struct {
    MatchScore score;
    char failure[400];
} Played;

static void play(void *data, size_t index, void *reply)
{
    const Playing *playing = data;
    Played *played = reply;
    MatchSetup setup = pairing_setup(playing->book->league, playing->pairings->pdata[index]);
    g_autoptr(GError) error = NULL;
    if (!match_play(&setup, &played->score, NULL, &error)) {
        g_strlcpy(played->failure, error->message, sizeof played->failure);
    }
}

static bool take_played(void *data, size_t index, const void *reply, const char *failure,
                        GError **error)
{
    const Playing *playing = data;
    Scorebook *book = playing->book;
    const Played *played = reply;
    if (failure != NULL || *played->failure != '\0') {
        return fail(error,
                    "a match could not be played, through no entry's fault: %s. The others are "
                    "kept; run the command again to go on",
                    failure != NULL ? failure : played->failure);
    }
    char *key = key_of(book, playing->pairings->pdata[index]);
    g_autofree char *line = line_of(key, &played->score);
    g_hash_table_insert(book->known, key, g_memdup2(&played->score, sizeof played->score));
    /* The line break comes first, in case a killed run left half a line. */
    return (fprintf(book->file, "\n%s", line) > 0 && fflush(book->file) == 0) ||
           fail_to_keep(book, error);
}

static bool play_unknown(Scorebook *book, guint first, GError **error)
{
    const League *league = book->league;
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();
    g_autoptr(GPtrArray) needed = g_ptr_array_new();
    g_autoptr(GHashTable) is_needed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = first; i < league->pairings->len; i++) {
        Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
        g_autofree char *key = key_of(book, pairing);
        if (g_hash_table_contains(book->known, key)) {
            book->reused++;
            continue;
        }
        book->played++;
        if (g_hash_table_add(keys, g_steal_pointer(&key))) { /* entries may have the same code */
            g_ptr_array_add(unknown, pairing);
        }
        for (int side = 0; side < 2; side++) {
            if (g_hash_table_add(is_needed, pairing->sides[side])) {
                g_ptr_array_add(needed, pairing->sides[side]);
            }
        }
    }
    Playing playing = {book, unknown};
    WorkerJobs jobs = {"Playing", unknown->len, sizeof(Played), NULL, play, take_played, &playing};
    unsigned workers = league->options->class.jobs;
    return entries_compile(needed, workers, error) && workers_run(&jobs, workers, error);
}

bool scorebook_fill(Scorebook *book, guint first, GError **error)
{
    if (!play_unknown(book, first, error)) {
        return false;
    }
    for (guint i = first; i < book->league->pairings->len; i++) {
        Pairing *pairing = &g_array_index(book->league->pairings, Pairing, i);
        g_autofree char *key = key_of(book, pairing);
        pairing->score = *(MatchScore *)g_hash_table_lookup(book->known, key);
        g_autofree char *line = line_of(key, &pairing->score);
        g_string_append_printf(book->used, "%s\n", line);
    }
    return true;
}

bool scorebook_tidy(Scorebook *book, GError **error)
{
    return folder_put_lasting(book->league->folder, CONTEST_SCORES_FILE, book->used->str,
                              book->used->len, error);
}
