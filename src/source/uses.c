/* What the use of a value in the code allows to be done with it. */
#include "source/code.h"

bool node_is_void(const Node *node)
{
    return node != NULL && node->type != NULL && c_token_is(node->type, "void") &&
           !node->is_pointer;
}

/* The value may then be void. */
static bool is_discarded(const Node *node)
{
    const Node *parent = node->parent;
    if (parent->kind == NODE_GROUP || parent->kind == NODE_CHOICE ||
        node_is(parent, NODE_BINARY, ",")) {
        return (parent->kind == NODE_BINARY && node->next != NULL) || is_discarded(parent);
    }
    return parent->kind == NODE_EXPRESSION || parent->kind == NODE_LOOP ||
           node_is_void(parent->kind == NODE_RETURN ? node->function : parent);
}

/* It is assigned to, called, or looked into, so a copy of its value would not do. */
static bool is_place(const Node *node)
{
    const Node *parent = node->parent;
    return parent->kind == NODE_GROUP
               ? is_place(parent)
               : node == parent->child &&
                     (parent->kind == NODE_ASSIGN || parent->kind == NODE_CALL ||
                      parent->kind == NODE_INDEX || node_is(parent, NODE_UNARY, "&") ||
                      (node_is(parent, NODE_MEMBER, ".") && node->kind != NODE_CALL));
}

bool node_has_value(const Node *node)
{
    if (node->kind == NODE_UNREAD || node->kind == NODE_GROUP || node->kind == NODE_LIST ||
        node->kind == NODE_ASSIGN || is_place(node) || node_is_void(node) ||
        node_is(node, NODE_UNARY, "&") || node_is(node, NODE_CAST, "]")) {
        return false;
    }
    const Node *callee = node->kind == NODE_CALL ? node->child : NULL;
    return node->kind == NODE_STRING
               ? node->parent->kind == NODE_CALL && c_token_is(node->parent->first, "show_force")
           : is_discarded(node)
               ? callee != NULL && (c_token_is(callee->first, "force_add force_scale force_make") ||
                                    (node_is(callee->meaning, NODE_FUNCTION, NULL) &&
                                     !node_is_void(callee->meaning)))
               : true;
}

static bool is_pointer(const Node *node)
{
    node = node_inner(node);
    return node->kind == NODE_NAME && node->meaning != NULL && node->meaning->is_pointer;
}

bool node_may_be_real(const Node *node)
{
    const Node *parent = node->parent;
    switch (parent->kind) {
    case NODE_BINARY:
    case NODE_ASSIGN:
        return c_token_is(parent->word, "< > <= >= == != && ||") ||
               (c_token_is(parent->word, "+ - * / , = += -= *= /= ++ --") &&
                node_may_be_real(parent) && !is_pointer(parent->child) &&
                (parent->child->next == NULL || !is_pointer(parent->child->next)));
    case NODE_UNARY:
        return c_token_is(parent->word, "!") ||
               (c_token_is(parent->word, "+ -") && node_may_be_real(parent));
    case NODE_CALL:
        return node == parent->child
                   ? node_may_be_real(parent)
                   : !c_token_is(parent->first, "printf fprintf sprintf snprintf") &&
                         !node_is(parent->child->meaning, NODE_MACRO, NULL);
    case NODE_GROUP:
    case NODE_CHOICE:
        return node_may_be_real(parent);
    default:
        return parent->kind != NODE_INDEX && parent->kind != NODE_SWITCH &&
               !(parent->kind == NODE_CAST && c_token_is(parent->word, "*"));
    }
}

GPtrArray *node_callees(const Code *code, const Node *call)
{
    const Node *own = call->child->meaning;
    GPtrArray *callees = g_ptr_array_new();
    for (int site = 0; node_is(own, NODE_FUNCTION, NULL) && site < call->function->site; site++) {
        const Node *other = code_node(code, site);
        bool is_alike = other->kind == NODE_FUNCTION && other->file == call->file &&
                        other->child != NULL && c_token_equal(other->type, own->type);
        const Node *a = other->child;
        const Node *b = own->child;
        for (; is_alike && node_is(a, NODE_VARIABLE, NULL); a = a->next, b = b->next) {
            is_alike = node_is(b, NODE_VARIABLE, NULL) && c_token_equal(a->type, b->type) &&
                       a->is_pointer == b->is_pointer && !c_token_is(a->type, "int long");
        }
        if (is_alike && node_is(b, NODE_BLOCK, NULL) && !own->is_whole) {
            g_ptr_array_insert(callees, other == own ? 0 : -1, (void *)other);
        }
    }
    return callees;
}
