#include "grader/assignment/edits.h"

#include "base/c_tokens.h"
#include "base/error.h"

#include <string.h>

/* One line of the file: "choice NAME in FUNCTION: OLD => NEW", or "ifdef MACRO in ...". */
typedef struct {
    char *text; /* a copy of the line, which the rest point into */
    bool is_choice;
    const char *name, *function, *old;
    const char *replacement;    /* NULL if the choice only wraps the old words */
    const CToken *first, *last; /* where the old words stand; NULL if they do not */
} Edit;

static void edit_clear(void *edit)
{
    g_free(((Edit *)edit)->text);
}

/* Ends the text at the first `mark`, and returns what followed that; NULL if there is none. */
static char *split_at(char *text, const char *mark)
{
    char *at = text != NULL ? strstr(text, mark) : NULL;
    if (at != NULL) {
        *at = '\0';
    }
    return at != NULL ? at + strlen(mark) : NULL;
}

static bool edit_parse(Edit *edit)
{
    char *old = split_at(edit->text, ":");
    char *function = split_at(edit->text, " in ");
    char *name = split_at(edit->text, " ");
    edit->replacement = split_at(old, "=>");
    edit->is_choice = g_str_equal(edit->text, "choice");
    if (old == NULL || function == NULL || name == NULL) {
        return false;
    }
    edit->name = g_strstrip(name);
    edit->function = g_strstrip(function);
    edit->old = g_strstrip(old);
    return *edit->old != '\0' &&
           (edit->is_choice || (g_str_equal(edit->text, "ifdef") && edit->replacement != NULL));
}

static GArray *edits_read(const Assignment *assignment, GError **error)
{
    g_autofree char *text = assignment_file(assignment, EDITS_FILE) != NULL
                                ? assignment_text(assignment, EDITS_FILE, error)
                                : g_strdup("");
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    g_array_set_clear_func(edits, edit_clear);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        if (*g_strstrip(lines[i]) == '\0' || *lines[i] == '#') {
            continue;
        }
        Edit edit = {.text = g_strdup(lines[i])};
        bool is_sound = edit_parse(&edit);
        g_array_append_val(edits, edit);
        if (!is_sound) {
            g_autofree char *file = assignment_path(assignment, EDITS_FILE);
            fail(error,
                 "%s:%d: write \"choice NAME in FUNCTION: OLD\", \"choice NAME in FUNCTION: OLD => "
                 "NEW\" or \"ifdef MACRO in FUNCTION: OLD => NEW\"",
                 file, i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&edits);
}

/* Finds the first of the old words in the function's body. What stands inside a CHOICE is left
 * alone, since a variant's hand-out states that rule exactly and it has no second reading. */
static void edit_locate(Edit *edit, const GArray *tokens)
{
    g_autoptr(GArray) old = c_tokens_of(edit->old, C_TOKENS_CODE);
    const CToken *wanted = c_tokens_first(old);
    int depth = 0;
    int choice_depth = G_MAXINT;
    bool is_inside = false;
    for (const CToken *token = c_tokens_first(tokens); token->length > 0; token++) {
        if (depth == 0 && c_token_is(token, "(")) {
            is_inside = c_token_is(token - 1, edit->function);
        }
        size_t same = 0;
        while (c_token_equal(&token[same], &wanted[same])) {
            same++;
        }
        if (is_inside && depth > 0 && depth <= choice_depth && same > 0 &&
            wanted[same].length == 0) {
            edit->first = token;
            edit->last = &token[same - 1];
            return;
        }
        depth += c_token_nesting(token);
        choice_depth = c_token_is(token, "CHOICE") ? MIN(depth, choice_depth)
                       : depth <= choice_depth     ? G_MAXINT
                                                   : choice_depth;
    }
}

/* Edits of one name are made together or not at all, and never where the solution has that name
 * already. So an author may rewrite a function, or spell out its CHOICE or #ifdef by hand. */
static bool is_wanted(const Edit *edit, const GArray *edits, const GArray *words)
{
    bool wanted = true;
    for (const CToken *word = c_tokens_first(words); word->length > 0; word++) {
        wanted &=
            !c_token_is(word, edit->name) ||
            (edit->is_choice && !(c_token_is(word - 1, "(") && c_token_is(word - 2, "CHOICE")));
    }
    for (guint i = 0; i < edits->len; i++) {
        const Edit *other = &g_array_index(edits, Edit, i);
        wanted &= other->first != NULL || !g_str_equal(other->name, edit->name);
    }
    return wanted;
}

static void edit_write(const Edit *edit, int length, GString *text)
{
    if (edit->replacement == NULL) {
        g_string_append_printf(text, "CHOICE(%s, %.*s)", edit->name, length, edit->first->start);
    } else if (edit->is_choice) {
        g_string_append(text, edit->replacement);
    } else {
        g_auto(GStrv) macros = g_strsplit(edit->name, " ", -1);
        g_autofree char *any = g_strjoinv(" || defined ", macros);
        g_string_append_printf(text, "\n#if defined %s\n%s\n#else\n%.*s\n#endif\n#line %d\n", any,
                               edit->replacement, length, edit->first->start, edit->last->line);
    }
}

char *edits_apply(const Assignment *assignment, const char *solution, EditSort sort, GError **error)
{
    g_autoptr(GArray) edits = edits_read(assignment, error);
    if (edits == NULL) {
        return NULL;
    }
    g_autoptr(GArray) tokens = c_tokens_of(solution, C_TOKENS_CODE);
    g_autoptr(GArray) words = c_tokens_of(solution, C_TOKENS_IN_DIRECTIVES);
    for (guint i = 0; i < edits->len; i++) {
        edit_locate(&g_array_index(edits, Edit, i), tokens);
    }
    GString *text = g_string_new(NULL);
    const char *rest = solution;
    for (const CToken *token = c_tokens_first(tokens); token->length > 0; token++) {
        for (guint i = 0; i < edits->len && token->start >= rest; i++) {
            const Edit *edit = &g_array_index(edits, Edit, i);
            if (edit->first == token && edit->is_choice == (sort == EDITS_CHOICES) &&
                is_wanted(edit, edits, words)) {
                g_string_append_len(text, rest, token->start - rest);
                rest = edit->last->start + edit->last->length;
                edit_write(edit, (int)(rest - token->start), text);
            }
        }
    }
    return g_string_free(g_string_append(text, rest), FALSE);
}
