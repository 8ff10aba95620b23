/* Attributes, from the file and from --set, and the messages about them. */
#include "base/error.h"
#include "world/reader.h"

#include <string.h>

enum { MOST_WARNINGS = 100, LONGEST_MESSAGE = 500 };

/* Names and values come from the file, and go to a terminal. */
G_GNUC_PRINTF(1, 0)
static char *safe_message(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    return g_strdelimit(text_clean(message, strlen(message), LONGEST_MESSAGE), "\n", ' ');
}

bool reader_fail(const Reader *reader, int line, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = safe_message(format, arguments);
    va_end(arguments);
    return fail(error, "%s:%d: %s", reader->world->name, line, message);
}

static bool reader_would_warn(const Reader *reader, const char *subject)
{
    g_autofree char *key = g_ascii_strdown(subject, -1);
    return reader->world->warnings->len <= MOST_WARNINGS &&
           !g_hash_table_contains(reader->warned, key);
}

void reader_warn(Reader *reader, int line, const char *subject, const char *format, ...)
{
    World *world = reader->world;
    if (!reader_would_warn(reader, subject)) {
        return;
    }
    g_hash_table_add(reader->warned, g_ascii_strdown(subject, -1));
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = safe_message(format, arguments);
    va_end(arguments);
    const char *shown =
        world->warnings->len < MOST_WARNINGS ? message : "more warnings are left out";
    g_ptr_array_add(world->warnings,
                    g_strdup_printf("%s:%d: warning: %s", world->name, line, shown));
}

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
    return nearest != NULL ? g_strdup_printf("did you mean \"%s\"?", nearest)
                           : g_strdup("it is ignored");
}

/* Namespaces, and xsi:schemaLocation and the like. */
static bool belongs_to_xml(const XmlAttribute *given)
{
    return strcmp(given->name, "xmlns") == 0 || strchr(given->name, ':') != NULL;
}

static void warn_unknown(Reader *reader, const XmlElement *element, const XmlAttribute *given,
                         const char *advice)
{
    if (!belongs_to_xml(given)) {
        reader_warn(reader, given->line, given->name, "<%s> has no attribute \"%s\"; %s",
                    element->name, given->name, advice);
    }
}

void reader_warn_of_others(Reader *reader, const XmlElement *element, const char *only)
{
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *given = &element->attributes[i];
        if (only == NULL || g_ascii_strcasecmp(given->name, only) != 0) {
            warn_unknown(reader, element, given, "it is ignored");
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

static bool parse_value(Reader *reader, const XmlElement *element, const XmlAttribute *given,
                        const Attribute *row, void *record, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return attribute_parse_among(row, record, given->value, reader->marks, &cause) ||
           reader_fail(reader, given->line, error, "<%s> %s", element->name, cause->message);
}

bool reader_integer(Reader *reader, const XmlElement *element, const char *name, int *value,
                    GError **error)
{
    Attribute row = {.name = name, .type = TYPE_INTEGER, .range = {0, 1e9}};
    const XmlAttribute *given = element_attribute(element, name);
    return given == NULL || parse_value(reader, element, given, &row, value, error);
}

bool reader_record(Reader *reader, const XmlElement *element, const Attribute *rows, void *record,
                   GError **error)
{
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *given = &element->attributes[i];
        const Attribute *row = rows;
        while (row->name != NULL && g_ascii_strcasecmp(row->name, given->name) != 0) {
            row++;
        }
        if (row->name == NULL) {
            warn_unknown(reader, element, given, "it is ignored");
        } else if (!parse_value(reader, element, given, row, record, error)) {
            return false;
        }
    }
    return true;
}

static bool find_owner(const char *name, Mask *owner, GError **error)
{
    Kind kind = KIND_ROCK;
    if (kind_find(name, &kind)) {
        *owner = BIT(kind);
        return true;
    }
    *owner = 0;
    const char *names[KIND_COUNT + 2] = {"world"};
    for (kind = 0; kind < KIND_COUNT; kind++) {
        names[kind + 1] = kind_row(kind)->name;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return g_ascii_strcasecmp(name, "world") == 0 ||
           fail_as(error, ERROR_USAGE, "there is no kind \"%s\"; use one of %s", name, list);
}

static bool parse_set(const char *text, Setting *set, GError **error)
{
    const char *equals = strchr(text, '=');
    const char *dot = strchr(text, '.');
    if (equals == NULL || dot == NULL || dot > equals) {
        return fail_as(error, ERROR_USAGE, "write it as KIND.ATTR=VALUE, such as flocker.cw=5");
    }
    g_autofree char *owner = g_strstrip(g_strndup(text, (size_t)(dot - text)));
    g_autofree char *name = g_strstrip(g_strndup(dot + 1, (size_t)(equals - dot - 1)));
    if (!find_owner(owner, &set->owner, error)) {
        return false;
    }
    set->attribute = attribute_find(set->owner, name);
    if (set->attribute == NULL) {
        const char *nearest = attribute_nearest(set->owner, name);
        g_autofree char *advice =
            nearest != NULL ? g_strdup_printf("; did you mean \"%s\"?", nearest) : g_strdup("");
        return fail_as(error, ERROR_USAGE, "<%s> has no attribute \"%s\"%s", owner, name, advice);
    }
    union {
        Settings settings;
        Blueprint blueprint;
    } trial;
    if (!attribute_parse(set->attribute, &trial, equals + 1, error)) {
        (*error)->code = ERROR_USAGE;
        return false;
    }
    set->value = g_strdup(equals + 1);
    return true;
}

bool reader_take_sets(Reader *reader, GError **error)
{
    for (char **text = reader->overrides->sets; text != NULL && *text != NULL; text++) {
        Setting set = {0};
        GError *cause = NULL;
        if (!parse_set(*text, &set, &cause)) {
            g_propagate_prefixed_error(error, cause, "--set %s: ", *text);
            return false;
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

static bool parse_all(Reader *reader, const XmlElement *element, Mask owner, void *record,
                      GError **error)
{
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *given = &element->attributes[i];
        if (reader->defaults_depth > 0 && g_ascii_strcasecmp(given->name, "id") == 0) {
            continue; /* ignored, whatever it holds */
        }
        const Attribute *row = attribute_find(owner, given->name);
        if (row != NULL && !parse_value(reader, element, given, row, record, error)) {
            return false;
        }
        if (row == NULL && reader_would_warn(reader, given->name)) {
            g_autofree char *advice = advice_for(owner, given->name);
            warn_unknown(reader, element, given, advice);
        }
    }
    return true;
}

bool reader_settings(Reader *reader, const XmlElement *element, GError **error)
{
    Settings *settings = &reader->world->settings;
    if (!parse_all(reader, element, 0, settings, error)) {
        return false;
    }
    reader->has_time = element_attribute(element, "time") != NULL;
    reader_apply_sets(reader, 0, settings);
    if (reader->overrides->has_seed) {
        settings->seed = reader->overrides->seed;
    }
    return true;
}

bool reader_blueprint(Reader *reader, const XmlElement *element, Blueprint *blueprint,
                      GError **error)
{
    return parse_all(reader, element, BIT(blueprint->profile.kind), blueprint, error);
}
