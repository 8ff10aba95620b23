/* One tag: its name, and attributes with any sort of quotes or none. */
#include "world/markup.h"

#include <libxml/HTMLparser.h>
#include <string.h>

enum { LONGEST_NAME = 200, LONGEST_REFERENCE = 40 };

static bool is_plain_name_letter(char letter)
{
    return g_ascii_isalnum(letter) || letter == '-' || letter == '_' || letter == '.' ||
           letter == ':';
}

static const char *end_of_name(const char *at)
{
    const char *start = at;
    while (at - start < LONGEST_NAME) {
        if (is_plain_name_letter(*at)) {
            at++;
            continue;
        }
        gunichar letter = *at & 0x80 ? g_utf8_get_char(at) : 0;
        bool belongs = letter >= 0xc0 && (g_unichar_isalpha(letter) || text_is_dash(letter));
        if (!belongs && g_unichar_type(letter) != G_UNICODE_FORMAT) {
            break;
        }
        at = g_utf8_next_char(at);
    }
    return at;
}

/* Text copied from a PDF has one letter for the "fl" of flocker. */
static bool is_ligature(gunichar letter)
{
    return letter >= 0xfb00 && letter <= 0xfb06;
}

const char *markup_read_name(Markup *markup, const char *at)
{
    GString *strings = g_string_truncate(markup->scratch, 0);
    for (const char *end = end_of_name(at); at < end; at = g_utf8_next_char(at)) {
        if ((*at & 0x80) == 0) {
            g_string_append_c(strings, *at);
        } else if (is_ligature(g_utf8_get_char(at))) {
            g_autofree char *letters = g_utf8_normalize(at, 3, G_NORMALIZE_NFKC);
            g_string_append(strings, letters);
        } else if (!text_is_blank(g_utf8_get_char(at))) {
            gunichar letter = g_utf8_get_char(at);
            g_string_append_unichar(strings, text_is_dash(letter) ? '-' : letter);
        }
    }
    return at;
}

const char *markup_read_tag_name(Markup *markup, const char **at)
{
    *at = markup_read_name(markup, *at);
    const char *name = g_string_ascii_down(markup->scratch)->str;
    const char *colon = strrchr(name, ':');
    return colon != NULL && colon[1] != '\0' ? colon + 1 : name;
}

static bool is_quote(const char *at)
{
    return *at == '"' || text_is_quote(g_utf8_get_char(at));
}

static const char *skip_separators(const char *at)
{
    at = markup_skip_blanks(at);
    /* An attribute that was typed in between the two letters of "/>". */
    bool is_early_slash = *at == '/' && g_ascii_isalpha(*markup_skip_blanks(at + 1));
    return *at == ',' || *at == ';' || is_early_slash ? markup_skip_blanks(at + 1) : at;
}

/* Past the ">" or "/>" that is here, or NULL. A next tag ends one too. */
static const char *tag_ending(const char *at)
{
    const char *next = *at == '/' || *at == '\\' ? markup_skip_blanks(at + 1) : at;
    return *next == '>' ? next + 1 : *next == '<' || *next == '\0' ? next : NULL;
}

/* Whether a value could end just before `at`: the tag ends there, or another attribute begins. */
static bool could_follow_value(const char *at)
{
    at = skip_separators(at);
    if (tag_ending(at) != NULL) {
        return true;
    }
    const char *end = end_of_name(at);
    return end > at && !g_ascii_isdigit(*at) && *markup_skip_blanks(end) == '=';
}

typedef struct {
    Span inside;
    const char *end; /* NULL if no value could be made out */
} MarkupValue;

/* In x="1” y=“2" the straight quotes match, and are still not a pair. */
static bool holds_attribute(Span span)
{
    for (const char *at = span.start; at < span.end; at++) {
        if (*at == '=' && (at[1] & 0x80) && is_quote(at + 1)) {
            return true;
        }
    }
    return false;
}

static MarkupValue straight_value(const char *at)
{
    const char *end = at + 1 + strcspn(at + 1, *at == '"' ? "\"<" : "'<");
    if (*end != *at) {
        return (MarkupValue){0};
    }
    bool stands_alone = markup_skip_blanks(end + 1) > end + 1 && end[-1] != '=';
    return (MarkupValue){{at + 1, end},
                         stands_alone || could_follow_value(end + 1) ? end + 1 : NULL};
}

