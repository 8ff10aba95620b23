/* The elements of a world as someone typed it, in order and properly nested. Agents never hold
 * other elements, so Origin.element counts, in document order, the elements that kind_find knows.
 * Nothing outside the text is ever read. */
#pragma once

#include "world/markup.h"

/* All but `open` may be NULL. What is still open when the text ends is not closed. */
typedef struct {
    bool (*open)(void *data, const XmlElement *element); /* false ends the scan, with no error */
    void (*close)(void *data, const char *name);
    void (*warn)(void *data, int line, const char *message);
    void (*other)(void *data, const MarkupToken *token); /* text, a comment or an instruction */
    void *data;
} XmlHandler;

/* `text` is valid UTF-8, and `name` is for messages. */
bool xml_scan(const char *name, const char *text, XmlHandler handler, GError **error);

/* The words of each comment, trimmed, as far as the text can be scanned. Free with g_strfreev. */
char **xml_comments(const char *text);
