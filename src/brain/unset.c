#include "brain/unset.h"

#include <stdbool.h>
#include <string.h>

/* These keep the work linear in the length of the text. */
enum { MOST_TOKENS_AHEAD = 2000, MOST_WARNINGS = 10, MOST_NAME = 80 };

typedef struct {
    const char *start;
    size_t length; /* 0 for the one that ends the list */
    int line;
} Token;

typedef struct {
    const Token *name;
    const Token *last; /* of its declarator */
    const Token *end;  /* the semicolon of its declaration */
} Local;

/* ---- Tokens --------------------------------------------------------------------------------- */

static bool is_name_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (guchar)byte >= 0x80;
}

/* The first of `stops` that no backslash escapes, or the end. */
static const char *unescaped(const char *at, const char *stops)
{
    while (strchr(stops, *at) == NULL) {
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    }
    return at;
}

/* Past a space, a comment or a directive; `at` itself if a token starts there. */
static const char *past_filler(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        for (at += 2; *at != '\0' && !(at[0] == '*' && at[1] == '/'); at++) {
        }
        return *at != '\0' ? at + 2 : at;
    }
    if (at[0] == '#' || (at[0] == '/' && at[1] == '/')) {
        return unescaped(at, "\n");
    }
    return g_ascii_isspace(*at) ? at + 1 : at;
}

static const char *past_token(const char *at)
{
    if (*at == '"' || *at == '\'') {
        const char *close = unescaped(at + 1, *at == '"' ? "\"\n" : "'\n");
        return *close == *at ? close + 1 : close;
    }
    if (!is_name_byte(*at)) {
        bool is_pair = (at[1] == '=' && strchr("+-*/|&=!<>", *at) != NULL) ||
                       (at[1] == *at && strchr("+-&", *at) != NULL) || (*at == '-' && at[1] == '>');
        return at + (is_pair ? 2 : 1);
    }
    while (is_name_byte(*at)) {
        at++;
    }
    return at;
}

/* There is a made-up semicolon first, so that every token has one before it. */
static GArray *tokens_of(const char *text)
{
    GArray *tokens = g_array_new(TRUE, TRUE, sizeof(Token));
    Token token = {";", 1, 1};
    g_array_append_val(tokens, token);
    for (const char *at = text; *at != '\0';) {
        const char *next = past_filler(at);
        if (next == at) {
            next = past_token(at);
            token = (Token){at, (size_t)(next - at), token.line};
            g_array_append_val(tokens, token);
        }
        for (; at < next; at++) {
            token.line += *at == '\n';
        }
    }
    return tokens;
}

