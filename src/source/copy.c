/* Writes the copy of a student's file that calls the tap: see runner/calls/taps.h. */
#include "source/changed.h"

#include <string.h>

/* A student's constructor runs before there is a tap to call. The marker that follows this makes
 * the rest a system header, so that no warning hides an error. */
static const char prelude[] =
    "#ifndef FLOCKWORK_GATE\n"
    "static __INTPTR_TYPE__ flockwork_idle(int tap, int site, void *value, int kind, size_t size)\n"
    "{ return value ? (__INTPTR_TYPE__)value : 1; }\n"
    "__attribute__((weak, visibility(\"hidden\")))\n"
    "__typeof__(&flockwork_idle) flockwork_tap = flockwork_idle;\n"
    "static void flockwork_leave(int *tap) { flockwork_tap(*tap, 0, 0, 0, 0); }\n"
    "#define register\n"
    "#define FLOCKWORK_GATE(tap, site) flockwork_tap(tap, site, 0, 0, 0)\n"
    "#define FLOCKWORK_TAP(tap, site, x) \\\n"
    "    flockwork_tap(tap, site, (void *)&x, __builtin_classify_type(x), sizeof x)\n"
    "#define FLOCKWORK_ARRAY(tap, site, x) flockwork_tap(tap, site, (void *)x, 14, sizeof x)\n"
    "#define FLOCKWORK_ENTER(tap, site, self, percepts, count) \\\n"
    "    if (self->notes && self->notes->taps) flockwork_tap = *(void **)self->notes->taps; \\\n"
    "    flockwork_tap(tap, site, (const void *[]){self, percepts, percepts + count}, 0, 0);\n"
    "#define FLOCKWORK_TURN(tap, site) \\\n"
    "    ({ int go = FLOCKWORK_GATE(tap, site); if (go < 0) __builtin_trap(); go; })\n"
    "#endif\n";

typedef struct {
    const Code *code;
    CopyLevel level;
    const char *errors;
    GString *copy;
    const char *copied; /* up to here in the text */
} Writer;

/* ---- Writing -------------------------------------------------------------------------------- */

static G_GNUC_PRINTF(3, 4) void put(Writer *writer, const char *place, const char *format, ...)
{
    g_string_append_len(writer->copy, writer->copied, MAX(place - writer->copied, 0));
    writer->copied = MAX(place, writer->copied);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(writer->copy, format, arguments);
    va_end(arguments);
}

#define BEFORE(node) ((node)->first->start)
#define AFTER(node) ((node)->last->start + (node)->last->length)
#define WORD(token) (int)(token)->length, (token)->start

/* Leaves out a token, and returns the place for whatever replaces it. */
static const char *drop(Writer *writer, const CToken *token)
{
    put(writer, token->start, " ");
    return writer->copied = token->start + token->length;
}

/* Between these two an expression gets a name, flockwork_SITE, which a tap can be given. */
static void hold(Writer *writer, const Node *node)
{
    put(writer, BEFORE(node), "({__auto_type flockwork_%d = ((void)0, ", node->site);
}

static void release(Writer *writer, const Node *node, Tap tap)
{
    put(writer, AFTER(node), "); FLOCKWORK_TAP(%d, %d, flockwork_%d); flockwork_%d;})", tap,
        node->site, node->site, node->site);
}

/* ---- What may be done where ----------------------------------------------------------------- */

static bool was_misread(const Writer *writer, const Node *node)
{
    for (const char *at = writer->errors; *at != '\0' && (at = strchr(at + 1, ':')) != NULL;) {
        char *rest = NULL;
        gint64 line = g_ascii_strtoll(at + 1, &rest, 10);
        at = rest + strspn(rest, ":0123456789 ") - 1;
        if (node->first->line <= line &&
            line <= (node->kind >= NODE_BLOCK ? node->first : node->last)->line &&
            (g_str_has_prefix(at + 1, "error") || g_str_has_prefix(at + 1, "note: in expansion"))) {
            return true;
        }
    }
    return false;
}

