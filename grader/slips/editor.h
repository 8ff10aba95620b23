/* What the makers of edits share: the site in hand, and the ways to add an edit there. */
#pragma once

#include "grader/check/finding.h"
#include "grader/slips/edits.h"

#define EACH(type, item, array)                                                                    \
    for (const type *item = (void *)(array)->data, *item##_end = item + (array)->len;              \
         item < item##_end; item++)

static const Operand here = {.from = FROM_HERE};

/* One site's edits. */
typedef struct {
    const EditSpace *space;
    GPtrArray *edits;
    const Node *node;
    TapType type;
    GArray *operands; /* Operand: all that is at hand there */
} Editor;

static inline void add_changes(Editor *editor, int cost, const Change *changes, size_t count)
{
    Edit *edit = g_malloc(sizeof(Edit) + count * sizeof(Change));
    *edit = (Edit){editor->node, cost, .count = count};
    for (size_t i = 0; i < count; i++) {
        edit->changes[i] = changes[i];
        edit->changes[i].site = changes[i].site != 0 ? changes[i].site : editor->node->site;
    }
    g_ptr_array_add(editor->edits, edit);
}

/* Changes that name no site are at the editor's. */
#define ADD(editor, cost, ...)                                                                     \
    add_changes(editor, cost, (Change[]){__VA_ARGS__},                                             \
                sizeof((Change[]){__VA_ARGS__}) / sizeof(Change))

static inline Change doing(Operation operation, Operand a, Operand b)
{
    return (Change){.operation = operation, .a = a, .b = b};
}

static inline void add(Editor *editor, int cost, Operation operation, Operand a, Operand b)
{
    ADD(editor, cost, doing(operation, a, b));
}

static inline void add_constant(Editor *editor, int cost, Operation operation, double value)
{
    add(editor, cost, operation, operation == OP_SET ? operand_constant(value) : here,
        operand_constant(value));
}

static inline bool is_flag(TapType type)
{
    return type.kind == CLASS_WHOLE && type.size == 1;
}

static inline bool is_quantity(const Operand *operand)
{
    return type_is_number(operand->type) && !is_flag(operand->type) &&
           !(operand->from == FROM_PERCEPT && operand->offset == offsetof(Percept, category));
}

static inline bool is_writable(const Operand *operand)
{
    return operand->from == FROM_SITE ||
           (operand->from == FROM_SELF &&
            operand->offset - offsetof(Flocker, memory) < sizeof((Flocker){0}.memory));
}

/* Whether one could have been written for the other. */
static inline bool is_like(const Editor *editor, const Operand *operand)
{
    TapType type = editor->type;
    if (type.kind == CLASS_POINTER) {
        const Node *own =
            (editor->node->kind == NODE_ASSIGN ? editor->node->child : editor->node)->meaning;
        return own != NULL && own->type != NULL && operand->from == FROM_SITE &&
               operand->type.kind == CLASS_POINTER &&
               c_token_equal(own->type, code_node(editor->space->code, operand->site)->type);
    }
    if (type.kind == CLASS_REAL || operand->type.kind == 0) {
        return type_is_number(operand->type) &&
               (is_quantity(operand) || editor->node->kind == NODE_CALL);
    }
    return type.kind == CLASS_WHOLE
               ? type_is_number(operand->type) && is_flag(type) == is_flag(operand->type)
               : type.kind == operand->type.kind && type.size == operand->type.size &&
                     type.kind != CLASS_ARRAY;
}

static inline bool is_truth(const Node *node)
{
    return node->kind == NODE_TEST || node->kind == NODE_IF || node_is(node, NODE_UNARY, "!") ||
           node_is(node, NODE_BINARY, "< > <= >= == != && ||");
}

/* Adds those of the sort EDITS_OF_WORDS. */
void edit_word(Editor *editor);
