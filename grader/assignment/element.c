#include "grader/assignment/element.h"

#include "base/error.h"
#include "flocker.h"
#include "grader/assignment/grammar.h"
#include "text/text.h"

#include <libxml/parser.h>
#include <string.h>

/* More than an assignment can use. Looking for repeated names takes the square of this. */
enum { MOST_CHILDREN = 200 };

bool element_is(const xmlNode *element, const char *name)
{
    return g_ascii_strcasecmp((const char *)element->name, name) == 0;
}

const char *element_text(const xmlNode *element, const char *name, const char *otherwise)
{
    for (const xmlAttr *given = element->properties; given != NULL; given = given->next) {
        if (given->ns == NULL && g_ascii_strcasecmp((const char *)given->name, name) == 0) {
            const xmlChar *text = given->children != NULL ? given->children->content : NULL;
            return text != NULL ? g_intern_string((const char *)text) : "";
        }
    }
    return otherwise;
}

double element_number(const xmlNode *element, const char *name, double otherwise)
{
    double value = 0;
    return text_number(element_text(element, name, ""), &value, NULL) ? value : otherwise;
}

bool element_switch(const xmlNode *element, const char *name, bool otherwise)
{
    bool value = false;
    return text_switch(element_text(element, name, ""), &value, NULL) ? value : otherwise;
}

const char *element_where(const xmlNode *element)
{
    g_autofree char *where = g_strdup_printf("%s:%ld", element->doc->name, xmlGetLineNo(element));
    return g_intern_string(where);
}

bool element_fail(const xmlNode *element, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail(error, "%s: %s", element_where(element), message);
}

char *element_advice(const char *word, const char *const *choices)
{
    const char *nearest = text_nearest(word, choices);
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    return nearest != NULL ? g_strdup_printf("did you mean \"%s\"?", nearest)
           : *all != '\0'  ? g_strconcat("choose from ", all, NULL)
                           : g_strdup("there can be none here");
}

/* A name must do as an XML attribute, a label, a file's name and a line of a rubric. */
static bool is_name(const char *text)
{
    return g_ascii_isalpha(*text) && strlen(text) < FLOCKWORK_LABEL_SIZE &&
           text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_")] == '\0';
}

static bool check_value(xmlNode *element, xmlAttr *given, const GrammarTerm *term, GError **error)
{
    g_autofree char *value = text_trim(element_text(element, term->name, ""));
    const char *const *choice = term->choices;
    while (choice != NULL && *choice != NULL && g_ascii_strcasecmp(*choice, value) != 0) {
        choice++;
    }
    g_autoptr(GError) wrong = NULL;
    if (choice != NULL && *choice == NULL) {
        g_autofree char *advice = element_advice(value, term->choices);
        fail(&wrong, "it cannot be \"%s\"; %s", value, advice);
    } else if (term->type == TERM_NAME && !is_name(value)) {
        fail(&wrong,
             "\"%s\" is not a name; use a letter, and then up to %d letters, digits, - or _", value,
             FLOCKWORK_LABEL_SIZE - 2);
    } else if (term->type == TERM_NUMBER) {
        text_number(value, &(double){0}, &wrong);
    } else if (term->type == TERM_SWITCH) {
        text_switch(value, &(bool){false}, &wrong);
    }
    if (wrong != NULL) {
        return element_fail(element, error, "<%s> %s: %s", element->name, term->name,
                            wrong->message);
    }
    xmlSetProp(element, given->name, (const xmlChar *)(choice != NULL ? *choice : value));
    return true;
}

static bool check_attributes(xmlNode *element, const GrammarElement *rule, GError **error)
{
    for (xmlAttr *given = element->properties; given != NULL; given = given->next) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        const GrammarTerm *term = rule->terms;
        for (; term->name != NULL && g_ascii_strcasecmp(term->name, (char *)given->name) != 0;
             term++) {
            g_ptr_array_add(names, (void *)term->name);
        }
        g_ptr_array_add(names, NULL);
        if (given->ns != NULL) {
            continue;
        }
        if (term->name == NULL) {
            g_autofree char *advice = element_advice((char *)given->name, (void *)names->pdata);
            return element_fail(element, error, "<%s> has no attribute \"%s\"; %s", rule->name,
                                given->name, advice);
        }
        if (!check_value(element, given, term, error)) {
            return false;
        }
    }
    return !rule->is_named || element_text(element, "name", NULL) != NULL ||
           element_fail(element, error, "<%s> needs a name", rule->name);
}

static bool check_element(xmlNode *element, const char *parent, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const GrammarElement *rule = grammar_elements;
    for (; rule->name != NULL; rule++) {
        if (g_strcmp0(rule->parent, parent) == 0 && element_is(element, rule->name)) {
            break;
        }
        if (g_strcmp0(rule->parent, parent) == 0) {
            g_ptr_array_add(names, (void *)rule->name);
        }
    }
    if (rule->name == NULL) {
        g_ptr_array_add(names, NULL);
        g_autofree char *advice = element_advice((char *)element->name, (void *)names->pdata);
        return element_fail(element, error, "<%s> does not belong here; %s", element->name, advice);
    }
    bool fits = check_attributes(element, rule, error);
    if (fits && xmlChildElementCount(element) > MOST_CHILDREN) {
        return element_fail(element, error, "<%s> can hold %d elements at most", rule->name,
                            MOST_CHILDREN);
    }
    for (xmlNode *child = xmlFirstElementChild(element); fits && child != NULL;
         child = xmlNextElementSibling(child)) {
        fits = check_element(child, rule->name, error);
        for (xmlNode *other = xmlPreviousElementSibling(child); fits && other != NULL;
             other = xmlPreviousElementSibling(other)) {
            const char *name = element_text(child, "name", "");
            fits = !element_is(other, (const char *)child->name) ||
                   g_ascii_strcasecmp(element_text(other, "name", ""), name) != 0 ||
                   element_fail(child, error, "<%s> %s is on line %ld too; keep one of the two",
                                child->name, name, xmlGetLineNo(other));
        }
    }
    return fits;
}

/* libxml2 goes on after a fault, and the first is the one that helps. */
static void keep_first_error(void *data, const xmlError *problem)
{
    GError **first = ((xmlParserCtxt *)data)->_private;
    if (*first == NULL && problem->level >= XML_ERR_ERROR) {
        g_autofree char *words = g_strchomp(g_strdup(problem->message));
        fail(first, "%d: this is not well-formed XML: %s", problem->line, words);
    }
}

xmlDoc *element_read_document(const char *file, const char *text, GError **error)
{
    g_autoptr(GError) first = NULL;
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &first;
    parser->sax->serror = (xmlStructuredErrorFunc)keep_first_error;
    g_autoptr(xmlDoc) document =
        xmlCtxtReadMemory(parser, text, (int)strlen(text), NULL, "UTF-8",
                          XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_BIG_LINES);
    xmlFreeParserCtxt(parser);
    if (document == NULL || first != NULL) {
        fail(error, "%s:%s", file, first != NULL ? first->message : "1: the file is empty");
        return NULL;
    }
    document->name = (char *)xmlCharStrdup(file);
    return check_element(xmlDocGetRootElement(document), NULL, error) ? g_steal_pointer(&document)
                                                                      : NULL;
}
