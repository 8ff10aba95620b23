/* What a run is given: options, which must not be dropped by accident, and files, which may be
 * saved again while it runs. */
#include "grader/course/class/run.h"

#include "base/error.h"
#include "base/paths.h"
#include "grader/course/term/variants.h"

#include <sys/stat.h>

#define ADD_KEY "option-add-"

/* A download is too large to read twice. "" for what is not an ordinary file. */
static const char *stamp_of(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode)
               ? intern_printf("%jd %jd %ld", (intmax_t)about.st_size,
                               (intmax_t)about.st_mtim.tv_sec, about.st_mtim.tv_nsec)
               : "";
}

static void watch(GHashTable *inputs, const char *path)
{
    if (path != NULL) {
        map_put(inputs, path, stamp_of(path));
    }
}

GHashTable *inputs_of(const ClassOptions *options)
{
    GHashTable *inputs = map_new();
    const char *filled = intern_path(options->folder, GRADEBOOK_FILE);
    watch(inputs, options->rubric->name);
    watch(inputs, options->export_path);
    watch(inputs, options->roster);
    watch(inputs, paths_same_file(options->gradebook, filled) ? NULL : options->gradebook);
    for (char **path = options->added; path != NULL && *path != NULL; path++) {
        watch(inputs, *path);
    }
    return inputs;
}

static gboolean warn_if_changed(void *path, void *was, void *data)
{
    ClassRun *run = data;
    bool is_marks = g_str_equal(path, run->marks.path);
    if (g_strcmp0(was, is_marks ? digest_file(path) : stamp_of(path)) == 0) {
        return FALSE;
    }
    GPtrArray *warnings = run->term.roster->warnings;
    list_say(warnings,
             "%s was saved while this run was under way, and these grades do not have "
             "the change; run again",
             (const char *)path);
    /* First, as only the first few warnings are printed. */
    g_ptr_array_insert(warnings, 0, g_ptr_array_steal_index(warnings, warnings->len - 1));
    return TRUE;
}

void inputs_warn_of_changes(ClassRun *run)
{
    run->is_out_of_date |= g_hash_table_foreach_remove(run->inputs, warn_if_changed, run) > 0;
}

/* A switch has the value "". */
static const char *as_typed(const char *name, const char *value)
{
    const char *shown = intern_shown(value);
    const char *quoted =
        text_matches("^[\\w./:+-]*$", shown) ? shown : intern_take(g_shell_quote(shown));
    return intern_printf("--%s%s%s", name, *shown != '\0' ? " " : "", quoted);
}

/* Each is recorded with the way to it from the results folder, and under a digest of its whole
 * path. Either will do to know it again, so both the term's folder and the results alone can be
 * moved. */
static void check_additions(const ClassOptions *options, const Term *term, GPtrArray *left_out)
{
    g_autoptr(GHashTable) given = map_new();
    g_autoptr(GHashTable) ways = map_new();
    for (char **path = options->added; path != NULL && *path != NULL; path++) {
        g_autofree char *absolute = g_canonicalize_filename(*path, NULL);
        const char *key = intern_printf(ADD_KEY "%.12s", digest_text(absolute));
        const char *way = history_path_to(options->folder, *path);
        history_set(term, WHOLE_CLASS, key, as_typed("add", *path));
        g_key_file_set_string(term->history, "added", key, way);
        map_add(given, key);
        map_add(ways, way);
        map_add(ways, as_typed("add", *path)); /* for a history that has no ways in it */
    }
    g_auto(GStrv) keys = g_key_file_get_keys(term->history, "class", NULL, NULL);
    for (char **key = keys; *key != NULL; key++) {
        if (g_str_has_prefix(*key, ADD_KEY) && !g_hash_table_contains(given, *key)) {
            const char *before = history_swap(term, WHOLE_CLASS, *key, NULL);
            g_autofree char *way = g_key_file_get_string(term->history, "added", *key, NULL);
            list_add(left_out,
                     g_hash_table_contains(ways, way != NULL ? way : before) ? NULL : before);
            g_key_file_remove_key(term->history, "added", *key, NULL);
        }
    }
}

/* Stands for the phrase and the field that the students' rules come from, as the phrase is a
 * secret. NULL for the public rules. */
static const char *digest_rules(const ClassOptions *options)
{
    if (options->variant == NULL) {
        return NULL;
    }
    g_autofree char *valid = g_utf8_make_valid(options->variant, -1);
    g_autofree char *trimmed = text_trim(valid);
    g_autofree char *phrase = g_utf8_normalize(trimmed, -1, G_NORMALIZE_NFC);
    g_autofree char *both = g_strjoin("\n", phrase, options->per_student, NULL);
    return digest_text(both);
}

bool inputs_check_options(const ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    const Term *term = &run->term;
    g_autofree char *due =
        options->has_due ? g_date_time_format_iso8601(options->policy->due) : NULL;
    const struct {
        const char *name;
        const char *value; /* NULL if it was not given; "" for a switch */
        bool carries_over; /* this run follows the last one without being told */
    } all[] = {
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
        {"zero-missing", options->zero_missing ? "" : NULL, false},
        {"anonymous", options->anonymous ? "" : NULL, false},
        {"column", options->column, options->gradebook == NULL},
        {"no-scale", options->no_scale ? "" : NULL, options->gradebook == NULL},
    };
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        const char *key = intern_printf("option-%s", all[i].name);
        if (all[i].value != NULL) {
            history_set(term, WHOLE_CLASS, key, as_typed(all[i].name, all[i].value));
        } else if (*history_get(term, WHOLE_CLASS, key) != '\0' && !all[i].carries_over) {
            list_add(left_out, history_swap(term, WHOLE_CLASS, key, NULL));
        }
    }
    check_additions(options, term, left_out);
    return left_out->len == 0 || options->drop_options ||
           fail_as(error, ERROR_USAGE,
                   "%s: nothing was changed, as this run leaves out what the last one had: %s\n"
                   "Give that again, or add --drop-options to go back to the default on purpose",
                   options->folder, intern_join(" ", left_out));
}

/* What the rules of someone who was graded in the last run come from; NULL if there is nobody. */
static const char *any_own_id(const Term *term, const char *field)
{
    const char *id = NULL;
    for (guint i = 0; id == NULL && i < term->roster->students->len; i++) {
        const Student *student = term->roster->students->pdata[i];
        bool was_graded =
            g_str_equal(history_get(term, student->id, "status"), status_names[STATUS_GRADED]);
        id = was_graded ? variant_id_of(student, field, NULL) : NULL;
    }
    return id;
}

bool inputs_check_rules(const ClassRun *run, GError **error)
{
    const ClassOptions *options = run->options;
    const char *rules = digest_rules(options);
    const char *before = history_swap(&run->term, WHOLE_CLASS, "rules", rules);
    if (rules == NULL || options->drop_options) {
        return true;
    }
    bool differ = *before != '\0' && !g_str_equal(before, rules);
    const char *id =
        options->per_student != NULL ? any_own_id(&run->term, options->per_student) : NULL;
    if (*before == '\0' && (id != NULL || options->per_student == NULL) &&
        !variant_check_old(options->assignment, options->variant, id, options->folder, &differ,
                           error)) {
        return false;
    }
    return !differ ||
           fail_as(error, ERROR_USAGE,
                   "%s: nothing was changed, as the last run had another phrase for --variant, or "
                   "another "
                   "--per-student\n"
                   "Check the spelling, or add --drop-options to grade by other rules on purpose",
                   options->folder);
}