/* Whether the copy declares it as a double. Variables that share a declaration go together. */
static bool is_widened(const Writer *writer, const Node *declared)
{
    if (writer->level < COPY_FRACTIONS || declared == NULL || declared->type == NULL) {
        return false;
    }
    bool is_shared = declared->parent->kind == NODE_DECLARATION;
    bool may_be =
        c_token_is(declared->type, "int long") && !c_token_is(declared->type - 1, WHOLE_TYPES) &&
        !c_token_is(declared->word, "main") && !node_is(declared->parent->parent, NODE_LOOP, NULL);
    for (const Node *each = is_shared ? declared->parent->child : declared; each != NULL;
         each = is_shared ? each->next : NULL) {
        may_be &= !each->is_pointer && !each->is_pinned;
    }
    return may_be;
}

/* A 2 that is made a double can be changed to any number. A 0 may stand for a pointer. */
static bool is_widened_number(const Writer *writer, const Node *node)
{
    const Node *user = node->parent;
    while (user->kind == NODE_GROUP || user->kind == NODE_UNARY || user->kind == NODE_CHOICE) {
        user = user->parent;
    }
    const CToken *digits =
        node_is(node->meaning, NODE_MACRO, NULL) ? node->meaning->word + 1 : node->word;
    bool is_number = (node->kind == NODE_NUMBER || digits != node->word) && node->is_whole &&
                     digits->length < 7 && strspn(digits->start, "0123456789") == digits->length &&
                     *digits->start != '0';
    return writer->level == COPY_FRACTIONS && is_number && node_may_be_real(node) &&
           (user->kind != NODE_BINARY || !(c_token_is(user->word, "/") ||
                                           (user->child->is_whole && user->child->next->is_whole)));
}

static bool drops_fraction(const Writer *writer, const Node *node)
{
    return writer->level == COPY_FRACTIONS && node->is_whole && node_may_be_real(node) &&
           (node_is(node, NODE_BINARY, "/") ||
            (node_is(node, NODE_CAST, "int long") && node->word == node->first + 1) ||
            (node->kind == NODE_CALL && c_token_is(node->first, "abs")));
}

/* ---- Expressions ---------------------------------------------------------------------------- */

static void write_node(Writer *writer, const Node *node);

static void write_from(Writer *writer, const Node *node)
{
    for (; node != NULL; node = node->next) {
        write_node(writer, node);
    }
}

/* The pointer that `node` gives, or else its own address, is checked before it is followed. */
static void write_followed(Writer *writer, const Node *node, int site, bool by_address)
{
    put(writer, BEFORE(node), "%s({__auto_type flockwork_p%d = %s(", by_address ? "(*" : "", site,
        by_address ? "&" : "");
    by_address ? write_from(writer, node->child) : write_node(writer, node);
    put(writer, AFTER(node),
        "); (__typeof__(flockwork_p%d))flockwork_tap(%d, %d, (void *)flockwork_p%d, 0, "
        "sizeof *flockwork_p%d);})%s",
        site, TAP_POINTER, site, site, site, by_address ? ")" : "");
}

static void write_index(Writer *writer, const Node *node)
{
    const Node *array = node->child->meaning;
    bool is_memory = node->child->kind == NODE_MEMBER && c_token_is(node->child->last, "memory");
    if (node_is(node->parent, NODE_UNARY, "&")) { /* which may point just past the end */
        write_from(writer, node->child);
    } else if (is_memory || (array != NULL && array->is_array && !array->is_static)) {
        write_node(writer, node->child);
        put(writer, BEFORE(node->child->next), "({size_t flockwork_i%d = (", node->site);
        write_node(writer, node->child->next);
        g_autofree char *name = is_memory ? g_strdup("(Flocker){0}.memory")
                                          : g_strdup_printf("%.*s", WORD(array->word));
        put(writer, AFTER(node->child->next),
            "); flockwork_tap(%d, %d, &flockwork_i%d, 0, sizeof %s / sizeof *%s); flockwork_i%d;})",
            TAP_INDEX, node->site, node->site, name, name, node->site);
    } else {
        write_followed(writer, node, node->site, true);
    }
}

