/* Splits XML as people type it into text, comments and tags. It judges no structure. */
#pragma once

#include "world/read.h"

typedef struct {
    const char *start, *end;
} Span;

typedef enum {
    TOKEN_END,
    TOKEN_CUT, /* the text ends inside a tag or a comment */
    TOKEN_TEXT,
    TOKEN_COMMENT,
    TOKEN_INSTRUCTION, /* <?...?> */
    TOKEN_DOCTYPE,
    TOKEN_OPEN,
    TOKEN_CLOSE,
} TokenType;

typedef struct {
    const char *start; /* in the text */
    size_t name;       /* where its name is in Markup.strings, without any prefix that is ours */
    size_t value;      /* and its value, with references replaced */
} MarkupAttribute;

typedef struct {
    TokenType type;
    Span whole;
    Span inside;      /* of text, a comment or an instruction */
    const char *name; /* of a tag: in lower case, without its prefix */
    bool is_empty;    /* it ends with /> */
    size_t count;
    MarkupAttribute attributes[WORLD_MAX_ATTRIBUTES];
} Token;

typedef struct {
    const char *file; /* for messages */
    const char *text, *at;
    bool in_world; /* elsewhere, only the tags of the format are tags */
    bool nesting_failed;
    GHashTable *entities; /* name to text; to NULL where that is not plain text */
    GString *strings;
    Token token; /* the latest */
} Markup;

Markup *markup_new(const char *file, const char *text);
void markup_free(Markup *markup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Markup, markup_free)

/* Reads the next token into markup->token. */
bool markup_next(Markup *markup, GError **error);

static inline const char *markup_string(const Markup *markup, size_t where)
{
    return markup->strings->str + where;
}

/* An element that never holds others: an agent, update, wait or kill. */
bool markup_is_leaf(const char *name);

/* Counts from the top of the text, so it is for messages that are rare. */
int markup_line(const Markup *markup, const char *at);
bool markup_fail(const Markup *markup, const char *at, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* For markup*.c alone. */
const char *markup_skip_blanks(const char *at);
const char *markup_comment_inside(const char *at); /* NULL if no comment starts here */
bool markup_read_comment(Markup *markup, GError **error);
bool markup_read_tag(Markup *markup, const char *name, GError **error);

/* Appends a name in its plain form, with a zero after it, and returns where it ends. */
const char *markup_read_name(GString *strings, const char *at);
