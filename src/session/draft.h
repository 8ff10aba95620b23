/* A document's XML, opened for changes. Comments, order and whatever we do not know are kept. */
#pragma once

#include "session/document.h"
#include "world/attribute.h"

typedef struct Draft Draft;

Draft *draft_open(Document *document, GError **error);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* Free with g_free. */
char *draft_text(const Draft *draft);

/* Key: for document_commit. */
GArray *draft_keys(const Draft *draft);

/* Values are as a file gives them, not yet escaped. */
void draft_set(Draft *draft, Key key, const char *name, const char *value);
void draft_set_world(Draft *draft, const char *name, const char *value);

/* For every agent of the kind, and through <defaults> for those added later. */
void draft_set_kind(Draft *draft, Kind kind, const Attribute *attribute, const char *value);

/* How many of the kind's elements have a `count`, or how many have none. */
int draft_count_elements(const Draft *draft, Kind kind, bool counted);

/* Shares a total among those that have one, allowing for the kind's other agents. */
void draft_set_count(Draft *draft, Kind kind, int total);

/* Each adds an element at the end. */
Key draft_add(Draft *draft, Kind kind);
Key draft_duplicate(Draft *draft, Key key);

void draft_remove(Draft *draft, Key key);

/* Where some elements have an `id` and others take the counter's, adding or removing one would
 * make them clash. This gives the others the ids that they have in `world`. */
void draft_pin_ids(Draft *draft, const World *world);
