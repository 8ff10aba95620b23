/* From a file to its words, if it is a word processor's document (.docx, .odt, their flat XML forms
 * or rich text) or a web page. */
#include "base/c_tokens.h"
#include "base/error.h"
#include "text/formats.h"
#include "text/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_DOCUMENT = 64 << 20, MOST_MEMBERS = 10000, WIDEST_GAP = 32 };

typedef struct {
    GString *text;
    GString *code; /* what a page has in <pre> */
    size_t code_start;
    bool is_html;
    int hidden;       /* how deep inside something that is not the text */
    int paragraphs;   /* how many are open */
    int preformatted; /* how many <pre> are open */
} DocumentWalk;

/* The names are parted by spaces. */
static bool is_one_of(const xmlChar *name, const char *names)
{
    return c_token_is(&(CToken){(const char *)name, .length = (size_t)xmlStrlen(name)}, names);
}

static void end_block(DocumentWalk *document, const xmlChar *name)
{
    GString *text = document->text;
    if (is_one_of(name, "p div pre li tr h1 h2 h3 h4 h5 h6") && text->len > 0 &&
        text->str[text->len - 1] != '\n') {
        g_string_append_c(text, '\n');
    }
}

static void on_open(void *data, const xmlChar *name, const xmlChar **attributes)
{
    const char *unseen =
        "head style script del moveFrom pPr instrText Fallback hdr ftr comments "
        "footnotes annotation binary-data binData master-styles tracked-changes note h1";
    DocumentWalk *document = data;
    if (document->hidden > 0 || is_one_of(name, unseen)) {
        document->hidden++;
    } else if (is_one_of(name, "br cr line-break")) {
        g_string_append_c(document->text, '\n');
    } else if (document->is_html) {
        end_block(document, name);
        if (xmlStrEqual(name, BAD_CAST "pre") && document->preformatted++ == 0) {
            document->code_start = document->text->len;
        }
    } else if (is_one_of(name, "p h")) {
        document->paragraphs++;
    } else if (xmlStrEqual(name, BAD_CAST "tab")) {
        g_string_append_c(document->text, '\t');
    } else if (xmlStrEqual(name, BAD_CAST "noBreakHyphen")) {
        g_string_append_c(document->text, '-');
    } else if (xmlStrEqual(name, BAD_CAST "sym")) {
        g_string_append(document->text, "\u2192"); /* the arrow that Word makes of --> */
    } else if (xmlStrEqual(name, BAD_CAST "s")) {
        long count = attributes != NULL ? strtol((const char *)attributes[3], NULL, 10) : 1;
        g_string_append_printf(document->text, "%*s", (int)CLAMP(count, 1, WIDEST_GAP), "");
    }
}

static void on_close(void *data, const xmlChar *name)
{
    DocumentWalk *document = data;
    if (document->hidden > 0) {
        document->hidden--;
    } else if (document->is_html) {
        if (is_one_of(name, "td th")) {
            g_string_append_c(document->text, '\t');
        }
        end_block(document, name);
        if (xmlStrEqual(name, BAD_CAST "pre") && --document->preformatted == 0) {
            g_string_append(document->code, document->text->str + document->code_start);
        }
    } else if (is_one_of(name, "p h")) {
        document->paragraphs--;
        g_string_append_c(document->text, '\n');
    }
}

static void on_open_xml(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                        G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                        G_GNUC_UNUSED const xmlChar **namespaces, int attribute_count,
                        G_GNUC_UNUSED int defaulted_count, const xmlChar **attributes)
{
    on_open(data, name, attribute_count > 0 ? attributes : NULL);
}

static void on_close_xml(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                         G_GNUC_UNUSED const xmlChar *uri)
{
    on_close(data, name);
}

static void on_letters(void *data, const xmlChar *letters, int length)
{
    DocumentWalk *document = data;
    GString *text = document->text;
    if (document->hidden > 0 || (!document->is_html && document->paragraphs == 0)) {
        return;
    }
    for (int i = 0; i < length; i++) {
        /* Outside <pre>, a line end in the markup is only a space. */
        bool loose = document->is_html ? g_ascii_isspace(letters[i]) : letters[i] == '\n';
        if (!loose || document->preformatted > 0) {
            g_string_append_c(text, (char)letters[i]);
        } else if (text->len > 0 && !g_ascii_isspace(text->str[text->len - 1])) {
            g_string_append_c(text, ' ');
        }
    }
}

static void ignore_error(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const xmlError *problem)
{
}

/* No handler declares an entity, so none is fetched or expanded. */
static bool walk_xml(DocumentWalk *document, const char *markup, int size)
{
    xmlSAXHandler callbacks = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_open_xml,
        .endElementNs = on_close_xml,
        .characters = on_letters,
        .ignorableWhitespace = on_letters,
        .serror = (xmlStructuredErrorFunc)ignore_error,
    };
    xmlParserCtxt *parser = xmlCreatePushParserCtxt(&callbacks, document, NULL, 0, NULL);
    xmlCtxtUseOptions(parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
    for (int done = 0; done < size && parser->wellFormed; done += BUFSIZ) {
        xmlParseChunk(parser, markup + done, MIN(size - done, BUFSIZ), size - done <= BUFSIZ);
    }
    bool whole = parser->wellFormed;
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
    return whole;
}

