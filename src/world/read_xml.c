#include "world/read_xml.h"

#include "base/error.h"

#include <libxml/parser.h>
#include <string.h>

enum { PIECE_SIZE = 65536 };

struct XmlScan {
    const char *name;
    XmlHandler handler;
    xmlParserCtxt *parser;
    GArray *attributes; /* XmlAttribute */
    GString *values;
    bool over;
    GError *error;
};

static void stop(XmlScan *scan)
{
    scan->over = true;
    xmlStopParser(scan->parser);
}

/* libxml2 gives five pointers for each: name, prefix, namespace, value and the value's end. */
static void gather_attributes(XmlScan *scan, const xmlChar **given, size_t count)
{
    g_string_truncate(scan->values, 0);
    g_array_set_size(scan->attributes, 0);
    for (size_t i = 0; i < count; i++) {
        const xmlChar **at = &given[5 * i];
        g_string_append_len(scan->values, (const char *)at[3], at[4] - at[3]);
        g_string_append_c(scan->values, '\0');
    }
    const char *value = scan->values->str;
    for (size_t i = 0; i < count; i++) {
        const xmlChar **at = &given[5 * i];
        if (at[1] == NULL) {
            XmlAttribute attribute = {(const char *)at[0], value};
            g_array_append_val(scan->attributes, attribute);
        }
        value += at[4] - at[3] + 1;
    }
}

static void on_open(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                    G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                    G_GNUC_UNUSED const xmlChar **namespaces, int attribute_count,
                    G_GNUC_UNUSED int defaulted_count, const xmlChar **attributes)
{
    XmlScan *scan = data;
    if (scan->over) {
        return;
    }
    gather_attributes(scan, attributes, (size_t)attribute_count);
    const xmlParserInput *input = scan->parser->input;
    XmlElement element = {
        .name = (const char *)name,
        .line = input->line,
        .attributes = (const XmlAttribute *)(void *)scan->attributes->data,
        .count = scan->attributes->len,
        .tag = (const char *)input->cur,
        .tag_end = (const char *)input->cur,
    };
    while (element.tag > (const char *)input->base && *element.tag != '<') {
        element.line -= *--element.tag == '\n';
    }
    if (!scan->handler.open(scan->handler.data, &element, &scan->error)) {
        stop(scan);
    }
}

static void on_close(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri)
{
    XmlScan *scan = data;
    if (!scan->over && !scan->handler.close(scan->handler.data, (const char *)name, &scan->error)) {
        stop(scan);
    }
}

static void on_error(void *data, const xmlError *problem)
{
    XmlScan *scan = data;
    if (problem->level == XML_ERR_FATAL && !scan->over) {
        g_autofree char *message = g_utf8_make_valid(problem->message ? problem->message : "", -1);
        fail(&scan->error, "%s:%d: this is not XML: %s", scan->name, MAX(problem->line, 1),
             g_strchomp(g_strdelimit(message, "\n", ' ')));
        scan->over = true;
    }
}

XmlScan *xml_scan_new(const char *name, XmlHandler handler)
{
    /* With no handlers for a DTD, no entity is ever declared, so none is fetched or expanded. */
    xmlSAXHandler callbacks = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_open,
        .endElementNs = on_close,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    XmlScan *scan = g_new0(XmlScan, 1);
    scan->name = name;
    scan->handler = handler;
    scan->attributes = g_array_new(FALSE, FALSE, sizeof(XmlAttribute));
    scan->values = g_string_new(NULL);
    xmlInitParser();
    scan->parser = xmlCreatePushParserCtxt(&callbacks, scan, NULL, 0, NULL);
    xmlCtxtUseOptions(scan->parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_NOENT);
    return scan;
}

void xml_scan_free(XmlScan *scan)
{
    xmlFreeDoc(scan->parser->myDoc);
    xmlFreeParserCtxt(scan->parser);
    g_array_unref(scan->attributes);
    g_string_free(scan->values, TRUE);
    g_clear_error(&scan->error);
    g_free(scan);
}

bool xml_scan_feed(XmlScan *scan, const char *text, size_t size, GError **error)
{
    if (size == 0 && !scan->over) {
        xmlParseChunk(scan->parser, NULL, 0, 1);
    }
    for (size_t done = 0; done < size && !scan->over; done += PIECE_SIZE) {
        xmlParseChunk(scan->parser, text + done, (int)MIN(size - done, PIECE_SIZE), 0);
    }
    if (scan->error != NULL) {
        g_propagate_error(error, g_steal_pointer(&scan->error));
    }
    return !scan->over;
}

int xml_attribute_line(const XmlElement *element, const char *name)
{
    size_t length = strlen(name);
    int line = element->line;
    char quote = '\0';
    for (const char *at = element->tag; at + length + 1 < element->tag_end; at++) {
        line += *at == '\n';
        if (quote != '\0') {
            quote = (char)(*at == quote ? 0 : quote);
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else if (g_ascii_isspace(*at) && memcmp(at + 1, name, length) == 0 &&
                   (at[length + 1] == '=' || g_ascii_isspace(at[length + 1]))) {
            return line;
        }
    }
    return element->line;
}
