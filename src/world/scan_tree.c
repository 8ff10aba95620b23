#include "world/scan_tree.h"

#include "base/error.h"
#include "world/scan.h"

typedef struct {
    const char *name;
    xmlDoc *document;
    xmlNode *parent;
    GError **error;
} XmlTree;

static bool add_element(void *data, const XmlElement *element)
{
    XmlTree *tree = data;
    tree->parent = xmlAddChild(tree->parent,
                               xmlNewDocNode(tree->document, NULL, BAD_CAST element->name, NULL));
    bool is_xml = xmlValidateName(BAD_CAST element->name, 0) == 0;
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *attribute = &element->attributes[i];
        is_xml = is_xml && xmlValidateName(BAD_CAST attribute->name, 0) == 0;
        xmlNewProp(tree->parent, BAD_CAST attribute->name, BAD_CAST attribute->value);
    }
    return is_xml ||
           fail(tree->error, "%s:%d: this tag cannot be edited, as XML forbids a name in it",
                tree->name, element->line);
}

static void leave_element(void *data, G_GNUC_UNUSED const char *name)
{
    XmlTree *tree = data;
    tree->parent = tree->parent->parent;
}

/* With nothing that XML forbids there. Free with g_free. */
static char *allowed_text(Span span, bool in_comment)
{
    GString *text = g_string_new(NULL);
    for (const char *at = span.start; at < span.end; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_odd_space = !in_comment && letter >= 0x80 && text_is_blank(letter);
        g_string_append_unichar(text, is_odd_space || !markup_allows(letter) ? ' ' : letter);
        if (in_comment && letter == '-' && (at + 1 == span.end || at[1] == '-')) {
            g_string_append_c(text, ' ');
        }
    }
    return g_string_free(text, FALSE);
}

static void add_other(void *data, const MarkupToken *token)
{
    XmlTree *tree = data;
    bool is_outside = tree->parent->type == XML_DOCUMENT_NODE;
    g_autofree char *text =
        allowed_text(token->inside, token->type == MARKUP_COMMENT || is_outside);
    if (token->type == MARKUP_INSTRUCTION) {
        /* Editors keep their settings in instructions such as <?xml-model ...?>. */
        if (g_regex_match_simple("\\Axml-[a-z]+ [ -~]*\\z", text, G_REGEX_RAW, 0)) {
            g_auto(GStrv) parts = g_strsplit(text, " ", 2);
            xmlAddChild(tree->parent,
                        xmlNewDocPI(tree->document, BAD_CAST parts[0], BAD_CAST parts[1]));
        }
    } else if (token->type == MARKUP_COMMENT) {
        xmlAddChild(tree->parent, xmlNewDocComment(tree->document, BAD_CAST text));
    } else if (!is_outside) {
        xmlAddChild(tree->parent, xmlNewDocText(tree->document, BAD_CAST text));
    } else if (*markup_skip_blanks(text) != '\0') {
        g_autofree char *words = g_strdup_printf(" %s ", g_strstrip(text));
        xmlAddChild(tree->parent, xmlNewDocComment(tree->document, BAD_CAST words));
    }
}

xmlDoc *xml_scan_tree(const char *name, const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    document->encoding = xmlStrdup(BAD_CAST "UTF-8");
    XmlTree tree = {name, document, (xmlNode *)document, error};
    XmlHandler handler = {add_element, leave_element, .other = add_other, .data = &tree};
    if (!xml_scan(name, valid, handler, error)) {
        xmlFreeDoc(document);
        return NULL;
    }
    return document;
}
