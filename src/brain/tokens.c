#include "brain/tokens.h"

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

GArray *tokens_of(const char *text)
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

bool token_is(const Token *token, const char *words)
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

bool token_is_name(const Token *token)
{
    return token->length > 0 && is_name_byte(*token->start) && !g_ascii_isdigit(*token->start);
}

const Token *expression_end(const Token *at)
{
    for (int depth = 0, seen = 0; at->length > 0 && seen < MOST_TOKENS_AHEAD; at++, seen++) {
        depth += (int)token_is(at, "( [ {") - (int)token_is(at, ") ] }");
        if (depth < 0 || token_is(at, ";") || (depth == 0 && token_is(at, ","))) {
            break;
        }
    }
    return at;
}
