/* What a brain senses and does, as two tables of the fields in flocker.h. The calls, the checker
 * and the inspectors go through these rows, so none of them has to name a field. */
#pragma once

#include "world/attribute.h"

typedef enum {
    HOLDS_NUMBER,   /* a double */
    HOLDS_ANGLE,    /* a double, in radians */
    HOLDS_WHOLE,    /* an int */
    HOLDS_SWITCH,   /* a bool */
    HOLDS_CATEGORY, /* a Category */
    HOLDS_COLOR,    /* a Color, which as a number is 0xRRGGBB */
} BrainFieldType;

typedef struct {
    const char *name; /* as code writes it after `percepts[i].`, `self->` or `decision.` */
    size_t offset;
    BrainFieldType type;
    const char *words; /* for a sentence, as in "its speed" */
    Range usual;       /* the values that worlds mostly give it */
} BrainField;

/* First the fields of a Percept, and from SENSE_OWN_SPEED on those of the Flocker itself. */
typedef enum {
    SENSE_CATEGORY,
    SENSE_DISTANCE,
    SENSE_ANGLE,
    SENSE_ORIENTATION,
    SENSE_SPEED,
    SENSE_COLOR,
    SENSE_SIZE,
    SENSE_ID,
    SENSE_SIGNAL,
    SENSE_OWN_SPEED,
    SENSE_MAX_SPEED,
    SENSE_OWN_COLOR,
    SENSE_OWN_SIGNAL,
    SENSE_CARRYING,
    SENSE_NEST_DISTANCE,
    SENSE_NEST_ANGLE,
    SENSE_SMELL, /* here, left, ahead and right, for each scent in turn */
    SENSE_COUNT = SENSE_SMELL + 4 * MAX_SCENTS,
} Sense;

/* The fields of a Decision that change the world. */
typedef enum {
    ACT_TURN,
    ACT_SPEED,
    ACT_SIGNAL,
    ACT_SCENT, /* the first of the scents */
    ACT_COUNT = ACT_SCENT + MAX_SCENTS,
} BrainAction;

const BrainField *sense_field(Sense sense);
const BrainField *action_field(BrainAction action);

/* Whether an agent can do this in a world. What it cannot is ignored, whatever its value. */
bool action_is_possible(BrainAction action, const Settings *settings, const Profile *profile);

/* `record` is the Percept, Flocker or Decision that has the field. */
double brain_field_get(const BrainField *field, const void *record);

/* The value as C would spell it, such as "BOID" or "0.524". Free with g_free. */
char *brain_field_text(const BrainField *field, double value);

/* Each uses only the one of `self` and `thing` that has the sense, so the other may be NULL. */
double sense_get(Sense sense, const Flocker *self, const Percept *thing);
void sense_set(Sense sense, Flocker *self, Percept *thing, double value);
