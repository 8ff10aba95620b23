/* Which of a submission's files is the one that was meant. */
#include "grader/submission/steps.h"

#include "base/c_tokens.h"
#include "text/text.h"
#include "world/read.h"

#include <string.h>

enum { MOST_NAMED = 5, MOST_HELPERS = 64, NUMBER_WIDTH = 20 };

typedef enum {
    FIT_NONE,
    FIT_AT_NEED,
    FIT_IN_TEXT,
    FIT_BY_CONTENTS,
    FIT_MENTIONS,
    FIT_NAMED
} NameFit;

/* Earlier merits outweigh later ones. */
enum {
    MERIT_HAS_WORK,
    MERIT_FIT,
    MERIT_NOT_SET_ASIDE,
    MERIT_UPLOAD,
    MERIT_BESIDE_CODE,
    MERIT_SHALLOW,
    MERIT_SPELLING,
    MERIT_VERSION,
    MERIT_COPY,
    MERIT_COUNT,
};

static const char *const reasons[MERIT_COUNT + 1] = {
    [MERIT_HAS_WORK] = "which is empty or the untouched starter file",
    [MERIT_FIT] = "whose name fits less well",
    [MERIT_NOT_SET_ASIDE] = "which looks like a backup",
    [MERIT_UPLOAD] = "which was uploaded earlier",
    [MERIT_BESIDE_CODE] = "which is not beside the code",
    [MERIT_SHALLOW] = "which lies deeper",
    [MERIT_SPELLING] = "whose name fits less well",
    [MERIT_VERSION] = "which looks like an earlier version",
    [MERIT_COPY] = "which is an earlier copy",
    [MERIT_COUNT] = "which fits as well",
};

typedef struct {
    Found *found;
    gint64 merits[MERIT_COUNT];
    char *version; /* stands for merits[MERIT_VERSION] */
} Candidate;

static void candidate_clear(void *data)
{
    g_free(((Candidate *)data)->version);
}

