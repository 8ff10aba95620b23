/* What the reader of statements shares with the reader of expressions. */
#pragma once

#include "source/code.h"

#define OTHER_TYPES "void float double struct union enum"
#define QUALIFIERS "const volatile restrict static extern inline register auto _Thread_local"

/* What is beyond these is left unread, so that no text can use up the stack or take long. */
enum { MOST_DEPTH = 100, MOST_NODES = 16000, LONGEST_EXPRESSION = 1000, MOST_IN_SCOPE = 300 };

typedef struct {
    Code *code;
    const SourceFile *file;
    const CToken *at;
    Node *function, *scope;
    GHashTable *globals;       /* from a name to its variable, function or macro */
    GHashTable *whole_members; /* the names of fields that hold whole numbers */
    int depth;
    bool is_lost; /* the expression in hand cannot be read */
} Reader;

static inline bool reader_is_full(const Reader *reader)
{
    return reader->code->nodes->len > MOST_NODES;
}

/* Moves past the token if it is one of these words. */
static inline bool take(Reader *reader, const char *words)
{
    bool is_there = c_token_is(reader->at, words);
    reader->at += is_there;
    return is_there;
}

/* A node that starts at the reader's token. It becomes the last child of `parent`, if given. */
Node *reader_add(Reader *reader, NodeKind kind, Node *parent);

/* What a name stands for here, or NULL. */
Node *reader_look_up(const Reader *reader, const CToken *name);

/* Reads all that is before `end` as one expression, or else passes over it as a NODE_UNREAD. */
Node *reader_expression(Reader *reader, const CToken *end, Node *parent);

/* The next name that is declared with the type `shared`, which is read first unless the reader is
 * just after a comma. NULL for anything harder than stars, a name and brackets. */
Node *reader_declarator(Reader *reader, Node *shared);

/* Passes over all that is before `end`, and pins what it names. */
void reader_skip(Reader *reader, const CToken *end);
