#include "base/paths.h"
#include "base/progress.h"
#include "cli/command.h"
#include "text/text.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

static void print_overview(FILE *stream)
{
    fputs("Usage: flockwork COMMAND [ARGUMENT...]\n\n"
          "Write the forces that make a flock, watch them act, and get a grade.\n\nCommands:\n",
          stream);
    for (const Command *const *command = commands; *command != NULL; command++) {
        fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nA WORLD is a file, or the name of a shipped world: fo1, fl2, stars...\n\n"
          "Examples:\n"
          "  flockwork view fo1         watch ./flocker.c steer round a rock\n"
          "  flockwork grade            grade the files in this folder\n"
          "  flockwork sim --help       the options of one command\n"
          "  flockwork --version\n",
          stream);
}

static const Command *find_command(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *const *command = commands; *command != NULL; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        g_ptr_array_add(names, (gpointer)(*command)->name);
    }
    g_ptr_array_add(names, NULL);
    const char *nearest = text_nearest(name, (const char *const *)names->pdata);
    g_autofree char *advice =
        nearest != NULL ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
    fail_as(error, ERROR_USAGE, "there is no command \"%s\"%s", name, advice);
    return NULL;
}

static void print_help(const Command *command, GOptionContext *context)
{
    g_autofree char *options = g_option_context_get_help(context, FALSE, NULL);
    printf("Usage: flockwork %s [OPTION...] %s\n\n%s\n\nOptions:\n", command->name,
           command->arguments, command->summary);
    g_auto(GStrv) lines = g_strsplit(options, "\n", 0);
    for (char **line = lines; *line != NULL; line++) {
        if (g_str_has_prefix(*line, "  -")) {
            puts(*line);
        }
    }
    puts("\nExamples:");
    g_autofree char *text = g_strchomp(g_strdup(command->examples));
    g_auto(GStrv) examples = g_strsplit(text, "\n", 0);
    for (char **line = examples; *line != NULL; line++) {
        printf("%s%s\n", **line == ' ' ? "" : "  ", *line);
    }
}

static bool check_arguments(const Command *command, char **arguments, GError **error)
{
    unsigned count = g_strv_length(arguments);
    if (count < command->min_arguments) {
        return fail_as(error, ERROR_USAGE, "%s needs %s", command->name, command->arguments);
    }
    return count <= command->max_arguments ||
           fail_as(error, ERROR_USAGE, "%s did not expect \"%s\"", command->name,
                   arguments[command->max_arguments]);
}

/* `words` start with the command's name. */
static bool run_command(const Command *command, char **words, GError **error)
{
    gboolean help = FALSE;
    g_auto(GStrv) arguments = NULL;
    const GOptionEntry own_options[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Shows this help", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments, NULL, NULL},
        {0},
    };
    g_autofree GOptionEntry *entries = command_options(command, own_options);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) unparsed = words_tidy(words, entries, error);
    if (unparsed == NULL) {
        return false;
    }
    g_autoptr(GError) wrong = NULL;
    if (!g_option_context_parse_strv(context, &unparsed, &wrong)) {
        return fail_as(error, ERROR_USAGE, "%s", wrong->message);
    }
    if (help) {
        print_help(command, context);
        return true;
    }
    arguments = arguments != NULL ? arguments : g_new0(char *, 1);
    if (!check_arguments(command, arguments, error) ||
        !command_prepare(command, arguments, error)) {
        return false;
    }
    if (!command->stops_scripts) {
        return command->run(arguments, error);
    }
    interrupt_catch();
    bool is_done = command->run(arguments, error);
    interrupt_resume();
    return is_done;
}

static int report(const Command *command, const GError *error)
{
    progress_clear();
    /* Whoever closed the pipe, as `head` does, wants to hear no more. */
    if (error == NULL || (g_str_has_prefix(error->message, "standard output") &&
                          g_str_has_suffix(error->message, g_strerror(EPIPE)))) {
        return EXIT_FAILED;
    }
    g_autofree char *message =
        g_strchomp(text_clean(error->message, strlen(error->message), 1 << 16));
    if (!g_error_matches(error, FLOCKWORK_ERROR, ERROR_USAGE)) {
        fprintf(stderr, "%s\n", message);
        return EXIT_FAILED;
    }
    fprintf(stderr, "flockwork: %s\nTry: flockwork %s%s--help\n", message,
            command != NULL ? command->name : "", command != NULL ? " " : "");
    return EXIT_USAGE;
}

static void carry_on(G_GNUC_UNUSED int number)
{
}

static void prepare_process(const char *program)
{
    /* Only the character set is taken up, so that numbers and messages are the same everywhere. */
    if (setlocale(LC_CTYPE, "C.UTF-8") == NULL) {
        setlocale(LC_CTYPE, "");
    }
    /* A failed write should be an error that we tidy up after. Unlike SIG_IGN, a handler is not
     * passed on to the programs that we start. */
    struct sigaction action = {.sa_handler = carry_on, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
    g_set_prgname("flockwork");
    paths_init(program);
}

int main(int argc, char **argv)
{
    prepare_process(argv[0]);
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    g_autoptr(GError) error = NULL;
    const Command *command = NULL;
    bool wants_help = g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1]);
    if (strcmp(argv[1], "--version") == 0) {
        printf("flockwork %s\n", flockwork_version());
    } else if (wants_help && argc == 2) {
        print_overview(stdout);
    } else {
        char *help_words[] = {argv[2], "--help", NULL};
        char **words = wants_help ? help_words : argv + 1;
        command = find_command(words[0], &error);
        if (command == NULL || !run_command(command, words, &error)) {
            return report(command, error);
        }
    }
    /* The cause of an earlier failure is gone by now, and writing again brings it back. */
    errno = EIO;
    if (ferror(stdout)) {
        putchar('\n');
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail(&error, "standard output: cannot write: %s", g_strerror(errno));
        return report(command, error);
    }
    return EXIT_DONE;
}
