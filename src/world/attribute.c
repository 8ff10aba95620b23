#include "world/attribute.h"

#include "base/error.h"
#include "base/number.h"

#include <string.h>

typedef struct {
    GPtrArray *rows;
    GHashTable *by_name[KIND_COUNT + 1]; /* the last is for <world> */
    Blueprint defaults[KIND_COUNT];
} Index;

static guint hash_any_case(gconstpointer key)
{
    guint hash = 5381;
    for (const char *at = key; *at != '\0'; at++) {
        hash = hash * 33 + (guchar)(*at | 0x20);
    }
    return hash;
}

static gboolean equal_any_case(gconstpointer a, gconstpointer b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

void attributes_set_fallbacks(Mask owner, void *record)
{
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, owner)) {
            attribute_set(*row, record, (*row)->fallback);
        }
    }
}

static Index table;

static void fill_default(Kind kind)
{
    Blueprint *blueprint = memset(&table.defaults[kind], 0, sizeof(Blueprint));
    blueprint->profile.kind = kind;
    blueprint->profile.category = kind_row(kind)->category;
    /* Kinds without a `separation` of their own still form groups by it. */
    const Attribute *separation = attribute_find_built_in(BIT(KIND_FLOCKER), "separation");
    attribute_set(separation, blueprint, separation->fallback);
    blueprint->agent.health = 1;
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        blueprint->agent.traits[i] = 1;
    }
    attributes_set_fallbacks(BIT(kind), blueprint);

    g_auto(GStrv) words = g_strsplit_set(kind_row(kind)->defaults, " =", 0);
    for (char **word = words; word[0] != NULL && word[1] != NULL; word += 2) {
        const Attribute *attribute = attribute_find(BIT(kind), word[0]);
        if (attribute == NULL || !attribute_parse(attribute, blueprint, word[1], NULL)) {
            g_error("bad default %s=%s for %s", word[0], word[1], kind_row(kind)->name);
        }
    }
}

const Attribute *attribute_find_built_in(Mask owner, const char *name)
{
    for (const Attribute *row = built_in_attributes; row->name != NULL; row++) {
        if (attribute_belongs(row, owner) && equal_any_case(row->name, name)) {
            return row;
        }
    }
    return NULL;
}

void attributes_extend(const Attribute *const *added, size_t count)
{
    g_clear_pointer(&table.rows, g_ptr_array_unref);
    table.rows = g_ptr_array_new();
    for (const Attribute *row = built_in_attributes; row->name != NULL; row++) {
        g_ptr_array_add(table.rows, (gpointer)row);
    }
    for (size_t i = 0; i < count; i++) {
        guint at = 0;
        if (g_ptr_array_find(table.rows, attribute_find_built_in(added[i]->kinds, added[i]->name),
                             &at)) {
            table.rows->pdata[at] = (gpointer)added[i];
        } else {
            g_ptr_array_add(table.rows, (gpointer)added[i]);
        }
    }
    for (unsigned owner = 0; owner <= KIND_COUNT; owner++) {
        g_clear_pointer(&table.by_name[owner], g_hash_table_unref);
        table.by_name[owner] = g_hash_table_new(hash_any_case, equal_any_case);
        for (guint i = 0; i < table.rows->len; i++) {
            Attribute *row = g_ptr_array_index(table.rows, i);
            if (attribute_belongs(row, owner < KIND_COUNT ? BIT(owner) : 0)) {
                g_hash_table_insert(table.by_name[owner], (gpointer)row->name, row);
            }
        }
    }
    g_ptr_array_add(table.rows, NULL);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        fill_default(kind);
    }
}

/* A program that starts threads has declared its assignment by then. */
static const Index *the_index(void)
{
    if (table.rows == NULL) {
        attributes_extend(NULL, 0);
    }
    return &table;
}

Blueprint blueprint_default(Kind kind)
{
    return the_index()->defaults[kind];
}

const Attribute *const *attributes_all(void)
{
    return (const Attribute *const *)the_index()->rows->pdata;
}

bool attribute_belongs(const Attribute *attribute, Mask owner)
{
    return owner == 0 ? attribute->kinds == 0 : (attribute->kinds & owner) != 0;
}

const Attribute *attribute_find(Mask owner, const char *name)
{
    int which = owner == 0 ? KIND_COUNT : g_bit_nth_lsf(owner, -1);
    return g_hash_table_lookup(the_index()->by_name[which], name);
}

bool owner_find(const char *name, Mask *owner)
{
    Kind kind = KIND_ROCK;
    *owner = kind_find(name, &kind) ? BIT(kind) : 0;
    return *owner != 0 || g_ascii_strcasecmp(name, "world") == 0;
}

const char *attribute_nearest(Mask owner, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, owner)) {
            g_ptr_array_add(names, (gpointer)(*row)->name);
        }
    }
    g_ptr_array_add(names, NULL);
    return text_nearest(name, (const char *const *)names->pdata);
}

bool attribute_is_state(const Attribute *attribute)
{
    return attribute->kinds != 0 && attribute->offset >= offsetof(Blueprint, agent) &&
           attribute->offset < offsetof(Blueprint, agent) + sizeof(Agent);
}

double attribute_get(const Attribute *attribute, const void *record)
{
    const void *field = (const char *)record + attribute->offset;
    switch (attribute->type) {
    case TYPE_NUMBER:
        return *(const double *)field;
    case TYPE_ANGLE:
        return number_degrees(*(const double *)field);
    case TYPE_INTEGER:
    case TYPE_CHOICE:
        return attribute->is_byte ? *(const uint8_t *)field : *(const int *)field;
    case TYPE_SWITCH:
        return *(const bool *)field;
    default:
        return 0;
    }
}

