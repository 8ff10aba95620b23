#include "session/draft.h"

#include "world/scan_tree.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

/* No XML can contain this. */
#define BREAK "\001"

struct Draft {
    Document *document;
    xmlDoc *xml;
    xmlNode *root;
    GPtrArray *elements; /* the agent elements in order, each with its Key in `_private` */
    int32_t next_id;     /* 0 while the counter supplies every id */
};

static const char *name_of(const xmlNode *node)
{
    return node->type == XML_ELEMENT_NODE ? (const char *)node->name : "";
}

static bool is_kind(const xmlNode *node, Kind kind)
{
    Kind found;
    return kind_find(name_of(node), &found) && found == kind;
}

static bool is_defaults(const xmlNode *node)
{
    return g_str_equal(name_of(node), "defaults");
}

static Key key_of(const xmlNode *node)
{
    return GPOINTER_TO_UINT(node->_private);
}

static void collect(GPtrArray *elements, xmlNode *parent)
{
    for (xmlNode *node = parent->children; node != NULL; node = node->next) {
        Kind kind;
        if (kind_find(name_of(node), &kind)) {
            g_ptr_array_add(elements, node);
        }
        if (node->type == XML_ELEMENT_NODE) {
            collect(elements, node);
        }
    }
}

static void list_elements(Draft *draft)
{
    g_ptr_array_set_size(draft->elements, 0);
    collect(draft->elements, draft->root);
}

static xmlNode *element_at(const Draft *draft, guint index)
{
    return g_ptr_array_index(draft->elements, index);
}

static xmlNode *element_of(const Draft *draft, Key key)
{
    for (guint i = 0; i < draft->elements->len; i++) {
        if (key_of(element_at(draft, i)) == key) {
            return element_at(draft, i);
        }
    }
    return NULL;
}

Draft *draft_open(Document *document, GError **error)
{
    const char *name = document_path(document) != NULL ? document_path(document) : "world";
    xmlDoc *xml = xml_scan_tree(name, document_text(document), error);
    if (xml == NULL) {
        return NULL;
    }
    Draft *draft = g_new0(Draft, 1);
    *draft = (Draft){document, xml, xmlDocGetRootElement(xml), g_ptr_array_new(), 0};
    list_elements(draft);
    for (guint i = 0; i < draft->elements->len; i++) {
        element_at(draft, i)->_private = GUINT_TO_POINTER(document_key(document, (int)i));
    }
    return draft;
}

void draft_free(Draft *draft)
{
    xmlFreeDoc(draft->xml);
    g_ptr_array_unref(draft->elements);
    g_free(draft);
}

static bool is_blank(const xmlNode *node)
{
    return node != NULL && xmlIsBlankNode(node);
}

/* The spaces that begin this node's line, or NULL if something else comes before it there. */
static const char *indent_of(const xmlNode *node)
{
    const char *line = node != NULL && is_blank(node->prev)
                           ? strrchr((const char *)node->prev->content, '\n')
                           : NULL;
    return line != NULL ? line + 1 : NULL;
}

/* libxml2 writes a tag on one line. This marks the names that should begin a new one. */
static void mark_long_tags(xmlNode *node)
{
    size_t margin =
        (size_t)xmlStrlen(BAD_CAST indent_of(node)) + strlen("<") + strlen(name_of(node));
    size_t column = margin;
    for (xmlAttr *attribute = node->properties; attribute != NULL; attribute = attribute->next) {
        const xmlChar *value = attribute->children != NULL ? attribute->children->content : NULL;
        size_t width = strlen(" =''") + (size_t)(xmlStrlen(attribute->name) + xmlStrlen(value));
        if (column > margin && column + width + strlen("/>") > LINE_WIDTH) {
            g_autofree char *name =
                g_strdup_printf(BREAK "%*s%s", (int)margin + 1, "", attribute->name);
            xmlNodeSetName((xmlNode *)attribute, BAD_CAST name);
            column = margin;
        }
        column += width;
    }
    for (xmlNode *child = xmlFirstElementChild(node); child != NULL;
         child = xmlNextElementSibling(child)) {
        mark_long_tags(child);
    }
}

