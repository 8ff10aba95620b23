/* The words of a C file, without its comments and directives. Macros are not expanded. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Looking no further keeps the work linear in the length of the text. */
enum { MOST_TOKENS_AHEAD = 2000 };

typedef struct {
    const char *start;
    size_t length; /* 0 for the one that ends the list */
    int line;
} Token;

/* There is a made-up semicolon first, so that every token has one before it. */
GArray *tokens_of(const char *text);

/* `words` are parted by spaces. */
bool token_is(const Token *token, const char *words);
bool token_is_name(const Token *token);

/* The comma, semicolon or closing bracket that ends the expression, if it is within reach. */
const Token *expression_end(const Token *at);
