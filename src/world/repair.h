/* From a world as someone typed it to well-formed XML. Comments stay, and every tag and attribute
 * stays on its line. Element names come out in lower case and without a prefix; attribute names
 * keep their case. Agents never hold other elements, so Origin.element counts, in document order,
 * the elements that kind_find knows. The XML declaration and any DOCTYPE are dropped. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* `text` is from text_read, and `name` is for messages. Free with g_free. */
char *xml_repair(const char *name, const char *text, GError **error);

typedef struct {
    /* Takes the next piece. Returning false ends the repair, with an error or without. */
    bool (*write)(void *data, const char *xml, size_t size, GError **error);
    void (*warn)(void *data, int line, const char *message); /* may be NULL */
    void *data;
    bool last_state_is_cut; /* set by the repair: a log ends part of the way through a state */
} RepairSink;

bool xml_repair_into(const char *name, const char *text, RepairSink *sink, GError **error);