static bool matches(const char *pattern, const char *text)
{
    return text != NULL && g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static NameFit fit_of_name(const Found *found, const char *word)
{
    /* "history" is no story. */
    g_autofree char *mention = g_strdup_printf("(^|[^a-z]|my)\\Q%s\\E", word);
    return g_ascii_strcasecmp(found->parsed.stem, word) == 0 ? FIT_NAMED
           : matches(mention, found->parsed.stem)            ? FIT_MENTIONS
                                                             : FIT_NONE;
}

bool choose_mentions(const Found *found, const char *word)
{
    return fit_of_name(found, word) != FIT_NONE;
}

/* A web page has no-break spaces. */
#define GAP "(?:\\s|\xc2\xa0)"

static bool defines_deliberate(Found *found)
{
    return matches("\\bDecision" GAP "+deliberate" GAP "*\\([^;{}]{0,400}\\{", found_text(found));
}

bool choose_is_attempt(Found *found)
{
    const char *text = found_text(found);
    return defines_deliberate(found) ||
           matches("\\b(void|def)\\s+deliberate\\s*\\([^;{}]{0,400}[{:]", text) ||
           (found->parsed.type == NAME_C && choose_mentions(found, "flocker") &&
            !matches("\\bmain\\s*\\(", text));
}

static NameFit fit_as_code(Found *found)
{
    NameType type = found->parsed.type;
    NameFit fit = fit_of_name(found, "flocker");
    if (type == NAME_C && fit == FIT_NAMED) {
        return fit;
    }
    return (type == NAME_C || type == NAME_TEXT) && defines_deliberate(found)
               ? MAX(fit, type == NAME_C ? FIT_BY_CONTENTS : FIT_IN_TEXT)
               : FIT_NONE;
}

bool choose_holds_world(Found *found)
{
    NameType type = found->parsed.type;
    return (type == NAME_XML || type == NAME_TEXT) &&
           matches("<(\\w+:)?world\\b", found_text(found));
}

static bool is_shipped_world(Found *found)
{
    g_autoptr(GPtrArray) shipped = world_list_shipped();
    for (guint i = 0; i < shipped->len; i++) {
        if (g_ascii_strcasecmp(names_base(shipped->pdata[i]), names_base(found->name)) == 0) {
            g_autofree char *text = text_read(shipped->pdata[i], SUBMISSION_MAX_FILE_BYTES, NULL);
            return g_strcmp0(text, found_text(found)) == 0;
        }
    }
    return false;
}

bool choose_is_own_world(Found *found)
{
    return found->parsed.type == NAME_XML && choose_holds_world(found) &&
           !matches("<state\\b", found_text(found)) &&
           !asked_is_untouched(found, names_base(found->name)) && !is_shipped_world(found);
}

bool choose_names_a_world(const Found *found)
{
    g_auto(GStrv) worlds = asked_worlds(found->assignment);
    bool is_named = false;
    for (char **world = worlds; *world != NULL; world++) {
        is_named = is_named || choose_mentions(found, *world);
    }
    return is_named;
}

static NameFit fit_as_world(Found *found, const char *word)
{
    NameFit fit = fit_of_name(found, word);
    if (fit == FIT_NONE) {
        bool will_do = asked_takes_any_world(found->assignment, word) && !found->is_taken &&
                       choose_is_own_world(found) && !choose_names_a_world(found);
        return will_do ? FIT_AT_NEED : FIT_NONE;
    }
    /* Where both chase and chase2 are asked for, chase2.xml is no go at chase. */
    bool is_another = fit != FIT_NAMED && names_is_asked_for(found->assignment, &found->parsed);
    return !is_another && (found->parsed.type == NAME_XML || choose_holds_world(found)) ? fit
                                                                                        : FIT_NONE;
}

/* The numbers in its folders and its stem, padded so that strcmp puts v9 before v10. */
static char *version_of(const Found *found)
{
    g_autofree char *folder =
        g_strndup(found->name, (size_t)(names_base(found->name) - found->name));
    g_autofree char *name = g_strconcat(folder, found->parsed.stem, NULL);
    GString *version = g_string_new(NULL);
    for (char *at = name; (at = strpbrk(at, G_CSET_DIGITS)) != NULL;) {
        g_string_append_printf(version, "%0*" G_GUINT64_FORMAT, NUMBER_WIDTH,
                               g_ascii_strtoull(at, &at, 10));
    }
    return g_string_free(version, FALSE);
}

static Candidate weigh(Found *found, NameFit fit, const char *role, const Found *code)
{
    const char *base = names_base(found->name);
    gint64 depth = 0;
    for (const char *at = found->name; *at != '\0'; at++) {
        depth += *at == '/';
    }
    Candidate candidate = {.found = found, .version = version_of(found)};
    gint64 *merits = candidate.merits;
    merits[MERIT_HAS_WORK] = asked_has_work(found, role);
    merits[MERIT_FIT] = fit;
    merits[MERIT_NOT_SET_ASIDE] =
        !matches("(^|[^a-z])(old|backups?|bak|copy|orig|original|logs?)([^a-z]|$)", found->name);
    merits[MERIT_UPLOAD] = (gint64)MIN(found->order, G_MAXINT64);
    merits[MERIT_BESIDE_CODE] = code != NULL && names_share_folder(found->name, code->name);
    merits[MERIT_SHALLOW] = -depth;
    merits[MERIT_SPELLING] = (strcmp(base, role) == 0) + (g_ascii_strcasecmp(base, role) == 0);
    merits[MERIT_COPY] = (gint64)found->parsed.copy;
    return candidate;
}

static int compare_merit(const Candidate *a, const Candidate *b, size_t merit)
{
    return merit == MERIT_VERSION
               ? strcmp(a->version, b->version)
               : (a->merits[merit] > b->merits[merit]) - (a->merits[merit] < b->merits[merit]);
}

static size_t deciding_merit(const Candidate *a, const Candidate *b)
{
    size_t merit = 0;
    while (merit < MERIT_COUNT && compare_merit(a, b, merit) == 0) {
        merit++;
    }
    return merit;
}

static int best_first(const void *a, const void *b)
{
    const Candidate *first = a;
    const Candidate *second = b;
    size_t merit = deciding_merit(first, second);
    return merit == MERIT_COUNT ? strcmp(first->found->name, second->found->name)
                                : compare_merit(second, first, merit);
}

/* A file fits best if the code includes a header of its name. */
static NameFit fit_as_helper(Found *found, const Submission *submission)
{
    if (found->parsed.type != NAME_C || found->is_taken ||
        !matches("\\.c\\b", names_base(found->name)) || found_text(found) == NULL ||
        defines_deliberate(found)) {
        return FIT_NONE;
    }
    for (guint i = 0; i < submission->headers->len; i++) {
        g_auto(Name) header = names_parse(((SubmissionFile *)submission->headers->pdata[i])->role);
        if (g_str_equal(header.stem, found->parsed.stem)) {
            return FIT_NAMED;
        }
    }
    return FIT_BY_CONTENTS;
}

/* Candidate: the files that fit a role, best first. With no role, those that may be helpers. */
static GArray *rank(const Gathering *gathering, const char *role, const Found *code,
                    const Submission *submission)
{
    g_autofree char *word = role != NULL ? g_strndup(role, strcspn(role, ".")) : NULL;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    for (guint i = 0; i < gathering->found->len; i++) {
        Found *found = gathering->found->pdata[i];
        NameFit fit = found->bytes == NULL || found->is_framework || found == code ? FIT_NONE
                      : role == NULL                 ? fit_as_helper(found, submission)
                      : g_str_has_suffix(role, ".c") ? fit_as_code(found)
                                                     : fit_as_world(found, word);
        if (fit != FIT_NONE) {
            g_autofree char *own = g_strconcat(found->parsed.stem, ".c", NULL);
            Candidate candidate = weigh(found, fit, role != NULL ? role : own, code);
            g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, best_first);
    return candidates;
}

static void explain_choice(const GArray *candidates, const char *role, Submission *submission)
{
    const Candidate *best = &g_array_index(candidates, Candidate, 0);
    g_autoptr(GString) note = g_string_new(NULL);
    guint rivals = 0;
    for (guint i = 1; i < candidates->len; i++) {
        const Candidate *other = &g_array_index(candidates, Candidate, i);
        if (g_bytes_equal(other->found->bytes, best->found->bytes)) {
            continue;
        }
        submission->needs_look |= other->merits[MERIT_HAS_WORK] != 0;
        if (++rivals <= MOST_NAMED) {
            g_string_append_printf(note, "%s %s, %s", rivals == 1 ? ", not" : "; nor",
                                   other->found->name, reasons[deciding_merit(best, other)]);
        }
    }
    if (rivals > MOST_NAMED) {
        g_string_append_printf(note, "; nor %u more", rivals - MOST_NAMED);
    }
    const char *name = best->found->name;
    if (rivals > 0) {
        submission_note(submission, false, "Took %s%s.", name, note->str);
    }
    if (rivals == 0 ? strcmp(names_base(name), role) != 0
                    : best->merits[MERIT_FIT] == FIT_AT_NEED) {
        submission_note(submission, false, "Took %s as %s.", name, role);
    }
    if (best->merits[MERIT_FIT] == FIT_IN_TEXT) {
        submission_note(submission, true,
                        "It is not a C file, but its text defines deliberate(), so all of "
                        "that text was graded as code.");
    }
}

Found *choose_file(Gathering *gathering, const char *role, const Found *code,
                   Submission *submission)
{
    g_autoptr(GArray) candidates = rank(gathering, role, code, submission);
    if (candidates->len == 0) {
        return NULL;
    }
    /* Beside a world that has the name, one that lacks it is an extra, and no rival. */
    bool is_needed = g_array_index(candidates, Candidate, 0).merits[MERIT_FIT] == FIT_AT_NEED;
    for (guint i = candidates->len - 1; i > 0 && !is_needed; i--) {
        if (g_array_index(candidates, Candidate, i).merits[MERIT_FIT] == FIT_AT_NEED) {
            g_array_remove_index(candidates, i);
        }
    }
    explain_choice(candidates, role, submission);
    for (guint i = 1; i < candidates->len; i++) {
        /* Another copy is no extra. */
        const Candidate *other = &g_array_index(candidates, Candidate, i);
        other->found->is_taken |= other->merits[MERIT_FIT] == FIT_NAMED;
    }
    return g_array_index(candidates, Candidate, 0).found;
}

/* The names of the functions that it defines for other files to call. */
static GStrv shared_functions(Found *found)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GArray) tokens = c_tokens_of(found_text(found), C_TOKENS_CODE);
    bool is_static = false;
    for (const CToken *token = c_tokens_first(tokens); token->length > 0; token++) {
        is_static = c_token_is(token, "static") || (is_static && !c_token_is(token, "; {"));
        const CToken *end = c_token_nesting(token) > 0 ? c_token_closing(token) : token;
        if (end->length == 0) {
            break;
        }
        if (!is_static && c_token_is(token, "(") && c_token_is(end + 1, "{")) {
            g_autofree char *name = g_strndup(token[-1].start, token[-1].length);
            g_strv_builder_add(names, name);
        }
        token = end;
    }
    return g_strv_builder_end(names);
}

