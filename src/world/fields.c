#include "world/fields.h"

#define THING(member) #member, offsetof(Percept, member)
#define OWN(member) #member, offsetof(Flocker, member)
#define DOES(member) #member, offsetof(Decision, member)

// clang-format off
static const BrainField senses[SENSE_COUNT] = {
    [SENSE_CATEGORY]    = {THING(category), HOLDS_CATEGORY, "category", {BOID, LIGHT}},
    [SENSE_DISTANCE]    = {THING(distance), HOLDS_NUMBER, "distance", {0.5, 500}},
    [SENSE_ANGLE]       = {THING(angle), HOLDS_ANGLE, "angle", {-M_PI, M_PI}},
    [SENSE_ORIENTATION] = {THING(orientation), HOLDS_ANGLE, "orientation", {-M_PI, M_PI}},
    [SENSE_SPEED]       = {THING(speed), HOLDS_NUMBER, "speed", {0, 10}},
    [SENSE_COLOR]       = {THING(color), HOLDS_COLOR, "colour", {0, 0xffffff}},

    [SENSE_OWN_SPEED]   = {OWN(speed), HOLDS_NUMBER, "own speed", {0, 10}},
    [SENSE_MAX_SPEED]   = {OWN(max_speed), HOLDS_NUMBER, "top speed", {0, 10}},
    [SENSE_OWN_COLOR]   = {OWN(color), HOLDS_COLOR, "own colour", {0, 0xffffff}},
};

static const BrainField actions[ACT_COUNT] = {
    [ACT_TURN]       = {DOES(turn), HOLDS_ANGLE, "turn", {-M_PI, M_PI}},
    [ACT_SPEED]      = {DOES(speed), HOLDS_NUMBER, "speed", {0, 10}},
};
// clang-format on

const BrainField *sense_field(Sense sense)
{
    return &senses[sense];
}

const BrainField *action_field(BrainAction action)
{
    return &actions[action];
}

double brain_field_get(const BrainField *field, const void *record)
{
    const void *value = (const char *)record + field->offset;
    const Color *color = value;
    switch (field->type) {
    case HOLDS_WHOLE:
        return *(const int *)value;
    case HOLDS_SWITCH:
        return *(const bool *)value;
    case HOLDS_CATEGORY:
        return *(const Category *)value;
    case HOLDS_COLOR:
        return color->r << 16 | color->g << 8 | color->b;
    default:
        return *(const double *)value;
    }
}

static Color color_of(double number)
{
    unsigned bits = (unsigned)number;
    return (Color){bits >> 16 & 255, bits >> 8 & 255, bits & 255};
}

static void brain_field_set(const BrainField *field, void *record, double number)
{
    void *value = (char *)record + field->offset;
    switch (field->type) {
    case HOLDS_WHOLE:
        *(int *)value = (int)number;
        break;
    case HOLDS_SWITCH:
        *(bool *)value = number != 0;
        break;
    case HOLDS_CATEGORY:
        *(Category *)value = (Category)((unsigned)number % ((unsigned)field->usual.max + 1));
        break;
    case HOLDS_COLOR:
        *(Color *)value = color_of(number);
        break;
    default:
        *(double *)value = number;
    }
}

char *brain_field_text(const BrainField *field, double value)
{
    switch (field->type) {
    case HOLDS_SWITCH:
        return g_strdup(value != 0 ? "true" : "false");
    case HOLDS_CATEGORY:
        return g_ascii_strup(category_word((Category)value), -1);
    case HOLDS_COLOR:
        return g_strdup_printf("{%d, %d, %d}", color_of(value).r, color_of(value).g,
                               color_of(value).b);
    default:
        return g_strdup_printf(field->type == HOLDS_WHOLE ? "%.0f" : "%.4g", value);
    }
}

double sense_get(Sense sense, const Flocker *self, const Percept *thing)
{
    return brain_field_get(&senses[sense], sense < SENSE_OWN_SPEED ? (const void *)thing : self);
}

void sense_set(Sense sense, Flocker *self, Percept *thing, double value)
{
    brain_field_set(&senses[sense], sense < SENSE_OWN_SPEED ? (void *)thing : self, value);
    /* A percept's two shortcuts follow its angles. */
    if (sense == SENSE_ANGLE || sense == SENSE_ORIENTATION) {
        *(sense == SENSE_ANGLE ? &thing->towards : &thing->along) = force_make(1, value);
    }
}
