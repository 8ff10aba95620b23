#include "source/layout.h"

#include "source/reader.h"

#include <string.h>

struct CLayouts {
    Reader reader;
    GPtrArray *all;
    GHashTable *typedefs, *tags; /* from a name to its declarator, and to its opening brace */
    GHashTable *constants;       /* from a name to the number that follows it */
    GHashTable *members;         /* from a name to a CLayout */
    GHashTable *made;            /* from a declarator or an opening brace to its CLayout */
};

static guint hash_token(const void *token)
{
    return (guint)((const CToken *)token)->length * 128 + (guchar) * ((const CToken *)token)->start;
}

static gboolean equal_tokens(const void *a, const void *b)
{
    return c_token_equal(a, b);
}

static CLayout *add(CLayouts *layouts, CLayout layout)
{
    g_ptr_array_add(layouts->all, g_memdup2(&layout, sizeof layout));
    return layouts->all->pdata[layouts->all->len - 1];
}

/* A number, or a name for one, that is all there is before the next comma or bracket. */
static gint64 constant(const CLayouts *layouts, const CToken *at)
{
    const CToken *named = at->length > 0 ? g_hash_table_lookup(layouts->constants, at) : NULL;
    const CToken *number = named != NULL ? named : at;
    return at->length > 0 && c_token_is(at + 1 + c_token_is(at, "-"), ", ] }")
               ? g_ascii_strtoll(number->start, NULL, 0)
               : 0;
}

static void read_members(CLayouts *layouts, CLayout *whole, const CToken *at)
{
    const CToken *end = c_token_closing(at);
    const CLayout **place = &whole->member;
    Node shared = {0};
    for (gint64 next = 0; ++at < end; at = c_token_expression_end(at)) {
        CLayout *member = add(layouts, (CLayout){.name = at, .at = next});
        if (whole->kind == LAYOUT_ENUM) {
            member->at = c_token_is(at + 1, "=") ? constant(layouts, at + 2) : next;
            next = (gint64)((guint64)member->at + 1);
        } else {
            layouts->reader.at = at;
            const Node *declared = reader_declarator(&layouts->reader, &shared);
            if (declared == NULL || !c_token_is(at = layouts->reader.at, ", ;")) {
                whole->kind = LAYOUT_UNKNOWN;
                return;
            }
            const CLayout *own = member->inner = layout_of(layouts, declared);
            member->name = declared->word;
            g_hash_table_insert(layouts->members, (void *)member->name, (void *)own);
            member->at = (gint64)((whole->size + own->align - 1) / own->align * own->align);
            whole->size = (size_t)member->at + own->size;
            whole->align = MAX(whole->align, own->align);
            if (own->size == 0) { /* so the rest cannot be placed */
                whole->size = 0;
                return;
            }
        }
        *place = member;
        place = &member->next;
    }
    whole->size = (whole->size + whole->align - 1) / whole->align * whole->align;
}

static const CLayout *layout_of_number(CLayouts *layouts, const CToken *type)
{
    CLayout layout = {c_token_is(type, "float double") ? LAYOUT_REAL
                      : c_token_is(type, "bool _Bool") ? LAYOUT_BOOL
                                                       : LAYOUT_SIGNED,
                      .size = 4};
    for (; c_token_is(type, WHOLE_TYPES " float double"); type--) {
        layout.kind =
            *type->start == 'u' || c_token_is(type, "size_t") ? LAYOUT_UNSIGNED : layout.kind;
        layout.size = c_token_is(type, "char bool _Bool uint8_t")   ? 1
                      : c_token_is(type, "short")                   ? 2
                      : c_token_is(type, "double int64_t uint64_t") ? 8
                      : c_token_is(type, "long size_t")
                          ? (c_token_is(type + 1, "long") ? 8 : sizeof(long))
                          : layout.size;
    }
    layout.align = layout.size;
    return add(layouts, layout);
}

