#include "grader/course/class/run.h"

#include "base/error.h"
#include "grader/course/term/history.h"
#include "grader/submission/names.h"
#include "text/text.h"

#define ADD_KEY "option-add-"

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

/* Each is recorded with the way to it from the results folder, and under a digest of its whole
 * path. Either will do to know it again, so both the term's folder and the results alone can be
 * moved. */
static void check_additions(const ClassOptions *options, GKeyFile *history, GString *left_out)
{
    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) ways = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **path = options->added; path != NULL && *path != NULL; path++) {
        g_autofree char *absolute = g_canonicalize_filename(*path, NULL);
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, absolute, -1);
        char *typed = as_typed(&(Given){.name = "add", .value = *path});
        char *key = g_strdup_printf(ADD_KEY "%.12s", hash);
        char *way = history_path_to(options->folder, *path);
        g_key_file_set_string(history, "class", key, typed);
        g_key_file_set_string(history, "added", key, way);
        g_hash_table_add(given, key);
        g_hash_table_add(ways, way);
        g_hash_table_add(ways, typed); /* for a history that has no ways in it */
    }
    g_auto(GStrv) keys = g_key_file_get_keys(history, "class", NULL, NULL);
    for (char **key = keys; *key != NULL; key++) {
        if (g_str_has_prefix(*key, ADD_KEY) && !g_hash_table_contains(given, *key)) {
            g_autofree char *before = g_key_file_get_string(history, "class", *key, NULL);
            g_autofree char *way = g_key_file_get_string(history, "added", *key, NULL);
            if (!g_hash_table_contains(ways, way != NULL ? way : before)) {
                g_string_append_printf(left_out, " %s", before);
            }
            g_key_file_remove_key(history, "class", *key, NULL);
            g_key_file_remove_key(history, "added", *key, NULL);
        }
    }
}

/* Whether the students' rules come from another phrase or field than in the last run. The phrase is
 * a secret, so only a digest is kept. */
static bool changes_the_rules(const ClassOptions *options, GKeyFile *history)
{
    g_autofree char *before = g_key_file_get_string(history, "class", "rules", NULL);
    if (options->variant == NULL) {
        g_key_file_remove_key(history, "class", "rules", NULL);
        return false;
    }
    g_autofree char *valid = g_utf8_make_valid(options->variant, -1);
    g_autofree char *trimmed = text_trim(valid);
    g_autofree char *phrase = g_utf8_normalize(trimmed, -1, G_NORMALIZE_NFC);
    g_autofree char *both = g_strjoin("\n", phrase, options->per_student, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    g_key_file_set_string(history, "class", "rules", digest);
    return before != NULL && !g_str_equal(before, digest);
}

bool options_check_and_record(const ClassOptions *options, GKeyFile *history, GError **error)
{
    g_autofree char *due =
        options->has_due ? g_date_time_format_iso8601(options->policy->due) : NULL;
    const Given all[] = {
        {"rubric", options->rubric_path, false},
        {"seed", options->has_seed ? "SEED" : NULL, false}, /* a secret, so never stored */
        {"variant", options->variant != NULL ? "PHRASE" : NULL, false},
        {"per-student", options->per_student, false},
        {"due", due, options->policy->due != NULL},
        {"roster", options->roster, false},
        {"layout", options->layout, false},
        {"pattern", options->pattern, false},
        {"zone", options->zone_name, false},
        {"encoding", options->encoding, false},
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
    check_additions(options, history, left_out);
    if (changes_the_rules(options, history) && left_out->len == 0 && !options->drop_options) {
        return fail_as(
            error, ERROR_USAGE,
            "%s: nothing was changed, as the last run had another phrase for --variant, or another "
            "--per-student\n"
            "Check the spelling, or add --drop-options to grade by other rules on purpose",
            options->folder);
    }
    return left_out->len == 0 || options->drop_options ||
           fail_as(error, ERROR_USAGE,
                   "%s: nothing was changed, as this run leaves out what the last one had:%s\n"
                   "Give that again, or add --drop-options to go back to the default on purpose",
                   options->folder, left_out->str);
}
