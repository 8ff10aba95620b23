#include "world/attribute.h"

#include "base/angle.h"
#include "base/number.h"
#include "text/text.h"

#include <string.h>

typedef struct {
    GPtrArray *rows;
    GHashTable *by_name[KIND_COUNT + 1]; /* the last is for <world> */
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

static gpointer build_index(gpointer data)
{
    Index *index = data;
    const Attribute *parts[] = {course_attributes, option_attributes, look_attributes};
    index->rows = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        for (const Attribute *row = parts[i]; row->name != NULL; row++) {
            g_ptr_array_add(index->rows, (gpointer)row);
        }
    }
    for (unsigned owner = 0; owner <= KIND_COUNT; owner++) {
        index->by_name[owner] = g_hash_table_new(hash_any_case, equal_any_case);
        for (guint i = 0; i < index->rows->len; i++) {
            Attribute *row = g_ptr_array_index(index->rows, i);
            if (attribute_belongs(row, owner < KIND_COUNT ? BIT(owner) : 0)) {
                g_hash_table_insert(index->by_name[owner], (gpointer)row->name, row);
            }
        }
    }
    g_ptr_array_add(index->rows, NULL);
    return index;
}

static const Index *the_index(void)
{
    static Index index;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, build_index, &index);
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
    int table = owner == 0 ? KIND_COUNT : g_bit_nth_lsf(owner, -1);
    return g_hash_table_lookup(the_index()->by_name[table], name);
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
        return *(const int *)field;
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
        *(int *)field = (int)round(value);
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
