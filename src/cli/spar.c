/* `flockwork spar`: a student's flock against the staff's, as in the class's contest. */
#include "base/disk.h"
#include "base/output.h"
#include "base/progress.h"
#include "cli/command.h"
#include "grader/arena/replay.h"

static struct {
    char *folder, *arena;
    int seed, matches;
} given = {.seed = 1, .matches = 5};

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.folder,
     "A folder for replays: the first match against each, or one that was lost", "DIR"},
    {"matches", 0, 0, G_OPTION_ARG_INT, &given.matches, "How many against each (default 5)", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &given.seed, "Decides the layouts (default 1)", "N"},
    {"arena", 0, 0, G_OPTION_ARG_FILENAME, &given.arena, "Plays in this world", "FILE"},
    {0},
};

static bool save_replays(const MatchRecord *record, int staff, GError **error)
{
    if (!file_make_folder(given.folder, error)) {
        return false;
    }
    const char *names[] = {"You", staff_names[staff], NULL};
    for (int game = 0; game < record->game_count; game++) {
        g_autoptr(GBytes) log = replay_log(record, game, "Sparring", names);
        g_autofree char *path =
            g_strdup_printf("%s/spar-%d-game-%d.xml", given.folder, staff + 1, game + 1);
        if (!output_write_file(path, g_bytes_get_data(log, NULL), g_bytes_get_size(log), error)) {
            return false;
        }
    }
    return true;
}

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

static bool spar_with(const Arena *arena, Contestant *own, int staff, GError **error)
{
    g_autoptr(Contestant) rival = contestant_of_staff(staff);
    int won = 0;
    int lost = 0;
    int prizes[2] = {0};
    for (int round = 0; round < given.matches; round++) {
        progress_show(staff_names[staff], (size_t)round, (size_t)given.matches);
        MatchSetup setup = {arena, match_seed(given.seed, round), {own, rival}, 2};
        MatchScore score;
        g_auto(MatchRecord) record = {0};
        if (!match_play(&setup, &score, &record, error) ||
            !check_forfeits(&setup, &score, &record, error)) {
            return false;
        }
        bool is_lost = score.prizes[0] < score.prizes[1];
        if (given.folder != NULL && (round == 0 || (is_lost && lost == 0)) &&
            !save_replays(&record, staff, error)) {
            return false;
        }
        won += score.prizes[0] > score.prizes[1];
        lost += is_lost;
        prizes[0] += score.prizes[0];
        prizes[1] += score.prizes[1];
    }
    progress_clear();
    g_print("%-14s you won %d, drew %d, lost %d; %d %s to %d\n", staff_names[staff], won,
            given.matches - won - lost, lost, prizes[0], arena->prizes, prizes[1]);
    return true;
}

static bool run(char **arguments, GError **error)
{
    if (given.matches < 1 || given.matches > 1000 || given.seed < 0) {
        return fail_as(error, ERROR_USAGE, "%s",
                       given.seed < 0 ? "--seed must be 0 or more"
                                      : "--matches must be from 1 to 1000");
    }
    const char *named = arguments[0] != NULL ? arguments[0] : command_work_folder();
    char *path = g_file_test(named, G_FILE_TEST_IS_DIR) ? g_build_filename(named, "flocker.c", NULL)
                                                        : g_strdup(named);
    g_autoptr(Contestant) own = contestant_new(path, FORFEIT_NONE);
    g_autoptr(Arena) arena = arena_open(given.arena, error);
    bool is_well = arena != NULL;
    for (int staff = 0; is_well && staff < STAFF_COUNT; staff++) {
        is_well = spar_with(arena, own, staff, error);
    }
    progress_clear();
    if (is_well && given.folder != NULL) {
        g_autofree char *quoted = g_shell_quote(given.folder);
        g_print("Watch with: flockwork view %s\n", quoted);
    }
    return is_well;
}

const Command command_spar = {
    .name = "spar",
    .arguments = "[FILE.c]",
    .summary = "Plays your flock against the three staff flocks, as in the contest",
    .examples = "flockwork spar\n"
                "flockwork spar flocker.c --matches 2 --seed 7 -o replays\n",
    .options = options,
    .min_arguments = 0,
    .max_arguments = 1,
    .is_homework = true,
    .run = run,
};
