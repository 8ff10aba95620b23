#include "grader/course/contest/contest.h"
#include "cli/class.h"
#include "cli/command.h"

static struct {
    char *arena, *aliases;
    int seed, matches;
    gboolean staff;
} given = {.seed = 1, .matches = USUAL_MATCHES};

static const GOptionEntry options[] = {
    {"seed", 0, 0, G_OPTION_ARG_INT, &given.seed, "Decides the draw and the layouts (default 1)",
     "N"},
    {"matches", 0, 0, G_OPTION_ARG_INT, &given.matches,
     "The fewest that each entry plays (default 16)", "N"},
    {"staff", 0, 0, G_OPTION_ARG_NONE, &given.staff, "Enters the three staff flocks too", NULL},
    {"aliases", 0, 0, G_OPTION_ARG_FILENAME, &given.aliases,
     "Shows aliases in place of names, and says who is who in this file, outside DIR", "FILE.csv"},
    {"gradebook", 0, 0, G_OPTION_ARG_FILENAME, &class_options.gradebook,
     "Takes people's names from this gradebook, as class does", "FILE"},
    {"arena", 0, 0, G_OPTION_ARG_FILENAME, &given.arena, "Plays in this world", "FILE"},
    {0},
};

static bool run(char **arguments, GError **error)
{
    if (class_options.folder == NULL || *class_options.folder == '\0') {
        return fail_as(error, ERROR_USAGE, "contest needs -o DIR, a folder for the results");
    }
    bool is_usable =
        command_check_range("--seed", given.seed, 0, INFINITY, error) &&
        command_check_range("--matches", given.matches, 1, 1000, error) &&
        (given.aliases == NULL || g_str_has_suffix(given.aliases, ".csv") ||
         fail_as(error, ERROR_USAGE, "--aliases takes the name of a .csv file, to say who is who"));
    g_autoptr(GTimeZone) zone = is_usable ? work_options_zone(NULL, error) : NULL;
    if (zone == NULL || !work_options_take(error) || !work_options_check_guards(error)) {
        return false;
    }
    class_options.export_path = arguments[0];
    class_options.zone = zone;
    class_options.shard = (Shard){1, 1};
    ContestOptions contest = {class_options, given.seed,    given.matches,
                              given.arena,   given.aliases, given.staff};
    return contest_run(&contest, error);
}

const Command command_contest = {
    .name = "contest",
    .arguments = "ENTRIES -o DIR",
    .summary = "Plays a class's flocks against each other, for standings, replays and a final",
    .examples =
        "flockwork contest submissions.zip -o contest --staff --matches 3\n"
        "flockwork contest submissions.zip -o contest --staff --matches 3 --aliases who.csv\n",
    .first_options = work_options,
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run,
};
