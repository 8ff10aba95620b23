/* The edits that mend one wrong word of the code. */
#include "grader/slips/editor.h"

enum { MOST_TWINS = 6 };

static bool reads_alike(const Node *a, const Node *b)
{
    bool is_alike = a->kind == b->kind && a->last - a->first == b->last - b->first;
    for (ptrdiff_t i = 0; is_alike && i <= a->last - a->first; i++) {
        is_alike = c_token_equal(a->first + i, b->first + i);
    }
    return is_alike;
}

/* What was mistaken once may be mistaken wherever it stands, as a wrong #define is. This repeats
 * the edits from `first` on at all of those places together. */
static void repeat_at_twins(Editor *editor, guint first)
{
    const Node *node = editor->node;
    const Code *code = editor->space->code;
    bool is_shared = node->meaning != NULL && node->meaning->function == NULL;
    int twins[MOST_TWINS];
    size_t count = 0;
    for (int site = 1; site < (int)code->nodes->len && count < MOST_TWINS; site++) {
        const Node *other = code_node(code, site);
        if ((is_shared || other->function == node->function) && reads_alike(node, other)) {
            twins[count++] = site;
        }
    }
    for (guint i = first, end = editor->edits->len; count > 1 && i < end; i++) {
        const Edit *edit = editor->edits->pdata[i];
        Change changes[MOST_TWINS];
        for (size_t j = 0; j < count; j++) {
            changes[j] = edit->changes[0];
            changes[j].site = twins[j];
        }
        if (changes[0].a.from != FROM_SITE) {
            add_changes(editor, edit->cost + (is_shared ? -1 : 5), changes, count);
        }
    }
}

/* A constant, a name, a field or a setting. */
static void edit_leaf(Editor *editor, bool is_constant)
{
    static const double values[] = {0, 1, 2, 3, -1, 0.5, M_PI, M_PI / 2, 2 * M_PI, INFINITY};
    static const double factors[] = {-1,      2, 0.5,  1.5, 2 / 3.0, 3,
                                     1 / 3.0, 4, 0.25, 10,  0.1,     M_PI / 180};
    const Node *node = editor->node;
    guint first = editor->edits->len;
    int cost = node->kind == NODE_VARIABLE && node->child == NULL ? COST_CERTAIN : COST_WORD;
    EACH(Operand, operand, editor->operands)
    {
        if (is_like(editor, operand)) {
            add(editor, cost + (is_constant ? 2 : 0), OP_SET, *operand, here);
        }
    }
    size_t count =
        type_is_arrow(editor->type) || is_flag(editor->type) ? 2
        : !type_is_number(editor->type)
            ? 1
            : G_N_ELEMENTS(values) - (node_within(node, NODE_INDEX) != NULL || !is_constant);
    /* Nothing keeps a library's function from crashing on a NULL. */
    bool is_handed_on = editor->type.kind == CLASS_POINTER && node_within(node, NODE_CALL) != NULL;
    for (size_t i = 0; i < count && !is_handed_on; i++) {
        add_constant(editor, is_constant ? cost : COST_SMALL, OP_SET, values[i]);
    }
    if (is_constant && editor->type.kind == CLASS_REAL) {
        for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
            add_constant(editor, COST_WORD + 1, OP_MULTIPLY, factors[i]);
        }
        add_constant(editor, COST_WORD + 3, OP_MULTIPLY, editor->space->factor);
        add_constant(editor, COST_WORD + 3, OP_DIVIDE, editor->space->factor);
        add_constant(editor, COST_WORD + 3, OP_ADD, editor->space->turn);
        add_constant(editor, COST_WORD + 3, OP_SUBTRACT, editor->space->turn);
    }
    if (type_is_number(editor->type) && !c_token_is(node->first, "0 1") &&
        !(node->meaning != NULL && node->meaning->function != NULL)) {
        repeat_at_twins(editor, first);
    }
}