static void walk_html(DocumentWalk *document, const char *markup, int size)
{
    htmlParserCtxt *parser = htmlNewParserCtxt();
    *parser->sax = (xmlSAXHandler){
        .startElement = on_open,
        .endElement = on_close,
        .characters = on_letters,
        .ignorableWhitespace = on_letters,
    };
    parser->userData = document;
    xmlFreeDoc(htmlCtxtReadMemory(parser, markup, size, NULL, "UTF-8",
                                  HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOERROR |
                                      HTML_PARSE_NOWARNING));
    htmlFreeParserCtxt(parser);
}

static bool has_root(const char *text, const char *root)
{
    g_autofree char *head = g_strndup(text, 4096);
    g_autofree char *pattern =
        g_strconcat("\\A(?>\\s+|<\\?[^>]*>|<!--.*?-->)*+<(", root, ")[\\s>]", NULL);
    return g_regex_match_simple(pattern, head, G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0);
}

static bool is_html(const char *text)
{
    return has_root(text, "!doctype\\s+html|html|body|meta|pre|p|div|h1");
}

/* Whether text is a web page or a word processor's XML, whose own text is what was typed. That is
 * not so of a page whose tags are themselves the content, such as a world inside <html>. */
static bool document_is_markup(const char *text)
{
    if (text[strspn(text, " \t\n")] != '<') {
        return false;
    }
    return has_root(text, "w:wordDocument|pkg:package|office:document") ||
           (is_html(text) && strcasestr(text, "<world") == NULL);
}

static char *document_to_text(const char *name, const char *markup, GError **error)
{
    size_t size = strlen(markup);
    if (size > LARGEST_DOCUMENT) {
        fail(error, "%s: this document is larger than the limit of %d MB; save it as plain text",
             name, LARGEST_DOCUMENT >> 20);
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) code = g_string_new(NULL);
    DocumentWalk document = {.text = text, .code = code, .is_html = is_html(markup)};
    xmlInitParser();
    if (document.is_html) {
        walk_html(&document, markup, (int)size);
    } else if (!walk_xml(&document, markup, (int)size)) {
        fail(error, "%s: this document is damaged; save it again, as plain text", name);
        return NULL;
    }
    /* Around code or a world in <pre>, the rest is prose. */
    return g_utf8_make_valid(strpbrk(code->str, "{<") != NULL ? code->str : text->str, -1);
}

/* Stops just past the limit, which document_to_text then reports. */
static char *read_member(struct archive *zip)
{
    GString *bytes = g_string_new(NULL);
    char block[65536];
    la_ssize_t size = 0;
    while (bytes->len <= LARGEST_DOCUMENT &&
           (size = archive_read_data(zip, block, sizeof block)) > 0) {
        g_string_append_len(bytes, block, size);
    }
    return g_string_free(bytes, FALSE);
}

/* A .docx or .odt file. Any other zip file is an error that says what it is. */
static char *office_zip_to_text(const char *name, const char *bytes, size_t size, GError **error)
{
    static const char spreadsheet[] = "a spreadsheet; save it as CSV";
    const char *what = "a zip archive; unpack it, and give the file inside";
    g_autofree char *markup = NULL;
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    struct archive_entry *entry = NULL;
    bool opened = archive_read_open_memory(zip, bytes, size) == ARCHIVE_OK;
    for (int i = 0; opened && markup == NULL && i < MOST_MEMBERS; i++) {
        int status = archive_read_next_header(zip, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            break;
        }
        const char *member = archive_entry_pathname(entry);
        if (member == NULL) {
            continue;
        }
        if (g_pattern_match_simple("word/document*.xml", member) ||
            strcmp(member, "content.xml") == 0) {
            markup = read_member(zip);
        } else if (g_str_has_prefix(member, "xl/")) {
            what = spreadsheet;
        } else if (g_str_has_suffix(member, ".iwa")) {
            what = "a Pages or Numbers document; export it as plain text or CSV";
        }
    }
    archive_read_free(zip);
    if (markup != NULL && strstr(markup, "<office:spreadsheet") != NULL) {
        what = spreadsheet;
    } else if (markup != NULL && (strstr(markup, "<office:text") != NULL ||
                                  strstr(markup, "wordprocessingml") != NULL)) {
        return document_to_text(name, markup, error);
    }
    fail(error, "%s: this is %s", name, what);
    return NULL;
}

/* Takes the words of a document, or NULL. In them, U+2028 is a line break that was typed. */
static char *plain_words(const char *name, char *words, GError **error)
{
    g_autofree char *owned = words;
    if (words == NULL) {
        return NULL;
    }
    g_auto(GStrv) lines = g_strsplit(owned, "\u2028", -1);
    char *text = g_strjoinv("\n", lines);
    return text_decode_taking(name, text, strlen(text), error);
}

char *text_unpack_taking(const char *name, char *bytes, size_t size, GError **error)
{
    g_autofree char *text = bytes;
    if (g_str_has_prefix(bytes, "PK\3\4")) {
        return plain_words(name, office_zip_to_text(name, bytes, size, error), error);
    }
    const char *start = bytes + (g_str_has_prefix(bytes, "\uFEFF") ? strlen("\uFEFF") : 0);
    char *decoded = g_str_has_prefix(start, "{\\rtf")
                        ? plain_words(name, rtf_to_text(name, start, error), error)
                        : text_decode_taking(name, g_steal_pointer(&text), size, error);
    if (decoded == NULL || !document_is_markup(decoded)) {
        return decoded;
    }
    g_autofree char *markup = decoded;
    return plain_words(name, document_to_text(name, markup, error), error);
}

char *text_unpack(const char *name, const char *bytes, size_t size, GError **error)
{
    GString *copy = g_string_new_len(size > 0 ? bytes : "", (gssize)size);
    return text_unpack_taking(name, g_string_free(copy, FALSE), size, error);
}
