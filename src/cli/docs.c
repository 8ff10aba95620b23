#include "base/output.h"
#include "base/paths.h"
#include "cli/command.h"
#include "grader/assignment/grammar.h"
#include "text/text.h"
#include "world/attribute.h"
#include "world/schema.h"

#include <string.h>

static const char *arguments_of(const Command *command)
{
    return command->arguments != NULL ? command->arguments : "";
}

/* A request, which may be empty, then text that roff shows just as it is. */
static void put_roff(GString *page, const char *request, const char *text)
{
    g_string_append(page, request);
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        if ((*at == '.' || *at == '\'') && (at == text || at[-1] == '\n')) {
            g_string_append(page, "\\&");
        }
        if (*at == '-' || *at == '\\' || *at == '\'') {
            g_string_append(page, *at == '-' ? "\\-" : *at == '\\' ? "\\e" : "\\(aq");
        } else if (*at & 0x80) {
            g_string_append_printf(page, "\\[u%04X]", g_utf8_get_char(at));
        } else {
            g_string_append_c(page, *at);
        }
    }
}

static void put_man_command(GString *page, const Command *command)
{
    put_roff(page, ".SS flockwork ", command->name);
    put_roff(page, " [OPTION...] ", arguments_of(command));
    put_roff(page, "\n", command->summary);
    g_string_append(page, ".\n");
    g_autoptr(GPtrArray) options = command_options(command);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = options->pdata[i];
        g_string_append(page, ".TP\n\\fB");
        if (option->short_name != '\0') {
            g_string_append_printf(page, "\\-%c, ", option->short_name);
        }
        put_roff(page, "\\-\\-", option->long_name);
        put_roff(page, "\\fR \\fI", option->arg_description != NULL ? option->arg_description : "");
        put_roff(page, "\\fR\n", option->description);
        g_string_append(page, ".\n");
    }
    g_autofree char *examples = g_strchomp(g_strdup(command->examples));
    put_roff(page, ".PP\n.RS 4\n.EX\n", examples);
    g_string_append(page, "\n.EE\n.RE\n");
}

/* A shipped file, with the text of each pair in place of its {{name}}. The list ends with NULL. */
static char *fill(const char *file, const char *const *pairs, GError **error)
{
    g_autofree char *path = paths_data(file);
    g_autofree char *template = text_read(path, G_MAXINT, error);
    if (template == NULL) {
        return NULL;
    }
    GString *text = g_string_new(template);
    for (; *pairs != NULL; pairs += 2) {
        g_string_replace(text, pairs[0], pairs[1], 0);
    }
    return g_string_free(text, FALSE);
}

static char *man_page(GError **error)
{
    g_autoptr(GString) each = g_string_new(NULL);
    for (const Command *const *command = commands; *command != NULL; command++) {
        put_man_command(each, *command);
    }
    const char *pairs[] = {"{{version}}", flockwork_version(), "{{commands}}", each->str, NULL};
    return fill("src/cli/man_page.in", pairs, error);
}

static void put_bash_command(GString *script, const Command *command)
{
    g_autoptr(GPtrArray) options = command_options(command);
    g_autoptr(GString) valued = g_string_new(NULL);
    g_string_append_printf(script, "    %s)\n        options='", command->name);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = options->pdata[i];
        g_string_append_printf(script, "--%s ", option->long_name);
        if (option->arg_description != NULL) {
            g_string_append_printf(valued, " --%s", option->long_name);
        }
        if (option->arg_description != NULL && option->short_name != '\0') {
            g_string_append_printf(valued, " -%c", option->short_name);
        }
    }
    g_string_append_printf(script, "--help'\n        valued='%s '\n", valued->str);
    if (strstr(arguments_of(command), "WORLD") != NULL) {
        g_string_append(script, "        words=$worlds\n");
    } else if (strchr(arguments_of(command), '|') != NULL) {
        g_autofree char *words = g_strdelimit(g_strdup(command->arguments), "|", ' ');
        g_string_append_printf(script, "        words='%s'\n", words);
    }
    g_string_append(script, "        ;;\n");
}

static void put_bash_attributes(GString *script)
{
    for (unsigned owner = 0; owner <= KIND_COUNT; owner++) {
        const char *name = owner < KIND_COUNT ? kind_row(owner)->name : "world";
        g_string_append_printf(script, "    printf '%s.%%s=\\n'", name);
        for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
            if (attribute_belongs(*row, owner < KIND_COUNT ? BIT(owner) : 0)) {
                g_string_append_printf(script, " %s", (*row)->name);
            }
        }
        g_string_append_c(script, '\n');
    }
}

static char *bash_completion(GError **error)
{
    g_autoptr(GString) attributes = g_string_new(NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) each = g_string_new(NULL);
    g_autoptr(GString) worlds = g_string_new(NULL);
    put_bash_attributes(attributes);
    for (const Command *const *command = commands; *command != NULL; command++) {
        g_string_append_printf(names, " %s", (*command)->name);
        put_bash_command(each, *command);
    }
    g_autoptr(GPtrArray) paths = world_list_shipped();
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(paths->pdata[i]);
        g_string_append_printf(worlds, " %.*s", (int)(strlen(name) - strlen(".xml")), name);
    }
    const char *pairs[] = {"{{attributes}}", attributes->str, "{{names}}", names->str, "{{worlds}}",
                           worlds->str,      "{{commands}}",  each->str,   NULL};
    return fill("src/cli/completion.in", pairs, error);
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
    static const char *const topics[] = {"attributes", "xsd",  "assignment-xsd",
                                         "man",        "bash", NULL};
    if (!g_strv_contains(topics, topic)) {
        return fail_as(error, ERROR_USAGE,
                       "docs has no \"%s\"; choose attributes, xsd, assignment-xsd, man or bash",
                       topic);
    }
    g_autofree char *text = g_str_equal(topic, "attributes") ? schema_fill(SCHEMA_REFERENCE, error)
                            : g_str_equal(topic, "xsd")      ? schema_fill(SCHEMA_XSD, error)
                            : g_str_equal(topic, "assignment-xsd") ? grammar_xsd()
                            : g_str_equal(topic, "man")            ? man_page(error)
                                                                   : bash_completion(error);
    return text != NULL &&
           output_write_file(output_path != NULL ? output_path : "-", text, strlen(text), error);
}

const Command command_docs = {
    .name = "docs",
    .arguments = "attributes|xsd|assignment-xsd|man|bash",
    .summary = "Print the attribute reference, an XSD, the man page or the bash completion",
    .examples = "flockwork docs attributes\n"
                "flockwork docs xsd -o world.xsd\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .is_homework = true,
    .run = run,
};
