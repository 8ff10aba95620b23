#include "runner/rewrite.h"

#include <string.h>

#define GUARD "FLOCKER_H"

/* An item is a directive, a declaration or a function. Returns its last token. */
static const CToken *item_end(const CToken *at)
{
    for (bool is_directive = *at->start == '#'; !is_directive && at[1].length > 0; at++) {
        bool is_body = c_token_is(at, "{") && c_token_is(at - 1, ")");
        at = c_token_nesting(at) > 0 ? c_token_closing(at) : at;
        if (at->length == 0) {
            return at - 1;
        }
        if (is_body || c_token_is(at, ";") || at[1].length == 0) {
            break;
        }
    }
    return at;
}

static void add_name(GPtrArray *names, const CToken *name)
{
    g_ptr_array_add(names, g_strndup(name->start, name->length));
}

/* Those that it gives a meaning to. An #include is known by its file. */
static GPtrArray *item_names(const CToken *first, const CToken *last)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    if (*first->start == '#') {
        g_autofree char *text = g_strndup(first->start + 1, first->length - 1);
        g_autoptr(GArray) tokens = c_tokens_of(text, C_TOKENS_CODE);
        const CToken *word = c_tokens_first(tokens);
        if (c_token_is(word, "define undef") && word[1].length > 0) {
            add_name(names, word + 1);
        } else if (c_token_is(word, "include") && word[1].length > 0) {
            add_name(names, c_token_is(word + 1, "<") && word[2].length > 0 ? word + 2 : word + 1);
        }
        return names;
    }
    bool is_enum = false;
    for (const CToken *at = first; at <= last; at++) {
        is_enum |= c_token_is(at, "enum");
        if (c_token_is(at, "=")) {
            at = MAX(c_token_expression_end(at) - 1, at);
        } else if (at + 3 < last && c_token_is(at + 1, "(") && c_token_is(at + 2, "*")) {
            add_name(names, at + 3); /* a pointer to a function */
        } else if (c_token_nesting(at) > 0 && !(is_enum && c_token_is(at, "{"))) {
            at = c_token_closing(at);
        } else if (c_token_is_name(at) && c_token_is(at + 1, "( [ { } = , ;") &&
                   !c_token_is(at, "struct union enum __attribute__")) {
            add_name(names, at);
        }
    }
    return names;
}

static NameUse item_use(const CToken *first, const CToken *last, bool is_conditional)
{
    if (*first->start == '#') {
        return NAME_MACRO |
               (memchr(first->start + 1, '#', first->length - 1) != NULL ? NAME_QUOTING : 0);
    }
    NameUse use = NAME_DEFINED | NAME_SHARED | (is_conditional ? 0 : NAME_CERTAIN);
    const CToken *at = first;
    for (; c_token_is_name(at) || c_token_is(at, "*"); at++) {
        if (c_token_is(at, "extern") && c_token_is(last, ";")) {
            return NAME_PROMISED;
        }
        use &= c_token_is(at, "static typedef") ? ~(NameUse)NAME_SHARED : use;
    }
    bool is_prototype = c_token_is(at, "(") && !c_token_is(at + 1, "*") && c_token_is(last, ";");
    return is_prototype && (use & NAME_SHARED) != 0 ? NAME_PROMISED : use;
}

static GHashTable *add_names(GHashTable *declared, const char *text)
{
    g_autoptr(GArray) tokens = c_tokens_of(text, C_TOKENS_WHOLE_DIRECTIVES);
    /* A header's guard is no condition. */
    const CToken *first = c_tokens_first(tokens);
    int conditions = first->length > 0 && strncmp(first->start, "#ifndef", 7) == 0 ? -1 : 0;
    for (const CToken *at = c_tokens_first(tokens); at->length > 0; at = item_end(at) + 1) {
        const char *directive =
            *at->start == '#' ? at->start + 1 + strspn(at->start + 1, " \t") : "";
        conditions += (strncmp(directive, "if", 2) == 0) -
                      (conditions > 0 && strncmp(directive, "endif", 5) == 0);
        NameUse use = item_use(at, item_end(at), conditions > 0);
        g_autoptr(GPtrArray) names = item_names(at, item_end(at));
        for (guint i = 0; i < names->len; i++) {
            NameUse before = GPOINTER_TO_UINT(g_hash_table_lookup(declared, names->pdata[i]));
            g_hash_table_insert(declared, g_strdup(names->pdata[i]),
                                GUINT_TO_POINTER(before | use));
        }
    }
    return declared;
}

GHashTable *names_declared_in(const char *text)
{
    return add_names(g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), text);
}

GHashTable *names_declared(const Source *source, size_t count)
{
    GHashTable *declared = names_declared_in("");
    for (size_t i = 0; i < count; i++) {
        add_names(declared, source_file(source, i)->text);
    }
    return declared;
}

NameUse names_use(GHashTable *names, const CToken *name)
{
    g_autofree char *text = g_strndup(name->start, name->length);
    return GPOINTER_TO_UINT(g_hash_table_lookup(names, text));
}

char *own_header_additions(const char *theirs, const char *ours)
{
    g_autoptr(GHashTable) declared = names_declared_in(ours);
    g_autoptr(GString) kept = g_string_new(theirs);
    g_autoptr(GArray) tokens = c_tokens_of(theirs, C_TOKENS_WHOLE_DIRECTIVES);
    bool adds = false;
    for (const CToken *at = c_tokens_first(tokens); at->length > 0; at = item_end(at) + 1) {
        const CToken *last = item_end(at);
        g_autoptr(GPtrArray) names = item_names(at, last);
        bool is_ours = false;
        for (guint i = 0; i < names->len; i++) {
            is_ours |= g_hash_table_contains(declared, names->pdata[i]);
        }
        adds |= !is_ours && names->len > 0;
        /* Their copy still needs a guard, under a name that ours has not used up. */
        if (!is_ours || (names->len == 1 && g_str_equal(names->pdata[0], GUARD))) {
            continue;
        }
        for (const char *byte = at->start; byte < last->start + last->length; byte++) {
            kept->str[byte - theirs] = *byte == '\n' ? '\n' : ' ';
        }
    }
    return adds ? replace_matches(kept->str, "\\b" GUARD "\\b", "YOUR_" GUARD) : NULL;
}
