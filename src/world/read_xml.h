/* A stream of elements from libxml2. Nothing outside the text is ever read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    const char *value;
} XmlAttribute;

/* Valid only during the call that is given it. */
typedef struct {
    const char *name; /* without its prefix */
    int line;         /* where its tag begins */
    const XmlAttribute *attributes;
    size_t count;
    const char *tag, *tag_end; /* its text */
} XmlElement;

/* Returning false ends the scan, with an error or without. */
typedef struct {
    bool (*open)(void *data, const XmlElement *element, GError **error);
    bool (*close)(void *data, const char *name, GError **error);
    void *data;
} XmlHandler;

typedef struct XmlScan XmlScan;

/* `name` is for messages. */
XmlScan *xml_scan_new(const char *name, XmlHandler handler);
void xml_scan_free(XmlScan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(XmlScan, xml_scan_free)

/* Takes the next piece of UTF-8; no bytes mark the end. False once the scan is over. */
bool xml_scan_feed(XmlScan *scan, const char *text, size_t size, GError **error);

/* The line of one attribute, in a tag that may take several. */
int xml_attribute_line(const XmlElement *element, const char *name);
