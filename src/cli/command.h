/* A command is one file, NAME.c, that defines `const Command command_NAME`. */
#pragma once

#include "base/error.h"
#include "grader/rubric/rubric.h"
#include "world/read.h"

typedef struct {
    const char *name;
    const char *arguments; /* "WORLD..." */
    const char *summary;   /* one line */
    const char *examples;  /* lines for --help */
    const GOptionEntry *options;
    unsigned min_arguments, max_arguments;
    bool takes_overrides; /* --seed, --set and --rerun */
    bool takes_brain;     /* --brain and --in-process */
    bool is_homework;     /* as with a brain, the assignment is the one that the work came from */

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

/* Selects the one that the options and arguments call for. */
bool command_use_assignment(const Command *command, char **arguments, GError **error);

/* The one that was selected. A command passes it to all that it calls. */
const Assignment *command_assignment(void);

/* As world_locate, and "-" is standard input. */
char *command_locate_world(const char *name, GError **error);

/* Says which brain is the default, for a world that was named in another folder. */
void command_mention_brain(const char *world);

/* Opens a world with the overrides, and prints its warnings. */
World *command_open_world(const char *name, GError **error);

/* Reads a rubric, gives it a --seed, and prints its warnings. Either may be NULL. */
Rubric *command_open_rubric(const char *path, const char *seed, GError **error);

/* Where the student's files are when no folder is named: here, or from flockwork's own top folder,
 * in student/. */
const char *command_work_folder(void);

/* Fails if the output is the input, which may be NULL. */
bool command_keeps_input(const char *output, const char *input, GError **error);

/* Refuses an output that is one of the inputs, is another output, or cannot be written, before the
 * long work. NULL entries are passed over. */
bool command_check_outputs(const char *const *outputs, size_t output_count, const World *world,
                           GError **error);

/* GOptionEntry: all that the command takes but --help, the shared options included. */
GPtrArray *command_options(const Command *command);

/* Puts a command line as people type it into the form that GOption reads rightly. `words` start
 * with the command's name, and `entries` are its options. Free with g_strfreev. */
GStrv words_tidy(char **words, const GPtrArray *entries, GError **error);
