#include "base/paths.h"
#include "cli/command.h"
#include "grader/assignment/grammar.h"
#include "template/template.h"
#include "world/attribute.h"
#include "world/schema.h"

#include <string.h>

#define TOPICS "attributes|xsd|assignment-xsd|man|bash"

static void add_command(Data *program, const Command *command)
{
    Data *data = data_add(program, "command");
    g_autofree char *examples = g_strchomp(g_strdup(command->examples));
    data_set(data, "name", command->name);
    data_set(data, "arguments", command->arguments);
    data_set(data, "summary", command->summary);
    data_set(data, "examples", examples);
    g_autofree GOptionEntry *entries = command_options(command, NULL);
    for (const GOptionEntry *entry = entries; entry->long_name != NULL; entry++) {
        Data *option = data_add(data, "option");
        data_set(option, "name", entry->long_name);
        data_set(option, "letter",
                 entry->short_name != '\0' ? (char[]){entry->short_name, '\0'} : NULL);
        data_set(option, "value", entry->arg_description);
        data_set(option, "help", entry->description);
    }
}

/* Fills a template with every command, every attribute of each kind, and every shipped world. */
static char *describe_program(const char *template, GError **error)
{
    g_autoptr(Data) program = data_new("program");
    data_set(program, "version", flockwork_version());
    for (const Command *const *command = commands; *command != NULL; command++) {
        add_command(program, *command);
    }
    for (unsigned kind = 0; kind <= KIND_COUNT; kind++) {
        Data *owner = data_add(program, "owner");
        data_set(owner, "name", kind < KIND_COUNT ? kind_row(kind)->name : "world");
        for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
            if (attribute_belongs(*row, kind < KIND_COUNT ? BIT(kind) : 0)) {
                data_set(data_add(owner, "attribute"), "name", (*row)->name);
            }
        }
    }
    g_autoptr(GPtrArray) paths = world_list_shipped();
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        data_setf(data_add(program, "world"), "name", "%.*s", (int)(strlen(name) - strlen(".xml")),
                  name);
    }
    return template_fill(template, program, error);
}

static char *output_path;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path,
     "Writes to this file (default: standard output)", "FILE"},
    {0},
};

static bool run(char **arguments, GError **error)
{
    const char *topic = arguments[0];
    g_auto(GStrv) topics = g_strsplit(TOPICS, "|", -1);
    if (!g_strv_contains((const char *const *)topics, topic)) {
        return fail_as(error, ERROR_USAGE,
                       "docs has no \"%s\"; choose attributes, xsd, assignment-xsd, man or bash",
                       topic);
    }
    char *text = g_str_equal(topic, "attributes")       ? schema_fill(SCHEMA_REFERENCE, error)
                 : g_str_equal(topic, "xsd")            ? schema_fill(SCHEMA_XSD, error)
                 : g_str_equal(topic, "assignment-xsd") ? grammar_xsd()
                 : g_str_equal(topic, "man") ? describe_program("src/cli/man_page.xsl", error)
                                             : describe_program("src/cli/completion.xsl", error);
    return command_write(output_path, text, error);
}

const Command command_docs = {
    .name = "docs",
    .arguments = TOPICS,
    .summary = "Print the attribute reference, an XSD, the man page or the bash completion",
    .examples = "flockwork docs attributes\n"
                "flockwork docs xsd -o world.xsd\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .is_homework = true,
    .run = run,
};