char *draft_text(const Draft *draft)
{
    xmlDoc *copy = xmlCopyDoc(draft->xml, 1);
    mark_long_tags(xmlDocGetRootElement(copy));
    xmlChar *bytes = NULL;
    int size = 0;
    xmlDocDumpMemoryEnc(copy, &bytes, &size, "UTF-8");
    GString *text = g_string_new_len((const char *)bytes, size);
    xmlFree(bytes);
    xmlFreeDoc(copy);
    g_string_replace(text, " " BREAK, "\n", 0);
    return g_string_free(text, FALSE);
}

GArray *draft_keys(const Draft *draft)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(Key));
    for (guint i = 0; i < draft->elements->len; i++) {
        Key key = key_of(element_at(draft, i));
        g_array_append_val(keys, key);
    }
    return keys;
}

static xmlAttr *find_attribute(const xmlNode *node, const char *name)
{
    xmlAttr *attribute = node->properties;
    while (attribute != NULL && g_ascii_strcasecmp((const char *)attribute->name, name) != 0) {
        attribute = attribute->next;
    }
    return attribute;
}

static void unset(xmlNode *node, const char *name)
{
    for (xmlAttr *old; (old = find_attribute(node, name)) != NULL;) {
        xmlRemoveProp(old);
    }
}

/* The original engine reads a name in one letter case only. */
static void set(xmlNode *node, const char *name, const char *value)
{
    if (xmlHasProp(node, BAD_CAST name) == NULL) {
        unset(node, name);
    }
    xmlSetProp(node, BAD_CAST name, BAD_CAST value);
}

static void set_integer(xmlNode *node, const char *name, int value)
{
    g_autofree char *text = g_strdup_printf("%d", value);
    set(node, name, text);
}

void draft_set(Draft *draft, Key key, const char *name, const char *value)
{
    xmlNode *node = element_of(draft, key);
    if (node != NULL) {
        set(node, name, value);
    }
}

void draft_set_world(Draft *draft, const char *name, const char *value)
{
    if (*value == '\0') {
        unset(draft->root, name);
    } else {
        set(draft->root, name, value);
    }
}

/* A new line, indented as the root's children are, `depth` times. */
static xmlNode *line_break(const Draft *draft, int depth)
{
    const char *indent = indent_of(xmlFirstElementChild(draft->root));
    g_autoptr(GString) text = g_string_new("\n");
    for (int i = 0; i < depth; i++) {
        g_string_append(text, indent != NULL ? indent : "  ");
    }
    return xmlNewDocText(draft->xml, BAD_CAST text->str);
}

static void append_line(Draft *draft, xmlNode *parent, xmlNode *node)
{
    int depth = parent == draft->root ? 1 : 2;
    xmlNode *indent = line_break(draft, depth);
    if (is_blank(parent->last)) {
        xmlNode *closing = parent->last;
        xmlUnlinkNode(closing);
        xmlFreeNode(closing);
    }
    xmlAddChild(parent, indent);
    xmlAddChild(parent, node);
    xmlAddChild(parent, line_break(draft, depth - 1));
}

static xmlNode *new_element(const Draft *draft, const char *name)
{
    return xmlNewDocNode(draft->xml, NULL, BAD_CAST name, NULL);
}

/* A <defaults> that comes before every agent. */
static xmlNode *leading_defaults(Draft *draft)
{
    xmlNode *first = xmlFirstElementChild(draft->root);
    if (first != NULL && is_defaults(first)) {
        return first;
    }
    xmlNode *defaults = new_element(draft, "defaults");
    if (first == NULL) {
        append_line(draft, draft->root, defaults);
    } else {
        /* Above any comment, which belongs to the agents below it. */
        xmlNode *indent = line_break(draft, 1);
        xmlAddPrevSibling(draft->root->children, defaults);
        xmlAddPrevSibling(defaults, indent);
    }
    return defaults;
}

static bool in_defaults(const xmlNode *node)
{
    return is_defaults(node->parent);
}

void draft_set_kind(Draft *draft, Kind kind, const Attribute *attribute, const char *value)
{
    bool covered = false; /* an element in <defaults> has come first */
    bool seen_agent = false;
    for (guint i = 0; i < draft->elements->len; i++) {
        xmlNode *node = element_at(draft, i);
        if (is_kind(node, kind) && in_defaults(node)) {
            set(node, attribute->name, value);
            covered = covered || !seen_agent;
        } else if (is_kind(node, kind)) {
            unset(node, attribute->name);
            seen_agent = true;
        }
    }
    if (!covered) {
        xmlNode *node = new_element(draft, kind_row(kind)->name);
        node->_private = GUINT_TO_POINTER(document_new_key(draft->document));
        set(node, attribute->name, value);
        append_line(draft, leading_defaults(draft), node);
        list_elements(draft);
    }
}

