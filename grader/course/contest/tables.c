#include "grader/course/contest/tables.h"

#include "base/number.h"
#include "sheet/sheet.h"

static void add_numbers(GString *csv, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        csv_add_number(csv, number_text(numbers[i]).text);
    }
}

char *standing_note(const League *league, const Standing *standing)
{
    int matches = standing->won + standing->drawn + standing->lost;
    const char *words = forfeit_words(standing->forfeit);
    if (standing->forfeited == 0) {
        return standing->has_scored ? g_strdup("")
                                    : g_strconcat("took no ", league->arena->prizes, NULL);
    }
    return standing->forfeited == matches
               ? g_strdup(words)
               : g_strdup_printf("%s; forfeited %d of %d", words, standing->forfeited, matches);
}

static bool write_standings(const League *league, bool has_ids, GError **error)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    g_string_printf(csv,
                    "rank,name,%srating,rating_low,rating_high,best_rank,worst_rank,matches,won,"
                    "drawn,lost,forfeited,taken,conceded,note\n",
                    has_ids ? "id," : "");
    for (guint i = 0; i < league->ranked->len; i++) {
        const ContestEntry *entry = league->ranked->pdata[i];
        const Standing *s = &entry->standing;
        add_numbers(csv, (double[]){s->rank}, 1);
        csv_add_text(csv, entry_shown_name(entry));
        if (has_ids) {
            csv_add_text(csv, entry->id);
        }
        double numbers[] = {
            s->rating, s->low,   s->high, s->best_rank, s->worst_rank, s->won + s->drawn + s->lost,
            s->won,    s->drawn, s->lost, s->forfeited, s->taken,      s->conceded};
        add_numbers(csv, numbers, G_N_ELEMENTS(numbers));
        g_autofree char *note = standing_note(league, s);
        csv_add_text(csv, note);
        g_string_append_c(csv, '\n');
    }
    return folder_put_text(league->folder, STANDINGS_FILE, csv->str, error);
}

static bool write_matches(const League *league, GError **error)
{
    g_autoptr(GString) csv =
        g_string_new("round,name,id,taken,forfeit,rival,rival_id,rival_taken,rival_forfeit\n");
    for (guint i = 0; i < league->pairings->len; i++) {
        const Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
        add_numbers(csv, (double[]){pairing->round + 1}, 1);
        for (int side = 0; side < 2; side++) {
            csv_add_text(csv, pairing->sides[side]->name);
            csv_add_text(csv, pairing->sides[side]->id);
            add_numbers(csv, (double[]){pairing->score.prizes[side]}, 1);
            csv_add_text(csv, forfeit_words(pairing->score.forfeits[side]));
        }
        g_string_append_c(csv, '\n');
    }
    return folder_put_text(league->folder, "matches.csv", csv->str, error);
}

bool contest_tables_write(const League *league, GError **error)
{
    /* The draw follows from the ids, so who met whom would tell who is behind each alias. */
    bool has_names = league->options->aliases == NULL;
    return write_standings(league, has_names, error) &&
           (!has_names || write_matches(league, error));
}
