/* What a student starts from: the solution, less what stands between its markers. */
#include "base/c_tokens.h"
#include "base/error.h"
#include "grader/assignment/assignment.h"

#include <string.h>

/* The first comment from `text` on that holds only these words, and in `*end` what follows it. */
static const char *find_marker(const char *text, const char *words, const char **end)
{
    for (const char *at = strstr(text, words); at != NULL; at = strstr(at + 1, words)) {
        const char *start = at;
        while (start > text && (start[-1] == ' ' || start[-1] == '\t')) {
            start--;
        }
        *end = at + strlen(words) + strspn(at + strlen(words), " \t");
        start -= MIN(2, start - text);
        if (g_str_has_prefix(start, "/*") && g_str_has_prefix(*end, "*/")) {
            *end += 2;
            return start;
        }
        if (g_str_has_prefix(start, "//") && (**end == '\n' || **end == '\0')) {
            return start;
        }
    }
    return NULL;
}

static GArray *fail_at(const Assignment *assignment, const char *at, const char *words,
                       GError **error)
{
    int line = 1;
    for (const char *letter = assignment->solution; letter < at; letter++) {
        line += *letter == '\n';
    }
    g_autofree char *file = assignment_path(assignment, SOLUTION_FILE);
    fail(error, "%s:%d: %s", file, line, words);
    return NULL;
}

GArray *assignment_cuts(const Assignment *assignment, GError **error)
{
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(SolutionCut));
    const char *inside = NULL;
    const char *after = NULL;
    for (const char *rest = assignment->solution;; rest = after) {
        const char *begin = find_marker(rest, "BEGIN SOLUTION", &inside);
        const char *end = find_marker(rest, "END SOLUTION", &after);
        if (begin == NULL && end == NULL) {
            return cuts->len > 0
                       ? g_steal_pointer(&cuts)
                       : fail_at(assignment, rest,
                                 "the whole answer is left in the hand-out, and the "
                                 "starter would earn every point; put it between /* BEGIN "
                                 "SOLUTION */ and /* END SOLUTION */",
                                 error);
        }
        if (end != NULL && (begin == NULL || end < begin)) {
            return fail_at(assignment, end, "this has no /* BEGIN SOLUTION */ before it", error);
        }
        const char *next = find_marker(inside, "BEGIN SOLUTION", &(const char *){NULL});
        if (end == NULL || (next != NULL && next < end)) {
            return fail_at(assignment, begin, "this has no /* END SOLUTION */ after it", error);
        }
        SolutionCut cut = {begin, after, inside, (size_t)(end - inside)};
        g_array_append_val(cuts, cut);
    }
}

bool solution_is_cut(const GArray *cuts, const char *first, const char *last)
{
    bool is_cut = false;
    for (guint i = 0; i < cuts->len; i++) {
        const SolutionCut *cut = &g_array_index(cuts, SolutionCut, i);
        is_cut |= last >= cut->start && first < cut->end;
    }
    return is_cut;
}

/* How many braces are open there, and in `*function` the name before the last top-level "(". */
static int depth_at(const GArray *tokens, const char *place, const CToken **function)
{
    int depth = 0;
    for (const CToken *token = c_tokens_first(tokens); token->length > 0 && token->start < place;
         token++) {
        *function = depth == 0 && c_token_is(token, "(") ? token - 1 : *function;
        depth += c_token_nesting(token);
    }
    return depth;
}

bool solution_cut_is_glue(const Assignment *assignment, const SolutionCut *cut)
{
    g_autoptr(GArray) tokens = c_tokens_of(assignment->solution, C_TOKENS_CODE);
    const CToken *function = NULL;
    bool is_glue = depth_at(tokens, cut->start, &function) > 0 && function != NULL &&
                   c_token_is(function, "deliberate");
    for (const CToken *token = c_tokens_first(tokens); is_glue && token->length > 0; token++) {
        bool works_out = c_token_is(token, "force_make force_scale") ||
                         (c_token_is(token - 1, ". ->") &&
                          c_token_is(token, "category distance angle orientation towards along"));
        is_glue = !works_out || token->start < cut->start || token->start >= cut->end;
    }
    return is_glue;
}

char *assignment_cut(const Assignment *assignment, bool keeps_glue, GError **error)
{
    g_autoptr(GArray) cuts = assignment_cuts(assignment, error);
    if (cuts == NULL) {
        return NULL;
    }
    g_autoptr(GArray) tokens = c_tokens_of(assignment->solution, C_TOKENS_CODE);
    g_autoptr(GString) starter = g_string_new(NULL);
    const char *rest = assignment->solution;
    for (guint i = 0; i < cuts->len; i++) {
        const SolutionCut *cut = &g_array_index(cuts, SolutionCut, i);
        if (keeps_glue && solution_cut_is_glue(assignment, cut)) {
            continue;
        }
        g_string_append_len(starter, rest, cut->start - rest);
        rest = cut->end;
        if (depth_at(tokens, cut->start, &(const CToken *){NULL}) > 0) {
            g_string_append(starter, "/* Your code here. */");
        } else if (keeps_glue) {
            /* The glue may name these functions, but no answer can come from them. */
            g_string_append_printf(starter,
                                   "\n#define return if (__builtin_trap(), 0) {} else return\n%.*s"
                                   "\n#undef return\n",
                                   (int)cut->code_size, cut->code);
        } else {
            rest += strspn(rest, "\n"); /* whole functions go without a trace */
        }
    }
    g_string_append(starter, rest);
    return g_strconcat(g_strchomp(starter->str), "\n", NULL);
}

char *assignment_starter(const Assignment *assignment, const char *name, GError **error)
{
    g_autofree char *path = g_strconcat("starter/", name, NULL);
    bool is_code = g_str_equal(name, "flocker.c");
    if (is_code ? assignment->solution == NULL : assignment_file(assignment, path) != NULL) {
        return assignment_text(assignment, path, error);
    }
    return is_code ? assignment_cut(assignment, false, error)
                   : g_strdup_printf("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                     "<!-- %s: README.md says what this world must show. -->\n"
                                     "<world width=\"500\" height=\"500\">\n"
                                     "  <%s x=\"250\" y=\"250\" debug=\"true\"/>\n</world>\n",
                                     name, kind_row(assignment->declared.steered)->name);
}
