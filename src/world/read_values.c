/* Attributes, from the file and from --set, and the messages about them. */
#include "base/error.h"
#include "world/reader.h"

#include <string.h>

enum { MOST_WARNINGS = 100 };

bool reader_fail(const Reader *reader, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = message_about_file(format, arguments);
    va_end(arguments);
    return fail(reader->error, "%s:%d: %s", reader->world->name, line, message);
}

bool reader_blame(const Reader *reader, int line)
{
    return reader_fail(reader, line, "%s", reader->cause->message);
}

void reader_warn(Reader *reader, int line, const char *subject, const char *format, ...)
{
    GPtrArray *warnings = reader->world->warnings;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = message_about_file(format, arguments);
    va_end(arguments);
    if (warnings->len <= MOST_WARNINGS &&
        g_hash_table_add(reader->warned,
                         g_ascii_strdown(subject != NULL ? subject : message, -1))) {
        const char *shown = warnings->len < MOST_WARNINGS ? message : "more warnings are left out";
        g_ptr_array_add(warnings,
                        g_strdup_printf("%s:%d: warning: %s", reader->world->name, line, shown));
    }
}

/* About an attribute that the owner lacks; NULL if there is none to give. */
static char *advice_for(Mask owner, const char *name)
{
    /* Half of the course's own files have light="true", which is no slip for "sight". */
    bool means_follow = owner == BIT(KIND_FLOCKER) && g_ascii_strcasecmp(name, "light") == 0;
    if (owner != 0 && g_regex_match_simple("^(colou?r|rgb)$", name, G_REGEX_CASELESS, 0)) {
        return g_strdup("use r, g and b, each from 0 to 255");
    }
    const char *home = attribute_find(0, name) != NULL ? "world" : NULL;
    for (Kind kind = 0; kind < KIND_COUNT && home == NULL; kind++) {
        /* The flocker is the likeliest, so the search starts there. */
        Kind other = (KIND_FLOCKER + kind) % KIND_COUNT;
        home = attribute_find(BIT(other), name) != NULL ? kind_row(other)->name : NULL;
    }
    if (home != NULL) {
        return g_strdup_printf("it is ignored here, and belongs on <%s>", home);
    }
    Kind kind = KIND_ROCK;
    const char *nearest = means_follow             ? "follow"
                          : kind_find(name, &kind) ? NULL
                                                   : attribute_nearest(owner, name);
    return nearest != NULL ? g_strdup_printf("did you mean \"%s\"?", nearest) : NULL;
}

/* Says nothing of XML's own attributes, such as xmlns and xsi:schemaLocation. The advice is slow to
 * find, so it is sought only for a warning that will be given, and only if there is an `owner`. */
static void warn_unknown(Reader *reader, const XmlElement *element, const XmlAttribute *given,
                         const Mask *owner)
{
    g_autofree char *key = g_ascii_strdown(given->name, -1);
    if (strcmp(given->name, "xmlns") != 0 && strchr(key, ':') == NULL &&
        reader->world->warnings->len <= MOST_WARNINGS &&
        !g_hash_table_contains(reader->warned, key)) {
        g_autofree char *advice = owner != NULL ? advice_for(*owner, given->name) : NULL;
        reader_warn(reader, given->line, key, "<%s> has no attribute \"%s\"; %s", element->name,
                    given->name, advice != NULL ? advice : "it is ignored");
    }
}

void reader_warn_of_others(Reader *reader, const XmlElement *element, const char *only)
{
    for (size_t i = 0; i < element->count; i++) {
        if (g_ascii_strcasecmp(element->attributes[i].name, only) != 0) {
            warn_unknown(reader, element, &element->attributes[i], NULL);
        }
    }
}

const XmlAttribute *element_attribute(const XmlElement *element, const char *name)
{
    for (size_t i = 0; i < element->count; i++) {
        if (g_ascii_strcasecmp(element->attributes[i].name, name) == 0) {
            return &element->attributes[i];
        }
    }
    return NULL;
}

bool reader_value(Reader *reader, const XmlElement *element, const XmlAttribute *given,
                  const Attribute *row, void *record)
{
    return attribute_parse_among(row, record, given->value, reader->marks, &reader->cause) ||
           reader_fail(reader, given->line, "<%s> %s", element->name, reader->cause->message);
}

bool reader_values(Reader *reader, const XmlElement *element, Mask owner, void *record)
{
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *given = &element->attributes[i];
        if (reader->defaults_depth > 0 && g_ascii_strcasecmp(given->name, "id") == 0) {
            continue; /* ignored, whatever it holds */
        }
        const Attribute *row = attribute_find(owner, given->name);
        if (row == NULL) {
            warn_unknown(reader, element, given, &owner);
        } else if (!reader_value(reader, element, given, row, record)) {
            return false;
        }
    }
    return true;
}

bool reader_record(Reader *reader, const XmlElement *element, const Attribute *rows, void *record)
{
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *given = &element->attributes[i];
        const Attribute *row = rows;
        while (row->name != NULL && g_ascii_strcasecmp(row->name, given->name) != 0) {
            row++;
        }
        if (row->name == NULL) {
            warn_unknown(reader, element, given, NULL);
        } else if (!reader_value(reader, element, given, row, record)) {
            return false;
        }
    }
    return true;
}

static bool parse_set(const char *text, Setting *set, GError **error)
{
    const char *equals = strchr(text, '=');
    const char *dot = strchr(text, '.');
    if (equals == NULL || dot == NULL || dot > equals) {
        return fail(error, "write it as KIND.ATTR=VALUE, such as flocker.cw=5");
    }
    g_autofree char *owner = g_strstrip(g_strndup(text, (size_t)(dot - text)));
    g_autofree char *name = g_strstrip(g_strndup(dot + 1, (size_t)(equals - dot - 1)));
    if (!owner_find(owner, &set->owner)) {
        g_autoptr(GString) list = g_string_new("world");
        for (Kind kind = 0; kind < KIND_COUNT; kind++) {
            g_string_append_printf(list, ", %s", kind_row(kind)->name);
        }
        return fail(error, "there is no kind \"%s\"; use one of %s", owner, list->str);
    }
    set->attribute = attribute_find(set->owner, name);
    if (set->attribute == NULL) {
        const char *nearest = attribute_nearest(set->owner, name);
        g_autofree char *advice =
            nearest != NULL ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
        return fail(error, "<%s> has no attribute \"%s\"%s", owner, name, advice);
    }
    set->value = equals + 1;
    return attribute_parse(set->attribute, &(AnyRecord){0}, set->value, error);
}

bool reader_take_sets(Reader *reader)
{
    for (char **text = reader->overrides->sets; text != NULL && *text != NULL; text++) {
        Setting set = {0};
        if (!parse_set(*text, &set, &reader->cause)) {
            return fail_as(reader->error, ERROR_USAGE, "--set %s: %s", *text,
                           reader->cause->message);
        }
        g_array_append_val(reader->sets, set);
    }
    return true;
}

void reader_apply_sets(const Reader *reader, Mask owner, void *record)
{
    for (guint i = 0; i < reader->sets->len; i++) {
        const Setting *set = &g_array_index(reader->sets, Setting, i);
        if (set->owner == owner) {
            attribute_parse(set->attribute, record, set->value, NULL);
        }
    }
}
