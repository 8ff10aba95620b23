#include "template/template.h"

#include "base/error.h"
#include "base/paths.h"
#include "text/text.h"

#include <libxslt/documents.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/xsltutils.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 20 };

/* libxslt compares names by address, so a template and its imports share one dictionary. */
static xmlDoc *parse_template(const char *text, const char *address, xmlDict *names)
{
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (names != NULL) {
        xmlDictFree(parser->dict);
        xmlDictReference(parser->dict = names);
    }
    xmlDoc *document = xmlCtxtReadDoc(parser, BAD_CAST text, address, "UTF-8",
                                      XML_PARSE_NONET | XML_PARSE_NOCDATA);
    xmlFreeParserCtxt(parser);
    return document;
}

/* libxslt reads every file through this. A style sheet or a script becomes one element of text. */
static xmlDoc *load_shipped(const xmlChar *address, xmlDict *names, int options G_GNUC_UNUSED,
                            void *context G_GNUC_UNUSED, xsltLoadType type)
{
    const char *name = (const char *)address;
    if (!text_matches("^(/[\\w-]+)+\\.(xsl|css|js)$", name)) {
        return NULL;
    }
    g_autofree char *path = paths_data(name + 1);
    g_autofree char *text = text_read(path, LARGEST_FILE, NULL);
    if (text == NULL) {
        return NULL;
    }
    if (type != XSLT_LOAD_DOCUMENT) {
        return parse_template(text, name, names);
    }
    Data *file = data_new("file");
    data_add_text(file, "text", text);
    file->doc->URL = xmlStrdup(address);
    return file->doc;
}

/* Each template is compiled once, since a class fills the same one for every student. */
static xsltStylesheet *compiled(const char *template)
{
    static GMutex lock;
    static GHashTable *by_name;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (by_name == NULL) {
        by_name = g_hash_table_new(g_str_hash, g_str_equal);
        xmlInitParser();
        xsltInit();
        xsltSetLoaderFunc(load_shipped);
    }
    xsltStylesheet *sheet = g_hash_table_lookup(by_name, template);
    if (sheet == NULL) {
        g_autofree char *address = g_strconcat("/", template, NULL);
        xmlDoc *source = load_shipped(BAD_CAST address, NULL, 0, NULL, XSLT_LOAD_START);
        sheet = source != NULL ? xsltParseStylesheetDoc(source) : NULL;
        if (sheet == NULL) {
            xmlFreeDoc(source);
            return NULL;
        }
        g_hash_table_insert(by_name, g_strdup(template), sheet);
    }
    return sheet;
}

static xmlDoc *transform(xsltStylesheet *sheet, xmlDoc *data)
{
    xsltTransformContext *context = xsltNewTransformContext(sheet, data);
    xsltSecurityPrefs *rules = xsltNewSecurityPrefs();
    xsltSetSecurityPrefs(rules, XSLT_SECPREF_WRITE_FILE, xsltSecurityForbid);
    xsltSetSecurityPrefs(rules, XSLT_SECPREF_CREATE_DIRECTORY, xsltSecurityForbid);
    xsltSetSecurityPrefs(rules, XSLT_SECPREF_WRITE_NETWORK, xsltSecurityForbid);
    xsltSetCtxtSecurityPrefs(rules, context);
    xmlDoc *page = xsltApplyStylesheetUser(sheet, data, NULL, NULL, NULL, context);
    xsltFreeTransformContext(context);
    xsltFreeSecurityPrefs(rules);
    return page;
}

char *template_fill(const char *template, Data *root, GError **error)
{
    xsltStylesheet *sheet = compiled(template);
    xmlDoc *page = sheet != NULL ? transform(sheet, root->doc) : NULL;
    xmlChar *bytes = NULL;
    int size = 0;
    bool is_made = page != NULL && xsltSaveResultToString(&bytes, &size, page, sheet) == 0;
    char *text = is_made ? g_strdup(bytes != NULL ? (char *)bytes : "") : NULL;
    xmlFree(bytes);
    xmlFreeDoc(page);
    if (!is_made) {
        fail(error, "%s: this part of flockwork is missing or damaged; install it again", template);
    }
    return text;
}
