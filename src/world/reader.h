/* What the parts of the reader share. Everyone else includes read.h. */
#pragma once

#include "world/attribute.h"
#include "world/scan.h"

/* One --set. */
typedef struct {
    Mask owner;
    const Attribute *attribute;
    const char *value;
} Setting;

typedef struct {
    World *world;
    const char *text;
    const Overrides *overrides;
    GError **error;     /* the caller's */
    GError *cause;      /* where a check outside the reader leaves its reason, for reader_blame */
    GArray *sets;       /* Setting */
    GHashTable *warned; /* the subjects of the warnings so far */
    bool has_census;
    DecimalMarks marks; /* found by the census */
    int depth;
    int world_line;
    int defaults_depth; /* 0 outside <defaults> */

    Blueprint defaults[KIND_COUNT];
    Mask kinds_seen;
    int late_defaults[KIND_COUNT]; /* the line of defaults that follow the last such agent; or 0 */
    int elements;                  /* agent elements so far, which supplies missing ids */
    GHashTable *seen;              /* id to line, for the agent elements of this state */

    State *state; /* the last frame */
    bool settled; /* the start is complete */
    bool in_state;
    bool has_time;
    bool stopped;       /* the rest of the file is not wanted */
    size_t recorded;    /* agents in all earlier frames */
    size_t cursor;      /* the agent that the next <update> probably means */
    GHashTable *places; /* id to index + 1, for the first `indexed` agents of `state` */
    size_t indexed;
} Reader;

/* read_census.c */
bool reader_census(Reader *reader);

/* Call before `more` agents take memory. */
bool reader_make_room(Reader *reader, int line, size_t more);

/* read_values.c. Each of the first two sets the reader's error, and returns false. */
bool reader_fail(const Reader *reader, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool reader_blame(const Reader *reader, int line);

/* Warns once for each `subject`. If that is NULL, it warns once with each message. */
void reader_warn(Reader *reader, int line, const char *subject, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Warns of each attribute but `only`, which may be "". */
void reader_warn_of_others(Reader *reader, const XmlElement *element, const char *only);

/* In any letter case; NULL if there is none. */
const XmlAttribute *element_attribute(const XmlElement *element, const char *name);

/* Stores one attribute of an element in `record`. */
bool reader_value(Reader *reader, const XmlElement *element, const XmlAttribute *given,
                  const Attribute *row, void *record);

/* Stores them all, in a Blueprint or in the Settings. */
bool reader_values(Reader *reader, const XmlElement *element, Mask owner, void *record);

/* The same for an element with a table of its own, which ends with a row that has no name. */
bool reader_record(Reader *reader, const XmlElement *element, const Attribute *rows, void *record);

bool reader_take_sets(Reader *reader);
void reader_apply_sets(const Reader *reader, Mask owner, void *record);

/* read_elements.c. The first two are for an XmlHandler. */
bool reader_open(void *data, const XmlElement *element);
void reader_close(void *data, const char *name);

/* Completes the first state, unless that has been done. */
bool reader_settle(Reader *reader);
