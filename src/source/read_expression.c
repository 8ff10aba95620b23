#include "source/reader.h"

#include <string.h>

enum { ASSIGNMENT = 1, CHOICE = 2 };

/* From the loosest to the tightest. */
static const char *const operators[] = {",",     "= += -= *= /= %= &= |= ^= <<= >>=",
                                        "?",     "||",
                                        "&&",    "|",
                                        "^",     "&",
                                        "== !=", "< > <= >=",
                                        "<< >>", "+ -",
                                        "* / %"};

static Node *adopt(Node *parent, Node *child)
{
    Node **place = &parent->child;
    while (*place != NULL) {
        place = &(*place)->next;
    }
    child->parent = parent;
    return *place = child;
}

Node *reader_add(Reader *reader, NodeKind kind, Node *parent)
{
    Node *node = g_new(Node, 1);
    *node = (Node){
        kind,       (int)reader->code->nodes->len, reader->file,          reader->at, reader->at,
        reader->at, .function = reader->function,  .scope = reader->scope};
    g_ptr_array_add(reader->code->nodes, node);
    return parent != NULL ? adopt(parent, node) : node;
}

Node *reader_look_up(const Reader *reader, const CToken *name)
{
    Node *variable = reader->scope;
    for (int i = 0; variable != NULL && i < MOST_IN_SCOPE; i++, variable = variable->scope) {
        if (c_token_equal(variable->word, name)) {
            return variable;
        }
    }
    g_autofree char *text = g_strndup(name->start, name->length);
    return g_hash_table_lookup(reader->globals, text);
}

void reader_skip(Reader *reader, const CToken *end)
{
    for (; reader->at < end; reader->at++) {
        Node *named = c_token_is_name(reader->at) ? reader_look_up(reader, reader->at) : NULL;
        if (named != NULL && named->kind != NODE_MACRO) {
            named->is_pinned = true;
        }
    }
}

static Node *finish(Reader *reader, Node *node, const char *closing)
{
    reader->is_lost |= closing != NULL && !take(reader, closing);
    node->last = reader->at - 1;
    return node;
}

/* A node whose operator is the reader's token, and whose first child has been read. */
static Node *build_on(Reader *reader, NodeKind kind, Node *child)
{
    Node *node = reader_add(reader, kind, NULL);
    node->first = adopt(node, child)->first;
    return node;
}

static Node *read_operators(Reader *reader, size_t loosest);

/* The rest of a list of arguments or of first values. */
static Node *read_items(Reader *reader, Node *node, const char *closing)
{
    for (reader->at++; !reader->is_lost && !c_token_is(reader->at, closing);) {
        while (c_token_is(reader->at, ".") && c_token_is_name(reader->at + 1)) {
            reader->at += 2 + c_token_is(reader->at + 2, "=");
        }
        adopt(node, read_operators(reader, ASSIGNMENT));
        if (!take(reader, ",")) {
            break;
        }
    }
    return finish(reader, node, closing);
}

static bool is_cast(const Reader *reader)
{
    const CToken *name = reader->at + 1;
    if (!c_token_is(reader->at, "(") || !c_token_is_name(name)) {
        return false;
    }
    const CToken *end = c_token_closing(reader->at);
    return c_token_is(name, WHOLE_TYPES " " OTHER_TYPES " " QUALIFIERS) ||
           c_token_is(end - 1, "*") ||
           (end->length > 0 && (c_token_is(end + 1, "{") || c_token_is_name(end + 1)));
}

/* Whether it is a macro with # or ## in it, whose arguments must stay as they are spelt. */
static bool quotes_arguments(const Node *named)
{
    bool quotes = false;
    if (node_is(named, NODE_MACRO, NULL) && !named->is_pinned) {
        for (const CToken *at = named->word; at->length > 0; at++) {
            quotes |= *at->start == '#';
        }
    }
    return quotes;
}

static Node *read_primary(Reader *reader)
{
    const CToken *at = reader->at;
    Node *node = reader_add(reader, NODE_UNREAD, NULL);
    if (at->length == 0 || (c_token_is(at, "sizeof") && !c_token_is(at + 1, "("))) {
        reader->is_lost = true;
    } else if (c_token_is(at, "{")) {
        node->kind = NODE_LIST;
        return read_items(reader, node, "}");
    } else if (c_token_is(at, "sizeof _Alignof offsetof va_arg assert _Generic") &&
               c_token_is(at + 1, "(")) {
        node->is_whole = true;
        reader_skip(reader, c_token_closing(at + 1));
        return finish(reader, node, ")");
    } else if (c_token_is(at + 1, "(") && quotes_arguments(reader_look_up(reader, at))) {
        node->kind = NODE_NAME; /* the whole use stands for one value */
        reader_skip(reader, c_token_closing(at + 1));
        return finish(reader, node, ")");
    } else if (take(reader, "(")) {
        node->kind = NODE_GROUP;
        reader->is_lost |= c_token_is(reader->at, "{");
        node->is_whole = adopt(node, read_operators(reader, 0))->is_whole;
        return finish(reader, node, ")");
    } else if (c_token_is_name(reader->at++)) {
        node->kind = NODE_NAME;
        node->meaning = reader_look_up(reader, at);
        /* Any other name that is not the student's is most likely one of an enum. */
        node->is_whole = node->meaning != NULL ? node->meaning->is_whole
                         : c_token_is(at + 1, "(")
                             ? c_token_is(at, "abs rand")
                             : strncmp(at->start, "M_", 2) != 0 &&
                                   !c_token_is(at, "INFINITY NAN HUGE_VAL DBL_MAX FLT_MAX");
        /* Parentheses round a macro such as `a + b` or `x / HALF_PI` would change the meaning. */
        reader->is_lost |=
            node->meaning != NULL && node->meaning->kind == NODE_MACRO &&
            (node->meaning->is_pinned || (c_token_is(at - 1, "/") && !node->meaning->is_const));
    } else if (*at->start == '"' || *at->start == '\'') {
        node->kind = *at->start == '"' ? NODE_STRING : NODE_UNREAD;
    } else {
        node->kind = NODE_NUMBER;
        node->is_whole = strspn(at->start, "0123456789uUlL") >= at->length;
        reader->is_lost |= !g_ascii_isdigit(at->start[*at->start == '.']);
    }
    return node;
}

