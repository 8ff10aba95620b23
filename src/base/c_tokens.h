/* The words of C text. Macros are not expanded, and any text at all can be given. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Looking no further keeps the work linear in the length of the text. */
enum { MOST_TOKENS_AHEAD = 2000 };

typedef struct {
    const char *start;
    size_t length; /* 0 for the one that ends the list */
    int line;
} CToken;

/* Without these, comments and directives are passed over, and a literal is one token. */
typedef enum {
    C_TOKENS_CODE = 0,
    C_TOKENS_WHOLE_DIRECTIVES = 1 << 0, /* each is one token */
    C_TOKENS_IN_DIRECTIVES = 1 << 1,    /* the rest: what is inside is read as code */
    C_TOKENS_IN_LITERALS = 1 << 2,
    C_TOKENS_IN_COMMENTS = 1 << 3,
} CTokenFlags;

/* CToken. There is a made-up semicolon first, so that every token has one before it. */
GArray *c_tokens_of(const char *text, CTokenFlags flags);

/* The same for the inside of a directive that is one token. */
GArray *c_tokens_in_directive(const CToken *directive);

static inline const CToken *c_tokens_first(const GArray *tokens)
{
    return &g_array_index(tokens, CToken, 1);
}

/* `words` are parted by spaces. */
bool c_token_is(const CToken *token, const char *words);
bool c_token_is_name(const CToken *token);
bool c_token_equal(const CToken *a, const CToken *b);

/* 1 for an opening bracket of any shape, -1 for a closing one, and otherwise 0. */
int c_token_nesting(const CToken *token);

/* The bracket that closes this one, or the end of the list. */
const CToken *c_token_closing(const CToken *opening);

/* The comma, semicolon or closing bracket that ends the expression, if it is within reach. */
const CToken *c_token_expression_end(const CToken *at);
