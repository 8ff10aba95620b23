#include "cli/class.h"

#include "cli/command.h"
#include "grader/course/term/variants.h"
#include "runner/confined.h"
#include "text/text.h"

enum { MOST_JOBS = 256 };

ClassOptions class_options;

static struct {
    char *seed, *due, *shard;
    int jobs;
    gboolean merge, regrade, anonymous, zero_missing, no_scale, drop_options;
    gboolean drop_students, confirm_marks, dry_run, unconfined;
} given = {.jobs = G_MININT};

const GOptionEntry work_options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &class_options.folder, "The folder for the results",
     "DIR"},
    {"layout", 0, 0, G_OPTION_ARG_FILENAME, &class_options.layout,
     "The download's layout, where that is not clear: canvas, plain...", "NAME"},
    {"pattern", 0, 0, G_OPTION_ARG_FILENAME, &class_options.pattern,
     "How its names are made, such as '{id}_{attempt}_{file}'", "PATTERN"},
    {"zone", 0, 0, G_OPTION_ARG_FILENAME, &class_options.zone_name,
     "The time zone of its times (default: the due time's, or else this machine's)", "ZONE"},
    {"roster", 0, 0, G_OPTION_ARG_FILENAME, &class_options.roster,
     "A CSV file of the class, with logins, sections or teams", "FILE"},
    {"encoding", 0, 0, G_OPTION_ARG_STRING, &class_options.encoding,
     "Of your CSV files and rubric, where they are not UTF-8 (default: windows-1252)", "NAME"},
    {"section", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &class_options.sections,
     "Takes only this section", "NAME"},
    {"team", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &class_options.teams, "Takes only this team",
     "NAME"},
    {"add", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &class_options.added,
     "Adds late work: another download, or a folder with a folder for each student", "PATH"},
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &given.jobs, "How many to run at once (default: all cores)",
     "N"},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &given.unconfined,
     "Runs students' code even where it cannot be confined", NULL},
    {0},
};

static const GOptionEntry options[] = {
    {"rubric", 0, 0, G_OPTION_ARG_FILENAME, &class_options.rubric_path,
     "Your own rubric: points, due time, late penalty, extensions, markers", "FILE"},
    {"seed", 0, 0, G_OPTION_ARG_STRING, &given.seed, "The seed of the hidden probes", "SEED"},
    {"per-student", 0, 0, G_OPTION_ARG_STRING, &class_options.per_student,
     "With --variant: each has their own rules, from their id, login, email or team", "FIELD"},
    {"dry-run", 'n', 0, G_OPTION_ARG_NONE, &given.dry_run,
     "Lists who has which files, and grades nobody", NULL},
    {"gradebook", 0, 0, G_OPTION_ARG_FILENAME, &class_options.gradebook,
     "Your gradebook as CSV, to fill in as DIR/gradebook.csv", "FILE"},
    {"column", 0, 0, G_OPTION_ARG_STRING, &class_options.column,
     "The gradebook's column to fill in", "TITLE"},
    {"no-scale", 0, 0, G_OPTION_ARG_NONE, &given.no_scale,
     "Does not scale totals to the gradebook's maximum", NULL},
    {"zero-missing", 0, 0, G_OPTION_ARG_NONE, &given.zero_missing,
     "Gives 0, not an empty cell, to those who handed in nothing", NULL},
    {"marks", 0, 0, G_OPTION_ARG_FILENAME, &class_options.marks,
     "Your own marks and comments (default: DIR/marks.csv)", "FILE"},
    {"take-marks", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &class_options.returned,
     "Adds to them a file that marking.html saved", "FILE"},
    {"confirm-marks", 0, 0, G_OPTION_ARG_NONE, &given.confirm_marks,
     "Lets every mark that is older than the work stand", NULL},
    {"due", 0, 0, G_OPTION_ARG_STRING, &given.due, "The due time, if the rubric has none", "TIME"},
    {"anonymous", 0, 0, G_OPTION_ARG_NONE, &given.anonymous, "Leaves names out of the playlist",
     NULL},
    {"regrade", 0, 0, G_OPTION_ARG_NONE, &given.regrade,
     "Grades also those whose work is unchanged", NULL},
    {"drop-options", 0, 0, G_OPTION_ARG_NONE, &given.drop_options,
     "Goes on without options that the last run had", NULL},
    {"drop-students", 0, 0, G_OPTION_ARG_NONE, &given.drop_students,
     "Goes on without most of the students that the last run had", NULL},
    {"shard", 0, 0, G_OPTION_ARG_STRING, &given.shard, "Grades one share, and writes no reports",
     "I/N"},
    {"merge", 0, 0, G_OPTION_ARG_NONE, &given.merge,
     "Writes the reports from the shards in DIR and any SHARD_DIR", NULL},
    {0},
};