/* The target's site gives the old value, and the assignment's own gives the new one. */
static void write_assignment(Writer *writer, const Node *node)
{
    const Node *target = node->child;
    int site = node->site;
    bool is_prefix = node->word < target->first;
    put(writer, is_prefix ? drop(writer, node->word) : BEFORE(node),
        "({__auto_type flockwork_%d = &(", site);
    write_node(writer, target);
    put(writer, target->next == NULL && !is_prefix ? drop(writer, node->word) : AFTER(target),
        "); FLOCKWORK_TAP(%d, %d, *flockwork_%d); __auto_type flockwork_o%d = *flockwork_%d; "
        "(*flockwork_%d)%.*s",
        TAP_VALUE, target->site, site, site, site, site, target->next == NULL ? 2 : 0,
        node->word->start);
    write_from(writer, target->next);
    if (is_widened(writer, target->meaning)) {
        put(writer, AFTER(node), "; FLOCKWORK_TAP(%d, %d, *flockwork_%d)", TAP_ROUND,
            target->meaning->site, site);
    }
    put(writer, AFTER(node), "; FLOCKWORK_TAP(%d, %d, *flockwork_%d); %s%d;})", TAP_VALUE, site,
        site, target->next == NULL && !is_prefix ? "flockwork_o" : "*flockwork_", site);
}

/* The arguments are all worked out before the call, so that two can be swapped. */
static void write_call(Writer *writer, const Node *call)
{
    const Node *callee = call->child;
    drop(writer, callee->first);
    put(writer, drop(writer, call->word), "({");
    for (const Node *argument = callee->next; argument != NULL; argument = argument->next) {
        put(writer, BEFORE(argument), "__auto_type flockwork_a%d = ((void)0, ", argument->site);
        write_node(writer, argument);
        put(writer, drop(writer, argument->last + 1), "); FLOCKWORK_TAP(%d, %d, flockwork_a%d); ",
            TAP_ARGUMENT, argument->site, argument->site);
    }
    g_autoptr(GPtrArray) others = node_callees(writer->code, call);
    if (others->len > 1) {
        put(writer, AFTER(call), "int flockwork_f = 0; FLOCKWORK_TAP(%d, %d, flockwork_f); ",
            TAP_VALUE, callee->site);
    }
    for (guint i = others->len; i-- > 1;) {
        put(writer, AFTER(call), "%sflockwork_f == %u ? %.*s : ", i + 1 == others->len ? "(" : "",
            i, WORD(((const Node *)others->pdata[i])->word));
    }
    put(writer, AFTER(call), "%.*s%s(", WORD(callee->first), others->len > 1 ? ")" : "");
    for (const Node *argument = callee->next; argument != NULL; argument = argument->next) {
        put(writer, AFTER(call), "flockwork_a%d%s", argument->site, argument->next ? ", " : ");})");
    }
}

static void write_operation(Writer *writer, const Node *node, bool rounds)
{
    const Node *left = node->child;
    const Node *right = left != NULL ? left->next : NULL;
    const Node *named = node->meaning;
    bool changes = writer->level >= COPY_VALUES && left != NULL;
    if (rounds && node->kind != NODE_BINARY) {
        put(writer, drop(writer, node->kind == NODE_CAST ? node->word : node->first), "%s",
            node->kind == NODE_CAST ? "double" : "fabs");
        write_node(writer, right != NULL ? right : left);
    } else if (changes && right != NULL && node->is_whole && node_is(node, NODE_BINARY, "/ %")) {
        put(writer, BEFORE(node), "%s", rounds ? "1.0 * " : "");
        write_node(writer, left);
        hold(writer, right);
        write_node(writer, right);
        release(writer, right, TAP_DIVISOR);
    } else if (node_is(node, NODE_MEMBER, "->") || node_is(node, NODE_UNARY, "*")) {
        write_followed(writer, left, node->site, false);
    } else if (left != NULL && node->kind == NODE_INDEX) {
        write_index(writer, node);
    } else if (changes && node->kind == NODE_ASSIGN) {
        write_assignment(writer, node);
    } else if (changes && node->kind == NODE_CALL && left->kind == NODE_NAME && right != NULL &&
               right->next != NULL && node_may_be_real(right)) {
        write_call(writer, node);
    } else if (node_is(named, NODE_VARIABLE, NULL) && named->function == NULL && !named->is_array &&
               !named->is_const) {
        put(writer, drop(writer, node->word), "(*(FLOCKWORK_TAP(%d, %d, %.*s), &%.*s))", TAP_GLOBAL,
            named->site, WORD(node->word), WORD(node->word));
    } else {
        write_from(writer, left);
        put(writer, AFTER(node), "%s", is_widened_number(writer, node) ? " * 1.0" : "");
    }
}