/* Takes the file unless it is a program, or a better one defines one of its functions. `definers`
 * leads from each function's name to the Candidate that has it. */
static bool admit_helper(Candidate *candidate, GHashTable *definers, Submission *submission)
{
    Found *found = candidate->found;
    g_auto(GStrv) functions = shared_functions(found);
    /* A main() may be there only to try the file out, under an #if that the compiler will settle.
     */
    bool has_main = g_strv_contains((const char *const *)functions, "main");
    if (has_main && !matches("#\\s*if", found_text(found))) {
        return false;
    }
    for (char **name = functions; *name != NULL && !has_main; name++) {
        const Candidate *better = g_hash_table_lookup(definers, *name);
        if (better == NULL) {
            continue;
        }
        if (!g_bytes_equal(better->found->bytes, found->bytes)) {
            submission_note(submission, true, "Took %s, not %s, %s.", better->found->name,
                            found->name, reasons[deciding_merit(better, candidate)]);
        }
        return false;
    }
    for (char **name = functions; *name != NULL && !has_main; name++) {
        g_hash_table_insert(definers, g_strdup(*name), candidate);
    }
    return true;
}

GPtrArray *choose_helpers(const Gathering *gathering, const Found *code, Submission *submission)
{
    g_autoptr(GArray) candidates = rank(gathering, NULL, code, submission);
    GPtrArray *helpers = g_ptr_array_new();
    g_autoptr(GHashTable) definers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < MIN(candidates->len, MOST_HELPERS); i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (candidate->merits[MERIT_HAS_WORK] && admit_helper(candidate, definers, submission)) {
            g_ptr_array_add(helpers, candidate->found);
        }
    }
    return helpers;
}