static bool check_usage(char **arguments, GError **error)
{
    const char *wrong =
        !given.dry_run && (class_options.folder == NULL || *class_options.folder == '\0')
            ? "class needs -o DIR, a folder for the results"
        : given.merge && (given.shard != NULL || given.regrade)
            ? "--merge grades nobody, so it goes with neither --shard nor --regrade"
        : arguments[1] != NULL && !given.merge
            ? "class takes one EXPORT; more folders are for --merge"
        : shared_options.student != NULL
            ? "--student is for one student's work; give --per-student FIELD"
        : class_options.per_student != NULL &&
                (shared_options.variant == NULL ||
                 !g_strv_contains(variant_id_fields, class_options.per_student))
            ? "--per-student needs --variant, and is id, login, email or team"
            : NULL;
    return wrong == NULL || fail_as(error, ERROR_USAGE, "%s", wrong);
}

bool work_options_take(GError **error)
{
    int jobs = given.jobs != G_MININT ? given.jobs : (int)MIN(g_get_num_processors(), MOST_JOBS);
    class_options.assignment = command_assignment();
    class_options.jobs = (unsigned)jobs;
    return (class_options.encoding == NULL || text_give_encoding(class_options.encoding, error)) &&
           (g_strcmp0(class_options.folder, "-") != 0 ||
            fail_as(error, ERROR_USAGE, "-o must be a folder, not standard output")) &&
           command_check_range("--jobs", jobs, 1, MOST_JOBS, error);
}

bool work_options_check_guards(GError **error)
{
    Guards guards = guards_in_force();
    g_autofree char *in_force = confined_guards();
    if (!guards_suffice(guards) && given.unconfined) {
        g_printerr("warning: students' code runs unconfined (guards in force: %s)\n", in_force);
    }
    return guards_suffice(guards) || given.unconfined ||
           fail(
               error,
               "students' code cannot be confined here (guards in force: %s), so it could read and "
               "change your files. Grade on Linux with seccomp, or give --unconfined on a machine "
               "that has nothing to lose",
               in_force);
}

GTimeZone *work_options_zone(GDateTime *due, GError **error)
{
    if (class_options.zone_name == NULL) {
        return due != NULL ? g_time_zone_ref(g_date_time_get_timezone(due))
                           : g_time_zone_new_local();
    }
    GTimeZone *zone = g_time_zone_new_identifier(class_options.zone_name);
    if (zone == NULL) {
        fail_as(error, ERROR_USAGE, "--zone %s: expected a zone such as America/New_York or +01:00",
                class_options.zone_name);
    }
    return zone;
}

static bool run(char **arguments, GError **error)
{
    ClassOptions *class = &class_options;
    class->export_path = arguments[0];
    class->shard_folders = arguments + 1;
    class->variant = shared_options.variant;
    class->has_seed = given.seed != NULL;
    class->has_due = given.due != NULL;
    class->is_shard = given.shard != NULL;
    /* GOption writes a gboolean, which is larger than a bool. */
    class->drop_options = given.drop_options;
    class->drop_students = given.drop_students;
    class->confirm_marks = given.confirm_marks;
    class->merge = given.merge;
    class->regrade = given.regrade;
    class->anonymous = given.anonymous;
    class->zero_missing = given.zero_missing;
    class->no_scale = given.no_scale;
    if (!check_usage(arguments, error) || !work_options_take(error) ||
        !shard_parse(given.shard, &class->shard, error)) {
        return false;
    }
    g_autoptr(Rubric) rubric = command_open_rubric(class_options.rubric_path, NULL, error);
    if (rubric == NULL || (given.seed != NULL && !rubric_set_seed(rubric, given.seed, error))) {
        return false;
    }
    class->rubric = rubric;
    g_autoptr(Policy) policy = policy_read(rubric, given.due, error);
    class->policy = policy;
    g_autoptr(GTimeZone) zone = policy != NULL ? work_options_zone(policy->due, error) : NULL;
    class->zone = zone;
    if (zone == NULL || given.dry_run) {
        return zone != NULL && classroom_dry_run(class, error);
    }
    return (given.merge || work_options_check_guards(error)) && classroom_run(class, error);
}

const Command command_class = {
    .name = "class",
    .arguments = "EXPORT -o DIR [SHARD_DIR...]",
    .summary = "Grades a whole class from a course platform's download, or a folder",
    .examples =
        "flockwork class submissions.zip --dry-run\n"
        "flockwork class submissions.zip -o results\n"
        "flockwork class submissions.zip -o results --rubric rubric.txt --gradebook grades.csv\n"
        "flockwork class submissions.zip -o results --rubric rubric.txt --add late\n"
        "flockwork class submissions.zip -o pooled --shard 1/2\n"
        "flockwork class submissions.zip -o pooled --shard 2/2\n"
        "flockwork class submissions.zip -o pooled --merge\n",
    .first_options = work_options,
    .options = options,
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .run = run,
};
