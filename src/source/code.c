/* Reads functions, declarations and statements. */
#include "source/reader.h"

#include <string.h>

/* The first of `stops` outside brackets, or else the closing bracket or the end of the text. */
static const CToken *find(const CToken *at, const char *stops)
{
    while (at->length > 0 && !c_token_is(at, stops) && c_token_nesting(at) >= 0) {
        at = c_token_nesting(at) > 0 ? c_token_closing(at) : at;
        at += at->length > 0;
    }
    return at;
}

static void define(Reader *reader, Node *node)
{
    g_hash_table_insert(reader->globals, g_strndup(node->word->start, node->word->length), node);
}

/* ---- Declarations --------------------------------------------------------------------------- */

/* As in "const Percept *p", "struct {" and "Vec v". */
static bool declares(const Reader *reader)
{
    const CToken *at = reader->at;
    const CToken *next = at + (at->length > 0);
    while (c_token_is(next, "*")) {
        next++;
    }
    return c_token_is(at, WHOLE_TYPES " " OTHER_TYPES " " QUALIFIERS) ||
           c_token_is(at, "__attribute__ __typeof__ typeof _Static_assert static_assert") ||
           (c_token_is_name(at) && c_token_is_name(next) &&
            !node_is(reader_look_up(reader, at), NODE_VARIABLE, NULL));
}

/* Reads the words of a type into `shared`, which is a pattern for what is declared with it. */
static void read_type(Reader *reader, Node *shared)
{
    for (const CToken *at; c_token_is_name(at = reader->at); reader->at++) {
        shared->is_static |= c_token_is(at, "static extern");
        shared->is_const |= c_token_is(at, "const");
        if (c_token_is(at, "__attribute__ __typeof__ typeof") && c_token_is(at + 1, "(")) {
            reader_skip(reader, find(at + 2, ""));
        } else if (c_token_is(at, "struct union enum")) {
            shared->type = reader->at += c_token_is_name(at + 1);
            reader->at = c_token_is(reader->at + 1, "{") ? find(reader->at + 2, "") : reader->at;
        } else if ((c_token_is(at, WHOLE_TYPES " " OTHER_TYPES) && !c_token_is(at - 1, "}")) ||
                   (shared->type == NULL && !c_token_is(at, QUALIFIERS))) {
            shared->type = at;
            shared->is_whole = c_token_is(at, WHOLE_TYPES);
        } else if (!c_token_is(at, QUALIFIERS)) {
            break;
        }
        if (reader->at->length == 0) {
            break;
        }
    }
}

/* Stars, a name and any brackets. NULL for anything harder, such as a pointer to a function. */
static Node *read_declarator(Reader *reader, const Node *shared, Node *parent)
{
    bool is_pointer = false;
    for (; c_token_is(reader->at, "* " QUALIFIERS); reader->at++) {
        is_pointer = true;
    }
    if (!c_token_is_name(reader->at) || shared->type == NULL || reader_is_full(reader)) {
        return NULL;
    }
    Node *variable = reader_add(reader, NODE_VARIABLE, parent);
    variable->type = shared->type;
    variable->is_static = shared->is_static;
    variable->is_const = shared->is_const && !is_pointer;
    variable->is_whole = shared->is_whole;
    variable->is_array = c_token_is(++reader->at, "[");
    variable->is_pointer = is_pointer || variable->is_array;
    while (c_token_is(reader->at, "[")) {
        reader_skip(reader, find(reader->at + 1, ""));
        reader->at += reader->at->length > 0;
    }
    variable->last = reader->at - 1;
    return variable;
}

Node *reader_declarator(Reader *reader, Node *shared)
{
    if (!c_token_is(reader->at - 1, ",")) {
        *shared = (Node){0};
        read_type(reader, shared);
    }
    return read_declarator(reader, shared, NULL);
}

static Node *read_statement(Reader *reader, Node *parent);

/* The reader is at the parenthesis after the name. A prototype leaves only the name behind. */
static bool read_function(Reader *reader, Node *function)
{
    const CToken *end = find(reader->at + 1, "");
    Node *earlier = reader_look_up(reader, function->word);
    function->kind = NODE_FUNCTION;
    function->is_pinned = true;
    define(reader, function);
    if (end->length == 0 || !c_token_is(end + 1, "{") || reader->function != NULL) {
        return false;
    }
    function->is_pinned = earlier != NULL || reader->file != reader->code->files->pdata[0];
    reader->function = function;
    while (reader->at++ < end) {
        Node shared = {0};
        read_type(reader, &shared);
        Node *parameter = read_declarator(reader, &shared, function);
        if (parameter != NULL) {
            parameter->is_array = false;
            parameter->is_pinned = function->is_pinned;
            reader->scope = parameter;
        }
        reader->at = MIN(find(reader->at, ","), end);
    }
    function->last = read_statement(reader, function)->last;
    reader->function = reader->scope = NULL;
    return true;
}

