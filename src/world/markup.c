#include "world/markup.h"

#include "base/error.h"

#include <string.h>

enum { LONGEST_ENTITY = 256, MOST_ENTITIES = 1000, LONGEST_MESSAGE = 500 };

Markup *markup_new(const char *file, const char *text)
{
    Markup *markup = g_new0(Markup, 1);
    markup->file = file;
    markup->text = markup->at = markup->counted = text;
    markup->line = 1;
    markup->entities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    markup->scratch = g_string_new(NULL);
    markup->strings = g_string_chunk_new(512);
    return markup;
}

void markup_free(Markup *markup)
{
    g_hash_table_unref(markup->entities);
    g_string_free(markup->scratch, TRUE);
    g_string_chunk_free(markup->strings);
    g_free(markup);
}

int markup_line(Markup *markup, const char *at)
{
    const char *before = at >= markup->counted ? markup->counted : markup->text;
    int line = at >= markup->counted ? markup->line : 1;
    for (; before < at; before++) {
        line += *before == '\n';
    }
    markup->counted = at;
    return markup->line = line;
}

char *message_about_file(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    return g_strdelimit(text_clean(message, strlen(message), LONGEST_MESSAGE), "\n", ' ');
}

bool markup_fail(Markup *markup, const char *at, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = message_about_file(format, arguments);
    va_end(arguments);
    return fail(error, "%s:%d: %s", markup->file, markup_line(markup, at), message);
}

bool markup_is_leaf(const char *name)
{
    Kind kind = KIND_ROCK;
    return g_strv_contains((const char *const[]){"update", "wait", "kill", "lay", "wipe", NULL},
                           name) ||
           kind_find(name, &kind);
}

const char *markup_skip_blanks(const char *at)
{
    while (*at == ' ' || ((*at & 0x80 || *at < ' ') && text_is_blank(g_utf8_get_char(at)))) {
        at = g_utf8_next_char(at);
    }
    return at;
}

const char *markup_comment_inside(const char *at)
{
    if (*at != '<') {
        return NULL;
    }
    if (strncmp(at, "<!--", 4) == 0) {
        return at + 4;
    }
    at = markup_skip_blanks(at + 1);
    bool has_bang = *at == '!';
    const char *dashes = has_bang ? markup_skip_blanks(at + 1) : at;
    const char *inside = dashes;
    while (text_is_dash(g_utf8_get_char(inside))) {
        inside = g_utf8_next_char(inside);
    }
    return inside - dashes >= (has_bang ? 1 : 2) ? inside : NULL;
}

/* Past what autocorrect or a slip makes of "-->", if that is here and ends its line; or NULL. */
static const char *loose_ending(const char *at, bool bare_will_do)
{
    gunichar letter = g_utf8_get_char(at);
    const char *next = g_utf8_next_char(at);
    bool is_arrow = letter == 0x2192 || letter == 0x27f6 || letter == 0x2794 || letter == 0xf0e0 ||
                    letter == 0x1f86a;
    if (text_is_dash(letter)) {
        next += *next == '-';
        next += *next == '!' || *next == ' ';
        if (*next++ != '>') {
            return NULL;
        }
    } else if (!is_arrow && !(letter == '>' && bare_will_do)) {
        return NULL;
    }
    const char *after = markup_skip_blanks(next);
    return *after == '\0' || *after == '<' || memchr(next, '\n', (size_t)(after - next)) != NULL
               ? next
               : NULL;
}

/* The "-->" that ends a comment with others inside it, or NULL. */
static const char *balanced_ending(const char *at)
{
    for (size_t depth = 1; *at != '\0'; at++) {
        depth += markup_comment_inside(at) != NULL;
        if (*at == '-' && strncmp(at, "-->", 3) == 0 && --depth == 0) {
            return at;
        }
    }
    return NULL;
}

/* Under AddressSanitizer, each strstr would measure the whole of the text. */
static const char *first_double_hyphen(const char *at)
{
    while (*at != '\0' && (at[0] != '-' || at[1] != '-')) {
        at++;
    }
    return *at != '\0' ? at : NULL;
}