/* A trace shows the fields and results that a line uses, and what is returned or made whole. */
static bool is_traced(const Writer *writer, const Node *node)
{
    const Node *user = node->parent;
    bool is_stored = user->kind == NODE_VARIABLE || user->kind == NODE_ASSIGN;
    return writer->level == COPY_STEPS &&
           (node->kind == NODE_MEMBER || node->kind == NODE_INDEX || node->kind == NODE_CALL ||
            user->kind == NODE_RETURN || user->kind == NODE_SWITCH ||
            (is_stored && user->is_whole && !node->is_whole));
}

static void write_expression(Writer *writer, const Node *node)
{
    if (writer->level == COPY_STEPS && node->parent->kind == NODE_LOOP) {
        put(writer, BEFORE(node), "FLOCKWORK_GATE(%d, %d), ", TAP_STATEMENT, node->site);
    }
    const Node *callee = node->kind == NODE_CALL ? node->child->meaning : NULL;
    bool is_tapped =
        (writer->level >= COPY_VALUES || is_traced(writer, node)) && node_has_value(node);
    bool rounds = is_tapped && drops_fraction(writer, node);
    if (is_tapped) {
        hold(writer, node);
    }
    write_operation(writer, node, rounds);
    if (rounds || (is_tapped && is_widened(writer, callee))) {
        put(writer, AFTER(node), "); FLOCKWORK_TAP(%d, %d, flockwork_%d", TAP_ROUND,
            rounds ? node->site : callee->site, node->site);
    }
    if (is_tapped) {
        release(writer, node, TAP_VALUE);
    }
}

/* ---- Statements ----------------------------------------------------------------------------- */

static void write_test(Writer *writer, const Node *test)
{
    if (test->parent->kind == NODE_LOOP) {
        put(writer, BEFORE(test), "FLOCKWORK_TURN(%d, %d) && ", TAP_TURN, test->parent->site);
    }
    if (test->parent->kind != NODE_CHOICE) {
        put(writer, BEFORE(test), "FLOCKWORK_GATE(%d, %d) && ", TAP_GATE, test->site);
    }
    if (writer->level >= COPY_STEPS) {
        hold(writer, test);
    }
    put(writer, BEFORE(test), "!!(%s", test->child == NULL ? "1" : "");
    write_from(writer, test->child);
    put(writer, AFTER(test), ")");
    if (writer->level >= COPY_STEPS) {
        release(writer, test, TAP_VALUE);
    }
}

/* An expression that tells the tap of a variable. */
static void put_variable(Writer *writer, const char *place, const Node *variable, Tap tap)
{
    if (is_widened(writer, variable)) {
        put(writer, place, "FLOCKWORK_TAP(%d, %d, %.*s), ", TAP_ROUND, variable->site,
            WORD(variable->word));
    }
    put(writer, place, "FLOCKWORK_%s(%d, %d, %.*s)", variable->is_array ? "ARRAY" : "TAP", tap,
        variable->site, WORD(variable->word));
}

