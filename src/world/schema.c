#include "world/schema.h"

#include "base/number.h"
#include "world/scent.h"

#include <string.h>

/* Limits from here up only keep the arithmetic finite, and are not worth a reader's attention. */
#define NO_REAL_LIMIT 1e9

#define EVERY_KIND (BIT(KIND_COUNT) - 1)

static void put_xsd_help(GString *xsd, int indent, const char *help, const char *unit)
{
    g_autofree char *escaped = g_markup_escape_text(help, -1);
    g_string_append_printf(xsd, "%*s<xs:annotation><xs:documentation>%s", indent, "", escaped);
    if (unit != NULL) {
        g_string_append_printf(xsd, " (%s)", unit);
    }
    g_string_append(xsd, "</xs:documentation></xs:annotation>\n");
}

static void put_xsd_facet(GString *xsd, const char *facet, const char *value)
{
    g_string_append_printf(xsd, "<xs:%s value=\"%s\"/>", facet, value);
}

static void put_xsd_attribute(GString *xsd, const Attribute *row)
{
    static const char *const bases[] = {
        [TYPE_NUMBER] = "double",  [TYPE_ANGLE] = "double", [TYPE_INTEGER] = "int",
        [TYPE_SWITCH] = "boolean", [TYPE_CHOICE] = "token", [TYPE_TEXT] = "string",
    };
    g_string_append_printf(xsd, "    <xs:attribute name=\"%s\">\n", row->name);
    put_xsd_help(xsd, 6, row->help, row->unit);
    g_string_append_printf(xsd, "      <xs:simpleType><xs:restriction base=\"xs:%s\">",
                           bases[row->type]);
    if (row->type == TYPE_CHOICE) {
        for (const char *const *choice = row->choices; *choice != NULL; choice++) {
            put_xsd_facet(xsd, "enumeration", *choice);
        }
    } else if (row->type == TYPE_TEXT) {
        put_xsd_facet(xsd, "maxLength", number_text(TEXT_ATTRIBUTE_SIZE - 1).text);
    } else if (row->type != TYPE_SWITCH) {
        if (isfinite(row->range.min)) {
            put_xsd_facet(xsd, "minInclusive", number_text(row->range.min).text);
        }
        if (isfinite(row->range.max)) {
            put_xsd_facet(xsd, "maxInclusive", number_text(row->range.max).text);
        }
    }
    g_string_append(xsd, "</xs:restriction></xs:simpleType>\n    </xs:attribute>\n");
}

/* With several kinds, the first row of each name. */
static void put_xsd_type(GString *xsd, const char *name, Mask owner, const char *content)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_string_append_printf(xsd, "  <xs:complexType name=\"%s\">\n%s", name, content);
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (attribute_belongs(*row, owner) && g_hash_table_add(named, (void *)(*row)->name)) {
            put_xsd_attribute(xsd, *row);
        }
    }
    g_string_append(xsd, "  </xs:complexType>\n");
}

static void put_xsd_agents(GString *xsd)
{
    g_string_append(xsd, "  <xs:group name=\"agent\">\n    <xs:choice>\n");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const KindRow *row = kind_row(kind);
        const char *names[] = {row->name, row->alias, NULL};
        for (const char **name = names; *name != NULL; name++) {
            g_string_append_printf(xsd, "      <xs:element name=\"%s\" type=\"%s\">\n", *name,
                                   row->name);
            put_xsd_help(xsd, 8, row->help, NULL);
            g_string_append(xsd, "      </xs:element>\n");
        }
    }
    g_string_append(xsd, "    </xs:choice>\n  </xs:group>\n");
}

#define ANY_NUMBER_OF(particles)                                                                   \
    "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n"                                    \
    "      <xs:group ref=\"agent\"/>\n" particles "    </xs:choice>\n"
#define ELEMENT(name) "      <xs:element name=\"" name "\" type=\"" name "\"/>\n"
#define TYPE(name, content) "  <xs:complexType name=\"" name "\">\n" content "  </xs:complexType>\n"
#define PLAIN(name, type) "    <xs:attribute name=\"" name "\" type=\"xs:" type "\"/>\n"

char *schema_xsd(void)
{
    GString *xsd = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\"\n"
                                "  xmlns=\"" WORLD_NAMESPACE "\"\n"
                                "  targetNamespace=\"" WORLD_NAMESPACE "\"\n"
                                "  elementFormDefault=\"qualified\">\n"
                                "  <xs:element name=\"world\" type=\"world\"/>\n");
    put_xsd_type(xsd, "world", 0,
                 ANY_NUMBER_OF(ELEMENT("defaults") ELEMENT("state") ELEMENT("wait") ELEMENT("kill")
                                   ELEMENT("lay")));
    g_string_append(xsd, TYPE("defaults", ANY_NUMBER_OF("")));
    g_string_append(xsd, TYPE("state", ANY_NUMBER_OF(ELEMENT("update") ELEMENT("lay")
                                                         ELEMENT("wipe")) PLAIN("step", "int")));
    g_string_append(xsd, TYPE("wait", PLAIN("time", "double")));
    g_string_append(xsd, TYPE("kill", PLAIN("id", "int")));
    g_string_append(xsd, TYPE("wipe", "") "  <xs:complexType name=\"lay\">\n");
    for (const Attribute *row = lay_attributes; row->name != NULL; row++) {
        put_xsd_attribute(xsd, row);
    }
    g_string_append(xsd, "  </xs:complexType>\n");
    put_xsd_type(xsd, "update", MASK_ALL, "");
    put_xsd_agents(xsd);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        put_xsd_type(xsd, kind_row(kind)->name, BIT(kind), "");
    }
    g_string_append(xsd, "</xs:schema>\n");
    return g_string_free(xsd, FALSE);
}

