/* One attribute's value, as people type it. */
#include "base/error.h"
#include "base/number.h"
#include "world/attribute.h"

#include <string.h>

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
