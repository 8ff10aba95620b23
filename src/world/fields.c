#include "world/fields.h"

#define THING(member) #member, offsetof(Percept, member)
#define OWN(member) #member, offsetof(Flocker, member)
#define DOES(member) #member, offsetof(Decision, member)

// clang-format off
#define SMELL(n, tip, words) {OWN(smell[n].tip), HOLDS_NUMBER, "smell of scent " #n " " words, {0, 20}}
#define SMELLS(n) SMELL(n, here, "underfoot"), SMELL(n, left, "on the left"), \
                  SMELL(n, ahead, "ahead"), SMELL(n, right, "on the right")
#define LAYS(n) {DOES(scent[n]), HOLDS_NUMBER, "amount of scent " #n, {0, 10}}

static const BrainField senses[SENSE_COUNT] = {
    [SENSE_CATEGORY]    = {THING(category), HOLDS_CATEGORY, "category", {BOID, LIGHT}},
    [SENSE_DISTANCE]    = {THING(distance), HOLDS_NUMBER, "distance", {0.5, 500}},
    [SENSE_ANGLE]       = {THING(angle), HOLDS_ANGLE, "angle", {-M_PI, M_PI}},
    [SENSE_ORIENTATION] = {THING(orientation), HOLDS_ANGLE, "orientation", {-M_PI, M_PI}},
    [SENSE_SPEED]       = {THING(speed), HOLDS_NUMBER, "speed", {0, 10}},
    [SENSE_COLOR]       = {THING(color), HOLDS_COLOR, "colour", {0, 0xffffff}},
    [SENSE_SIZE]        = {THING(size), HOLDS_NUMBER, "size", {4, 60}},
    [SENSE_ID]          = {THING(id), HOLDS_WHOLE, "id", {1, 200}},
    [SENSE_SIGNAL]      = {THING(signal), HOLDS_WHOLE, "signal", {0, 3}},

    [SENSE_OWN_SPEED]   = {OWN(speed), HOLDS_NUMBER, "own speed", {0, 10}},
    [SENSE_MAX_SPEED]   = {OWN(max_speed), HOLDS_NUMBER, "top speed", {0, 10}},
    [SENSE_OWN_COLOR]   = {OWN(color), HOLDS_COLOR, "own colour", {0, 0xffffff}},
    [SENSE_OWN_SIGNAL]  = {OWN(signal), HOLDS_WHOLE, "own signal", {0, 3}},
    [SENSE_CARRYING]    = {OWN(carrying), HOLDS_SWITCH, "load", {0, 1}},
    [SENSE_NEST_DISTANCE] = {OWN(nest_distance), HOLDS_NUMBER, "distance from the nest", {0.5, 500}},
    [SENSE_NEST_ANGLE]  = {OWN(nest_angle), HOLDS_ANGLE, "angle to the nest", {-M_PI, M_PI}},
    [SENSE_SMELL]       = SMELLS(0), SMELLS(1), SMELLS(2), SMELLS(3),
};

static const BrainField actions[ACT_COUNT] = {
    [ACT_TURN]       = {DOES(turn), HOLDS_ANGLE, "turn", {-M_PI, M_PI}},
    [ACT_SPEED]      = {DOES(speed), HOLDS_NUMBER, "speed", {0, 10}},
    [ACT_SIGNAL]     = {DOES(signal), HOLDS_WHOLE, "signal", {0, 3}},
    [ACT_SCENT]      = LAYS(0), LAYS(1), LAYS(2), LAYS(3),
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

bool action_is_possible(BrainAction action, const Settings *settings, const Profile *profile)
{
    return action >= ACT_SCENT ? settings->options.scents[action - ACT_SCENT].name[0] != '\0'
                               : action != ACT_SIGNAL || profile->options.signals > 0;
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
        *(Category *)value = (Category)((unsigned)number % (NEST_SITE + 1));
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
