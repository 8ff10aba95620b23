#include "cli/command.h"
#include "text/text.h"

#include <stdio.h>
#include <string.h>

static gboolean strict;

static const GOptionEntry options[] = {
    {"strict", 0, 0, G_OPTION_ARG_NONE, &strict, "Fails on a warning too", NULL},
    {0},
};

static void say(FILE *stream, const char *text)
{
    g_autofree char *clean = text_clean(text, strlen(text), 1 << 16);
    fprintf(stream, "%s\n", clean);
    fflush(stream);
}

static bool validate(const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(World) world = command_open_world(name, &error);
    if (world == NULL) {
        say(stderr, error->message);
        return false;
    }
    size_t agents = world_start(world)->count;
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s: ok, %zu agent%s", world->name, agents, agents == 1 ? "" : "s");
    if (world->frames->len > 1) {
        g_string_append_printf(line, ", %u recorded states", world->frames->len);
    }
    if (world->warnings->len > 0) {
        g_string_append_printf(line, ", %u warning%s", world->warnings->len,
                               world->warnings->len == 1 ? "" : "s");
    }
    say(stdout, line->str);
    return !strict || world->warnings->len == 0;
}

static bool run(char **arguments, G_GNUC_UNUSED GError **error)
{
    bool all_good = true;
    for (char **name = arguments; *name != NULL; name++) {
        all_good &= validate(*name);
    }
    return all_good;
}

const Command command_validate = {
    .name = "validate",
    .arguments = "WORLD...",
    .summary = "Check worlds, and list errors and warnings by file and line",
    .examples = "flockwork validate split.xml stuck.xml story.xml\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = G_MAXUINT,
    .is_homework = true,
    .run = run,
};
