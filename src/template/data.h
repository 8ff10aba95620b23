/* A tree of plain data, which a template turns into a page. It is an XML document, but nothing that
 * is put in it is ever read as markup. Bytes that XML cannot hold become U+FFFD. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct _xmlNode Data; /* NOLINT(bugprone-reserved-identifier): it is libxml2's element. */

/* The root of a new tree. Freeing it frees all that was added. */
Data *data_new(const char *name);
void data_free(Data *root);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Data, data_free)

/* Each adds a last child, and returns it. NULL text adds nothing, and returns NULL. */
Data *data_add(Data *parent, const char *name);
Data *data_add_text(Data *parent, const char *name, const char *text);

/* Each sets an attribute. NULL text and a false flag set none, so a template can test "@name". */
void data_set(Data *node, const char *name, const char *text);
void data_setf(Data *node, const char *name, const char *format, ...) G_GNUC_PRINTF(3, 4);
void data_set_number(Data *node, const char *name, double number);
void data_set_flag(Data *node, const char *name, bool flag);
void data_set_bytes(Data *node, const char *name, GBytes *bytes); /* in base 64 */

/* The tree as an XML file, and back. Text that is not whole XML gives NULL. */
char *data_to_xml(Data *root);
Data *data_from_xml(GBytes *xml);

/* An attribute, or NULL; and a node's own text. Free each with g_free. */
char *data_get(const Data *node, const char *name);
char *data_text(const Data *node);

/* The next child of that name, or the first if `after` is NULL. NULL when there are no more. */
const Data *data_next(const Data *parent, const char *name, const Data *after);
