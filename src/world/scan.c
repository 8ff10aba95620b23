#include "world/scan.h"

#include <string.h>

enum { LONGEST_SHOWN = 30 };

typedef struct {
    char *name;
    const char *start;
} OpenElement;

typedef struct {
    Markup *markup;
    const MarkupToken *token;
    XmlHandler handler;
    OpenElement open[WORLD_MAX_DEPTH];
    int depth;
    const char *world;   /* where <world> is, once it is met */
    bool world_is_empty; /* the last tag to open was <world/> */
    size_t states, empty_defaults;
    GError **error;
} Scan;

#define REFUSE(scan, ...)                                                                          \
    markup_fail((scan)->markup, (scan)->token->whole.start, (scan)->error, __VA_ARGS__)

static void warn(Scan *scan, const char *at, const char *message)
{
    if (scan->handler.warn != NULL) {
        scan->handler.warn(scan->handler.data, markup_line(scan->markup, at), message);
    }
}

static bool check_text(Scan *scan, Span span)
{
    Span words = {MIN(markup_skip_blanks(span.start), span.end), span.end};
    if (words.start == words.end) {
        return true;
    }
    if (!markup_refuse_entities(scan->markup, words, scan->error)) {
        return false;
    }
    while (g_ascii_isspace(words.end[-1])) {
        words.end--;
    }
    size_t length = (size_t)(words.end - words.start);
    bool has_attributes = memchr(words.start, '=', length) != NULL;
    if (scan->depth == 0 && (!has_attributes || scan->world == NULL)) {
        return true;
    }
    const char *cut = words.start;
    while (cut < words.end && cut < words.start + LONGEST_SHOWN) {
        cut = g_utf8_next_char(cut);
    }
    /* What comments a tag out in other languages. */
    bool is_sign = length <= strspn(words.start, "/*#%") || strncmp(words.start, "/*", 2) == 0;
    const char *advice = has_attributes ? "is a < missing, or a > too early?"
                         : is_sign ? "the tags beside it still count, unless they are in <!-- -->"
                                   : "a comment goes in <!-- -->";
    g_autofree char *message = g_strdup_printf(
        "the text \"%.*s%s\" is outside any tag, so it is ignored; %s", (int)(cut - words.start),
        words.start, cut < words.end ? "..." : "", advice);
    warn(scan, words.start, message);
    return true;
}

static int find_open(const Scan *scan, const char *name)
{
    int level = scan->depth - 1;
    while (level >= 0 && strcmp(scan->open[level].name, name) != 0) {
        level--;
    }
    return level;
}

static bool refuse_open_defaults(Scan *scan, int above)
{
    int level = find_open(scan, "defaults");
    return level <= above ||
           markup_fail(scan->markup, scan->open[level].start, scan->error,
                       "<defaults> is never closed, so it is not clear where the agents begin; "
                       "end it with </defaults>");
}

static void tell_close(const Scan *scan, const char *name)
{
    if (scan->handler.close != NULL) {
        scan->handler.close(scan->handler.data, name);
    }
}

/* Closes the element at `level`, and any that were left open inside it. */
static bool close_to(Scan *scan, int level)
{
    if (!refuse_open_defaults(scan, level)) {
        return false;
    }
    while (scan->depth > level) {
        g_autofree char *name = scan->open[--scan->depth].name;
        tell_close(scan, name);
    }
    return true;
}

static bool tell_open(Scan *scan, bool is_empty)
{
    const XmlElement *element = &scan->token->element;
    if (!is_empty && scan->depth == WORLD_MAX_DEPTH) {
        return REFUSE(scan, "<%s> is nested deeper than the limit of %d elements", element->name,
                      WORLD_MAX_DEPTH);
    }
    if (!scan->handler.open(scan->handler.data, element)) {
        return false;
    }
    if (is_empty) {
        tell_close(scan, element->name);
    } else {
        scan->open[scan->depth++] =
            (OpenElement){g_strdup(element->name), scan->token->whole.start};
    }
    return true;
}

static bool open_world(Scan *scan)
{
    const MarkupToken *token = scan->token;
    if (scan->world == NULL) {
        scan->world = token->whole.start;
        return tell_open(scan, false); /* even <world/>, whose agents may follow */
    }
    const char *next = markup_skip_blanks(token->whole.end);
    if (scan->depth > 0 && token->element.count == 0 && *next != '<') { /* meant as </world> */
        scan->markup->in_world = false;
        return close_to(scan, 0);
    }
    return REFUSE(scan, "this is a second <world>, after the one on line %d; a file holds one",
                  markup_line(scan->markup, scan->world));
}

