#include "grader/classroom/options.h"

#include "base/error.h"
#include "grader/submission/names.h"

typedef struct {
    const char *name;
    const char *value; /* NULL if it was not given; "" for a switch */
    bool carries_over; /* this run follows the last one without being told */
} Given;

static const char *switch_value(bool is_on)
{
    return is_on ? "" : NULL;
}

static char *as_typed(const Given *given)
{
    g_autofree char *value = names_shown(given->value);
    g_autofree char *quoted = g_shell_quote(value);
    bool is_plain = g_regex_match_simple("^[\\w./:+-]*$", value, 0, 0);
    return g_strconcat("--", given->name, *value != '\0' ? " " : "", is_plain ? value : quoted,
                       NULL);
}

bool options_check_and_record(const ClassOptions *options, GKeyFile *history, GError **error)
{
    g_autofree char *due = options->due != NULL ? g_date_time_format_iso8601(options->due) : NULL;
    const Given all[] = {
        {"rubric", options->rubric_path, false},
        {"seed", options->has_seed ? "SEED" : NULL, false}, /* a secret, so never stored */
        {"due", due, false},
        {"zero-missing", switch_value(options->zero_missing), false},
        {"anonymous", switch_value(options->anonymous), false},
        {"column", options->column, options->gradebook == NULL},
        {"no-scale", switch_value(options->no_scale), options->gradebook == NULL},
    };
    g_autoptr(GString) left_out = g_string_new(NULL);
    for (const Given *given = all; given < all + G_N_ELEMENTS(all); given++) {
        g_autofree char *key = g_strconcat("option-", given->name, NULL);
        g_autofree char *before = g_key_file_get_string(history, "class", key, NULL);
        if (given->value != NULL) {
            g_autofree char *typed = as_typed(given);
            g_key_file_set_string(history, "class", key, typed);
        } else if (before != NULL && !given->carries_over) {
            g_string_append_printf(left_out, " %s", before);
            g_key_file_remove_key(history, "class", key, NULL);
        }
    }
    return left_out->len == 0 || options->drop_options ||
           fail_as(error, ERROR_USAGE,
                   "%s: nothing was changed, as this run leaves out what the last one had:%s\n"
                   "Give that again, or add --drop-options to go back to the default on purpose",
                   options->folder, left_out->str);
}