/* Up to the first quote of any shape that could end it. */
static MarkupValue loosely_quoted_value(const char *at)
{
    const char *start = g_utf8_next_char(at);
    bool doubled = (*at == '"' || *at == '\'') && *start == *at && !could_follow_value(start + 1);
    start += doubled;
    bool past_line = false;
    for (at = start; *at != '\0' && at - start <= WORLD_MAX_VALUE; at = g_utf8_next_char(at)) {
        past_line |= *at == '\n';
        if ((*at == '<' && past_line) || (*at == '=' && is_quote(markup_skip_blanks(at + 1)))) {
            break;
        }
        if (is_quote(at)) {
            const char *end = g_utf8_next_char(at);
            end += doubled && *end == *at;
            if (could_follow_value(end)) {
                return (MarkupValue){{start, at}, end};
            }
        }
    }
    return (MarkupValue){0};
}

/* One word, with a quote at one end at most: the course's engine writes <shadower id="3 so. */
static MarkupValue bare_value(const char *at)
{
    const char *end = at;
    while (*end != '\0' && !text_is_blank(g_utf8_get_char(end)) && !is_quote(end) && *end != '=' &&
           tag_ending(end) == NULL && end - at <= WORLD_MAX_VALUE &&
           !((*end == ',' || *end == ';') && could_follow_value(end))) {
        end = g_utf8_next_char(end);
    }
    const char *after = is_quote(end) ? g_utf8_next_char(end) : end;
    return (MarkupValue){{at, end}, end > at && could_follow_value(after) ? after : NULL};
}

static MarkupValue find_value(const char *at)
{
    if (!is_quote(at)) {
        return bare_value(at);
    }
    MarkupValue straight = *at == '"' || *at == '\'' ? straight_value(at) : (MarkupValue){0};
    if (straight.end != NULL && !holds_attribute(straight.inside)) {
        return straight;
    }
    MarkupValue value = loosely_quoted_value(at);
    if (value.end == NULL) {
        value = straight.end != NULL ? straight : bare_value(g_utf8_next_char(at));
    }
    return value;
}

static gunichar referenced_letter(const char *name)
{
    if (*name != '#') {
        const htmlEntityDesc *entity = htmlEntityLookup(BAD_CAST name);
        return entity != NULL ? entity->value : 0;
    }
    bool is_hex = g_ascii_tolower(name[1]) == 'x';
    guint64 number = 0;
    g_ascii_string_to_unsigned(name + 1 + is_hex, is_hex ? 16 : 10, 1, 0x10ffff, &number, NULL);
    return g_unichar_validate((gunichar)number) ? (gunichar)number : 0;
}

/* Appends what "&name;" stands for, and moves past it. Any other & is itself. */
static bool put_reference(Markup *markup, const char **at, const char *end, GError **error)
{
    const char *start = *at + 1;
    const char *stop = memchr(start, ';', MIN((size_t)(end - start), LONGEST_REFERENCE));
    g_autofree char *name = g_strndup(start, stop != NULL ? (size_t)(stop - start) : 0);
    void *declared = NULL;
    gunichar letter = stop != NULL ? referenced_letter(name) : 0;
    if (stop != NULL && g_hash_table_lookup_extended(markup->entities, name, NULL, &declared)) {
        if (declared == NULL) {
            return markup_fail(markup, *at, error,
                               "the entity &%s; is not plain text, and is not read; write out "
                               "its value",
                               name);
        }
        g_string_append(markup->scratch, declared);
    } else {
        g_string_append_unichar(markup->scratch, letter == 0             ? '&'
                                                 : markup_allows(letter) ? letter
                                                                         : ' ');
    }
    *at = declared != NULL || letter != 0 ? stop + 1 : start;
    return true;
}

/* Leaves the value in markup->scratch. */
static bool put_value(Markup *markup, Span span, GError **error)
{
    GString *value = g_string_truncate(markup->scratch, 0);
    for (const char *at = span.start; at < span.end;) {
        if (*at & 0x80) {
            gunichar letter = g_utf8_get_char(at);
            bool is_space = !markup_allows(letter) || text_is_separator(letter);
            g_string_append_unichar(value, is_space ? ' ' : letter);
            at = g_utf8_next_char(at);
        } else if (*at != '&') {
            g_string_append_c(value, MAX(*at, ' '));
            at++;
        } else if (!put_reference(markup, &at, span.end, error)) {
            return false;
        }
        if (value->len > WORLD_MAX_VALUE) {
            return markup_fail(markup, span.start, error,
                               "this value is longer than the limit of %d bytes", WORLD_MAX_VALUE);
        }
    }
    return true;
}

