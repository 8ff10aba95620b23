/* The small changes that might mend a student's code. None of them knows an assignment. */
#pragma once

#include "source/changed.h"

/* How unlikely a kind of slip is. Of two edits that mend the code, the cheaper names the line. */
enum {
    COST_CERTAIN = 0, /* nothing else has that effect: `static`, a lost fraction */
    COST_WORD = 10,   /* one word is wrong: an operator, a constant, a name */
    COST_SMALL = 20,  /* a sign, a call or a statement is missing or too much */
    COST_TERM = 30,   /* a factor or a test is missing */
    COST_LINE = 40,   /* a whole statement is missing */
};

/* One slip undone. That can take several changes. */
typedef struct {
    const Node *node;
    int cost;
    size_t payer; /* the part that is charged for it, once it is known to mend one */
    size_t count;
    Change changes[];
} Edit;

/* What watching the code showed of one site. */
typedef struct {
    TapType type, argument; /* the kind is 0 if it gave no value, or was no argument */
    bool ran;               /* in a probe that fails */
    double first_value;
    bool is_gate, rounds;
    bool matters; /* for a statement or a function: an edit in it changed a failing answer */
} SiteSeen;

typedef struct {
    const Code *code;
    const SiteSeen *seen;
    GArray *inputs; /* Operand: the fields and settings that the right answer follows */
    double factor;  /* from one wrong answer to the right one, or 1 */
    double turn;    /* the same, or 0 */
    size_t part;
    Set actions; /* that the part is judged by */
    bool stops;  /* the code crashes or loops */
} EditSpace;

/* Each sort has more edits than the one before, so the later ones keep to the sites that matter. */
typedef enum { EDITS_OF_WORDS, EDITS_ADDING_TERMS, EDITS_ADDING_STATEMENTS, EDIT_SORTS } EditSort;

/* A list of Edit, which owns them. */
GPtrArray *edits_list(const EditSpace *space, EditSort sort);

static inline Edit *edit_copy(const Edit *edit)
{
    return g_memdup2(edit, sizeof *edit + edit->count * sizeof(Change));
}

/* Whether they undo the same slip. */
static inline bool edits_are_same(const Edit *a, const Edit *b)
{
    const Node *named = a->node->meaning;
    return a->changes[0].operation == b->changes[0].operation &&
           a->changes[0].operation != OP_REPORT &&
           (a->node == b->node || (named != NULL && named->function == NULL &&
                                   named == b->node->meaning && a->count > 1 && b->count > 1));
}

static inline void edit_switch_on(const Edit *edit, const ChangedCode *changed)
{
    g_array_append_vals(changed->wire->changes, edit->changes, (guint)edit->count);
}

/* Adds the nodes that a student would have to change. */
void edit_places(const Code *code, const Edit *edit, GPtrArray *places);

/* The statement, test or variable that a node is a part of. */
static inline const Node *node_statement(const Node *node)
{
    return node->kind >= NODE_TEST ? node : node_statement(node->parent);
}
