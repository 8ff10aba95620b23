/* One tag: its name, and attributes with any sort of quotes or none. */
#include "text/text.h"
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

const char *markup_read_name(GString *strings, const char *at)
{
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
    g_string_append_c(strings, '\0');
    return at;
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
} Value;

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

static Value straight_value(const char *at)
{
    const char *end = at + 1 + strcspn(at + 1, *at == '"' ? "\"<" : "'<");
    if (*end != *at) {
        return (Value){0};
    }
    bool stands_alone = markup_skip_blanks(end + 1) > end + 1 && end[-1] != '=';
    return (Value){{at + 1, end}, stands_alone || could_follow_value(end + 1) ? end + 1 : NULL};
}

/* Up to the first quote of any shape that could end it. */
static Value loosely_quoted_value(const char *at)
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
                return (Value){{start, at}, end};
            }
        }
    }
    return (Value){0};
}

/* One word, with a quote at one end at most: the course's engine writes <shadower id="3 so. */
static Value bare_value(const char *at)
{
    const char *end = at;
    while (*end != '\0' && !text_is_blank(g_utf8_get_char(end)) && !is_quote(end) && *end != '=' &&
           tag_ending(end) == NULL && end - at <= WORLD_MAX_VALUE &&
           !((*end == ',' || *end == ';') && could_follow_value(end))) {
        end = g_utf8_next_char(end);
    }
    const char *after = is_quote(end) ? g_utf8_next_char(end) : end;
    return (Value){{at, end}, end > at && could_follow_value(after) ? after : NULL};
}

static Value find_value(const char *at)
{
    if (!is_quote(at)) {
        return bare_value(at);
    }
    Value straight = *at == '"' || *at == '\'' ? straight_value(at) : (Value){0};
    if (straight.end != NULL && !holds_attribute(straight.inside)) {
        return straight;
    }
    Value value = loosely_quoted_value(at);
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
        g_string_append(markup->strings, declared);
    } else {
        g_string_append_unichar(markup->strings, letter != 0 ? letter : '&');
    }
    *at = declared != NULL || letter != 0 ? stop + 1 : start;
    return true;
}

static bool put_value(Markup *markup, Span span, GError **error)
{
    GString *strings = markup->strings;
    size_t first = strings->len;
    for (const char *at = span.start; at < span.end;) {
        if (*at != '&') {
            g_string_append_c(strings, (char)((guchar)*at < ' ' ? ' ' : *at));
            at++;
        } else if (!put_reference(markup, &at, span.end, error)) {
            return false;
        }
        if (strings->len - first > WORLD_MAX_VALUE) {
            return markup_fail(markup, span.start, error,
                               "this value is longer than the limit of %d bytes", WORLD_MAX_VALUE);
        }
    }
    g_string_append_c(strings, '\0');
    return true;
}

/* Where a name begins, once any prefix but XML's own is dropped. */
static size_t plain_name(GString *strings, size_t where)
{
    char *name = strings->str + where;
    char *colon = strrchr(name, ':');
    if (colon != NULL && colon[1] == '\0') { /* x: "1" */
        *colon = '\0';
        colon = strrchr(name, ':');
    }
    if (g_ascii_strncasecmp(name, "xmlns", 5) == 0) {
        memcpy(name, "xmlns", 5); /* NOLINT(bugprone-not-null-terminated-result) */
        return where;
    }
    bool is_ours = colon != NULL && strncmp(name, "xsi:", 4) != 0 && strncmp(name, "xml:", 4) != 0;
    return is_ours ? (size_t)(colon + 1 - strings->str) : where;
}

static bool keep_attribute(Markup *markup, MarkupAttribute attribute, GError **error)
{
    Token *token = &markup->token;
    const char *name = markup_string(markup, attribute.name);
    const char *value = markup_string(markup, attribute.value);
    for (size_t i = 0; i < token->count; i++) {
        const char *earlier = markup_string(markup, token->attributes[i].name);
        if ((*earlier | 0x20) == (*name | 0x20) && g_ascii_strcasecmp(earlier, name) == 0) {
            const char *first = markup_string(markup, token->attributes[i].value);
            return strcmp(first, value) == 0 ||
                   markup_fail(markup, attribute.start, error,
                               "%s is given twice, as \"%s\" and as \"%s\"; keep one", name, first,
                               value);
        }
    }
    if (token->count == WORLD_MAX_ATTRIBUTES) {
        return markup_fail(markup, attribute.start, error,
                           "this tag has more than the limit of %d attributes",
                           WORLD_MAX_ATTRIBUTES);
    }
    token->attributes[token->count++] = attribute;
    return true;
}

static bool read_attribute(Markup *markup, GError **error)
{
    GString *strings = markup->strings;
    MarkupAttribute attribute = {.start = markup->at, .name = strings->len};
    const char *at = markup_skip_blanks(markup_read_name(strings, markup->at));
    attribute.name = plain_name(strings, attribute.name);
    const char *name = markup_string(markup, attribute.name);
    if (!g_unichar_isalpha(g_utf8_get_char(name)) && *name != '_') {
        g_autofree char *shown = g_strndup(markup->at, MIN(strcspn(markup->at, " \n"), 20));
        return markup_fail(markup, markup->at, error,
                           "%s does not belong in this tag; write each attribute as name=\"value\"",
                           shown);
    }
    bool has_value = *at == '=' || is_quote(at);
    Value value = has_value ? find_value(markup_skip_blanks(at + strspn(at, "="))) : (Value){0};
    if (value.end == NULL) {
        return markup_fail(markup, attribute.start, error,
                           has_value
                               ? "the value of %s has no clear end; write it as %s=\"value\", "
                                 "with both quotes"
                               : "%s has no value; write it as %s=\"value\"",
                           name, name);
    }
    attribute.value = strings->len;
    markup->at = value.end;
    return put_value(markup, value.inside, error) && keep_attribute(markup, attribute, error);
}

static bool read_attributes(Markup *markup, GError **error)
{
    Token *token = &markup->token;
    for (;;) {
        const char *at = markup->at = skip_separators(markup->at);
        const char *end = tag_ending(at);
        TokenType type = token->type;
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
            token->type = *end == '\0' && end[-1] != '>' ? TOKEN_CUT : type;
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
    Token *token = &markup->token;
    GString *strings = markup->strings;
    g_string_truncate(strings, 0);
    token->count = 0;
    markup->at = markup_read_name(strings, name);
    const char *colon = strrchr(strings->str, ':');
    size_t where = colon != NULL ? (size_t)(colon + 1 - strings->str) : 0;
    for (char *at = strings->str; *at != '\0'; at++) {
        *at = g_ascii_tolower(*at);
    }
    g_autoptr(GError) cause = NULL;
    if (!read_attributes(markup, &cause)) {
        if (strpbrk(name, "<>") != NULL) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        token->type = TOKEN_CUT;
        markup->at += strlen(markup->at);
    }
    token->name = markup_string(markup, where);
    return true;
}
