/* Lists the edits of one sort, and makes those that add something to the code. */
#include "grader/slips/editor.h"

enum { MOST_VARIABLES = 16 };

static const TapType real = {CLASS_REAL, sizeof(double)};
static const TapType arrow = {CLASS_STRUCT, sizeof(WeightedForce)};

/* ---- What is at hand ------------------------------------------------------------------------ */

static void add_operand(GArray *operands, Operand base, size_t offset, TapType type)
{
    base.offset += (uint32_t)offset;
    base.type = type;
    g_array_append_val(operands, base);
}

static void add_variable(const Editor *editor, const Node *variable)
{
    const EditSpace *space = editor->space;
    GArray *operands = editor->operands;
    /* In a loop, the percept in hand is enough. A parameter before a count points to them all. */
    bool points_to_one = variable->is_pointer && !variable->is_array &&
                         c_token_is(variable->type, "Percept") &&
                         node_within(editor->node, NODE_LOOP) == NULL &&
                         !(variable->next != NULL && variable->next->is_whole);
    TapType type = space->seen[variable->site].type;
    Operand base = {FROM_SITE, .site = variable->site};
    add_operand(operands, base, 0, type);
    if (type_is_arrow(type)) {
        add_operand(operands, base, 0, (TapType){CLASS_REAL, type.size / 2});
        add_operand(operands, base, type.size / 2, (TapType){CLASS_REAL, type.size / 2});
    } else if (type.kind == CLASS_STRUCT && type.size == sizeof(Decision)) {
        for (size_t i = 0; i < DECISION_FORCES; i++) {
            add_operand(operands, base, i * sizeof(WeightedForce), arrow);
        }
        for (BrainAction action = 0; action < ACT_COUNT; action++) {
            if (action <= ACT_SPEED || set_has(space->actions, action)) {
                add_operand(operands, base, action_field(action)->offset,
                            action == ACT_SIGNAL ? (TapType){CLASS_WHOLE, sizeof(int)} : real);
            }
        }
    } else if (type.kind == CLASS_STRUCT ? type.size == sizeof(Percept) : points_to_one) {
        EACH(Operand, input, space->inputs)
        {
            if (input->from == FROM_PERCEPT) {
                base.from = points_to_one ? FROM_PERCEPT : FROM_SITE;
                add_operand(operands, base, input->offset, input->type);
            }
        }
    }
}

/* ---- Something more ------------------------------------------------------------------------- */

static void add_test(Editor *editor, int cost, Operation operation, Operand a, Operand b)
{
    Change test = doing(operation, a, b);
    test.join = OP_MIN;
    ADD(editor, cost, test);
    test.join = OP_MAX;
    if (is_truth(editor->node) && editor->node->kind != NODE_IF) {
        ADD(editor, cost, test);
    }
}

static void add_tests(Editor *editor, int usual_cost)
{
    EACH(Operand, a, editor->operands)
    {
        /* A test of the flocker itself is likelier to belong outside a loop over what it sees. */
        int cost = usual_cost +
                   (a->from == FROM_SELF && node_within(editor->node, NODE_LOOP) != NULL ? 4 : 0);
        bool is_category = a->from == FROM_PERCEPT && a->offset == offsetof(Percept, category);
        bool is_angle = a->from == FROM_PERCEPT && a->offset == offsetof(Percept, angle);
        for (int value = 0; a->type.kind <= CLASS_REAL && value <= (is_category ? NEST_SITE : 0);
             value++) {
            add_test(editor, cost, OP_EQUAL, *a, operand_constant(value));
            add_test(editor, cost, OP_UNEQUAL, *a, operand_constant(value));
        }
        /* Two categories count, and the other two do not. */
        for (int one = 0; is_category && one < USUAL_CATEGORIES; one++) {
            for (int other = 0; other < one; other++) {
                Change pair[] = {doing(OP_UNEQUAL, *a, operand_constant(one)),
                                 doing(OP_UNEQUAL, *a, operand_constant(other))};
                pair[0].join = pair[1].join = OP_MIN;
                add_changes(editor, cost + 1, pair, 2);
            }
        }
        /* The thing in hand is nearer than the one that a pointer keeps, or there is none yet. */
        if (a->from == FROM_SITE && a->type.kind == CLASS_POINTER &&
            node_within(editor->node, NODE_LOOP) != NULL &&
            c_token_is(code_node(editor->space->code, a->site)->type, "Percept")) {
            Operand own = {FROM_PERCEPT, 0, offsetof(Percept, distance), real, INFINITY};
            Operand kept = own;
            kept.site = a->site;
            add_test(editor, cost, OP_LESS, own, kept);
        }
        for (Operation test = is_angle ? OP_WITHIN : OP_LESS, last = test + 1;
             is_quantity(a) && test <= last; test++) {
            add_test(editor, cost, test, *a, operand_constant(is_angle ? M_PI / 2 : 0));
            EACH(Operand, b, editor->operands)
            {
                if (a->from == FROM_PERCEPT && b->from != FROM_PERCEPT &&
                    b->type.kind == CLASS_REAL) {
                    add_test(editor, cost, test, *a, *b);
                }
            }
        }
    }
}

