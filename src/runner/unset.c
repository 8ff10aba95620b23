/* Local variables that are declared with no value. gcc 11 cannot be told to zero them. */
#include "runner/rewrite.h"

#include <string.h>

/* These keep the work linear in the length of the text. */
enum { MOST_WARNINGS = 10, MOST_NAME = 80 };

typedef struct {
    const CToken *name;
    const CToken *last; /* of its declarator */
    const CToken *end;  /* the semicolon of its declaration */
} Local;

/* ---- Declarations --------------------------------------------------------------------------- */

/* The name in "const double *name", or NULL if the statement declares no automatic variable. */
static const CToken *first_declared(const CToken *start)
{
    const CToken *at = start;
    for (; c_token_is_name(at) || (at > start && c_token_is(at, "*")); at++) {
        if (c_token_is(at, "return goto else do case sizeof typedef extern static _Thread_local")) {
            return NULL;
        }
    }
    bool is_declared = at - start >= 2 && c_token_is_name(at - 1) &&
                       !c_token_is(at - 2, "struct union enum") && c_token_is(at, "; , = [");
    return is_declared ? at - 1 : NULL;
}

/* Returns the last token that it has dealt with. */
static const CToken *read_declaration(const CToken *name, GArray *locals)
{
    guint first = locals->len;
    const CToken *end = name;
    while (c_token_is_name(name)) {
        end = c_token_expression_end(name);
        const CToken *at = name;
        while (at < end && !c_token_is(at, "= (")) {
            at++;
        }
        if (at == end) {
            Local local = {name, end - 1, NULL};
            g_array_append_val(locals, local);
        }
        if (!c_token_is(end, ",")) {
            break;
        }
        for (name = end + 1; c_token_is(name, "* const volatile restrict"); name++) {
        }
    }
    if (!c_token_is(end, ";")) {
        g_array_set_size(locals, first);
    }
    for (guint i = first; i < locals->len; i++) {
        g_array_index(locals, Local, i).end = end;
    }
    return end - 1;
}

static GArray *locals_in(const GArray *tokens)
{
    GArray *locals = g_array_new(FALSE, FALSE, sizeof(Local));
    int blocks = 0;
    int others = 0; /* open braces of a struct or an initialiser */
    for (const CToken *at = c_tokens_first(tokens); at->length > 0; at++) {
        if (c_token_is(at, "{")) {
            bool is_block =
                others == 0 && c_token_is(at - 1, blocks > 0 ? ") ; { } : else do" : ")");
            ++*(is_block ? &blocks : &others);
        } else if (c_token_is(at, "}")) {
            --*(others > 0 ? &others : &blocks);
        } else if (blocks > 0 && others == 0 &&
                   (c_token_is(at - 1, "; { }") ||
                    (c_token_is(at - 1, "(") && c_token_is(at - 2, "for")))) {
            const CToken *name = first_declared(at);
            at = name != NULL ? read_declaration(name, locals) : at;
        }
    }
    return locals;
}

static bool is_array(const Local *local)
{
    return local->last != local->name;
}

char *unset_zeroed(const char *text)
{
    g_autoptr(GArray) tokens = c_tokens_of(text, C_TOKENS_CODE);
    g_autoptr(GArray) locals = locals_in(tokens);
    if (locals->len == 0) {
        return NULL;
    }
    GString *copy = g_string_new(NULL);
    /* An array whose length varies can have no initialiser. */
    g_autoptr(GString) clearing = g_string_new(NULL);
    for (guint i = 0; i < locals->len; i++) {
        const Local *local = &g_array_index(locals, Local, i);
        if (is_array(local)) {
            g_autofree char *name = g_strndup(local->name->start, local->name->length);
            g_string_append_printf(clearing, " __builtin_memset((void *)%s, 0, sizeof %s);", name,
                                   name);
        } else {
            copy_up_to(copy, &text, local->name->start + local->name->length);
            g_string_append(copy, " = {0}");
        }
        if (i + 1 == locals->len || local[1].end != local->end) {
            copy_up_to(copy, &text, local->end->start + 1);
            g_string_append(copy, clearing->str);
            g_string_truncate(clearing, 0);
        }
    }
    return g_string_free(g_string_append(copy, text), FALSE);
}

/* ---- Uses ----------------------------------------------------------------------------------- */

static bool mentions(const CToken *token, const Local *local)
{
    return c_token_equal(token, local->name) && !c_token_is(token - 1, ". ->");
}

/* As in "n++", "sum.fx += x", "sum = force_add(sum, x)" and "return sum". */
static bool builds_on(const CToken *use, const Local *local)
{
    const CToken *after = use + 1;
    while (c_token_is(after, ".") && c_token_is_name(after + 1)) {
        after += 2;
    }
    if (c_token_is(use - 1, "++ -- return") || c_token_is(after, "++ -- += -= *= /= |= &=")) {
        return true;
    }
    const CToken *end = c_token_is(after, "=") ? c_token_expression_end(after) : after;
    for (const CToken *at = after; at < end; at++) {
        if (c_token_is(at, "sizeof =") && at > after) {
            return false;
        }
        if (mentions(at, local) && !c_token_is(at - 1, "&")) {
            return true;
        }
    }
    return false;
}

static const CToken *first_use(const Local *local)
{
    const CToken *at = local->last + 1;
    for (int depth = 0, seen = 0; at->length > 0 && depth >= 0 && seen < MOST_TOKENS_AHEAD;
         at++, seen++) {
        if (mentions(at, local)) {
            return at;
        }
        depth += (int)c_token_is(at, "{") - (int)c_token_is(at, "}");
    }
    return NULL;
}

void unset_warn(GString *warnings, const char *file, const char *text)
{
    enum { MOST_LOCALS = 1000 };
    g_autoptr(GArray) tokens = c_tokens_of(text, C_TOKENS_CODE);
    g_autoptr(GArray) locals = locals_in(tokens);
    for (guint i = 0, warned = 0; i < MIN(locals->len, MOST_LOCALS) && warned < MOST_WARNINGS;
         i++) {
        const Local *local = &g_array_index(locals, Local, i);
        const CToken *use = is_array(local) ? NULL : first_use(local);
        if (use == NULL || !builds_on(use, local)) {
            continue;
        }
        g_autofree char *name = g_strndup(use->start, MIN(use->length, MOST_NAME));
        g_autofree char *place = g_regex_escape_string(file, -1);
        g_autofree char *said = g_strdup_printf("^%s:%d:.*uninitialized", place, use->line);
        if (!has_match(warnings->str, said)) {
            g_string_append_printf(warnings,
                                   "%s%s:%d: warning: '%s' is used before it is given a value.\n"
                                   "    C does not start it at zero: give it a value on line %d.",
                                   warnings->len > 0 ? "\n" : "", file, use->line, name,
                                   local->name->line);
            warned++;
        }
    }
}
