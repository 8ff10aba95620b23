/* What the parts of the reader share. Everyone else includes read.h. */
#pragma once

#include "text/text.h"
#include "world/attribute.h"
#include "world/read.h"
#include "world/scan.h"

/* One --set. */
typedef struct {
    Mask owner;
    const Attribute *attribute;
    char *value;
} Setting;

typedef struct {
    World *world;
    const char *text;
    const Overrides *overrides;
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
bool reader_census(Reader *reader, GError **error);

/* Call before `more` agents take memory. */
bool reader_make_room(Reader *reader, int line, size_t more, GError **error);

/* read_values.c */
bool reader_fail(const Reader *reader, int line, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Warns once for each `subject`. */
void reader_warn(Reader *reader, int line, const char *subject, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Warns of each attribute but `only`, which may be NULL. */
void reader_warn_of_others(Reader *reader, const XmlElement *element, const char *only);

/* In any letter case; NULL if there is none. */
const XmlAttribute *element_attribute(const XmlElement *element, const char *name);

/* Leaves *value alone if the element has no such attribute. */
bool reader_integer(Reader *reader, const XmlElement *element, const char *name, int *value,
                    GError **error);

/* For an element with a table of its own, which ends with a row that has no name. */
bool reader_record(Reader *reader, const XmlElement *element, const Attribute *rows, void *record,
                   GError **error);

bool reader_take_sets(Reader *reader, GError **error);
void reader_apply_sets(const Reader *reader, Mask owner, void *record);
bool reader_settings(Reader *reader, const XmlElement *element, GError **error);

/* Applies an element's attributes. */
bool reader_blueprint(Reader *reader, const XmlElement *element, Blueprint *blueprint,
                      GError **error);

/* read_agents.c */
bool reader_agent(Reader *reader, const XmlElement *element, Kind kind, GError **error);
bool reader_settle(Reader *reader, GError **error);
Agent *reader_find(Reader *reader, int32_t id);

/* Stores what a Blueprint says in an agent that exists. */
void reader_store(Reader *reader, Blueprint *blueprint, Agent *agent);

/* read_states.c */
bool reader_state(Reader *reader, const XmlElement *element, GError **error);
bool reader_update(Reader *reader, const XmlElement *element, GError **error);
bool reader_wait(Reader *reader, const XmlElement *element, GError **error);
bool reader_kill(Reader *reader, const XmlElement *element, GError **error);
bool reader_lay(Reader *reader, const XmlElement *element, GError **error);
bool reader_wipe(Reader *reader, const XmlElement *element, GError **error);
