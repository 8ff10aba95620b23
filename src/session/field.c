#include "session/field.h"

#include "base/number.h"

enum { SLIDER_NOTCHES = 100, FEWEST_FPS = 1, MOST_FPS = 120 };

/* A world's `time` is easier to think of as frames per second. */
static bool is_pace(const Attribute *attribute)
{
    return attribute == attribute_find(0, "time");
}

const char *field_gloss(const Attribute *attribute)
{
    static const char *const glosses[][2] = {
        {"ow", "clearance"},     {"sw", "separation"},
        {"aw", "alignment"},     {"cw", "centering"},
        {"lw", "following"},     {"ww", "wind"},
        {"dw", "direction"},     {"r", "red"},
        {"g", "green"},          {"b", "blue"},
        {"clear", "clearance"},  {"evade", "separation"},
        {"align", "alignment"},  {"center", "centering"},
        {"follow", "following"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(glosses); i++) {
        if (g_str_equal(attribute->name, glosses[i][0])) {
            return glosses[i][1];
        }
    }
    return NULL;
}

const char *field_label(const Attribute *attribute)
{
    return is_pace(attribute) ? "frames/second" : attribute->name;
}

char *field_help(const Attribute *attribute)
{
    if (is_pace(attribute)) {
        return g_strdup("Saved as “time”, in ms a frame.");
    }
    return attribute->unit != NULL ? g_strdup_printf("%s (%s)", attribute->help, attribute->unit)
                                   : g_strdup(attribute->help);
}

FieldNumber field_number(const Attribute *attribute, const void *record, Range slider)
{
    double value = attribute_get(attribute, record);
    if (is_pace(attribute)) {
        value = round(1e4 / MAX(value, 1)) / 10;
        slider = (Range){FEWEST_FPS, MOST_FPS};
    }
    FieldNumber number = {.value = value, .slider = slider};
    bool whole = attribute->type == TYPE_INTEGER;
    if (fabs(value) >= 1e4 && isfinite(value)) {
        g_strlcpy(number.text, number_text(round(value)).text, sizeof number.text);
    } else {
        g_snprintf(number.text, sizeof number.text, whole ? "%.0f" : "%.4g", value);
    }
    if (slider.max > slider.min) {
        double notch = pow(10, floor(log10((slider.max - slider.min) / SLIDER_NOTCHES)));
        number.notch = whole ? 1 : MIN(notch, 1);
    }
    return number;
}

char *field_from_number(const Attribute *attribute, double value)
{
    value = is_pace(attribute) ? round(1e5 / MAX(value, 1e-3)) / 100 : value;
    return g_strdup(number_text(value + 0.0).text);
}

char *field_from_text(const Attribute *attribute, const char *typed)
{
    double value = 0;
    bool is_number =
        attribute->type != TYPE_TEXT && text_number(typed, &value, NULL) && isfinite(value);
    return is_number ? field_from_number(attribute, value) : g_strdup(typed);
}