/* A made-up variable after each of the student's can be declared wherever theirs can. */
static void write_declaration(Writer *writer, const Node *declaration)
{
    if (is_widened(writer, declaration->child)) {
        put(writer, drop(writer, declaration->child->type), "double");
    }
    for (const Node *variable = declaration->child; variable != NULL; variable = variable->next) {
        const Node *value = variable->child;
        bool has_gate = variable->kind == NODE_VARIABLE && value != NULL && !variable->is_array &&
                        value->kind != NODE_UNREAD;
        if (has_gate) {
            put(writer, BEFORE(value), "!FLOCKWORK_GATE(%d, %d) ? (__typeof__(%.*s)){0} : (",
                TAP_GATE, variable->site, WORD(variable->word));
        }
        if (has_gate && value->kind == NODE_LIST) {
            put(writer, BEFORE(value), "(__typeof__(%.*s))", WORD(variable->word));
        }
        if (variable->kind == NODE_FUNCTION || value != NULL) {
            write_node(writer, variable->kind == NODE_FUNCTION ? variable : value);
        }
        put(writer, AFTER(variable), "%s", has_gate ? ")" : "");
        if (variable->kind == NODE_VARIABLE && !variable->is_static &&
            writer->level >= COPY_VARIABLES) {
            put(writer, AFTER(variable), ", *flockwork_v%d = (void *)(", variable->site);
            put_variable(writer, AFTER(variable), variable, value ? TAP_VARIABLE : TAP_UNSET);
            put(writer, AFTER(variable), ")");
        }
    }
    for (const Node *variable = declaration->child; variable != NULL; variable = variable->next) {
        if (variable->kind == NODE_VARIABLE && variable->is_static && variable->function != NULL &&
            writer->level >= COPY_VARIABLES) {
            put_variable(writer, AFTER(declaration), variable, TAP_STATIC);
            put(writer, AFTER(declaration), ";");
        }
    }
}

/* A zero of the type that the function returns. */
static void put_zero(Writer *writer, const char *place, const Node *function)
{
    put(writer, place, "(");
    for (const CToken *at = function->parent->first; at < function->word; at++) {
        put(writer, place, "%.*s ", c_token_is(at, "static inline extern") ? 0 : (int)at->length,
            at->start);
    }
    put(writer, place, "){0}");
}

static void write_jump(Writer *writer, const Node *jump)
{
    put(writer, BEFORE(jump), "{int flockwork_j = FLOCKWORK_GATE(%d, %d); ", TAP_STATEMENT,
        jump->site);
    const Node *loop = node_within(jump, NODE_LOOP);
    if (writer->level >= COPY_VALUES && node_is(loop, NODE_LOOP, "for while do")) {
        put(writer, BEFORE(jump), "if (flockwork_j == %d) continue; if (flockwork_j == %d) break; ",
            JUMP_CONTINUE, JUMP_BREAK);
    }
    if (jump->kind == NODE_RETURN && jump->child != NULL && !node_is_void(jump->function)) {
        put(writer, BEFORE(jump), "if (!flockwork_j) return ");
        put_zero(writer, BEFORE(jump), jump->function);
        put(writer, BEFORE(jump), "; ");
    }
    if (c_token_is(jump->word, "goto")) {
        put(writer, BEFORE(jump), "if (flockwork_j && FLOCKWORK_TURN(%d, %d)) ", TAP_TURN,
            jump->site);
    }
    put(writer, BEFORE(jump), "if (flockwork_j != %d) ", JUMP_PASSED);
    write_from(writer, jump->child);
    put(writer, AFTER(jump), "}");
}

/* The site of an `if` with an `else` gives whether the second statement runs. */
static void write_if_else(Writer *writer, const Node *node)
{
    const Node *test = node->child;
    put(writer, BEFORE(node), "{int flockwork_%d; ", node->site);
    put(writer, BEFORE(test), "!(flockwork_%d = !(", node->site);
    write_node(writer, test);
    put(writer, AFTER(test), "))");
    write_node(writer, test->next);
    put(writer, drop(writer, test->next->last + 1),
        "if (FLOCKWORK_TAP(%d, %d, flockwork_%d), flockwork_%d) ", TAP_VALUE, node->site,
        node->site, node->site);
    write_node(writer, test->next->next);
    put(writer, AFTER(node), "}");
}

static void write_compound(Writer *writer, const Node *node, bool is_misread)
{
    bool is_tapped = !is_misread && writer->level >= COPY_VALUES;
    if (is_tapped && node->kind == NODE_IF && node->child->next->next != NULL) {
        write_if_else(writer, node);
        return;
    }
    if (node->kind == NODE_LOOP ? !is_misread : is_tapped && node->parent->kind == NODE_BLOCK) {
        put(writer, BEFORE(node), "if (!FLOCKWORK_GATE(%d, %d)) {} else ", TAP_COMPOUND,
            node->site);
    }
    if (!is_misread && node->kind == NODE_LOOP && !c_token_is(node->word, "for while do")) {
        put(writer, BEFORE(node->child), "if (!FLOCKWORK_TURN(%d, %d)) break; else ", TAP_TURN,
            node->site);
    }
    write_from(writer, node->child);
}