void attribute_set(const Attribute *attribute, void *record, double value)
{
    void *field = (char *)record + attribute->offset;
    switch (attribute->type) {
    case TYPE_NUMBER:
        *(double *)field = value + 0.0; /* no negative zero, which would be a second profile */
        break;
    case TYPE_ANGLE:
        *(double *)field = radians(value) + 0.0;
        break;
    case TYPE_INTEGER:
    case TYPE_CHOICE:
        if (attribute->is_byte) {
            *(uint8_t *)field = (uint8_t)round(value);
        } else {
            *(int *)field = (int)round(value);
        }
        break;
    case TYPE_SWITCH:
        *(bool *)field = value != 0;
        break;
    default:
        break;
    }
}

char *attribute_format(const Attribute *attribute, const void *record)
{
    double value = attribute_get(attribute, record);
    switch (attribute->type) {
    case TYPE_TEXT:
        return g_strdup((const char *)record + attribute->offset);
    case TYPE_SWITCH:
        return g_strdup(value != 0 ? "true" : "false");
    case TYPE_CHOICE:
        return g_strdup(attribute->choices[(int)value]);
    default:
        return g_strdup(number_text(value).text);
    }
}

static int find_word(const char *const *words, const char *text)
{
    g_autofree char *bare = text_trim(text);
    for (int i = 0; words[i] != NULL; i++) {
        if (g_ascii_strcasecmp(words[i], bare) == 0) {
            return i;
        }
    }
    return -1;
}

/* The number without the attribute's own unit, or Java's "f"; NULL if it has neither. */
static char *without_unit(const Attribute *attribute, const char *text)
{
    const char *const angle_units[] = {"degrees", "degree", "deg", "°", "º", "f", NULL};
    const char *const other_units[] = {"f", attribute->unit, NULL};
    g_autofree char *bare = text_trim(text);
    size_t length = strlen(bare);
    const char *const *unit = attribute->type == TYPE_ANGLE ? angle_units : other_units;
    for (; *unit != NULL; unit++) {
        if (length > strlen(*unit) &&
            g_ascii_strcasecmp(bare + length - strlen(*unit), *unit) == 0) {
            return g_strndup(bare, length - strlen(*unit));
        }
    }
    return NULL;
}

static bool parse_number(const Attribute *attribute, const char *text, DecimalMarks marks,
                         double *value, GError **error)
{
    static const char *const endless[] = {"inf", "infinity", "unlimited", "∞", NULL};
    if (text_number_among(text, marks, value, NULL)) {
        return true;
    }
    if (find_word(endless, text) >= 0) {
        *value = INFINITY;
        return true;
    }
    /* A brain may remember anything at all, and its log must still be read. */
    static const char *const strange[] = {"-inf", "nan", "-nan", NULL};
    if (isinf(attribute->range.min) && find_word(strange, text) >= 0) {
        *value = find_word(strange, text) == 0 ? -INFINITY : NAN;
        return true;
    }
    g_autofree char *number = without_unit(attribute, text);
    return (number != NULL && text_number_among(number, marks, value, NULL)) ||
           text_number_among(text, marks, value, error);
}

/* A message begins with the quoted value. */
static bool parse_value(const Attribute *attribute, const char *text, DecimalMarks marks,
                        double *value, GError **error)
{
    if (attribute->type == TYPE_SWITCH) {
        bool on = false;
        bool understood = text_switch(text, &on, error);
        *value = on;
        return understood;
    }
    if (attribute->type == TYPE_CHOICE) {
        g_autofree char *choices = g_strjoinv(", ", (char **)attribute->choices);
        *value = find_word(attribute->choices, text);
        return *value >= 0 || fail(error, "\"%s\" must be one of: %s", text, choices);
    }
    if (!parse_number(attribute, text, marks, value, error)) {
        return false;
    }
    Range range = attribute->range;
    if (*value < range.min && isinf(range.max)) {
        return fail(error, "\"%s\" must be at least %s", text, number_text(range.min).text);
    }
    if (*value < range.min || *value > range.max) {
        return fail(error, "\"%s\" must be from %s to %s", text, number_text(range.min).text,
                    number_text(range.max).text);
    }
    return attribute->type != TYPE_INTEGER || *value == floor(*value) ||
           fail(error, "\"%s\" must be a whole number", text);
}

bool attribute_parse_among(const Attribute *attribute, void *record, const char *text,
                           DecimalMarks marks, GError **error)
{
    if (attribute->type == TYPE_TEXT) {
        g_autofree char *bare = text_trim(text);
        if (strlen(bare) >= TEXT_ATTRIBUTE_SIZE) {
            return fail(error, "%s is longer than %d bytes", attribute->name,
                        TEXT_ATTRIBUTE_SIZE - 1);
        }
        g_strlcpy((char *)record + attribute->offset, bare, TEXT_ATTRIBUTE_SIZE);
        return true;
    }
    double value = 0;
    if (!parse_value(attribute, text, marks, &value, error)) {
        g_prefix_error(error, "%s=", attribute->name);
        return false;
    }
    attribute_set(attribute, record, value);
    return true;
}

bool attribute_parse(const Attribute *attribute, void *record, const char *text, GError **error)
{
    return attribute_parse_among(attribute, record, text, MARKS_NONE, error);
}