static void add_terms(Editor *editor)
{
    const Node *node = editor->node;
    bool is_arrow = type_is_arrow(editor->type);
    int cost = COST_TERM + (node->kind == NODE_NAME ? 4 : 0) + (is_arrow ? 2 : 0);
    const double constants[] = {
        2, M_PI, M_PI / 2, 180 / M_PI, editor->space->factor, editor->space->turn, 1, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        for (Operation operation = OP_ADD; operation <= (is_arrow ? OP_DIVIDE : OP_MAX);
             operation++) {
            add_constant(editor, cost, operation, constants[i]);
        }
    }
    for (Operation operation = is_arrow ? OP_UNIT : OP_ROOT;
         operation <= (is_arrow ? OP_UNIT : OP_WRAP); operation++) {
        add(editor, cost, operation, here, here);
    }
    add(editor, cost, OP_MULTIPLY, here, here);
    add(editor, cost, OP_DIVIDE, operand_constant(1), here);
    add(editor, cost, OP_SUBTRACT, operand_constant(1), here);
    EACH(Operand, b, editor->operands)
    {
        bool is_same = is_arrow ? type_is_arrow(b->type) : is_quantity(b);
        for (Operation operation = OP_SET; operation <= (is_arrow ? OP_DIVIDE : OP_MAX);
             operation++) {
            if (operation == OP_MULTIPLY || operation == OP_DIVIDE ? is_quantity(b) : is_same) {
                add(editor, operation == OP_SET ? COST_TERM + 5 : cost, operation,
                    operation == OP_SET ? *b : here, *b);
            }
        }
        /* A weight that should fall or rise with the distance. */
        EACH(Operand, distance, editor->operands)
        {
            bool is_due = distance->from == FROM_PERCEPT &&
                          distance->offset == offsetof(Percept, distance) && b->from == FROM_SELF &&
                          is_quantity(b);
            for (int i = 0; i < 4 && is_due; i++) {
                Change ramp =
                    i < 3 ? doing((Operation[]){OP_RAMP, OP_FADE, OP_DIVIDE}[i], *distance, *b)
                          : doing(OP_DIVIDE, *b, *distance);
                ramp.join = OP_MULTIPLY;
                ADD(editor, cost + (node->kind == NODE_NUMBER ? -2 : 2), ramp);
            }
        }
    }
}

static bool is_between_statements(const Editor *editor)
{
    const Node *node = editor->node;
    const SiteSeen *seen = editor->space->seen;
    return (seen[node->site].is_gate || node->kind == NODE_END || node->kind == NODE_IF) &&
           seen[node->function->site].matters;
}

static void add_statement(Editor *editor, Operand target, Operation operation, Operand value)
{
    Change change =
        doing(operation, operation == OP_SET || operation == OP_ANGLE ? value : target, value);
    change.target = target;
    ADD(editor, COST_LINE, change);
}

