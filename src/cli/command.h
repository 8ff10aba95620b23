/* A command is one file, NAME.c, that defines `const Command command_NAME`. */
#pragma once

#include "grader/rubric/rubric.h"
#include "runner/runner.h"
#include "world/read.h"

typedef struct {
    const char *name;
    const char *arguments; /* "WORLD...", or "" */
    const char *summary;   /* one line */
    const char *examples;  /* lines for --help */
    const GOptionEntry *options;
    const GOptionEntry
        *first_options; /* that it shares with another command; they are listed first */
    unsigned min_arguments, max_arguments;
    bool takes_overrides; /* --seed, --set and --rerun */
    bool takes_brain;     /* --brain and --in-process */
    bool is_homework;     /* as with a brain, the assignment is the one that the work came from */
    bool
        stops_scripts; /* after Ctrl-C it tidies up and then ends by that signal, so a loop stops */

    /* On false, main prints the error, if there is one, and exits with 1, or 2 for ERROR_USAGE. */
    bool (*run)(char **arguments, GError **error);
} Command;

/* The options that several commands share, as this command line gave them. */
typedef struct {
    Overrides overrides;
    char *brain; /* NULL for the default */
    gboolean in_process;
    char *assignment;        /* NULL for the default */
    char *variant, *student; /* the phrase and the id; or NULL */
} SharedOptions;

extern SharedOptions shared_options;

/* Every command of this build, ending with NULL. */
extern const Command *const commands[];

/* Opens an assignment as assignment_select does, and makes it the command's. */
bool command_select_assignment(const char *name, const char *homework, GError **error);

/* Acts on the shared options, and selects the assignment that they and the arguments call for. */
bool command_prepare(const Command *command, char **arguments, GError **error);

/* The one that was selected. A command passes it to all that it calls. */
const Assignment *command_assignment(void);

/* As world_locate, and "-" is standard input. */
char *command_locate_world(const char *name, GError **error);

/* Opens a world with the overrides, and prints its warnings. */
World *command_open_world(const char *name, GError **error);

/* Starts the brain of this command line, if the world needs one or one was named. `name` is the
 * world as it was typed. */
bool command_open_runner(const World *world, const char *name, unsigned jobs, Runner **runner,
                         GError **error);

/* Fails for an option's value that is out of range. `high` may be INFINITY. */
bool command_check_range(const char *option, double value, double low, double high, GError **error);

/* Reads a rubric, gives it a --seed, and prints its warnings. Either may be NULL. */
Rubric *command_open_rubric(const char *path, const char *seed, GError **error);

/* Where the student's files are when no folder is named: here, or from flockwork's own top folder,
 * in student/. */
const char *command_work_folder(void);

/* Writes the text to a file, or for NULL or "-" to standard output, and frees it. False if it is
 * NULL, as it is after an error. */
bool command_write(const char *path, char *text, GError **error);

/* Fails if the output is the input, which may be NULL. */
bool command_keeps_input(const char *output, const char *input, GError **error);

/* Refuses an output that is one of the inputs, is another output, or cannot be written, before the
 * long work. NULL entries are passed over. */
bool command_check_outputs(const char *const *outputs, size_t output_count, const World *world,
                           GError **error);

/* All that the command takes, with the shared options and then `last`, which may be NULL. Each list
 * ends with an entry of zeros. Free with g_free. */
GOptionEntry *command_options(const Command *command, const GOptionEntry *last);

/* Puts a command line as people type it into the form that GOption reads rightly. `words` start
 * with the command's name, and `entries` are its options. Free with g_strfreev. */
GStrv words_tidy(char **words, const GOptionEntry *entries, GError **error);