static void write_function(Writer *writer, const Node *function)
{
    const Node *body = function->child;
    int count = 0;
    for (; node_is(body, NODE_VARIABLE, NULL); body = body->next, count++) {
        if (is_widened(writer, body)) {
            put(writer, drop(writer, body->type), "double");
        }
    }
    if (!node_is(body, NODE_BLOCK, NULL)) {
        return;
    }
    const Node *first = function->child;
    const char *inside = BEFORE(body) + 1;
    if (c_token_is(function->word, "deliberate") && count == 3) {
        put(writer, inside, "FLOCKWORK_ENTER(%d, %d, %.*s, %.*s, %.*s)", TAP_ENTER, body->site,
            WORD(first->word), WORD(first->next->word), WORD(first->next->next->word));
    }
    if (writer->level == COPY_STEPS) {
        put(writer, inside,
            "int flockwork_call __attribute__((cleanup(flockwork_leave))) = (FLOCKWORK_GATE(%d, "
            "%d), %d);",
            TAP_CALL, function->site, TAP_LEAVE);
    }
    for (; first != body && writer->level >= COPY_VARIABLES; first = first->next) {
        put_variable(writer, inside, first, TAP_VARIABLE);
        put(writer, inside, ";");
    }
    write_from(writer, body->child);
}

/* A function that ends with no `return` gives a value that can be changed like any other. */
static void write_end(Writer *writer, const Node *end)
{
    if (end->parent->parent != end->function || node_is_void(end->function)) {
        put(writer, BEFORE(end), "FLOCKWORK_GATE(%d, %d);", TAP_COMPOUND, end->site);
    } else {
        put(writer, BEFORE(end), "return ");
        hold(writer, end);
        put_zero(writer, BEFORE(end), end->function);
        put(writer, BEFORE(end), "); FLOCKWORK_TAP(%d, %d, flockwork_%d); flockwork_%d;});",
            TAP_VALUE, end->site, end->site, end->site);
    }
}

static void write_node(Writer *writer, const Node *node)
{
    bool is_misread = was_misread(writer, node);
    if (node->kind == NODE_FUNCTION) {
        write_function(writer, node);
    } else if (node->kind >= NODE_BLOCK) {
        write_compound(writer, node, is_misread);
    } else if (is_misread) {
        return;
    } else if (node->kind < NODE_TEST && writer->level >= COPY_VARIABLES) {
        write_expression(writer, node);
    } else if (node->kind == NODE_TEST) {
        write_test(writer, node);
    } else if (node->kind == NODE_DECLARATION) {
        write_declaration(writer, node);
    } else if (node->kind == NODE_EXPRESSION) {
        put(writer, BEFORE(node), "if (!FLOCKWORK_GATE(%d, %d)) {} else ", TAP_STATEMENT,
            node->site);
        write_from(writer, node->child);
    } else if (node->kind == NODE_JUMP || node->kind == NODE_RETURN) {
        write_jump(writer, node);
    } else if (node->kind == NODE_END && writer->level >= COPY_VARIABLES) {
        write_end(writer, node);
    } else if (node_is(node, NODE_LABEL, "case default") && writer->level >= COPY_VALUES) {
        put(writer, BEFORE(node), "if (!FLOCKWORK_GATE(%d, %d)) break; ", TAP_COMPOUND, node->site);
    }
}

char *copy_text(const Code *code, const SourceFile *file, CopyLevel level, const char *errors)
{
    Writer writer = {code, level, errors, g_string_new(NULL), file->text};
    bool is_first = file == code->files->pdata[0];
    g_string_printf(writer.copy, "%s# 1 \"%s\" 3\n", is_first || file->is_unit ? prelude : "",
                    is_first ? "flocker.c" : file->name);
    for (int site = 1; site < (int)code->nodes->len; site++) {
        const Node *node = code_node(code, site);
        if (node->file == file && node->kind == NODE_DECLARATION && node->parent == NULL) {
            write_declaration(&writer, node);
        }
    }
    return g_string_free(g_string_append(writer.copy, writer.copied), FALSE);
}