/* OP_SET unless it is one of these operators. */
static Operation operation_among(const Node *node, const char *words)
{
    static const char *const signs[] = {
        [OP_ADD] = "+",    [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/",
        [OP_LESS] = "<",   [OP_GREATER] = ">",  [OP_AT_MOST] = "<=", [OP_AT_LEAST] = ">=",
        [OP_EQUAL] = "==", [OP_UNEQUAL] = "!="};
    for (Operation own = 0; node_is(node, NODE_BINARY, words) && own <= OP_UNEQUAL; own++) {
        if (signs[own] != NULL && c_token_is(node->word, signs[own])) {
            return own;
        }
    }
    return OP_SET;
}

static Operation operation_of(const Node *node)
{
    return operation_among(node, "+ - * /");
}

static void edit_logic(Editor *editor, const Node *left, const Node *right)
{
    /* With its left side negated, the code goes on to the right just when the other operator would.
     */
    bool is_and = c_token_is(editor->node->word, "&&");
    Change go_on = {node_inner(left)->site, .operation = OP_EQUAL, .b = operand_constant(0)};
    Change truth = doing(OP_UNEQUAL, operand_latest(left), operand_constant(0));
    truth.join = is_and ? OP_MAX : OP_MIN;
    ADD(editor, COST_WORD, go_on, truth);
    /* "a == b || c" was meant as "a == b || a == c". */
    Operation test = operation_among(left, "== !=");
    if (test != OP_SET && right->kind == NODE_NAME) {
        ADD(editor, COST_WORD - 3,
            {right->site, .operation = test, operand_latest(left->child), here});
    }
    /* "a || b && c" was meant as "(a || b) && c". */
    const Node *first = right;
    while (node_is(first, NODE_BINARY, "&&")) {
        first = first->child;
    }
    if (!is_and && first != right) {
        truth.site = node_inner(first)->site;
        truth.join = OP_MAX;
        ADD(editor, COST_WORD, {go_on.site, .a = operand_constant(0)}, truth);
    }
    /* And "c && a || b" as "c && (a || b)". */
    if (!is_and && node_is(left, NODE_BINARY, "&&")) {
        truth = doing(OP_UNEQUAL, operand_latest(left->child), operand_constant(0));
        truth.join = OP_MIN;
        ADD(editor, COST_WORD, truth);
    }
}

static void edit_binary(Editor *editor)
{
    const Node *left = editor->node->child;
    const Node *right = left->next;
    Operand a = operand_latest(left);
    Operand b = operand_latest(right);
    Operation own = operation_of(editor->node);
    Operation test = operation_among(editor->node, "< > <= >= == !=");
    bool compares = test != OP_SET;
    for (Operation other = compares ? OP_LESS : OP_ADD;
         (compares || own != OP_SET) && other <= (compares ? OP_UNEQUAL : OP_DIVIDE); other++) {
        if (other != own && other != test) {
            add(editor, COST_WORD, other, a, b);
        }
    }
    if (c_token_is(editor->node->word, "&& ||")) {
        edit_logic(editor, left, right);
    } else if (own != OP_SET) {
        add(editor, COST_WORD, own, b, a);
        add(editor, COST_WORD + 2, OP_SET, a, here);
        add(editor, COST_WORD + 2, OP_SET, b, here);
    }
    /* "a < b < c" was meant as in mathematics. */
    if (compares && node_is(left, NODE_BINARY, "< > <= >=")) {
        ADD(editor, COST_CERTAIN, doing(test, operand_latest(left->child->next), b),
            doing(OP_MIN, here, a));
    }
    /* Parentheses were left out, or put in the wrong place. */
    left = node_inner(left);
    right = node_inner(right);
    if (own != OP_SET && operation_of(right) != OP_SET) {
        ADD(editor, COST_WORD, doing(own, a, operand_latest(right->child)),
            doing(operation_of(right), here, operand_latest(right->child->next)));
    }
    if (own != OP_SET && operation_of(left) != OP_SET) {
        ADD(editor, COST_WORD, doing(own, operand_latest(left->child->next), b),
            doing(operation_of(left), operand_latest(left->child), here));
        /* Or "a * b / c" was meant as "a * c / b". */
        ADD(editor, COST_WORD, doing(operation_of(left), operand_latest(left->child), b),
            doing(own, here, operand_latest(left->child->next)));
    }
}

static void edit_call(Editor *editor)
{
    const SiteSeen *seen = editor->space->seen;
    const Node *first = editor->node->child->next;
    for (const Node *one = first; one != NULL; one = one->next) {
        TapType given = seen[node_inner(one)->site].type;
        if (type_is_number(given) ? type_is_number(editor->type)
                                  : type_is_arrow(given) && type_is_arrow(editor->type)) {
            add(editor, COST_WORD + 2, OP_SET, operand_latest(one), here);
        }
        for (const Node *other = first; other != one; other = other->next) {
            TapType type = seen[other->site].argument;
            if (type.kind != CLASS_POINTER && type.kind != 0 &&
                type_is_number(type) == type_is_number(seen[one->site].argument)) {
                ADD(editor, COST_WORD - 2,
                    {one->site, .operation = OP_SWAP, {FROM_SITE, other->site, .type = type}});
            }
        }
    }
    /* It is the wrong function. */
    for (Operation other = OP_MIN; first != NULL && type_is_number(editor->type) && other < OP_OMIT;
         other++) {
        if (first->next != NULL ? other <= OP_ATAN2 : other >= OP_ABS) {
            add(editor, COST_WORD, other, operand_latest(first),
                operand_latest(first->next != NULL ? first->next : first));
        }
    }
    if (first != NULL && node_is(node_inner(first), NODE_BINARY, "/")) {
        first = node_inner(first)->child;
        add(editor, COST_WORD, OP_ATAN2, operand_latest(first), operand_latest(first->next));
    }
    g_autoptr(GPtrArray) callees = node_callees(editor->space->code, editor->node);
    for (guint i = 1; i < callees->len; i++) {
        ADD(editor, COST_WORD, {editor->node->child->site, .a = operand_constant(i)});
    }
}

/* The value was meant for another variable, or for one where it is thrown away. */
static void edit_target(Editor *editor, Change undo, Operand value, bool adds)
{
    EACH(Operand, operand, editor->operands)
    {
        for (int sums = 0; is_writable(operand) && is_like(editor, operand) && sums < 2; sums++) {
            Change redo = sums ? doing(OP_ADD, value, *operand) : doing(OP_SET, value, here);
            redo.target = *operand;
            ADD(editor, sums == adds ? COST_WORD : COST_SMALL, undo, redo);
        }
    }
}

static void edit_assignment(Editor *editor)
{
    const Node *target = editor->node->child;
    Operand old = {FROM_LATEST, .site = target->site};
    Operand value = target->next != NULL ? operand_latest(target->next) : operand_constant(1);
    for (Operation other = OP_SET; other <= OP_DIVIDE && editor->type.kind != CLASS_POINTER;
         other++) {
        add(editor, COST_WORD - 1, other, other == OP_SET ? value : old, value);
    }
    Change undo = doing(OP_SET, old, here);
    edit_target(editor, undo, value, !c_token_is(editor->node->word, "="));
    const Node *user = editor->node->parent;
    if (user->kind == NODE_TEST) { /* = for == */
        Change test = doing(OP_EQUAL, old, value);
        test.site = user->site;
        ADD(editor, COST_CERTAIN, undo, test);
    }
}

/* An `else` is missing, or the braces are, or there is a semicolon after an earlier `if`. */
static void edit_by_earlier_test(Editor *editor)
{
    const Node *node = editor->node;
    const Node *statement = node->kind == NODE_TEST ? node->parent : node;
    for (const Node *other = statement->parent->child; other != statement; other = other->next) {
        for (int is_else = 0; other->kind == NODE_IF && is_else < 2; is_else++) {
            bool is_empty = other->child->next->kind == NODE_UNREAD;
            editor->node = is_else ? node : other;
            ADD(editor, is_empty ? COST_CERTAIN : COST_SMALL + (other->next == statement ? 0 : 5),
                {node->site, .operation = OP_UNEQUAL, operand_latest(other->child),
                 operand_constant(is_else), .join = OP_MIN});
        }
    }
    editor->node = node;
}

static void edit_gate(Editor *editor)
{
    const Node *node = editor->node;
    bool jumps = node->kind == NODE_JUMP || node->kind == NODE_RETURN;
    add_constant(editor, jumps || node->kind == NODE_LABEL ? COST_WORD : COST_SMALL + 2, OP_SET,
                 jumps ? JUMP_PASSED : JUMP_OMITTED);
    if (jumps && node_within(node, NODE_LOOP) != NULL) {
        add_constant(editor, COST_WORD, OP_SET, JUMP_CONTINUE);
        add_constant(editor, COST_WORD, OP_SET, JUMP_BREAK);
    }
}

/* What any value may lack, or have too much of. */
static void edit_value(Editor *editor)
{
    const Node *node = editor->node;
    if (is_truth(node) || is_flag(editor->type)) {
        add(editor, COST_WORD + 4, OP_EQUAL, here, operand_constant(0));
        add_constant(editor, node->kind == NODE_IF ? COST_WORD : COST_SMALL, OP_SET, 1);
        add_constant(editor, COST_SMALL, OP_SET, 0);
    } else if (type_is_number(editor->type)) {
        add_constant(editor, COST_SMALL, OP_MULTIPLY, -1);
        add_constant(editor, COST_SMALL, OP_ADD, 1);
        add_constant(editor, COST_SMALL, OP_SUBTRACT, 1);
        add(editor, COST_SMALL, OP_ABS, here, here);
    } else if (type_is_arrow(editor->type)) {
        add_constant(editor, COST_SMALL + 8, OP_MULTIPLY, -1);
    }
    if (node_is(node, NODE_UNARY, "- !") || node->kind == NODE_CAST) {
        add(editor, node->kind == NODE_CAST ? COST_SMALL : COST_WORD, OP_SET,
            operand_latest(node->child), here);
    }
    /* The code works the force out rightly, and then reports something else. */
    if (type_is_arrow(editor->type) && node_is_in_deliberate(node) &&
        is_force(editor->space->part)) {
        add(editor, COST_LINE + (node->kind == NODE_CALL ? 0 : 5), OP_REPORT,
            (Operand){.site = (int)editor->space->part}, here);
    }
}

/* A variable is declared in the wrong place. */
static void edit_declaration(Editor *editor)
{
    const Node *node = editor->node;
    /* It hides the one that was meant to get the value. */
    for (const Node *outer = node->scope; outer != NULL; outer = outer->scope) {
        Operand hidden = {FROM_SITE, outer->site, .type = editor->space->seen[outer->site].type};
        if (c_token_equal(outer->word, node->word) && c_token_equal(outer->type, node->type) &&
            hidden.type.size == editor->type.size) {
            ADD(editor, COST_CERTAIN, {.a = here, .target = hidden});
        }
    }
    /* It starts afresh in each turn of a loop, and was meant to last through them all. */
    const Node *value = node_inner(node->child);
    bool is_constant = value->kind == NODE_NUMBER || (value->kind == NODE_NAME && !value->meaning);
    if (is_constant && node_within(node->parent->parent->parent, NODE_LOOP) != NULL) {
        Operand earlier = {FROM_SITE, node->site, .type = editor->type,
                           .constant = editor->space->seen[value->site].first_value};
        ADD(editor, COST_WORD, {value->site, .a = earlier});
    }
}

/* A pointer is followed without a test for NULL. Where it is NULL, these point it at something
 * harmless, and make the field so large or so small that a comparison can go either way. */
static void edit_missing_guard(Editor *editor)
{
    const Node *pointer = node_inner(editor->node->child);
    Change is_null = doing(OP_EQUAL, operand_latest(pointer), operand_constant(0));
    for (int sign = -1; sign <= 1; sign += 2) {
        Change changes[] = {is_null,
                            doing(OP_MULTIPLY, here, (Operand){.from = FROM_LABEL}),
                            doing(OP_ADD, here, operand_latest(pointer)),
                            is_null,
                            doing(OP_MULTIPLY, here, operand_constant(sign * 1e9)),
                            doing(OP_ADD, here, operand_latest(editor->node))};
        changes[0].site = changes[1].site = changes[2].site = pointer->site;
        add_changes(editor, COST_WORD - 3, changes, G_N_ELEMENTS(changes));
    }
}

void edit_word(Editor *editor)
{
    const Node *node = editor->node;
    const SiteSeen *seen = &editor->space->seen[node->site];
    const Node *named = node->meaning;
    if (seen->is_gate || node->kind == NODE_TEST) {
        edit_by_earlier_test(editor);
    }
    if (seen->rounds) {
        add(editor, COST_CERTAIN, OP_UNROUND, here, here);
    }
    if (node->kind == NODE_VARIABLE && node->is_static) {
        if (!node->is_const) {
            add(editor, COST_CERTAIN, OP_RESET, here, here);
        }
    } else if (seen->is_gate) {
        edit_gate(editor);
    } else if (node->kind == NODE_STRING) {
        for (int force = 0; force < (int)declared_in_use()->force_count; force++) {
            add(editor, COST_WORD, OP_SET, (Operand){FROM_LABEL, .site = force}, here);
        }
    } else if (node->kind == NODE_ASSIGN) {
        edit_assignment(editor);
    } else if (node->kind == NODE_VARIABLE || node->kind == NODE_END) {
        if (node->parent->kind != NODE_FUNCTION && node->child == NULL) {
            edit_leaf(editor, true);
        } else if (node->child != NULL) {
            edit_declaration(editor);
        }
    } else if (editor->type.kind != 0 &&
               !(node->parent->child == node &&
                 (node->parent->kind == NODE_ASSIGN || node->parent->kind == NODE_CALL))) {
        if (node->kind == NODE_BINARY && editor->type.kind != CLASS_POINTER) {
            edit_binary(editor);
        } else if (node->kind == NODE_CALL) {
            edit_call(editor);
        } else if (editor->space->stops && node_is(node, NODE_MEMBER, "->") &&
                   type_is_number(editor->type)) {
            edit_missing_guard(editor);
        }
        if (node->kind == NODE_CALL && node->parent->kind == NODE_EXPRESSION) {
            edit_target(editor, doing(OP_SET, here, here), here, false);
        } else if (node->kind <= NODE_INDEX || c_token_is(node->first, "flocker_setting")) {
            edit_leaf(editor, node->kind == NODE_NUMBER ||
                                  (node->kind == NODE_NAME && (!named || !named->function)));
        }
        edit_value(editor);
    }
}