static void read_declaration(Reader *reader, Node *declaration)
{
    Node shared = {0};
    if (c_token_is(reader->at, "typedef __auto_type _Static_assert static_assert")) {
        reader_skip(reader, find(reader->at, ";"));
    }
    read_type(reader, &shared);
    do {
        take(reader, ",");
        Node *variable = read_declarator(reader, &shared, declaration);
        if (variable != NULL && c_token_is(reader->at, "(")) {
            if (read_function(reader, variable)) {
                return;
            }
        } else if (variable != NULL && reader->function != NULL) {
            reader->scope = variable;
        } else if (variable != NULL) {
            variable->is_pinned = variable->is_static = true;
            define(reader, variable);
        }
        /* A brace that no = leads to is the body of a function whose head was not read. */
        const CToken *end = find(reader->at, c_token_is(reader->at, "=") ? ", ;" : ", ; {");
        /* What is set before the program starts must stay a constant. */
        if (variable != NULL && !variable->is_static && c_token_is(reader->at, "=") &&
            ++reader->at < end) {
            variable->last = reader_expression(reader, end, variable)->last;
        }
        reader_skip(reader, end);
    } while (c_token_is(reader->at, ","));
    take(reader, ";");
}

/* ---- Statements ----------------------------------------------------------------------------- */

/* Up to and past the first of `stops`. It adds nothing if there is nothing before that. */
static void read_clause(Reader *reader, Node *parent, const char *stops)
{
    const CToken *end = find(reader->at, stops);
    if (reader->at < end) {
        reader_expression(reader, end, parent);
    }
    take(reader, stops);
}

static void read_test(Reader *reader, Node *parent, const char *stops)
{
    take(reader, parent->kind == NODE_IF || *stops == ')' ? "(" : "");
    Node *test = reader_add(reader, NODE_TEST, parent);
    test->last = find(reader->at, stops) - 1;
    read_clause(reader, test, stops);
}

static void read_loop(Reader *reader, Node *loop)
{
    if (c_token_is(loop->word, "do")) {
        read_statement(reader, loop);
        take(reader, "while");
        read_test(reader, loop, ")");
        take(reader, ";");
        return;
    }
    if (c_token_is(loop->word, "while")) {
        read_test(reader, loop, ")");
    } else if (c_token_is(loop->word, "for")) {
        take(reader, "(");
        declares(reader) ? (void)read_statement(reader, loop) : read_clause(reader, loop, ";");
        read_test(reader, loop, ";");
        read_clause(reader, loop, ")");
    } else { /* a macro of the student's */
        reader_skip(reader, c_token_closing(reader->at) + 1);
    }
    read_statement(reader, loop);
}

static NodeKind kind_of_statement(const Reader *reader)
{
    static const char *const keywords[NODE_MACRO] = {[NODE_JUMP] = "break continue goto",
                                                     [NODE_RETURN] = "return",
                                                     [NODE_LABEL] = "case",
                                                     [NODE_BLOCK] = "{",
                                                     [NODE_IF] = "if",
                                                     [NODE_LOOP] = "for while do",
                                                     [NODE_SWITCH] = "switch"};
    const CToken *at = reader->at;
    if (at->length == 0 || reader->depth > MOST_DEPTH || c_token_is(at, "; } else")) {
        return NODE_UNREAD;
    }
    for (NodeKind kind = NODE_JUMP; kind <= NODE_SWITCH; kind++) {
        if (keywords[kind] != NULL && c_token_is(at, keywords[kind])) {
            return kind;
        }
    }
    const CToken *head = c_token_is(at + 1, "(") ? c_token_closing(at + 1) : at;
    bool is_head =
        c_token_is(head, ")") && (c_token_is(head + 1, "{") || c_token_is_name(head + 1));
    return c_token_is(at + 1, ":") ? NODE_LABEL
           : declares(reader)      ? NODE_DECLARATION
           : is_head               ? NODE_LOOP
                                   : NODE_EXPRESSION;
}

