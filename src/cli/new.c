#include "base/disk.h"
#include "base/output.h"
#include "cli/command.h"
#include "grader/assignment/folder.h"
#include "grader/publish/handout/handout.h"

#include <stdio.h>
#include <string.h>

static char *from;

static const GOptionEntry options[] = {
    {"from", 0, 0, G_OPTION_ARG_FILENAME, &from, "The assignment to copy; the same as --assignment",
     "DIR|NAME"},
    {0},
};

static bool is_empty(const char *folder)
{
    g_auto(GStrv) names = files_list(folder);
    return names[0] == NULL && files_kind(folder) != FILE_PLAIN;
}

/* The copy takes its folder's name, as far as that can be an assignment's. */
static char *name_of(const char *folder)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *last = g_path_get_basename(whole);
    g_autofree char *plain = g_str_to_ascii(last, "C");
    g_strcanon(plain, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_", '-');
    g_autofree char *name = g_strconcat(g_ascii_isalpha(*plain) ? "" : "hw-", plain, NULL);
    return g_strndup(name, FLOCKWORK_LABEL_SIZE - 1);
}

static char *renamed(const char *text, const char *name)
{
    g_autofree char *replacement = g_strconcat("\\1\"", name, "\"", NULL);
    g_autoptr(GRegex) title = g_regex_new("(<assignment\\b[^>]*?)\\s+title\\s*=\\s*([\"']).*?\\2",
                                          G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) named = g_regex_new("(<assignment\\b[^>]*?\\bname\\s*=\\s*)([\"']).*?\\2",
                                          G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) encoding = g_regex_new("^<\\?xml.*?\\?>\\s*", 0, 0, NULL);
    g_autofree char *plain = g_regex_replace(encoding, text, -1, 0, "", 0, NULL);
    g_autofree char *untitled = g_regex_replace(title, plain, -1, 0, "\\1", 0, NULL);
    return g_regex_replace(named, untitled, -1, 0, replacement, 0, NULL);
}

static bool run(char **arguments, GError **error)
{
    const char *folder = arguments[0];
    if (shared_options.variant != NULL) {
        return fail_as(error, ERROR_USAGE, "new copies every variant; leave out --variant");
    }
    if (from != NULL && !command_select_assignment(from, NULL, error)) {
        return false;
    }
    const Assignment *source = command_assignment();
    if (source->solution == NULL) {
        return fail(error, "%s: this is a hand-out, with no solution to start from", source->place);
    }
    if (!is_empty(folder)) {
        return fail(error, "%s: this is already there; name a new folder", folder);
    }
    g_autofree char *text = assignment_text(source, ASSIGNMENT_FILE, error);
    if (text == NULL) {
        return false;
    }
    g_autofree char *name = name_of(folder);
    g_autoptr(FileSet) copy = handout_whole_assignment(source);
    file_set_take_text(copy, ASSIGNMENT_FILE, renamed(text, name));
    output_keep_private(NULL); /* The copy has the solution. */
    if (!file_set_save(copy, folder, error)) {
        return false;
    }
    g_autofree char *quoted = g_shell_quote(folder);
    printf("%s is a copy of %s. Edit its " ASSIGNMENT_FILE ", " SOLUTION_FILE " and " README_FILE
           ", and then:\n  flockwork grade --self-check --assignment %s\n",
           folder, source->name, g_str_equal(name, folder) ? folder : quoted);
    return true;
}

const Command command_new = {
    .name = "new",
    .arguments = "FOLDER",
    .summary = "Start an assignment of your own, as a copy of another",
    .examples = "flockwork new shy\n"
                "flockwork new ambush --from hunt\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run,
};
