/* assignment.xml as a tree whose every element and attribute fits the grammar. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* `file` is for messages. Values are trimmed, and choices are spelt as
 * the grammar spells them. */
xmlDoc *element_read_document(const char *file, const char *text, GError **error);

bool element_is(const xmlNode *element, const char *name);

/* Each gives `otherwise` if the element does not have it. The text is interned. */
const char *element_text(const xmlNode *element, const char *name, const char *otherwise);
double element_number(const xmlNode *element, const char *name, double otherwise);
bool element_switch(const xmlNode *element, const char *name, bool otherwise);

/* "shy/assignment.xml:4", interned. */
const char *element_where(const xmlNode *element);

/* As `fail`, with that before the message. */
bool element_fail(const xmlNode *element, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* `did you mean "x"?`, or else `choose from a, b, c`. Free with g_free. */
char *element_advice(const char *word, const char *const *choices);
