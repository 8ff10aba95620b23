/* The attribute table. It drives the reader, the writer, the XSD, --set, the sliders and the
 * reference page, so a new attribute is one field and one row. */
#pragma once

#include "text/text.h"
#include "world/world.h"

typedef enum {
    TYPE_NUMBER,  /* a double */
    TYPE_ANGLE,   /* a double: degrees in files and in this table, radians in the field */
    TYPE_INTEGER, /* an int */
    TYPE_SWITCH,  /* a bool */
    TYPE_CHOICE,  /* an int that indexes `choices` */
    TYPE_TEXT,    /* a char[TEXT_ATTRIBUTE_SIZE] */
} AttributeType;

typedef struct {
    double min, max;
} Range;

typedef struct {
    const char *name;
    Mask kinds;    /* the kinds that have it; 0 for an attribute of <world> */
    size_t offset; /* into a Blueprint, or into Settings for <world> */
    AttributeType type;
    double fallback; /* the default, unless a KindRow has its own */
    Range range;     /* what a file may say */
    Range slider;    /* what is worth dragging through; {0, 0} for no slider */
    const char *unit;
    const char *help;
    bool original;              /* the course's Java engine reads it */
    bool gives_way;             /* an assignment that does not need it may name a setting so */
    const char *const *choices; /* ends with NULL */
    bool is_byte;               /* a uint8_t in place of the int */
} Attribute;

/* It ends with a row that has no name. */
extern const Attribute built_in_attributes[];

/* Among those, whatever has been added. */
const Attribute *attribute_find_built_in(Mask owner, const char *name);

/* The table becomes the built-in rows and these rows, which replace any of the same name and kind.
 */
void attributes_extend(const Attribute *const *added, size_t count);

void attributes_set_fallbacks(Mask owner, void *record);

/* Every row, ending with NULL. */
const Attribute *const *attributes_all(void);

/* `owner` is BIT(kind), or 0 for <world>. */
bool attribute_belongs(const Attribute *attribute, Mask owner);

/* The owner that "world" or a kind's name stands for, in any letter case. */
bool owner_find(const char *name, Mask *owner);

/* In any letter case; NULL if the owner has no such attribute. */
const Attribute *attribute_find(Mask owner, const char *name);

/* The owner's attribute that `name` is probably a misspelling of, or NULL. */
const char *attribute_nearest(Mask owner, const char *name);

/* True for what is kept in an Agent, and so can change as the world runs. */
bool attribute_is_state(const Attribute *attribute);

/* `record` is a Blueprint or Settings, and values are in the file's units. Not for TYPE_TEXT. */
double attribute_get(const Attribute *attribute, const void *record);
void attribute_set(const Attribute *attribute, void *record, double value);

/* Room for either sort of record, for a value that is only being tried. */
typedef union {
    Settings settings;
    Blueprint blueprint;
} AnyRecord;

/* Checks a value as a file gives it, and stores it. */
bool attribute_parse(const Attribute *attribute, void *record, const char *text, GError **error);

/* The same, in a file whose decimal marks are known. */
bool attribute_parse_among(const Attribute *attribute, void *record, const char *text,
                           DecimalMarks marks, GError **error);

/* The value as a file gives it, not yet escaped. Free with g_free. */
char *attribute_format(const Attribute *attribute, const void *record);