/* `words` are parted by spaces. */
static bool is(const Token *token, const char *words)
{
    while (*words != '\0') {
        size_t length = strcspn(words, " ");
        if (length == token->length && strncmp(words, token->start, length) == 0) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

static bool is_name(const Token *token)
{
    return token->length > 0 && is_name_byte(*token->start) && !g_ascii_isdigit(*token->start);
}

static bool same(const Token *a, const Token *b)
{
    return a->length == b->length && a->length > 0 && strncmp(a->start, b->start, a->length) == 0;
}

/* The comma, semicolon or closing bracket that ends the expression, if it is within reach. */
static const Token *expression_end(const Token *at)
{
    for (int depth = 0, seen = 0; at->length > 0 && seen < MOST_TOKENS_AHEAD; at++, seen++) {
        depth += (int)is(at, "( [ {") - (int)is(at, ") ] }");
        if (depth < 0 || is(at, ";") || (depth == 0 && is(at, ","))) {
            break;
        }
    }
    return at;
}

/* ---- Declarations --------------------------------------------------------------------------- */

/* The name in "const double *name", or NULL if the statement declares no automatic variable. */
static const Token *first_declared(const Token *start)
{
    const Token *at = start;
    for (; is_name(at) || (at > start && is(at, "*")); at++) {
        if (is(at, "return goto else do case sizeof typedef extern static _Thread_local")) {
            return NULL;
        }
    }
    bool is_declared =
        at - start >= 2 && is_name(at - 1) && !is(at - 2, "struct union enum") && is(at, "; , = [");
    return is_declared ? at - 1 : NULL;
}

/* Returns the last token that it has dealt with. */
static const Token *read_declaration(const Token *name, GArray *locals)
{
    guint first = locals->len;
    const Token *end = name;
    while (is_name(name)) {
        end = expression_end(name);
        const Token *at = name;
        while (at < end && !is(at, "= (")) {
            at++;
        }
        if (at == end) {
            Local local = {name, end - 1, NULL};
            g_array_append_val(locals, local);
        }
        if (!is(end, ",")) {
            break;
        }
        for (name = end + 1; is(name, "* const volatile restrict"); name++) {
        }
    }
    if (!is(end, ";")) {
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
    for (const Token *at = &g_array_index(tokens, Token, 1); at->length > 0; at++) {
        if (is(at, "{")) {
            bool is_block = others == 0 && is(at - 1, blocks > 0 ? ") ; { } : else do" : ")");
            ++*(is_block ? &blocks : &others);
        } else if (is(at, "}")) {
            --*(others > 0 ? &others : &blocks);
        } else if (blocks > 0 && others == 0 &&
                   (is(at - 1, "; { }") || (is(at - 1, "(") && is(at - 2, "for")))) {
            const Token *name = first_declared(at);
            at = name != NULL ? read_declaration(name, locals) : at;
        }
    }
    return locals;
}

static bool is_array(const Local *local)
{
    return local->last != local->name;
}

static void copy_through(GString *copy, const char **from, const Token *token)
{
    const char *to = token->start + token->length;
    g_string_append_len(copy, *from, to - *from);
    *from = to;
}

char *unset_zeroed(const char *text)
{
    g_autoptr(GArray) tokens = tokens_of(text);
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
            copy_through(copy, &text, local->name);
            g_string_append(copy, " = {0}");
        }
        if (i + 1 == locals->len || local[1].end != local->end) {
            copy_through(copy, &text, local->end);
            g_string_append(copy, clearing->str);
            g_string_truncate(clearing, 0);
        }
    }
    return g_string_free(g_string_append(copy, text), FALSE);
}

/* ---- Uses ----------------------------------------------------------------------------------- */

static bool mentions(const Token *token, const Local *local)
{
    return same(token, local->name) && !is(token - 1, ". ->");
}

/* As in "n++", "sum.fx += x", "sum = force_add(sum, x)" and "return sum". */
static bool builds_on(const Token *use, const Local *local)
{
    const Token *after = use + 1;
    while (is(after, ".") && is_name(after + 1)) {
        after += 2;
    }
    if (is(use - 1, "++ -- return") || is(after, "++ -- += -= *= /= |= &=")) {
        return true;
    }
    const Token *end = is(after, "=") ? expression_end(after) : after;
    for (const Token *at = after; at < end; at++) {
        if (is(at, "sizeof =") && at > after) {
            return false;
        }
        if (mentions(at, local) && !is(at - 1, "&")) {
            return true;
        }
    }
    return false;
}

static const Token *first_use(const Local *local)
{
    const Token *at = local->last + 1;
    for (int depth = 0, seen = 0; at->length > 0 && depth >= 0 && seen < MOST_TOKENS_AHEAD;
         at++, seen++) {
        if (mentions(at, local)) {
            return at;
        }
        depth += (int)is(at, "{") - (int)is(at, "}");
    }
    return NULL;
}

void unset_warn(GString *warnings, const char *file, const char *text)
{
    enum { MOST_LOCALS = 1000 };
    g_autoptr(GArray) tokens = tokens_of(text);
    g_autoptr(GArray) locals = locals_in(tokens);
    for (guint i = 0, warned = 0; i < MIN(locals->len, MOST_LOCALS) && warned < MOST_WARNINGS;
         i++) {
        const Local *local = &g_array_index(locals, Local, i);
        const Token *use = is_array(local) ? NULL : first_use(local);
        if (use == NULL || !builds_on(use, local)) {
            continue;
        }
        g_autofree char *name = g_strndup(use->start, MIN(use->length, MOST_NAME));
        g_autofree char *place = g_regex_escape_string(file, -1);
        g_autofree char *said = g_strdup_printf("^%s:%d:.*uninitialized", place, use->line);
        if (!g_regex_match_simple(said, warnings->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0)) {
            g_string_append_printf(warnings,
                                   "%s%s:%d: warning: '%s' is used before it is given a value.\n"
                                   "    C does not start it at zero: give it a value on line %d.",
                                   warnings->len > 0 ? "\n" : "", file, use->line, name,
                                   local->name->line);
            warned++;
        }
    }
}
