#include "grader/course/contest/contest.h"

#include "base/error.h"
#include "grader/course/contest/league.h"
#include "grader/course/roster/people.h"

enum { PLAY_OFF_SIZE = 12, PRINTED_RANKS = 5 };

static void league_clear(League *league)
{
    g_clear_pointer(&league->ranked, g_ptr_array_unref);
    g_clear_pointer(&league->pairings, g_array_unref);
    g_clear_pointer(&league->entries, g_ptr_array_unref);
    g_clear_pointer(&league->scores, g_hash_table_unref);
    g_clear_pointer(&league->scores_file, fclose);
    g_clear_pointer(&league->arena, arena_free);
    g_clear_pointer(&league->folder, folder_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(League, league_clear)

static bool check_folder(const char *folder, GError **error)
{
    g_auto(GStrv) results = files_list(intern_path(folder, FOLDER_RESULTS));
    bool has_grades = folder_has(folder, "grades.csv") || *results != NULL;
    g_auto(GStrv) names = files_list(folder);
    for (char **name = names; *name != NULL; name++) {
        has_grades = has_grades || folder_has(intern_path(folder, *name), "grades.csv");
    }
    return !has_grades ||
           fail(error,
                "%s: this folder holds a class's grades; give -o a folder of the contest's own",
                folder);
}

static bool check_aliases(const League *league, GError **error)
{
    const char *key = league->options->aliases;
    const char *folder = league->folder->path;
    if (key != NULL) {
        return g_str_has_prefix(history_path_to(folder, key), "../") ||
               fail_as(error, ERROR_USAGE,
                       "--aliases %s: this file says who is who, so it cannot lie in %s, which is "
                       "for publishing; name a file outside it",
                       key, folder);
    }
    /* Only a contest with aliases writes standings and no matches. */
    GHashTable *written = league->folder->written_before;
    return !g_hash_table_contains(written, STANDINGS_FILE) ||
           g_hash_table_contains(written, MATCHES_FILE) ||
           fail_as(error, ERROR_USAGE,
                   "%s: nothing was changed, as this contest has aliases, and this run would put "
                   "names in their place. Give --aliases again, or give -o another folder",
                   folder);
}

static Roster *read_roster(League *league, GError **error)
{
    const ClassOptions *class = &league->options->class;
    g_autoptr(Listing) listing = listing_read(class->export_path, class->folder, error);
    if (listing == NULL || !check_folder(class->folder, error) ||
        (league->folder = folder_open(class->folder, false, error)) == NULL ||
        !check_aliases(league, error)) {
        return NULL;
    }
    g_autoptr(Roster) roster = classroom_read(class, listing, league->folder, error);
    if (roster == NULL || !match_roster_file(class->gradebook, roster, error) ||
        !classroom_add(class, roster, league->folder, false, error) ||
        !roster_select(roster, class->sections, class->teams, error)) {
        return NULL;
    }
    if (roster->layout == layout_find("canvas") && class->roster == NULL &&
        class->gradebook == NULL) {
        roster_warn(
            roster,
            "a Canvas download runs each name together; give --gradebook for the real names");
    }
    print_lines(stderr, "warning: ", roster->warnings, G_MAXUINT);
    return g_steal_pointer(&roster);
}

static bool read_entries(League *league, GError **error)
{
    const ContestOptions *options = league->options;
    const ClassOptions *class = &options->class;
    g_autoptr(Roster) roster = read_roster(league, error);
    if (roster == NULL ||
        (league->entries = entries_gather(roster, league->folder, options, error)) == NULL) {
        return false;
    }
    if (league->entries->len < 2) {
        return fail(error,
                    "%s: a contest needs two entries, and this has %u; --staff adds three more",
                    class->export_path, league->entries->len);
    }
    return options->aliases == NULL || aliases_give(league->entries, options->aliases, error);
}

static int by_draw(gconstpointer a, gconstpointer b)
{
    return (int)(*(ContestEntry *const *)a)->index - (int)(*(ContestEntry *const *)b)->index;
}

/* The top places matter most, and in a large class the best have seldom met. */
static bool play_off(League *league, GError **error)
{
    g_autoptr(GPtrArray) best = g_ptr_array_new();
    for (guint i = 0; i < MIN(PLAY_OFF_SIZE, league->ranked->len / 2); i++) {
        ContestEntry *entry = league->ranked->pdata[i];
        if (entry->standing.has_scored) {
            g_ptr_array_add(best, entry);
        }
    }
    if (best->len < 2) {
        return true;
    }
    g_ptr_array_sort(best, by_draw);
    league->play_off = best->len;
    guint first = league->pairings->len;
    schedule_add(league->pairings, best, (int)best->len - 1, league->options->seed);
    if (!scorebook_fill(league, first, error)) {
        return false;
    }
    standings_work_out(league);
    return true;
}

static bool play(League *league, GError **error)
{
    const ContestOptions *options = league->options;
    bool all_meet =
        schedule_add(league->pairings, league->entries, options->matches, options->seed);
    if (!scorebook_fill(league, 0, error)) {
        return false;
    }
    standings_work_out(league);
    return all_meet || play_off(league, error);
}

static void print_outcome(const League *league, bool has_final)
{
    const ContestOptions *options = league->options;
    g_print("%u entries, %u matches: %zu played, %zu kept from an earlier run\n",
            league->entries->len, league->pairings->len, league->played, league->reused);
    guint forfeiters = 0;
    for (guint i = 0; i < league->ranked->len; i++) {
        const ContestEntry *entry = league->ranked->pdata[i];
        const Standing *standing = &entry->standing;
        forfeiters += standing->forfeited > 0;
        if (i < PRINTED_RANKS) {
            g_print("%4u. %5.1f (%.1f to %.1f)  %s\n", standing->rank, standing->rating,
                    standing->low, standing->high, entry_shown_name(entry));
        }
    }
    if (forfeiters > 0) {
        g_print("%u forfeited a match or more; " STANDINGS_FILE " says why\n", forfeiters);
    }
    g_print("Standings and replays: %s\n", intern_path(options->class.folder, "index.html"));
    if (has_final) {
        g_autofree char *quoted = g_shell_quote(intern_path(options->class.folder, "final"));
        g_print("The final, for a hall: flockwork view %s --present\n", quoted);
    }
    if (options->aliases != NULL) {
        g_print("Who is who, for you alone: %s\n", options->aliases);
    }
}

bool contest_run(const ContestOptions *options, GError **error)
{
    g_auto(League) league = {options, arena_open(options->class.assignment, options->arena, error),
                             .pairings = g_array_new(FALSE, FALSE, sizeof(Pairing)),
                             .ranked = g_ptr_array_new()};
    if (league.arena == NULL || !read_entries(&league, error)) {
        return false;
    }
    g_autoptr(GPtrArray) shows =
        scorebook_open(&league, error) && play(&league, error) ? shows_make(&league, error) : NULL;
    if (shows == NULL || !contest_page_write(&league, shows, error) ||
        !scorebook_tidy(&league, error) || !folder_sweep(league.folder, error)) {
        return false;
    }
    print_outcome(&league, shows->len > 0 && ((ShownMatch *)shows->pdata[0])->is_final);
    return true;
}
