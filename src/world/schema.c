#include "world/schema.h"

#include "base/number.h"
#include "world/scent.h"

/* Limits from here up only keep the arithmetic finite, and are not worth a reader's attention. */
#define NO_REAL_LIMIT 1e9

#define EVERY_KIND (BIT(KIND_COUNT) - 1)

static void add_limit(Data *attribute, const char *side, double limit)
{
    if (isfinite(limit)) {
        Data *node = data_add_text(attribute, side, number_text(limit).text);
        data_set_flag(node, "matters", fabs(limit) < NO_REAL_LIMIT);
    }
}

/* NULL if it has none. */
static const char *default_of(const Attribute *row, const NumberText *number)
{
    if (row->type == TYPE_TEXT || row->fallback < row->range.min || g_str_equal(row->name, "id")) {
        return NULL;
    }
    return row->type == TYPE_SWITCH   ? (row->fallback != 0 ? "true" : "false")
           : row->type == TYPE_CHOICE ? row->choices[(int)row->fallback]
           : isinf(row->fallback)     ? "unlimited"
                                      : number->text;
}

static void add_attribute(Data *parent, const Attribute *row)
{
    static const char *const types[] = {
        [TYPE_NUMBER] = "double",  [TYPE_ANGLE] = "double", [TYPE_INTEGER] = "int",
        [TYPE_SWITCH] = "boolean", [TYPE_CHOICE] = "token", [TYPE_TEXT] = "string",
    };
    NumberText fallback = number_text(row->fallback);
    Data *attribute = data_add(parent, "attribute");
    data_set(attribute, "name", row->name);
    data_set(attribute, "type", types[row->type]);
    data_set(attribute, "default", default_of(row, &fallback));
    data_set(attribute, "unit", row->unit);
    data_set(attribute, "help", row->help);
    data_set_flag(attribute, "original", row->original);
    for (size_t i = 0; row->type == TYPE_CHOICE && row->choices[i] != NULL; i++) {
        data_add_text(attribute, "choice", row->choices[i]);
    }
    if (row->type == TYPE_NUMBER || row->type == TYPE_ANGLE || row->type == TYPE_INTEGER) {
        add_limit(attribute, "min", row->range.min);
        add_limit(attribute, "max", row->range.max);
    }
}

/* An element with all of its attributes. With several kinds, it has the first row of each name. */
static Data *add_element(Data *root, const char *sort, const char *name, Mask owner)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    Data *element = data_add(root, sort);
    data_set(element, "name", name);
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, owner) && g_hash_table_add(named, (void *)(*row)->name)) {
            add_attribute(element, *row);
        }
    }
    return element;
}

static void add_kind(Data *root, Kind kind)
{
    const KindRow *row = kind_row(kind);
    Data *element = add_element(root, "kind", row->name, BIT(kind));
    data_set(element, "alias", row->alias);
    data_set(element, "category", category_word(row->category));
    data_set(element, "help", row->help);
    data_set(element, "defaults", row->defaults);
    data_set_flag(element, "original", row->original);
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        data_add_text(element, "trait", row->traits[i]);
    }
}

/* The attributes that just these kinds have. */
static void add_group(Data *root, Mask kinds)
{
    Data *group = data_add(root, "group");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        data_add_text(group, (kinds & BIT(kind)) != 0 ? "has" : "lacks", kind_row(kind)->name);
    }
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (((*row)->kinds & EVERY_KIND) == kinds) {
            add_attribute(group, *row);
        }
    }
}

char *schema_fill(const char *template, GError **error)
{
    g_autoptr(Data) root = data_new("format");
    data_set_number(root, "longest-text", TEXT_ATTRIBUTE_SIZE - 1);
    add_element(root, "world", "world", 0);
    add_element(root, "update", "update", MASK_ALL);
    Data *lay = data_add(root, "lay");
    for (const Attribute *row = lay_attributes; row->name != NULL; row++) {
        add_attribute(lay, row);
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        add_kind(root, kind);
    }
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (g_hash_table_add(done, GUINT_TO_POINTER((*row)->kinds & EVERY_KIND))) {
            add_group(root, (*row)->kinds & EVERY_KIND);
        }
    }
    return template_fill(template, root, error);
}
