/* `flockwork spar`: a student's flock against the staff's, as in the class's contest. */
#include "base/disk.h"
#include "base/output.h"
#include "base/progress.h"
#include "cli/command.h"
#include "grader/arena/sparring.h"

static struct {
    char *folder, *arena;
    int seed, matches;
} given = {.seed = SPARRING_SEED, .matches = SPARRING_MATCHES};

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.folder,
     "A folder for replays: the first match against each, or one that was lost", "DIR"},
    {"matches", 0, 0, G_OPTION_ARG_INT, &given.matches, "How many against each (default 5)", "N"},
    {"seed", 0, 0, G_OPTION_ARG_INT, &given.seed, "Decides the layouts (default 1)", "N"},
    {"arena", 0, 0, G_OPTION_ARG_FILENAME, &given.arena, "Plays in this world", "FILE"},
    {0},
};

static bool save_replays(const Sparring *sparring, GError **error)
{
    bool saved = file_make_folder(given.folder, error);
    for (int game = 0; saved && game < sparring->kept.game_count; game++) {
        g_autoptr(GBytes) log = sparring_replay(sparring, game);
        g_autofree char *path =
            g_strdup_printf("%s/spar-%d-game-%d.xml", given.folder, sparring->staff + 1, game + 1);
        saved = output_write_file(path, g_bytes_get_data(log, NULL), g_bytes_get_size(log), error);
    }
    return saved;
}

static bool spar_with(const Arena *arena, Contestant *own, int staff, GError **error)
{
    g_autoptr(Contestant) rival = contestant_of_staff(staff);
    g_auto(Sparring) sparring = {.arena = arena, .own = own, .rival = rival, .staff = staff};
    while (sparring.played < given.matches) {
        progress_show(staff_names[staff], (size_t)sparring.played, (size_t)given.matches);
        if (!sparring_play(&sparring, given.seed, error)) {
            return false;
        }
    }
    progress_clear();
    g_autofree char *words = sparring_words(&sparring);
    g_print("%-14s %s\n", staff_names[staff], words);
    return given.folder == NULL || save_replays(&sparring, error);
}

static bool run(char **arguments, GError **error)
{
    if (!command_check_range("--seed", given.seed, 0, INFINITY, error) ||
        !command_check_range("--matches", given.matches, 1, 1000, error)) {
        return false;
    }
    const char *named = arguments[0] != NULL ? arguments[0] : command_work_folder();
    char *path = g_file_test(named, G_FILE_TEST_IS_DIR) ? g_build_filename(named, "flocker.c", NULL)
                                                        : g_strdup(named);
    g_autoptr(Contestant) own = contestant_new(path, FORFEIT_NONE);
    g_autoptr(Arena) arena = arena_open(command_assignment(), given.arena, error);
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
    .max_arguments = 1,
    .is_homework = true,
    .run = run,
};
