#include "grader/course/contest/contest.h"
#include "cli/class.h"
#include "cli/command.h"

static struct {
    char *arena, *aliases, *gradebook;
    int seed, matches;
    gboolean staff;
} given = {.seed = 1, .matches = USUAL_MATCHES};

static const GOptionEntry options[] = {
    WORK_OPTION_ENTRIES,
    {"seed", 0, 0, G_OPTION_ARG_INT, &given.seed, "Decides the draw and the layouts (default 1)",
     "N"},
    {"matches", 0, 0, G_OPTION_ARG_INT, &given.matches,
     "The fewest that each entry plays (default 16)", "N"},
    {"staff", 0, 0, G_OPTION_ARG_NONE, &given.staff, "Enters the three staff flocks too", NULL},
    {"aliases", 0, 0, G_OPTION_ARG_FILENAME, &given.aliases,
     "Shows aliases in place of names, and says who is who in this file, outside DIR", "FILE.csv"},
    {"gradebook", 0, 0, G_OPTION_ARG_FILENAME, &given.gradebook,
     "Takes people's names from this gradebook, as class does", "FILE"},
    {"arena", 0, 0, G_OPTION_ARG_FILENAME, &given.arena, "Plays in this world", "FILE"},
    {0},
};

static bool run(char **arguments, GError **error)
{
    const char *wrong = work_options.folder == NULL || *work_options.folder == '\0'
                            ? "contest needs -o DIR, a folder for the results"
                        : given.seed < 0 ? "--seed must be 0 or more"
                        : given.matches < 1 || given.matches > 1000
                            ? "--matches must be from 1 to 1000"
                        : given.aliases != NULL && !g_str_has_suffix(given.aliases, ".csv")
                            ? "--aliases takes the name of a .csv file, to say who is who"
                            : NULL;
    if (wrong != NULL) {
        return fail_as(error, ERROR_USAGE, "%s", wrong);
    }
    g_autoptr(GTimeZone) zone = work_options_zone(NULL, error);
    ContestOptions contest = {
        {.export_path = arguments[0], .gradebook = given.gradebook, .zone = zone, .shard = {1, 1}},
        given.seed,
        given.matches,
        given.arena,
        given.aliases,
        given.staff};
    return zone != NULL && work_options_take(&contest.class, error) &&
           work_options_check_guards(error) && contest_run(&contest, error);
}

const Command command_contest = {
    .name = "contest",
    .arguments = "ENTRIES -o DIR",
    .summary = "Plays a class's flocks against each other, for standings, replays and a final",
    .examples =
        "flockwork contest submissions.zip -o contest --staff --matches 3\n"
        "flockwork contest submissions.zip -o contest --staff --matches 3 --aliases who.csv\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run,
};