static void put_words(GString *page, const char *const *words, size_t most)
{
    for (size_t i = 0; i < most && words[i] != NULL; i++) {
        g_string_append_printf(page, "%s`%s`", i > 0 ? ", " : "", words[i]);
    }
}

static void put_default(GString *page, const Attribute *row)
{
    if (row->type == TYPE_SWITCH) {
        g_string_append(page, row->fallback != 0 ? "true" : "false");
    } else if (row->type == TYPE_CHOICE) {
        g_string_append(page, row->choices[(int)row->fallback]);
    } else if (isinf(row->fallback)) {
        g_string_append(page, "unlimited");
    } else if (row->type != TYPE_TEXT && row->fallback >= row->range.min &&
               strcmp(row->name, "id") != 0) {
        g_string_append(page, number_text(row->fallback).text);
    }
}

static void put_values(GString *page, const Attribute *row)
{
    if (row->type == TYPE_CHOICE) {
        put_words(page, row->choices, SIZE_MAX);
        return;
    }
    if (row->type == TYPE_SWITCH || row->type == TYPE_TEXT) {
        g_string_append(page, row->type == TYPE_SWITCH ? "switch" : "text");
        return;
    }
    g_string_append(page, row->unit != NULL           ? row->unit
                          : row->type == TYPE_INTEGER ? "whole number"
                                                      : "number");
    if (row->range.min > -NO_REAL_LIMIT) {
        g_string_append_printf(page, ", from %s", number_text(row->range.min).text);
    }
    if (row->range.max < NO_REAL_LIMIT) {
        g_string_append_printf(page, " to %s", number_text(row->range.max).text);
    }
}

static void put_heading(GString *page, Mask kinds)
{
    int count = __builtin_popcount(kinds);
    bool by_exception = count > KIND_COUNT * 2 / 3;
    g_string_append(page, kinds == 0            ? "\n### `world`"
                          : kinds == EVERY_KIND ? "\n### Every kind"
                          : by_exception        ? "\n### Every kind but "
                                                : "\n### ");
    const char *names[KIND_COUNT + 1] = {NULL};
    for (Kind kind = 0, listed = 0; kind < KIND_COUNT; kind++) {
        if (((kinds & BIT(kind)) != 0) != by_exception) {
            names[listed++] = kind_row(kind)->name;
        }
    }
    put_words(page, names, KIND_COUNT);
    g_string_append(page, "\n\n| Attribute | Default | Takes | Meaning |\n"
                          "| --- | --- | --- | --- |\n");
}

static void put_table(GString *page, Mask kinds)
{
    put_heading(page, kinds);
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        if (((*row)->kinds & EVERY_KIND) == kinds) {
            const char *bold = (*row)->original ? "**" : "";
            g_string_append_printf(page, "| %s`%s`%s | ", bold, (*row)->name, bold);
            put_default(page, *row);
            g_string_append(page, " | ");
            put_values(page, *row);
            g_string_append_printf(page, " | %s |\n", (*row)->help);
        }
    }
}

static void put_kind(GString *page, const KindRow *row)
{
    const char *bold = row->original ? "**" : "";
    g_string_append_printf(page, "| %s", bold);
    put_words(page, (const char *[]){row->name, row->alias}, 2);
    g_string_append_printf(page, "%s | %s | %s", bold, category_word(row->category), row->help);
    if (row->traits[0] != NULL) {
        g_string_append(page, " Its traits are ");
        put_words(page, row->traits, TRAIT_COUNT);
        g_string_append_c(page, '.');
    }
    g_string_append_printf(page, *row->defaults != '\0' ? " | `%s` |\n" : " | %s|\n",
                           row->defaults);
}

char *schema_reference(void)
{
    GString *page = g_string_new(
        "## Reference\n\n"
        "`flockwork docs attributes` prints this section. The course's Java engine reads the names "
        "in bold,\nand ignores the others. Where no limit is given, a number can be up to a "
        "thousand million.\n\n"
        "### Kinds\n\n"
        "| Element | Seen as | What it is | Its own defaults |\n| --- | --- | --- | --- |\n");
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        put_kind(page, kind_row(kind));
    }
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        Mask kinds = (*row)->kinds & EVERY_KIND;
        if (g_hash_table_add(done, GUINT_TO_POINTER(kinds))) {
            put_table(page, kinds);
        }
    }
    return g_string_free(page, FALSE);
}