static bool is_agent_of(const xmlNode *node, Kind kind, bool counted)
{
    return is_kind(node, kind) && !in_defaults(node) &&
           (find_attribute(node, "count") != NULL) == counted;
}

int draft_count_elements(const Draft *draft, Kind kind, bool counted)
{
    int count = 0;
    for (guint i = 0; i < draft->elements->len; i++) {
        count += is_agent_of(element_at(draft, i), kind, counted) ? 1 : 0;
    }
    return count;
}

void draft_set_count(Draft *draft, Kind kind, int total)
{
    int left = MAX(total - draft_count_elements(draft, kind, false), 0);
    int sharers = draft_count_elements(draft, kind, true);
    for (guint i = 0; i < draft->elements->len && sharers > 0; i++) {
        if (is_agent_of(element_at(draft, i), kind, true)) {
            int share = left / sharers--;
            set_integer(element_at(draft, i), "count", share);
            left -= share;
        }
    }
}

static Key adopt(Draft *draft, xmlNode *node)
{
    node->_private = GUINT_TO_POINTER(document_new_key(draft->document));
    if (draft->next_id > 0) {
        set_integer(node, "id", draft->next_id++);
    }
    list_elements(draft);
    return key_of(node);
}

Key draft_add(Draft *draft, Kind kind)
{
    xmlNode *node = new_element(draft, kind_row(kind)->name);
    append_line(draft, draft->root, node);
    return adopt(draft, node);
}

Key draft_duplicate(Draft *draft, Key key)
{
    xmlNode *original = element_of(draft, key);
    if (original == NULL) {
        return NO_KEY;
    }
    xmlNode *copy = new_element(draft, name_of(original));
    copy->properties = xmlCopyPropList(copy, original->properties);
    /* It must come before any later <defaults>, to be given the same ones. */
    xmlNode *later = original;
    while (later != NULL && !is_defaults(later)) {
        later = later->next;
    }
    if (later != NULL) {
        xmlAddNextSibling(original, copy);
        xmlAddPrevSibling(copy, line_break(draft, 1));
    } else {
        append_line(draft, draft->root, copy);
    }
    return adopt(draft, copy);
}

void draft_remove(Draft *draft, Key key)
{
    xmlNode *node = element_of(draft, key);
    if (node == NULL) {
        return;
    }
    /* Its line goes too, unless a comment is left on it. */
    bool ends_line = is_blank(node->next) && xmlStrchr(node->next->content, '\n') != NULL;
    if (ends_line && indent_of(node) != NULL) {
        const char *blank = (const char *)node->prev->content;
        g_autofree char *above = g_strndup(blank, (size_t)(indent_of(node) - 1 - blank));
        xmlNodeSetContent(node->prev, BAD_CAST above);
    }
    for (xmlNode *child = node->children, *next = NULL; child != NULL; child = next) {
        next = child->next;
        if (child->type == XML_COMMENT_NODE) {
            xmlUnlinkNode(child);
            xmlAddPrevSibling(node, child);
        }
    }
    xmlUnlinkNode(node);
    xmlFreeNode(node);
    list_elements(draft);
}

void draft_pin_ids(Draft *draft, const World *world)
{
    bool some_named = false;
    for (guint i = 0; i < draft->elements->len; i++) {
        const xmlNode *node = element_at(draft, i);
        some_named = some_named || (!in_defaults(node) && find_attribute(node, "id") != NULL);
    }
    const State *start = world_start(world);
    for (size_t i = 0; some_named && i < start->count; i++) {
        guint element = (guint)g_array_index(world->origins, Origin, i).element;
        xmlNode *node = element < draft->elements->len ? element_at(draft, element) : NULL;
        if (node != NULL && find_attribute(node, "id") == NULL &&
            find_attribute(node, "count") == NULL) {
            set_integer(node, "id", start->agents[i].id);
        }
        draft->next_id = MAX(draft->next_id, start->agents[i].id + 1);
    }
}
