/* One edit of a session's world. It goes into the document, and acts at once on the running world.
 * What the file has no place for, such as moving a boid in mid-flight, changes only the run. */
#pragma once

#include "session/session.h"

typedef struct Change Change;

/* Changes from here to the next call are undone as one. */
void change_begin_gesture(Session *session);

/* NULL, with a notice that says why, if this world cannot be edited. */
Change *change_open(Session *session);

/* Makes the change and frees it. On false nothing has changed, and a notice says why. */
bool change_close(Change *change);

/* Values are as a file gives them. */
void change_agent(Change *change, int32_t id, const Attribute *attribute, const char *value);
void change_kind(Change *change, Kind kind, const Attribute *attribute, const char *value);
void change_world(Change *change, const Attribute *attribute, const char *value);
void change_count(Change *change, Kind kind, int count);

/* These round what they write to a precision that suits a hand. Headings are in radians. */
void change_place(Change *change, int32_t id, Vector place);
void change_heading(Change *change, int32_t id, double heading);
void change_size(Change *change, int32_t id, double size);

/* What is added becomes the selection. */
void change_add(Change *change, Kind kind, Vector place, double heading);
void change_duplicate(Change *change, int32_t id, Vector offset);
void change_delete(Change *change, int32_t id);

/* A rock or food for this run only. */
void change_drop(Change *change, Kind kind, Vector place);

/* Whether the document makes this kind with a `count`, which change_count can set. */
bool change_can_count(const Session *session, Kind kind);

/* The smallest move worth making by hand: 1 in a world of 500. */
double change_grain(const Space *space);