static Node *read_statement(Reader *reader, Node *parent)
{
    Node *node = reader_add(reader, kind_of_statement(reader), parent);
    reader->at += node->kind >= NODE_JUMP;
    reader->depth++;
    if (node->kind == NODE_BLOCK) {
        const CToken *end = find(reader->at, "");
        while (reader->at < end && !reader_is_full(reader)) {
            const CToken *before = reader->at;
            read_statement(reader, node);
            reader->at += reader->at == before;
        }
        reader_skip(reader, end);
        reader->at = end;
        reader_add(reader, end->length > 0 ? NODE_END : NODE_UNREAD, node);
        reader->at += end->length > 0;
    } else if (node->kind == NODE_IF) {
        read_test(reader, node, ")");
        read_statement(reader, node);
        if (take(reader, "else")) {
            read_statement(reader, node);
        }
    } else if (node->kind == NODE_SWITCH) {
        take(reader, "(");
        read_clause(reader, node, ")");
        read_statement(reader, node);
    } else if (node->kind == NODE_LOOP) {
        read_loop(reader, node);
    } else if (node->kind == NODE_DECLARATION) {
        read_declaration(reader, node);
    } else if (node->kind == NODE_EXPRESSION || node->kind == NODE_RETURN) {
        read_clause(reader, node, ";");
    } else {
        reader_skip(reader, find(reader->at, node->kind == NODE_LABEL ? ": ;" : ";"));
        take(reader, ": ;");
    }
    reader->depth--;
    reader->scope = node->kind == NODE_DECLARATION ? reader->scope : node->scope;
    node->last = reader->at - 1;
    return node;
}

/* ---- Files ---------------------------------------------------------------------------------- */

/* A macro is const if it means the same in parentheses. It is pinned unless it does so wherever it
 * is not a divisor. */
static void read_macro(Reader *reader, const CToken *directive)
{
    GArray *tokens = c_tokens_in_directive(directive);
    g_ptr_array_add(reader->code->tokens, tokens);
    const CToken *name = c_tokens_first(tokens) + 2;
    if (tokens->len < 4 || !c_token_is(name - 1, "define")) {
        return;
    }
    reader->at = name;
    Node *macro = reader_add(reader, NODE_MACRO, NULL);
    const CToken *body = name->start[name->length] == '(' ? find(name + 2, "") : name;
    body += body->length > 0;
    body += c_token_is(body, "-");
    macro->is_whole = body->length > 0 && strspn(body->start, "0123456789") == body->length &&
                      body[1].length == 0;
    macro->is_const = find(body, "* /")->length == 0;
    macro->is_pinned =
        body->length == 0 ||
        find(body, "+ - < > <= >= == != && || ? = , ; { do if for return")->length > 0;
    define(reader, macro);
}

static void read_macros_and_members(Reader *reader)
{
    g_autoptr(GArray) tokens = c_tokens_of(reader->file->text, C_TOKENS_WHOLE_DIRECTIVES);
    bool is_in_struct = false;
    bool is_whole = false;
    for (const CToken *at = c_tokens_first(tokens); at->length > 0; at++) {
        if (*at->start == '#') {
            read_macro(reader, at);
        } else if (c_token_is(at, "{ }")) {
            is_in_struct = c_token_is(at - 1, "struct") ||
                           (c_token_is_name(at - 1) && c_token_is(at - 2, "struct"));
        } else if (is_in_struct && is_whole && c_token_is(at + 1, ", ; : [")) {
            g_hash_table_add(reader->whole_members, g_strndup(at->start, at->length));
        }
        is_whole = c_token_is(at, WHOLE_TYPES) || (is_whole && !c_token_is(at, "; {"));
    }
}

static void read_file(Reader *reader)
{
    GArray *tokens = c_tokens_of(reader->file->text, C_TOKENS_CODE);
    g_ptr_array_add(reader->code->tokens, tokens);
    for (reader->at = c_tokens_first(tokens); reader->at->length > 0;) {
        Node *declaration = reader_add(reader, NODE_DECLARATION, NULL);
        read_declaration(reader, declaration);
        if (reader->at == declaration->first) {
            reader_skip(reader, c_token_closing(reader->at));
            reader->at += reader->at->length > 0;
        }
        declaration->last = reader->at - 1;
    }
}

Code *code_parse(const GPtrArray *files)
{
    Code *code = g_new(Code, 1);
    *code = (Code){files, g_ptr_array_new_with_free_func(g_free),
                   g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_autoptr(GHashTable) globals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {code, .globals = globals, .whole_members = members};
    reader_add(&reader, NODE_UNREAD, NULL);
    for (guint i = 0; i < files->len; i++) {
        reader.file = files->pdata[i];
        read_macros_and_members(&reader);
    }
    /* Headers come after the files that include them. */
    for (guint i = files->len; i-- > 0;) {
        reader.file = files->pdata[i];
        read_file(&reader);
    }
    for (int site = 1; site < (int)code->nodes->len; site++) {
        const Node *use = code_node(code, site);
        if (use->meaning != NULL && !node_may_be_real(use)) {
            use->meaning->is_pinned = true;
        }
    }
    return code;
}

void code_free(Code *code)
{
    if (code != NULL) {
        g_ptr_array_unref(code->nodes);
        g_ptr_array_unref(code->tokens);
        g_free(code);
    }
}
