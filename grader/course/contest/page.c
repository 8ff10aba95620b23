#include "grader/course/contest/league.h"

#include "base/angle.h"
#include "base/number.h"
#include "grader/course/pages/pages.h"

/* Places are whole numbers of this part of a pixel. */
enum { SUBPIXELS = 4 };

/* Adds one agent from the step of its birth. Its text is x, y and degrees for each step, up to the
 * last in which it moves. */
static void add_track(Data *game, const World *world, guint born, const Agent *first)
{
    const Profile *profile = world_profile(world, first);
    g_autoptr(GString) path = g_string_new(NULL);
    size_t moved = 0; /* the length of the path when it last changed */
    Agent last = *first;
    guint step = born;
    for (; step < world->frames->len; step++) {
        const Agent *agent = state_find(world->frames->pdata[step], first->id);
        if (agent == NULL) {
            break;
        }
        g_string_append_printf(path, ",%ld,%ld,%ld", lround(agent->x * SUBPIXELS),
                               lround(agent->y * SUBPIXELS), lround(degrees(agent->heading)));
        if (step == born || agent->x != last.x || agent->y != last.y ||
            agent->heading != last.heading) {
            moved = path->len;
        }
        last = *agent;
    }
    static const char *const categories[] = {[BOID] = "boid",
                                             [PREDATOR] = "predator",
                                             [OBSTACLE] = "rock",
                                             [LIGHT] = "light",
                                             [NEST_SITE] = "nest"};
    Data *track = data_add_text(game, "track", g_string_truncate(path, moved)->str + 1);
    data_set(track, "is", categories[profile->category]);
    data_setf(track, "color", "#%02x%02x%02x", profile->r, profile->g, profile->b);
    data_set_number(track, "side", arena_side_of(profile));
    data_set_number(track, "size", profile->size);
    data_set_number(track, "born", born);
    data_set_number(track, "dies", last.dead ? (int)step - 1 : -1);
}

static void add_game(Data *show, const GameRecord *record)
{
    const World *world = record->world;
    Data *game = data_add(show, "game");
    data_set_number(game, "width", world->settings.space.width);
    data_set_number(game, "height", world->settings.space.height);
    data_set_number(game, "unit", SUBPIXELS);
    data_set_number(game, "steps", world->frames->len - 1);
    for (guint i = 0; i < record->prizes->len; i++) {
        Data *prize = data_add(game, "prize");
        data_set_number(prize, "step", g_array_index(record->prizes, PrizeTaken, i).step);
        data_set_number(prize, "side", g_array_index(record->prizes, PrizeTaken, i).side);
    }
    int32_t newest = 0;
    for (guint step = 0; step < world->frames->len; step++) {
        const State *state = world->frames->pdata[step];
        for (size_t i = 0; i < state->count; i++) {
            if (state->agents[i].id > newest) {
                newest = state->agents[i].id;
                add_track(game, world, step, &state->agents[i]);
            }
        }
    }
}

static void add_show(Data *page, const ShownMatch *match)
{
    Data *show = data_add(page, "show");
    data_set(show, "title", match->title);
    data_set_flag(show, "is_final", match->is_final);
    for (int i = 0; match->names[i] != NULL; i++) {
        Color color = side_colors[i].color;
        Data *side = data_add_text(show, "side", match->names[i]);
        data_setf(side, "color", "#%02x%02x%02x", color.r, color.g, color.b);
        data_set(side, "forfeit", forfeit_words(match->score.forfeits[i]));
    }
    for (int game = 0; game < match->record.game_count; game++) {
        add_game(show, &match->record.games[game]);
    }
}

static void add_number(Table *table, const char *heading, double number)
{
    table_number(table, heading, number_text(number).text, false);
}

static void add_standing(Table *table, const League *league, const ContestEntry *entry)
{
    const Standing *s = &entry->standing;
    int matches = s->won + s->drawn + s->lost;
    const char *fault = forfeit_words(s->forfeit);
    const char *note = s->forfeited == matches ? fault
                       : s->forfeited > 0
                           ? intern_printf("%s; forfeited %d of %d", fault, s->forfeited, matches)
                       : s->has_scored ? NULL
                                       : intern_printf("took no %s", league->arena->prizes);
    table_add_row(table, "entry");
    add_number(table, "rank", s->rank);
    table_text(table, "name", entry_shown_name(entry), false);
    if (league->options->aliases == NULL) {
        table_text(table, "id", entry->id, false);
    }
    add_number(table, "rating", s->rating);
    add_number(table, "rating_low", s->low);
    add_number(table, "rating_high", s->high);
    add_number(table, "best_rank", s->best_rank);
    add_number(table, "worst_rank", s->worst_rank);
    add_number(table, "matches", matches);
    add_number(table, "won", s->won);
    add_number(table, "drawn", s->drawn);
    add_number(table, "lost", s->lost);
    add_number(table, "forfeited", s->forfeited);
    add_number(table, "taken", s->taken);
    add_number(table, "conceded", s->conceded);
    table_text(table, "note", note, false);
}

static bool write_matches(const League *league, Data *page, GError **error)
{
    Table table = table_start(page);
    for (guint i = 0; i < league->pairings->len; i++) {
        const Pairing *pairing = &g_array_index(league->pairings, Pairing, i);
        table_add_row(&table, "match");
        add_number(&table, "round", pairing->round + 1);
        for (int side = 0; side < 2; side++) {
            table_text(&table, side == 0 ? "name" : "rival", pairing->sides[side]->name, false);
            table_text(&table, side == 0 ? "id" : "rival_id", pairing->sides[side]->id, false);
            add_number(&table, side == 0 ? "taken" : "rival_taken", pairing->score.prizes[side]);
            table_text(&table, side == 0 ? "forfeit" : "rival_forfeit",
                       forfeit_words(pairing->score.forfeits[side]), false);
        }
    }
    g_autoptr(GBytes) csv = table_finish(&table);
    return folder_put(league->folder, MATCHES_FILE, csv, error);
}

bool contest_page_write(const League *league, const GPtrArray *shows, GError **error)
{
    g_autoptr(Data) page = page_new(league->options->class.assignment, "");
    data_set(page, "prizes", league->arena->prizes);
    data_set_number(page, "matches", league->pairings->len);
    data_set_number(page, "play_off", league->play_off);
    for (guint i = 0; i < shows->len; i++) {
        add_show(page, shows->pdata[i]);
    }
    Table standings = table_start(page);
    for (guint i = 0; i < league->ranked->len; i++) {
        add_standing(&standings, league, league->ranked->pdata[i]);
    }
    g_autoptr(GBytes) csv = table_finish(&standings);
    /* The draw follows from the ids, so who met whom would tell who is behind each alias. */
    return (league->options->aliases != NULL || write_matches(league, page, error)) &&
           folder_put(league->folder, STANDINGS_FILE, csv, error) &&
           page_write(league->folder, "index.html", "contest/page.xsl", page, error);
}