static void add_statements(Editor *editor)
{
    if (!is_between_statements(editor)) {
        return;
    }
    EACH(Operand, target, editor->operands)
    {
        bool is_arrow = type_is_arrow(target->type);
        editor->type = target->type;
        if (!is_writable(target) ||
            (target->from == FROM_SITE &&
             code_node(editor->space->code, target->site)->parent->kind == NODE_FUNCTION)) {
            continue;
        }
        for (int i = 0; i < 4 && (is_arrow || type_is_number(target->type)); i++) {
            add_statement(editor, *target, OP_SET, operand_constant(i));
            add_statement(editor, *target, OP_ADD, operand_constant(i % 2 == 0 ? 1 : -1));
        }
        EACH(Operand, value, editor->operands)
        {
            for (Operation operation = OP_SET; operation <= OP_DIVIDE; operation++) {
                if (operation >= OP_MULTIPLY
                        ? is_quantity(value) && target->type.kind >= CLASS_REAL
                        : is_like(editor, value) &&
                              (operation == OP_SET || target->type.kind >= CLASS_REAL)) {
                    add_statement(editor, *target, operation, *value);
                }
            }
            if (type_is_arrow(value->type) && target->type.kind == CLASS_REAL) {
                add_statement(editor, *target, OP_ANGLE, *value);
            }
        }
    }
}

static void add_term_or_test(Editor *editor)
{
    const Node *node = editor->node;
    bool is_target = node_is(node->parent, NODE_ASSIGN, NULL) && node->parent->child == node;
    if (node->kind != NODE_END && is_between_statements(editor)) {
        add_tests(editor, COST_TERM + 3);
    } else if (node->kind > NODE_TEST || node->kind == NODE_ASSIGN || is_target ||
               !editor->space->seen[node_statement(node)->site].matters) {
        return;
    } else if (is_truth(node) && node->parent->kind != NODE_TEST) {
        add_tests(editor, COST_TERM);
    } else if (!is_truth(node) && (editor->type.kind == CLASS_REAL || type_is_arrow(editor->type) ||
                                   node->kind == NODE_NUMBER)) {
        add_terms(editor);
    }
}

GPtrArray *edits_list(const EditSpace *space, EditSort sort)
{
    static void (*const editors[])(Editor *) = {edit_word, add_term_or_test, add_statements};
    g_autoptr(GArray) operands = g_array_new(FALSE, FALSE, sizeof(Operand));
    Editor editor = {space, g_ptr_array_new_with_free_func(g_free), .operands = operands};
    for (int site = 1; site < (int)space->code->nodes->len; site++) {
        if (!space->seen[site].ran) {
            continue;
        }
        editor.node = code_node(space->code, site);
        editor.type = space->seen[site].type;
        g_array_set_size(operands, 0);
        g_array_append_vals(operands, space->inputs->data, space->inputs->len);
        const Node *variable = editor.node->scope;
        for (int i = 0; variable != NULL && i < MOST_VARIABLES; i++, variable = variable->scope) {
            if (space->seen[variable->site].type.kind != 0 &&
                !(variable->is_static && variable->is_const)) {
                add_variable(&editor, variable);
            }
        }
        editors[sort](&editor);
    }
    return editor.edits;
}

void edit_places(const Code *code, const Edit *edit, GPtrArray *places)
{
    /* A wrong constant or macro is mended where it is defined, unless the wrong one was used. */
    bool is_macro =
        edit->node->kind == NODE_CALL && node_is(edit->node->child->meaning, NODE_MACRO, NULL);
    const Node *named = is_macro ? edit->node->child->meaning : edit->node->meaning;
    if (named != NULL && named->function == NULL) {
        g_ptr_array_add(places, (void *)named);
    }
    g_ptr_array_add(places, (void *)edit->node);
    if (edit->node->kind == NODE_IF && edit->node->child->next->next != NULL) {
        g_ptr_array_add(places, edit->node->child->next->next);
    }
    for (size_t i = 0; i < edit->count; i++) {
        g_ptr_array_add(places, code_node(code, edit->changes[i].site));
    }
}
