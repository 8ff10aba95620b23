#include "grader/course/contest/page.h"

#include "base/angle.h"
#include "base/number.h"
#include "grader/course/contest/tables.h"
#include "grader/course/pages/html.h"

#define ASSETS "grader/course/contest/"

/* Places are whole numbers of this part of a pixel. */
enum { SUBPIXELS = 4 };

/* One agent from the step of its birth: x, y and degrees for each step, or once if it never moves.
 */
static void put_track(GString *html, const World *world, guint born, const Agent *first)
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
    static const char *const categories[] = {
        [BOID] = "boid", [PREDATOR] = "predator", [OBSTACLE] = "rock", [LIGHT] = "light"};
    g_string_append_printf(html,
                           "{\"is\":\"%s\",\"side\":%d,\"size\":%s,\"color\":\"#%02x%02x%02x\","
                           "\"born\":%u,\"dies\":%d,\"path\":[%s]}",
                           categories[profile->category], arena_side_of(profile),
                           number_text(profile->size).text, profile->r, profile->g, profile->b,
                           born, last.dead ? (int)step - 1 : -1,
                           g_string_truncate(path, moved)->str + 1);
}

static void put_game(GString *html, const GameRecord *game)
{
    const World *world = game->world;
    g_string_append_printf(
        html, "{\"width\":%s,\"height\":%s,\"unit\":%d,\"steps\":%u,\"prizes\":[",
        number_text(world->settings.space.width).text,
        number_text(world->settings.space.height).text, SUBPIXELS, world->frames->len - 1);
    for (guint i = 0; i < game->prizes->len; i++) {
        const PrizeTaken *prize = &g_array_index(game->prizes, PrizeTaken, i);
        g_string_append_printf(html, "%s[%d,%d]", i > 0 ? "," : "", prize->step, prize->side);
    }
    g_string_append(html, "],\"agents\":[");
    int32_t newest = 0;
    for (guint step = 0; step < world->frames->len; step++) {
        const State *state = world->frames->pdata[step];
        for (size_t i = 0; i < state->count; i++) {
            if (state->agents[i].id > newest) {
                g_string_append(html, newest > 0 ? ",\n" : "");
                newest = state->agents[i].id;
                put_track(html, world, step, &state->agents[i]);
            }
        }
    }
    g_string_append(html, "]}");
}

static void put_show(GString *html, const ShownMatch *show)
{
    html_put(html, "<section class=\"card show\" %s aria-label=\"%s\">\n<h2>%s</h2>\n<ul>",
             show->is_final ? "id=final" : "", show->title, show->title);
    for (int i = 0; show->names[i] != NULL; i++) {
        Color color = side_colors[i].color;
        html_put(html, "<li style=\"--side:#%02x%02x%02x\"><bdi>%s</bdi> <b>0</b>", color.r,
                 color.g, color.b, show->names[i]);
        if (show->score.forfeits[i] != FORFEIT_NONE) {
            html_put(html, "<small>forfeits: %s</small>", forfeit_words(show->score.forfeits[i]));
        }
    }
    html_put(html,
             "</ul>\n<div class=stage><canvas role=img aria-label=\"The arena\"></canvas>"
             "<p role=status></p></div>\n<div class=controls><button class=play>Play</button>"
             "<input type=range aria-label=\"Time in the match\" value=0><span></span>"
             "<button class=full>Full screen</button></div>\n<script type=application/json>[");
    for (int game = 0; game < show->record.game_count; game++) {
        g_string_append(html, game > 0 ? ",\n" : "");
        put_game(html, &show->record.games[game]);
    }
    g_string_append(html, "]</script>\n</section>\n");
}

static void put_row(GString *html, const League *league, const ContestEntry *entry)
{
    const Standing *s = &entry->standing;
    g_autofree char *note = standing_note(league, s);
    html_put(html, "<tr><td class=\"number total\">%u<th scope=row><bdi>%s</bdi>", s->rank,
             entry_shown_name(entry));
    if (*note != '\0') {
        html_put(html, " <span class=\"tag %s\">%s</span>", s->forfeited > 0 ? "bad" : "", note);
    }
    NumberText low = number_text(s->low);
    NumberText high = number_text(s->high);
    NumberText rating = number_text(s->rating);
    html_put(html,
             "<td class=\"number total\">%.0f.%d<td class=range title=\"%s to %s\" "
             "style=\"--low:%s%%;--high:%s%%;--at:%s%%\"><i></i><td class=number>%u",
             floor(s->rating), (int)lround(s->rating * 10) % 10, low.text, high.text, low.text,
             high.text, rating.text, s->best_rank);
    if (s->worst_rank != s->best_rank) {
        html_put(html, " to %u", s->worst_rank);
    }
    html_put(html, "<td class=number>%d–%d–%d<td class=number>%d : %d\n", s->won, s->drawn, s->lost,
             s->taken, s->conceded);
}

static void put_standings(GString *html, const League *league)
{
    html_put(html,
             "<section class=card id=standings>\n<h2>Standings</h2>\n<p class=hint>A rating is the "
             "percentage of the %s that a flock would take in a match, on average over the field. "
             "The ranges show, with 95%% confidence, how far luck could have moved it: where two "
             "overlap widely, their order is not settled.",
             league->arena->prizes);
    if (league->play_off > 0) {
        html_put(html, " The best %u also all played each other.", league->play_off);
    }
    html_put(
        html,
        "</p>\n<table>\n<thead><tr><th class=number>Rank<th>Flock<th class=number>Rating"
        "<th>Its range, from 0 to 100<th class=number>Could rank<th class=number>Won–drawn–lost"
        "<th class=number>Taken : conceded\n<tbody>\n");
    for (guint i = 0; i < league->ranked->len; i++) {
        put_row(html, league, league->ranked->pdata[i]);
    }
    html_put(html, "</table>\n</section>\n");
}

bool contest_page_write(const League *league, const GPtrArray *shows, GError **error)
{
    g_autoptr(GString) html = g_string_new(NULL);
    if (!html_put_head(html, "the contest", error) ||
        !html_put_shipped(html, "style", ASSETS "page.css", error)) {
        return false;
    }
    guint finals = shows->len > 0 && ((const ShownMatch *)shows->pdata[0])->is_final;
    html_put(html,
             "<header>\n<h1>%s: the contest</h1>\n<p>%u flocks competed for %s, in %u matches. "
             "In every match, each flock starts once from each place.</p>\n</header>\n<nav>",
             assignment_in_use()->title, league->entries->len, league->arena->prizes,
             league->pairings->len);
    g_string_append_printf(html,
                           "<a href=#standings>Standings</a>%s<a href=" STANDINGS_FILE
                           ">" STANDINGS_FILE "</a></nav>\n<main>\n",
                           shows->len > finals ? "<a href=#replays>The best matches</a>" : "");
    if (finals > 0) {
        put_show(html, shows->pdata[0]);
    }
    put_standings(html, league);
    html_put(html, "<div class=halves id=replays>\n");
    for (guint i = finals; i < shows->len; i++) {
        put_show(html, shows->pdata[i]);
    }
    html_put(html, "</div>\n</main>\n");
    return html_put_shipped(html, "script", ASSETS "page.js", error) &&
           folder_put_text(league->folder, "index.html", html->str, error);
}