static const CLayout *layout_of_type(CLayouts *layouts, const CToken *type)
{
    static const CLayout unknown = {.align = 1};
    bool is_tag = c_token_is(type - 1, "struct union enum");
    const Node *alias = is_tag ? NULL : g_hash_table_lookup(layouts->typedefs, type);
    const CToken *body =
        c_token_is(type + 1, "{") ? type + 1 : g_hash_table_lookup(layouts->tags, type);
    if (layouts->reader.depth > MOST_DEPTH || c_token_is(type - is_tag, "union")) {
        return &unknown;
    }
    if (alias != NULL || body == NULL) {
        return alias != NULL                                   ? layout_of(layouts, alias)
               : c_token_is(type, WHOLE_TYPES " float double") ? layout_of_number(layouts, type)
                                                               : &unknown;
    }
    CLayout *layout = g_hash_table_lookup(layouts->made, body);
    if (layout == NULL) { /* It is kept first, as a member may point at its own struct. */
        layout = add(layouts, c_token_is(type - is_tag, "enum")
                                  ? (CLayout){LAYOUT_ENUM, .size = 4, .align = 4}
                                  : (CLayout){LAYOUT_STRUCT, .align = 1});
        g_hash_table_insert(layouts->made, (void *)body, layout);
        read_members(layouts, layout, body);
    }
    return layout;
}

static const CLayout *pointer_to(CLayouts *layouts, const CLayout *inner)
{
    return add(layouts, (CLayout){LAYOUT_POINTER, sizeof(void *), sizeof(void *), .inner = inner});
}

static const CLayout *with_brackets(CLayouts *layouts, const CLayout *inner, const CToken *at)
{
    if (!c_token_is(at, "[") || c_token_closing(at)->length == 0) {
        return inner;
    }
    inner = with_brackets(layouts, inner, c_token_closing(at) + 1);
    size_t length = (size_t)CLAMP(constant(layouts, at + 1), 0, 1 << 20);
    return add(layouts,
               (CLayout){LAYOUT_ARRAY, length * inner->size, inner->align, .inner = inner});
}

const CLayout *layout_of(CLayouts *layouts, const Node *declared)
{
    const CLayout *layout = g_hash_table_lookup(layouts->made, declared);
    if (layout == NULL) {
        layouts->reader.depth++;
        layout = layout_of_type(layouts, declared->type);
        layouts->reader.depth--;
        for (const CToken *at = declared->word - 1; c_token_is(at, "* " QUALIFIERS); at--) {
            layout = c_token_is(at, "*") ? pointer_to(layouts, layout) : layout;
        }
        layout = with_brackets(layouts, layout, declared->word + 1);
        if (layout->kind == LAYOUT_ARRAY && node_is(declared->parent, NODE_FUNCTION, NULL)) {
            layout = pointer_to(layouts, layout->inner);
        }
        g_hash_table_insert(layouts->made, (void *)declared, (void *)layout);
    }
    return layout;
}

const CLayout *layout_of_member(const CLayouts *layouts, const CToken *name)
{
    return g_hash_table_lookup(layouts->members, name);
}

CLayouts *layouts_new(Code *code, const char *header)
{
    CLayouts *layouts = g_new(CLayouts, 1);
    *layouts = (CLayouts){{code, .globals = g_hash_table_new(g_str_hash, g_str_equal)},
                          g_ptr_array_new_with_free_func(g_free),
                          g_hash_table_new(hash_token, equal_tokens),
                          g_hash_table_new(hash_token, equal_tokens),
                          g_hash_table_new(hash_token, equal_tokens),
                          g_hash_table_new(hash_token, equal_tokens),
                          g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(code->tokens, c_tokens_of(header, C_TOKENS_CODE));
    for (guint i = 0; i < code->tokens->len; i++) {
        for (const CToken *at = c_tokens_first(code->tokens->pdata[i]); at->length > 0; at++) {
            const CToken *value = at + 1 + c_token_is(at + 1, "=");
            layouts->reader.at = at + 1;
            Node *alias =
                c_token_is(at, "typedef") ? reader_declarator(&layouts->reader, &(Node){0}) : NULL;
            if (alias != NULL) {
                g_hash_table_insert(layouts->typedefs, (void *)alias->word, alias);
            } else if (c_token_is(at - 1, "struct enum") && c_token_is(at + 1, "{")) {
                g_hash_table_insert(layouts->tags, (void *)at, (void *)(at + 1));
            } else if (c_token_is_name(at) && value->length > 0 && g_ascii_isdigit(*value->start)) {
                g_hash_table_insert(layouts->constants, (void *)at, (void *)value);
            }
        }
    }
    return layouts;
}

void layouts_free(CLayouts *layouts)
{
    GHashTable *tables[] = {layouts->reader.globals, layouts->typedefs, layouts->tags,
                            layouts->constants,      layouts->members,  layouts->made};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_hash_table_unref(tables[i]);
    }
    g_ptr_array_unref(layouts->all);
    g_free(layouts);
}
