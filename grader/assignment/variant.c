/* A variant replaces each CHOICE(name, usual) of the solution by one of that choice's options. */
#include "base/c_tokens.h"
#include "base/error.h"
#include "grader/assignment/assignment.h"
#include "grader/assignment/edits.h"
#include "text/text.h"

#include <string.h>

/* The same however it was typed: padded, or with composed or separate accents. */
static char *plain(const char *text, bool any_case)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *trimmed = text_trim(valid);
    g_autofree char *folded = any_case ? g_utf8_casefold(trimmed, -1) : g_strdup(trimmed);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

/* The option with the highest keyed hash, so that neither the phrase nor anyone else's option can
 * be worked out from it, and the order of the file does not matter. */
static const ChoiceOption *choose(const Choice *choice, const char *phrase, const char *student)
{
    const ChoiceOption *best = NULL;
    g_autofree char *highest = NULL;
    for (size_t i = 0; i < choice->option_count; i++) {
        g_autofree char *label =
            g_strjoin("\n", student, choice->name, choice->options[i].name, NULL);
        g_autofree char *hash = g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)phrase,
                                                          strlen(phrase), label, -1);
        if (g_strcmp0(hash, highest) > 0) {
            best = &choice->options[i];
            g_free(highest);
            highest = g_steal_pointer(&hash);
        }
    }
    return best;
}

/* Whether these words stand in a row in the text. The list ends with NULL. */
static bool has_words(const char *text, const char *const *words)
{
    g_autoptr(GArray) tokens = c_tokens_of(text, C_TOKENS_IN_DIRECTIVES);
    bool found = false;
    for (const CToken *token = c_tokens_first(tokens); token->length > 0 && !found; token++) {
        size_t same = 0;
        while (words[same] != NULL && c_token_is(&token[same], words[same])) {
            same++;
        }
        found = words[same] == NULL;
    }
    return found;
}

/* Sets the solution to this one, after a definition of each choice. The definitions go between
 * markers of their own, so that the starter has none of them. */
static bool define_choices(Assignment *assignment, const char *usual, GError **error)
{
    g_autoptr(GString) text = g_string_new(CHOICES_HEAD);
    for (size_t i = 0; i < assignment->choice_count; i++) {
        const Choice *choice = &assignment->choices[i];
        if (choice->chosen != NULL &&
            !has_words(usual, (const char *[]){"CHOICE", "(", choice->name, NULL})) {
            g_autofree char *file = assignment_path(assignment, SOLUTION_FILE);
            return fail(error,
                        "%s: %s has no CHOICE(%s, ...), so it would not follow a variant. Add "
                        "that, or drop the choice with <choice name=\"%s\"/>.",
                        choice->where, file, choice->name, choice->name);
        }
        g_string_append_printf(text, "#define CHOICE_%s(usual) ((void)sizeof usual, %s)\n",
                               choice->name,
                               choice->chosen != NULL ? choice->chosen->code : "usual");
    }
    g_string_append(text, "#line 1 /* END SOLUTION */\n");
    assignment->solution = g_strconcat(text->str, usual, NULL);
    return true;
}

/* Reads the solution afresh, under the options that have been chosen. */
static bool read_solution(Assignment *assignment, GError **error)
{
    g_clear_pointer(&assignment->solution, g_free);
    g_clear_pointer(&assignment->solution_with_readings, g_free);
    g_autofree char *written = assignment_text(assignment, SOLUTION_FILE, error);
    if (written == NULL) {
        return false;
    }
    bool is_varied = assignment->is_varied;
    g_autofree char *usual =
        is_varied ? edits_apply(assignment, written, EDITS_CHOICES, error) : g_strdup(written);
    if (!is_varied && (strstr(usual, "CHOICE(") == NULL ||
                       has_words(usual, (const char *[]){"define", "CHOICE", NULL}))) {
        assignment->solution = g_steal_pointer(&usual);
    } else if (usual == NULL || !define_choices(assignment, usual, error)) {
        return false;
    }
    assignment->solution_with_readings =
        edits_apply(assignment, assignment->solution, EDITS_READINGS, error);
    return assignment->solution_with_readings != NULL;
}

static bool vary(Assignment *assignment, const char *phrase, const char *student, GError **error)
{
    assignment->is_varied = false;
    for (size_t i = 0; i < assignment->choice_count; i++) {
        Choice *choice = &assignment->choices[i];
        choice->chosen = phrase != NULL ? choose(choice, phrase, student) : NULL;
        assignment->is_varied |= choice->chosen != NULL;
    }
    if (assignment_file(assignment, SOLUTION_FILE) != NULL && !read_solution(assignment, error)) {
        return false;
    }
    return assignment->parent == NULL || vary(assignment->parent, phrase, student, error);
}

bool assignment_vary(Assignment *assignment, const char *phrase, const char *student,
                     GError **error)
{
    g_autofree char *key = phrase != NULL ? plain(phrase, false) : NULL;
    g_autofree char *who = plain(student != NULL ? student : "", true);
    if (key != NULL && (*key == '\0' || (student != NULL && *who == '\0'))) {
        return fail_as(error, ERROR_USAGE, "the %s is empty",
                       *key == '\0' ? "phrase of --variant" : "id of --student");
    }
    if (key != NULL && assignment->solution == NULL) {
        return fail(error,
                    "%s: this is a hand-out, whose rules are fixed; leave out --variant, or "
                    "name the assignment's own folder with --assignment",
                    assignment->place);
    }
    return vary(assignment, key, who, error) &&
           (key == NULL || assignment->is_varied ||
            fail(error, "%s: %s declares no <choice>, so it has no variants", assignment->where,
                 assignment->name));
}

static Assignment *copy_of(const Assignment *original)
{
    Assignment *copy = g_memdup2(original, sizeof *original);
    copy->parent = original->parent != NULL ? copy_of(original->parent) : NULL;
    copy->files = g_hash_table_ref(original->files);
    copy->folder = g_strdup(original->folder);
    copy->solution = g_strdup(original->solution);
    copy->solution_with_readings = g_strdup(original->solution_with_readings);
    return copy;
}

Assignment *assignment_variant(const Assignment *assignment, const char *phrase,
                               const char *student, GError **error)
{
    g_autoptr(Assignment) copy = copy_of(assignment);
    return assignment_vary(copy, phrase, student, error) ? g_steal_pointer(&copy) : NULL;
}
