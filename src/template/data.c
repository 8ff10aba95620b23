#include "template/data.h"

#include "base/number.h"

#include <libxml/parser.h>
#include <string.h>

/* Replaces what XML cannot hold: bad UTF-8, most control characters, and U+FFFE and U+FFFF. */
static char *fit_for_xml(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *fit = g_string_new(NULL);
    const char *kept = valid;
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        bool is_control = (guchar)*at < ' ' && strchr("\t\n\r", *at) == NULL;
        if (is_control || (*at == '\xEF' && (g_utf8_get_char(at) | 1) == 0xFFFF)) {
            g_string_append(g_string_append_len(fit, kept, at - kept), "\uFFFD");
            kept = g_utf8_next_char(at);
        }
    }
    return g_string_free(g_string_append(fit, kept), FALSE);
}

Data *data_new(const char *name)
{
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    Data *root = xmlNewDocNode(document, NULL, BAD_CAST name, NULL);
    xmlDocSetRootElement(document, root);
    return root;
}

void data_free(Data *root)
{
    if (root != NULL) {
        xmlFreeDoc(root->doc);
    }
}

Data *data_add(Data *parent, const char *name)
{
    return xmlNewChild(parent, NULL, BAD_CAST name, NULL);
}

Data *data_add_text(Data *parent, const char *name, const char *text)
{
    g_autofree char *fit = text != NULL ? fit_for_xml(text) : NULL;
    return fit != NULL ? xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST fit) : NULL;
}

void data_set(Data *node, const char *name, const char *text)
{
    if (text != NULL) {
        g_autofree char *fit = fit_for_xml(text);
        xmlSetProp(node, BAD_CAST name, BAD_CAST fit);
    }
}

void data_setf(Data *node, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    data_set(node, name, text);
}

void data_set_number(Data *node, const char *name, double number)
{
    data_set(node, name, number_text(number).text);
}

void data_set_flag(Data *node, const char *name, bool flag)
{
    data_set(node, name, flag ? "true" : NULL);
}

void data_set_bytes(Data *node, const char *name, GBytes *bytes)
{
    g_autofree char *text =
        bytes != NULL ? g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                      : NULL;
    data_set(node, name, text);
}

/* libxml2 has an allocator of its own. */
static char *take_text(xmlChar *text)
{
    char *copy = g_strdup((char *)text);
    xmlFree(text);
    return copy;
}

char *data_to_xml(Data *root)
{
    xmlChar *text = NULL;
    int size = 0;
    xmlDocDumpFormatMemoryEnc(root->doc, &text, &size, "UTF-8", 1);
    return take_text(text);
}

Data *data_from_xml(GBytes *xml)
{
    xmlDoc *document =
        xmlReadMemory(g_bytes_get_data(xml, NULL), (int)g_bytes_get_size(xml), NULL, NULL,
                      XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    return xmlDocGetRootElement(document);
}

char *data_get(const Data *node, const char *name)
{
    return take_text(xmlGetProp(node, BAD_CAST name));
}

char *data_text(const Data *node)
{
    return take_text(xmlNodeGetContent(node));
}

const Data *data_next(const Data *parent, const char *name, const Data *after)
{
    const Data *child = after != NULL ? after->next : parent->children;
    while (child != NULL &&
           !(child->type == XML_ELEMENT_NODE && xmlStrEqual(child->name, BAD_CAST name))) {
        child = child->next;
    }
    return child;
}
