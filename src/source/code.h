/* A student's files as a tree of functions, statements and expressions, with their scopes.
 *
 * Any text at all can be given. Macros are not expanded, and what cannot be read becomes a
 * NODE_UNREAD, which is never changed or watched. */
#pragma once

#include "base/c_tokens.h"
#include "runner/runner.h"

#define WHOLE_TYPES                                                                                \
    "int long short unsigned signed char size_t bool _Bool Category uint8_t int32_t uint32_t "     \
    "int64_t uint64_t"

/* The comments give each kind's children, in order. */
typedef enum {
    NODE_UNREAD,
    NODE_NUMBER,
    NODE_STRING,
    NODE_NAME,
    NODE_MEMBER, /* what is before the dot or the arrow */
    NODE_INDEX,  /* the array, the index */
    NODE_CALL,   /* the function, the arguments */
    NODE_UNARY,
    NODE_CAST,
    NODE_BINARY,
    NODE_ASSIGN, /* the target, and the value unless it is ++ or -- */
    NODE_CHOICE, /* the three parts of ?: */
    NODE_GROUP,  /* what is in the parentheses */
    NODE_LIST,   /* the values in the braces */

    NODE_TEST,        /* the condition of an `if`, a loop or a ?:, unless it is empty */
    NODE_VARIABLE,    /* its first value, if it is given one */
    NODE_DECLARATION, /* its variables */
    NODE_EXPRESSION,  /* an expression and a semicolon */
    NODE_JUMP,        /* break, continue or goto */
    NODE_RETURN,
    NODE_LABEL,
    NODE_END,   /* the closing brace of a block */
    NODE_BLOCK, /* its statements, and then its end */
    NODE_IF,    /* the test, one or two statements */
    NODE_LOOP,  /* its parts, in the order of the text */
    NODE_SWITCH,
    NODE_FUNCTION, /* its parameters, its body */
    NODE_MACRO,
} NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    int site; /* its index in the Code */
    const SourceFile *file;
    const CToken *first, *last;
    const CToken *word; /* its operator or keyword, or the name that it declares */
    Node *parent, *child, *next;
    Node *function; /* that it is in, or NULL */
    Node *scope;    /* the latest local variable in sight, whose own `scope` is the one before */
    Node *meaning;  /* of a name: the student's variable, function or macro; or NULL */

    /* For variables, functions and macros. */
    const CToken *type; /* the last word of its type, before any star */
    bool is_pointer, is_array, is_static, is_const;
    bool is_whole;  /* it holds a whole number. Expressions have this too. */
    bool is_pinned; /* a use, a prototype or something that was not read depends on its type */
};

typedef struct {
    const GPtrArray *files; /* SourceFile; they must outlast it */
    GPtrArray *nodes;       /* by site. The first stands for no place at all. */
    GPtrArray *tokens;
} Code;

Code *code_parse(const GPtrArray *files);
void code_free(Code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_free)

static inline Node *code_node(const Code *code, int site)
{
    return code->nodes->pdata[site];
}

static inline bool node_is(const Node *node, NodeKind kind, const char *words)
{
    return node != NULL && node->kind == kind && (words == NULL || c_token_is(node->word, words));
}

static inline bool node_is_in_deliberate(const Node *node)
{
    return node_is(node->function, NODE_FUNCTION, "deliberate");
}

/* What is inside any parentheses. */
static inline const Node *node_inner(const Node *node)
{
    return node_is(node, NODE_GROUP, NULL) ? node_inner(node->child) : node;
}

/* The node itself if it is of this kind, or else the nearest such one round it, or NULL. */
static inline const Node *node_within(const Node *node, NodeKind kind)
{
    return node == NULL || node->kind == kind ? node : node_within(node->parent, kind);
}

bool node_is_void(const Node *node);

/* Whether a copy of its value would serve the code as well as the expression itself. */
bool node_has_value(const Node *node);

/* Whether a double would do here as well as a whole number. */
bool node_may_be_real(const Node *node);

/* The functions that a call can be turned to, its own first: those of the same shape. */
GPtrArray *node_callees(const Code *code, const Node *call);
