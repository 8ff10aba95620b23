#include "grader/submission/choose.h"

#include "base/paths.h"
#include "text/text.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_NAMED = 5 };

typedef enum { FIT_NONE, FIT_BY_CONTENTS, FIT_MENTIONS, FIT_NAMED } Fit;

/* Earlier merits outweigh later ones. */
enum {
    MERIT_HAS_WORK,
    MERIT_FIT,
    MERIT_NOT_SET_ASIDE,
    MERIT_UPLOAD,
    MERIT_BESIDE_CODE,
    MERIT_SHALLOW,
    MERIT_SPELLING,
    MERIT_COPY,
    MERIT_COUNT,
};

static const char *const reasons[MERIT_COUNT] = {
    [MERIT_HAS_WORK] = "which is empty or the untouched starter file",
    [MERIT_FIT] = "whose name fits less well",
    [MERIT_NOT_SET_ASIDE] = "which looks like a backup",
    [MERIT_UPLOAD] = "which was uploaded earlier",
    [MERIT_BESIDE_CODE] = "which is not beside the code",
    [MERIT_SHALLOW] = "which lies deeper",
    [MERIT_SPELLING] = "whose name fits less well",
    [MERIT_COPY] = "which is an earlier copy",
};

typedef struct {
    Found *found;
    gint64 merits[MERIT_COUNT];
} Candidate;

static bool same_but_for_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " \t\n");
        b += strspn(b, " \t\n");
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a != NULL && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool choose_is_untouched(Found *found, const char *role)
{
    g_autofree char *relative = g_build_filename("student", role, NULL);
    g_autofree char *path = paths_data(relative);
    /* Someone who works in the shipped folder itself leaves nothing to compare with. */
    if (is_same_file(found->origin, path)) {
        return false;
    }
    g_autofree char *starter = text_read(path, SUBMISSION_MAX_FILE_BYTES, NULL);
    return starter != NULL && found_text(found) != NULL &&
           same_but_for_spaces(found_text(found), starter);
}

static bool matches(const char *pattern, const char *text)
{
    return text != NULL && g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static Fit fit_of_name(const Found *found, const char *word)
{
    /* "history" is no story. */
    g_autofree char *mention = g_strdup_printf("(^|[^a-z]|my)%s", word);
    return strcmp(found->parsed.stem, word) == 0  ? FIT_NAMED
           : matches(mention, found->parsed.stem) ? FIT_MENTIONS
                                                  : FIT_NONE;
}

static Fit fit_as_code(Found *found)
{
    NameType type = found->parsed.type;
    Fit fit = fit_of_name(found, "flocker");
    if (type == NAME_C && fit == FIT_NAMED) {
        return fit;
    }
    bool could_be = type == NAME_C || (type == NAME_TEXT && fit != FIT_NONE);
    return could_be &&
                   matches("\\bDecision\\s+deliberate\\s*\\([^;{}]{0,400}\\{", found_text(found))
               ? MAX(fit, FIT_BY_CONTENTS)
               : FIT_NONE;
}

static Fit fit_as_world(Found *found, const char *word)
{
    NameType type = found->parsed.type;
    Fit fit = type == NAME_XML || type == NAME_TEXT ? fit_of_name(found, word) : FIT_NONE;
    bool is_world =
        fit != FIT_NONE && (type == NAME_XML || matches("<(\\w+:)?world\\b", found_text(found)));
    return is_world ? fit : FIT_NONE;
}

static Candidate weigh(Found *found, Fit fit, const char *role, const Found *code)
{
    const char *text = found_text(found);
    const char *base = names_base(found->name);
    gint64 depth = 0;
    for (const char *at = found->name; *at != '\0'; at++) {
        depth += *at == '/';
    }
    Candidate candidate = {.found = found};
    gint64 *merits = candidate.merits;
    merits[MERIT_HAS_WORK] =
        text != NULL && !same_but_for_spaces(text, "") && !choose_is_untouched(found, role);
    merits[MERIT_FIT] = fit;
    merits[MERIT_NOT_SET_ASIDE] =
        !matches("(^|[^a-z])(old|backups?|bak|copy|orig|original|log)([^a-z]|$)", found->name);
    merits[MERIT_UPLOAD] = (gint64)MIN(found->order, G_MAXINT64);
    merits[MERIT_BESIDE_CODE] = code != NULL && names_share_folder(found->name, code->name);
    merits[MERIT_SHALLOW] = -depth;
    merits[MERIT_SPELLING] = (strcmp(base, role) == 0) + (g_ascii_strcasecmp(base, role) == 0);
    merits[MERIT_COPY] = (gint64)found->parsed.copy;
    return candidate;
}

static size_t deciding_merit(const Candidate *a, const Candidate *b)
{
    size_t merit = 0;
    while (merit < MERIT_COUNT && a->merits[merit] == b->merits[merit]) {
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
           : first->merits[merit] > second->merits[merit] ? -1
                                                          : 1;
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
        size_t merit = deciding_merit(best, other);
        submission->had_choice |= other->merits[MERIT_HAS_WORK] != 0;
        if (++rivals <= MOST_NAMED) {
            g_string_append_printf(note, "%s %s, %s", rivals == 1 ? ", not" : "; nor",
                                   other->found->name,
                                   merit < MERIT_COUNT ? reasons[merit] : "which fits as well");
        }
    }
    if (rivals > MOST_NAMED) {
        g_string_append_printf(note, "; nor %u more", rivals - MOST_NAMED);
    }
    bool is_misnamed = strcmp(names_base(best->found->name), role) != 0;
    if (rivals > 0 || is_misnamed) {
        g_ptr_array_add(submission->notes, g_strdup_printf("Took %s%s%s%s.", best->found->name,
                                                           is_misnamed ? " as " : "",
                                                           is_misnamed ? role : "", note->str));
    }
}

/* Points at a Flocker.java or a split.docx. */
static void explain_absence(const Gathering *gathering, const char *word, const char *role,
                            Submission *submission)
{
    for (guint i = 0; i < gathering->found->len; i++) {
        const Found *found = gathering->found->pdata[i];
        if (!found->is_framework && found->parsed.type != NAME_HEADER &&
            strcmp(found->parsed.stem, word) == 0) {
            g_ptr_array_add(submission->notes,
                            g_strdup_printf("There is no %s. %s is not %s.", role, found->name,
                                            g_str_has_suffix(role, ".c") ? "C source" : "a world"));
            return;
        }
    }
}

Found *choose_file(Gathering *gathering, const char *role, const Found *code,
                   Submission *submission)
{
    g_autofree char *word = g_strndup(role, strcspn(role, "."));
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < gathering->found->len; i++) {
        Found *found = gathering->found->pdata[i];
        if (found->bytes == NULL || found->is_framework || found->is_taken) {
            continue;
        }
        Fit fit = g_str_has_suffix(role, ".c") ? fit_as_code(found) : fit_as_world(found, word);
        if (fit != FIT_NONE) {
            Candidate candidate = weigh(found, fit, role, code);
            g_array_append_val(candidates, candidate);
        }
    }
    if (candidates->len == 0) {
        explain_absence(gathering, word, role, submission);
        return NULL;
    }
    g_array_sort(candidates, best_first);
    explain_choice(candidates, role, submission);
    for (guint i = 1; i < candidates->len; i++) {
        /* Another copy is no extra; split_and_stuck.xml may yet serve its other role. */
        const Candidate *other = &g_array_index(candidates, Candidate, i);
        other->found->is_taken = other->merits[MERIT_FIT] == FIT_NAMED;
    }
    return g_array_index(candidates, Candidate, 0).found;
}