static bool open_tag(Scan *scan)
{
    const MarkupToken *token = scan->token;
    const char *name = token->element.name;
    scan->world_is_empty = scan->depth == 0 && token->is_empty;
    if (strcmp(name, "world") == 0) {
        return open_world(scan);
    }
    if (scan->depth == 0) {
        return REFUSE(scan, "<%s> is outside the world; it belongs between <world> and </world>",
                      name);
    }
    bool is_state = strcmp(name, "state") == 0;
    bool is_defaults = strcmp(name, "defaults") == 0;
    int level = is_state || is_defaults ? find_open(scan, name) : -1;
    if (level >= 0 && !close_to(scan, level)) {
        return false;
    }
    if (level >= 0 && is_defaults) {
        warn(scan, token->whole.start, "this <defaults> is read as </defaults>");
        return true;
    }
    if (is_defaults && token->is_empty && scan->empty_defaults++ > 0) {
        warn(scan, token->whole.start,
             "<defaults/> holds nothing, so what follows it are agents; put defaults between "
             "<defaults> and </defaults>");
    }
    scan->states += is_state;
    return tell_open(scan, token->is_empty || markup_is_leaf(name));
}

static bool close_tag(Scan *scan)
{
    const XmlElement *element = &scan->token->element;
    if (element->count > 0) {
        return REFUSE(scan, "</%s> is a closing tag, but has attributes; the / belongs at its end",
                      element->name);
    }
    int level = find_open(scan, element->name);
    if (level < 0 && strcmp(element->name, "defaults") == 0) {
        return REFUSE(scan, "</defaults> closes nothing, so it is not clear which agents are "
                            "defaults; begin them with <defaults>");
    }
    return level < 0 || close_to(scan, level);
}

static bool end_text(Scan *scan)
{
    Markup *markup = scan->markup;
    const char *at = scan->token->whole.start;
    if (scan->depth == 0 && scan->world != NULL) {
        return true;
    }
    bool is_closed = scan->world_is_empty || g_ascii_strncasecmp(at, "</world", 7) == 0;
    if (scan->token->type == MARKUP_CUT && !is_closed && scan->states == 0) {
        return REFUSE(scan, "the file ends in the middle of a tag; was it cut short?");
    }
    if (scan->world == NULL) {
        const char *first = markup_skip_blanks(markup->text);
        return *first == '\0' ? markup_fail(markup, markup->text, scan->error, "the file is empty")
                              : markup_fail(markup, first, scan->error,
                                            "there is no <world> in this file; a world looks like "
                                            "<world><flocker x=\"100\" y=\"100\"/></world>");
    }
    int state = find_open(scan, "state");
    if (state >= 0 && scan->states == 1) {
        return markup_fail(markup, scan->open[state].start, scan->error,
                           "the log was cut short before its first state was complete");
    }
    if (!is_closed) {
        warn(scan, at,
             scan->states > 0 ? "the log was cut short; it plays as far as its last whole state"
                              : "the file ends without </world>; was it cut short?");
    }
    return refuse_open_defaults(scan, 0);
}

static bool scan_all(Scan *scan)
{
    const MarkupToken *token = scan->token;
    bool going = true;
    while (going && markup_next(scan->markup, scan->error)) {
        if (token->type == MARKUP_END || token->type == MARKUP_CUT) {
            return end_text(scan);
        }
        if (token->type == MARKUP_OPEN || token->type == MARKUP_CLOSE) {
            going = token->type == MARKUP_OPEN ? open_tag(scan) : close_tag(scan);
            continue;
        }
        going = token->type != MARKUP_TEXT || check_text(scan, token->inside);
        if (going && token->type != MARKUP_DOCTYPE && scan->handler.other != NULL) {
            scan->handler.other(scan->handler.data, token);
        }
    }
    return false;
}

bool xml_scan(const char *name, const char *text, XmlHandler handler, GError **error)
{
    g_autoptr(Markup) markup = markup_new(name, text);
    Scan scan = {.markup = markup, .token = &markup->token, .handler = handler, .error = error};
    bool whole = scan_all(&scan);
    while (scan.depth > 0) {
        g_free(scan.open[--scan.depth].name);
    }
    return whole;
}

char **xml_comments(const char *text)
{
    g_autoptr(Markup) markup = markup_new("", text);
    const MarkupToken *token = &markup->token;
    g_autoptr(GStrvBuilder) comments = g_strv_builder_new();
    while (markup_next(markup, NULL) && token->type != MARKUP_END) {
        if (token->type == MARKUP_COMMENT) {
            g_autofree char *words =
                g_strndup(token->inside.start, (size_t)(token->inside.end - token->inside.start));
            g_strv_builder_add(comments, g_strstrip(words));
        }
    }
    return g_strv_builder_end(comments);
}
