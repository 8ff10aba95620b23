#include "base/c_tokens.h"

#include <string.h>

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

static const char *past_comment(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        for (at += 2; *at != '\0' && !(at[0] == '*' && at[1] == '/'); at++) {
        }
        return *at != '\0' ? at + 2 : at;
    }
    return at[0] == '/' && at[1] == '/' ? unescaped(at, "\n") : at;
}

static const char *past_literal(const char *at)
{
    if (*at != '"' && *at != '\'') {
        return at;
    }
    const char *close = unescaped(at + 1, *at == '"' ? "\"\n" : "'\n");
    return *close == *at ? close + 1 : close;
}

/* A comment in it may run over several lines. */
static const char *past_directive(const char *at)
{
    while (*(at = unescaped(at, "\n/\"'")) != '\0' && *at != '\n') {
        at = MAX(MAX(past_comment(at), past_literal(at)), at + 1);
    }
    return at;
}

/* `at` itself if a token starts there. */
static const char *past_filler(const char *at, CTokenFlags flags)
{
    if (*at == '#' && (flags & (C_TOKENS_WHOLE_DIRECTIVES | C_TOKENS_IN_DIRECTIVES)) == 0) {
        return past_directive(at);
    }
    if (g_ascii_isspace(*at)) {
        return at + 1;
    }
    return (flags & C_TOKENS_IN_COMMENTS) == 0 ? past_comment(at) : at;
}

static const char *past_token(const char *at, CTokenFlags flags)
{
    if (*at == '#' && (flags & C_TOKENS_WHOLE_DIRECTIVES) != 0) {
        return past_directive(at);
    }
    if ((*at == '"' || *at == '\'') && (flags & C_TOKENS_IN_LITERALS) == 0) {
        return past_literal(at);
    }
    bool is_number = g_ascii_isdigit(at[*at == '.']);
    if (!is_name_byte(*at) && !is_number) {
        at += at[1] == *at && strchr("<>", *at) != NULL && at[2] == '=';
        bool is_pair = (at[1] == '=' && strchr("+-*/%^|&=!<>", *at) != NULL) ||
                       (at[1] == *at && strchr("+-&|<>", *at) != NULL) ||
                       (*at == '-' && at[1] == '>');
        return at + (is_pair ? 2 : 1);
    }
    while (is_name_byte(*at) || (is_number && *at == '.')) {
        at += is_number && strchr("eE", *at) != NULL && (at[1] == '-' || at[1] == '+') ? 2 : 1;
    }
    return at;
}

static GArray *tokens_between(const char *text, const char *end, int line, CTokenFlags flags)
{
    GArray *tokens = g_array_new(TRUE, TRUE, sizeof(CToken));
    CToken token = {";", 1, line};
    g_array_append_val(tokens, token);
    for (const char *at = text; at < end;) {
        const char *next = past_filler(at, flags);
        if (next == at) {
            next = past_token(at, flags);
            token = (CToken){at, (size_t)(next - at), token.line};
            g_array_append_val(tokens, token);
        }
        for (; at < next; at++) {
            token.line += *at == '\n';
        }
    }
    return tokens;
}

GArray *c_tokens_of(const char *text, CTokenFlags flags)
{
    return tokens_between(text, text + strlen(text), 1, flags);
}

GArray *c_tokens_in_directive(const CToken *directive)
{
    return tokens_between(directive->start, directive->start + directive->length, directive->line,
                          C_TOKENS_IN_DIRECTIVES);
}

bool c_token_is(const CToken *token, const char *words)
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

bool c_token_is_name(const CToken *token)
{
    return token->length > 0 && is_name_byte(*token->start) && !g_ascii_isdigit(*token->start);
}

bool c_token_equal(const CToken *a, const CToken *b)
{
    return a->length == b->length && a->length > 0 && memcmp(a->start, b->start, a->length) == 0;
}

int c_token_nesting(const CToken *token)
{
    return (int)c_token_is(token, "( [ {") - (int)c_token_is(token, ") ] }");
}

const CToken *c_token_closing(const CToken *opening)
{
    const CToken *at = opening;
    for (int depth = 0; at->length > 0 && (depth += c_token_nesting(at)) > 0; at++) {
    }
    return at;
}

const CToken *c_token_expression_end(const CToken *at)
{
    for (int depth = 0, seen = 0; at->length > 0 && seen < MOST_TOKENS_AHEAD; at++, seen++) {
        depth += c_token_nesting(at);
        if (depth < 0 || c_token_is(at, ";") || (depth == 0 && c_token_is(at, ","))) {
            break;
        }
    }
    return at;
}