/* Drops any prefix but XML's own. */
static const char *plain_name(char *name)
{
    char *colon = strrchr(name, ':');
    if (colon != NULL && colon[1] == '\0') { /* x: "1" */
        *colon = '\0';
        colon = strrchr(name, ':');
    }
    if (g_ascii_strncasecmp(name, "xmlns", 5) == 0) {
        return memcpy(name, "xmlns", 5); /* NOLINT(bugprone-not-null-terminated-result) */
    }
    bool is_ours = colon != NULL && strncmp(name, "xsi:", 4) != 0 && strncmp(name, "xml:", 4) != 0;
    return is_ours ? colon + 1 : name;
}

/* Its value is in markup->scratch. */
static bool keep_attribute(Markup *markup, const char *start, const char *name, GError **error)
{
    XmlElement *element = &markup->token.element;
    const char *value = markup->scratch->str;
    for (size_t i = 0; i < element->count; i++) {
        const XmlAttribute *earlier = &element->attributes[i];
        if ((*earlier->name | 0x20) == (*name | 0x20) &&
            g_ascii_strcasecmp(earlier->name, name) == 0) {
            return strcmp(earlier->value, value) == 0 ||
                   markup_fail(markup, start, error,
                               "%s is given twice, as \"%s\" and as \"%s\"; keep one", name,
                               earlier->value, value);
        }
    }
    if (element->count == WORLD_MAX_ATTRIBUTES) {
        return markup_fail(markup, start, error,
                           "this tag has more than the limit of %d attributes",
                           WORLD_MAX_ATTRIBUTES);
    }
    element->attributes[element->count++] = (XmlAttribute){
        name, g_string_chunk_insert(markup->strings, value), markup_line(markup, start)};
    return true;
}

static bool read_attribute(Markup *markup, GError **error)
{
    const char *start = markup->at;
    const char *at = markup_skip_blanks(markup_read_name(markup, start));
    const char *name = g_string_chunk_insert(markup->strings, plain_name(markup->scratch->str));
    if (!g_unichar_isalpha(g_utf8_get_char(name)) && *name != '_') {
        g_autofree char *shown = g_strndup(markup->at, MIN(strcspn(markup->at, " \n"), 20));
        return markup_fail(markup, markup->at, error,
                           "%s does not belong in this tag; write each attribute as name=\"value\"",
                           shown);
    }
    bool has_value = *at == '=' || is_quote(at);
    MarkupValue value =
        has_value ? find_value(markup_skip_blanks(at + strspn(at, "="))) : (MarkupValue){0};
    if (value.end == NULL) {
        return markup_fail(markup, start, error,
                           has_value
                               ? "the value of %s has no clear end; write it as %s=\"value\", "
                                 "with both quotes"
                               : "%s has no value; write it as %s=\"value\"",
                           name, name);
    }
    markup->at = value.end;
    return put_value(markup, value.inside, error) && keep_attribute(markup, start, name, error);
}

static bool read_attributes(Markup *markup, GError **error)
{
    MarkupToken *token = &markup->token;
    for (;;) {
        const char *at = markup->at = skip_separators(markup->at);
        const char *end = tag_ending(at);
        MarkupType type = token->type;
        if (markup_comment_inside(at) != NULL) {
            /* Either a comment among the attributes, or one after a tag that lacks its ">". */
            if (!markup_read_comment(markup, error)) {
                return false;
            }
            token->type = type;
            const char *next = markup_skip_blanks(markup->at);
            if (markup_comment_inside(next) != NULL || (*next != '<' && could_follow_value(next))) {
                continue;
            }
        }
        if (end != NULL) {
            token->is_empty = *at == '/' || *at == '\\';
            token->type = *end == '\0' && end[-1] != '>' ? MARKUP_CUT : type;
            markup->at = end;
            return true;
        }
        if (!read_attribute(markup, error)) {
            return false;
        }
    }
}

bool markup_read_tag(Markup *markup, const char *name, GError **error)
{
    MarkupToken *token = &markup->token;
    g_string_chunk_clear(markup->strings);
    token->element.count = 0;
    token->element.line = markup_line(markup, markup->at);
    markup->at = name;
    token->element.name =
        g_string_chunk_insert(markup->strings, markup_read_tag_name(markup, &markup->at));
    g_autoptr(GError) cause = NULL;
    if (!read_attributes(markup, &cause)) {
        if (strpbrk(name, "<>") != NULL) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        token->type = MARKUP_CUT;
        markup->at += strlen(markup->at);
    }
    return true;
}
