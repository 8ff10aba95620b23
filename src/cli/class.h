/* The options of `class` that say where the work is, which `contest` takes too. */
#pragma once

#include "grader/course/class/classroom.h"

typedef struct {
    char *folder, *roster, *layout, *pattern, *zone, *encoding;
    char **added, **sections, **teams;
    int jobs; /* G_MININT if it is not given */
    gboolean unconfined;
} WorkOptions;

extern WorkOptions work_options;

/* clang-format off */
#define WORK_OPTION_ENTRIES \
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &work_options.folder, "The folder for the results", "DIR"}, \
    {"layout", 0, 0, G_OPTION_ARG_FILENAME, &work_options.layout, \
     "The download's layout, where that is not clear: canvas, plain...", "NAME"}, \
    {"pattern", 0, 0, G_OPTION_ARG_FILENAME, &work_options.pattern, \
     "How its names are made, such as '{id}_{attempt}_{file}'", "PATTERN"}, \
    {"zone", 0, 0, G_OPTION_ARG_FILENAME, &work_options.zone, \
     "The time zone of its times (default: the due time's, or else this machine's)", "ZONE"}, \
    {"roster", 0, 0, G_OPTION_ARG_FILENAME, &work_options.roster, \
     "A CSV file of the class, with logins, sections or teams", "FILE"}, \
    {"encoding", 0, 0, G_OPTION_ARG_STRING, &work_options.encoding, \
     "Of your CSV files and rubric, where they are not UTF-8 (default: windows-1252)", "NAME"}, \
    {"section", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &work_options.sections, "Takes only this section", "NAME"}, \
    {"team", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &work_options.teams, "Takes only this team", "NAME"}, \
    {"add", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &work_options.added, \
     "Adds late work: another download, or a folder with a folder for each student", "PATH"}, \
    {"jobs", 'j', 0, G_OPTION_ARG_INT, &work_options.jobs, "How many to run at once (default: all cores)", "N"}, \
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &work_options.unconfined, \
     "Runs students' code even where it cannot be confined", NULL}
/* clang-format on */

/* Checks them, and puts them into `class`, all but the zone. */
bool work_options_take(ClassOptions *class, GError **error);

/* `due` may be NULL. */
GTimeZone *work_options_zone(GDateTime *due, GError **error);

/* Fails if students' code cannot be confined, unless that has been allowed. */
bool work_options_check_guards(GError **error);