static bool end_token(Markup *markup, MarkupType type, Span inside, const char *end)
{
    markup->token.type = type;
    markup->token.inside = inside;
    markup->at = end;
    return true;
}

static bool read_comment_from(Markup *markup, const char *inside, GError **error)
{
    Span loose = {0};
    bool has_tags = false;
    const char *at = inside;
    for (; *at != '\0' && markup_comment_inside(at) == NULL; at = g_utf8_next_char(at)) {
        if (*at == '-' && strncmp(at, "-->", 3) == 0) {
            return end_token(markup, MARKUP_COMMENT, (Span){inside, at}, at + 3);
        }
        has_tags |= *at == '<';
        if (loose.end == NULL) {
            loose = (Span){at, loose_ending(at, !has_tags)};
        }
    }
    /* An arrow such as "<—" opens nothing in a comment that XML allows, with no "--" inside. */
    bool may_be_strict = strncmp(inside - 2, "--", 2) == 0 && *at != '\0';
    const char *end = may_be_strict ? first_double_hyphen(inside) : NULL;
    if (end == NULL || end[2] != '>') {
        if (loose.end != NULL) {
            return end_token(markup, MARKUP_COMMENT, (Span){inside, loose.start}, loose.end);
        }
        end = markup->nesting_failed ? NULL : balanced_ending(inside);
    }
    if (end != NULL) {
        return end_token(markup, MARKUP_COMMENT, (Span){inside, end}, end + 3);
    }
    markup->nesting_failed = true; /* searching again for each comment would take quadratic time */
    if (has_tags) {
        return markup_fail(markup, inside, error,
                           "this comment is never closed, so it is not clear which tags it hides; "
                           "end it with -->");
    }
    return end_token(markup, MARKUP_COMMENT, (Span){inside, at}, at);
}

bool markup_read_comment(Markup *markup, GError **error)
{
    return read_comment_from(markup, markup_comment_inside(markup->at), error);
}

/* Only plain text is kept: no file, no address, no tags and no other entity. */
static void declare_entity(Markup *markup, const char *at)
{
    at = markup_skip_blanks(markup_read_name(markup, markup_skip_blanks(at)));
    char *value = NULL;
    if (*at == '"' || *at == '\'') {
        size_t length = strcspn(at + 1, *at == '"' ? "\"<&%" : "'<&%");
        value =
            at[length + 1] == *at && length <= LONGEST_ENTITY ? g_strndup(at + 1, length) : NULL;
    }
    g_hash_table_insert(markup->entities, g_strdup(markup->scratch->str), value);
}

bool markup_refuse_entities(Markup *markup, Span text, GError **error)
{
    for (const char *at = text.start; at < text.end; at++) {
        if (*at == '&' && *markup_read_name(markup, at + 1) == ';' &&
            g_hash_table_contains(markup->entities, markup->scratch->str)) {
            return markup_fail(markup, at, error,
                               "the entity &%s; is not read here; write out what it stands for",
                               markup->scratch->str);
        }
    }
    return true;
}

static bool read_doctype(Markup *markup, GError **error)
{
    const char *start = markup->at;
    const char *at = start + 1;
    bool in_subset = false;
    bool in_attribute_list = false;
    for (; *at != '\0' && (in_subset || (*at != '>' && *at != '<')); at++) {
        const char *skipped = at;
        if (*at == '"' || *at == '\'') {
            if (in_attribute_list) {
                return markup_fail(markup, at, error,
                                   "defaults in a DOCTYPE are not read; use <defaults>");
            }
            skipped = strchr(at + 1, *at);
        } else if (strncmp(at, "<!--", 4) == 0) {
            skipped = strstr(at, "-->");
        }
        if (skipped == NULL || g_hash_table_size(markup->entities) > MOST_ENTITIES) {
            return markup_fail(markup, at, error, "this DOCTYPE cannot be read; take it out");
        }
        if (strncmp(at, "<!ENTITY", 8) == 0) {
            declare_entity(markup, at + 8);
        }
        in_attribute_list = *at == '<' ? strncmp(at, "<!ATTLIST", 9) == 0 : in_attribute_list;
        in_subset = *at == '[' || (in_subset && *at != ']');
        at = skipped;
    }
    if (*at == '\0') {
        return markup_fail(markup, start, error, "this DOCTYPE is never closed; take it out");
    }
    return end_token(markup, MARKUP_DOCTYPE, (Span){start, at}, at + (*at == '>'));
}