static Node *read_postfix(Reader *reader, Node *node)
{
    while (!reader->is_lost && c_token_is(reader->at, "( [ . -> ++ --")) {
        bool is_whole = node->is_whole;
        if (c_token_is(reader->at, "(")) {
            node = read_items(reader, build_on(reader, NODE_CALL, node), ")");
        } else if (c_token_is(reader->at, "[")) {
            node = read_items(reader, build_on(reader, NODE_INDEX, node), "]");
            reader->is_lost |= node->child->next == NULL;
        } else if (c_token_is(reader->at, "++ --")) {
            node = finish(reader, build_on(reader, NODE_ASSIGN, node), "++ --");
        } else {
            node = build_on(reader, NODE_MEMBER, node);
            const CToken *name = node->last = ++reader->at;
            reader->is_lost |= !c_token_is_name(name);
            reader->at += !reader->is_lost;
            g_autofree char *text = g_strndup(name->start, name->length);
            is_whole = c_token_is(name, "r g b category id signal") ||
                       g_hash_table_contains(reader->whole_members, text);
        }
        node->is_whole = is_whole;
    }
    return node;
}

static Node *read_unary(Reader *reader)
{
    reader->is_lost |= ++reader->depth > MOST_DEPTH;
    Node *node = NULL;
    if (reader->is_lost) {
        node = reader_add(reader, NODE_UNREAD, NULL);
    } else if (is_cast(reader)) {
        node = reader_add(reader, NODE_CAST, NULL);
        reader_skip(reader, c_token_closing(reader->at));
        node->word = node->type = reader->at - 1;
        node->is_whole = c_token_is(node->type, WHOLE_TYPES);
        reader->is_lost |= !take(reader, ")");
        node->last = adopt(node, read_unary(reader))->last;
    } else if (c_token_is(reader->at, "- + ! ~ * & ++ --")) {
        node = reader_add(reader, c_token_is(reader->at, "++ --") ? NODE_ASSIGN : NODE_UNARY, NULL);
        reader->at++;
        node->last = adopt(node, read_unary(reader))->last;
        node->is_whole = node->child->is_whole || c_token_is(node->word, "!");
    } else {
        node = read_postfix(reader, read_primary(reader));
    }
    reader->depth--;
    return node;
}

static Node *read_operators(Reader *reader, size_t loosest)
{
    Node *left = read_unary(reader);
    for (size_t level = G_N_ELEMENTS(operators); level-- > loosest && !reader->is_lost;) {
        while (!reader->is_lost && c_token_is(reader->at, operators[level])) {
            if (level == CHOICE) {
                left = finish(reader, build_on(reader, NODE_TEST, left), NULL);
            }
            NodeKind kind = level == CHOICE ? NODE_CHOICE : NODE_BINARY;
            Node *node = build_on(reader, level == ASSIGNMENT ? NODE_ASSIGN : kind, left);
            reader->at++;
            if (level == CHOICE) {
                left = adopt(node, read_operators(reader, 0));
                finish(reader, node, ":");
            }
            Node *right = adopt(node, read_operators(reader, level + (level > CHOICE || !level)));
            node->is_whole = c_token_is(node->word, "+ - * / ? ,")
                                 ? left->is_whole && right->is_whole
                                 : left->is_whole || level != ASSIGNMENT;
            left = finish(reader, node, NULL);
        }
    }
    return left;
}

Node *reader_expression(Reader *reader, const CToken *end, Node *parent)
{
    const CToken *first = reader->at;
    guint before = reader->code->nodes->len;
    reader->is_lost = end - first > LONGEST_EXPRESSION || reader_is_full(reader);
    Node *node = read_operators(reader, parent->kind == NODE_VARIABLE ? ASSIGNMENT : 0);
    if (reader->is_lost || reader->at != end) {
        g_ptr_array_set_size(reader->code->nodes, (int)before);
        reader->at = first;
        node = reader_add(reader, NODE_UNREAD, NULL);
        reader_skip(reader, end);
    }
    return adopt(parent, finish(reader, node, NULL));
}