static bool read_instruction(Markup *markup, const char *inside)
{
    const char *end = strchr(inside, '?');
    while (end != NULL && end[1] != '>' && end[-1] != '<') {
        end = strchr(end + 1, '?');
    }
    /* People retype the declaration, and lose its "?>". */
    bool is_declaration = g_ascii_strncasecmp(inside, "xml ", 4) == 0;
    end =
        end != NULL && end[1] == '>' && !is_declaration ? end + 1 : inside + strcspn(inside, "<>");
    Span span = {inside, end - (end > inside && end[-1] == '?')};
    return end_token(markup, MARKUP_INSTRUCTION, span, end + (*end == '>'));
}

static bool read_text(Markup *markup)
{
    const char *end = markup->at + 1 + strcspn(markup->at + 1, "<");
    return end_token(markup, MARKUP_TEXT, (Span){markup->at, end}, end);
}

static bool read_exclamation(Markup *markup, const char *after, GError **error)
{
    if (g_ascii_strncasecmp(markup_skip_blanks(after), "DOCTYPE", 7) == 0) {
        return read_doctype(markup, error);
    }
    if (strncmp(after, "[CDATA[", 7) != 0) {
        return read_comment_from(markup, after, error);
    }
    const char *end = strstr(after, "]]>");
    return end != NULL ? end_token(markup, MARKUP_TEXT, (Span){after + 7, end}, end + 3)
                       : markup_fail(markup, after, error, "this CDATA is never closed with ]]>");
}

/* Outside the world, <someone@example.org> is only text. */
static bool starts_tag(Markup *markup, const char *at)
{
    if (!g_ascii_isalpha(*at) && *at != '_' && !g_unichar_isalpha(g_utf8_get_char(at))) {
        return false;
    }
    if (markup->in_world) {
        return true;
    }
    const char *name = markup_read_tag_name(markup, &at);
    return strcmp(name, "world") == 0 || markup_is_leaf(name);
}

static bool read_token(Markup *markup, GError **error)
{
    const char *at = markup->at;
    if (*at == '\0') {
        return end_token(markup, MARKUP_END, (Span){at, at}, at);
    }
    if (*at != '<') {
        return read_text(markup);
    }
    if (at[1] == '<' && strncmp(at, "<<<<<<< ", 8) == 0) {
        return markup_fail(markup, at, error,
                           "this is a merge conflict; keep one side of it, and take out the "
                           "lines of <, = and >");
    }
    if (markup_comment_inside(at) != NULL) {
        return markup_read_comment(markup, error);
    }
    const char *next = markup_skip_blanks(at + 1);
    if (*next == '?') {
        return read_instruction(markup, next + 1);
    }
    if (*next == '!') {
        return read_exclamation(markup, next + 1, error);
    }
    bool closes = *next == '/' || *next == '\\';
    next = closes ? markup_skip_blanks(next + 1) : next;
    if (*next == '\0') {
        return end_token(markup, MARKUP_CUT, (Span){at, next}, next);
    }
    if (!starts_tag(markup, next)) {
        return read_text(markup);
    }
    markup->token.type = closes ? MARKUP_CLOSE : MARKUP_OPEN;
    return markup_read_tag(markup, next, error);
}

bool markup_next(Markup *markup, GError **error)
{
    MarkupToken *token = &markup->token;
    const char *start = markup->at;
    if (!read_token(markup, error)) {
        return false;
    }
    token->whole = (Span){start, markup->at};
    if ((token->type == MARKUP_OPEN || token->type == MARKUP_CLOSE) &&
        strcmp(token->element.name, "world") == 0) {
        markup->in_world = token->type == MARKUP_OPEN;
    }
    return true;
}
