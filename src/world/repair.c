#include "world/repair.h"

#include "text/text.h"
#include "world/markup.h"

#include <string.h>

enum { PIECE_SIZE = 32768, LONGEST_SHOWN = 30 };

typedef struct {
    char *name;
    const char *start;
} OpenElement;

typedef struct {
    Markup *markup;
    RepairSink *sink;
    GString *xml;
    const char *copied; /* the line ends before this are in the XML */
    int line;           /* that `copied` is on */
    OpenElement open[WORLD_MAX_DEPTH];
    int depth;
    const char *world; /* where <world> is, once it is met */
    size_t states, empty_defaults;
    bool stopped; /* by the sink */
    GError *sink_error;
    GError **error;
} Repair;

/* The sink sees all that comes before a fault, so that the first fault is the one reported. */
static bool flush(Repair *repair)
{
    if (!repair->stopped && repair->xml->len > 0) {
        repair->stopped = !repair->sink->write(repair->sink->data, repair->xml->str,
                                               repair->xml->len, &repair->sink_error);
    }
    g_string_truncate(repair->xml, 0);
    return !repair->stopped;
}

static void warn(Repair *repair, const char *message)
{
    if (repair->sink->warn != NULL && flush(repair)) {
        repair->sink->warn(repair->sink->data, repair->line, message);
    }
}

static void catch_up(Repair *repair, const char *place)
{
    for (; repair->copied < place; repair->copied++) {
        if (*repair->copied == '\n') {
            g_string_append_c(repair->xml, '\n');
            repair->line++;
        }
    }
}

static bool xml_forbids(const char *at)
{
    return ((guchar)*at < ' ' && *at != '\n' && *at != '\t') ||
           (*at == '\xef' && g_utf8_get_char(at) >= 0xfffe);
}

static void put_escaped(GString *xml, const char *at)
{
    if (*at == '<' || *at == '>' || *at == '&' || *at == '"') {
        g_string_append(xml, *at == '<'   ? "&lt;"
                             : *at == '>' ? "&gt;"
                             : *at == '&' ? "&amp;"
                                          : "&quot;");
    } else if (xml_forbids(at)) {
        g_string_append_c(xml, ' ');
    } else if ((*at & 0x80) == 0) {
        g_string_append_c(xml, *at);
    } else {
        g_string_append_len(xml, at, g_utf8_next_char(at) - at);
    }
}

/* Copies text, or the inside of a comment. */
static void copy(Repair *repair, Span span, bool in_comment)
{
    GString *xml = repair->xml;
    catch_up(repair, span.start);
    for (const char *at = span.start; at < span.end; at = g_utf8_next_char(at)) {
        repair->line += *at == '\n';
        if (!in_comment && (*at & 0x80) && text_is_blank(g_utf8_get_char(at))) {
            g_string_append_c(xml, ' ');
        } else if (!in_comment || xml_forbids(at)) {
            put_escaped(xml, at);
        } else {
            g_string_append_len(xml, at, g_utf8_next_char(at) - at);
        }
        if (in_comment && *at == '-' && (at + 1 == span.end || at[1] == '-')) {
            g_string_append_c(xml, ' ');
        }
        if (xml->len > PIECE_SIZE) {
            flush(repair);
        }
    }
    repair->copied = span.end;
}

static void put_comment(Repair *repair, Span span)
{
    catch_up(repair, span.start);
    g_string_append(repair->xml, "<!--");
    copy(repair, span, true);
    g_string_append(repair->xml, "-->");
}

static bool uses_entity(Repair *repair, Span span)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (const char *at = span.start; at < span.end; at++) {
        g_string_truncate(name, 0);
        if (*at == '&' && *markup_read_name(name, at + 1) == ';' &&
            g_hash_table_contains(repair->markup->entities, name->str)) {
            return !markup_fail(repair->markup, at, repair->error,
                                "the entity &%s; is not read here; write out what it stands for",
                                name->str);
        }
    }
    return false;
}

/* What comments a tag out in other languages. */
static bool is_comment_sign(Span words)
{
    return (size_t)(words.end - words.start) <= strspn(words.start, "/*#%") ||
           strncmp(words.start, "/*", 2) == 0;
}

static bool put_text(Repair *repair, Span span)
{
    Span words = {MIN(markup_skip_blanks(span.start), span.end), span.end};
    copy(repair, (Span){span.start, words.start}, false);
    if (words.start == words.end) {
        return true;
    }
    if (uses_entity(repair, words)) {
        return false;
    }
    while (g_ascii_isspace(words.end[-1])) {
        words.end--;
    }
    size_t length = (size_t)(words.end - words.start);
    bool has_attributes = memchr(words.start, '=', length) != NULL;
    if (repair->depth > 0 || (has_attributes && repair->world != NULL)) {
        const char *cut = words.start;
        while (cut < words.end && cut < words.start + LONGEST_SHOWN) {
            cut = g_utf8_next_char(cut);
        }
        g_autofree char *shown = g_strndup(words.start, (size_t)(cut - words.start));
        const char *advice = has_attributes ? "is a < missing, or a > too early?"
                             : is_comment_sign(words)
                                 ? "the tags beside it still count, unless they are in <!-- -->"
                                 : "a comment goes in <!-- -->";
        g_autofree char *message =
            g_strdup_printf("the text \"%s%s\" is outside any tag, so it is ignored; %s",
                            g_strdelimit(shown, "\n", ' '), cut < words.end ? "..." : "", advice);
        warn(repair, message);
    }
    if (repair->depth > 0) {
        copy(repair, words, false);
    } else {
        put_comment(repair, words);
    }
    copy(repair, (Span){words.end, span.end}, false);
    return true;
}

/* Editors keep their settings in instructions such as <?xml-model ...?>. */
static void put_instruction(Repair *repair, Span span)
{
    g_autofree char *inside = g_strndup(span.start, (size_t)(span.end - span.start));
    if (g_str_has_prefix(inside, "xml-") &&
        g_regex_match_simple("\\Axml-[a-z]+ [ -~]*\\z", inside, G_REGEX_RAW, 0)) {
        g_string_append_printf(repair->xml, "<?%s?>", inside);
    }
}

static void put_tag(Repair *repair, bool is_empty)
{
    const Markup *markup = repair->markup;
    const Token *token = &markup->token;
    GString *xml = repair->xml;
    g_string_append_c(xml, '<');
    g_string_append(xml, token->name);
    for (const MarkupAttribute *each = token->attributes; each < token->attributes + token->count;
         each++) {
        catch_up(repair, each->start);
        g_string_append_c(xml, ' ');
        g_string_append(xml, markup_string(markup, each->name));
        g_string_append(xml, "=\"");
        for (const char *at = markup_string(markup, each->value); *at; at = g_utf8_next_char(at)) {
            if (*at == '\n' || *at == '\t' || *at == '\r') {
                g_string_append_printf(xml, "&#%d;", *at);
            } else {
                put_escaped(xml, at);
            }
        }
        g_string_append_c(xml, '"');
    }
    g_string_append(xml, is_empty ? "/>" : ">");
}

static int find_open(const Repair *repair, const char *name)
{
    int level = repair->depth - 1;
    while (level >= 0 && strcmp(repair->open[level].name, name) != 0) {
        level--;
    }
    return level;
}

/* Closes the element at `level`, and any that were left open inside it. */
static bool close_to(Repair *repair, int level)
{
    int defaults = find_open(repair, "defaults");
    if (defaults > level) {
        return markup_fail(repair->markup, repair->open[defaults].start, repair->error,
                           "<defaults> is never closed, so it is not clear where the agents begin; "
                           "end it with </defaults>");
    }
    while (repair->depth > level) {
        g_autofree char *name = repair->open[--repair->depth].name;
        g_string_append_printf(repair->xml, "</%s>", name);
    }
    return true;
}

static bool push(Repair *repair)
{
    const Token *token = &repair->markup->token;
    if (repair->depth == WORLD_MAX_DEPTH) {
        return markup_fail(repair->markup, token->whole.start, repair->error,
                           "<%s> is nested deeper than the limit of %d elements", token->name,
                           WORLD_MAX_DEPTH);
    }
    repair->open[repair->depth++] = (OpenElement){g_strdup(token->name), token->whole.start};
    put_tag(repair, false);
    return true;
}

static bool open_world(Repair *repair)
{
    const Token *token = &repair->markup->token;
    if (repair->world == NULL) {
        repair->world = token->whole.start;
        return push(repair); /* even <world/>, whose agents may follow */
    }
    const char *next = markup_skip_blanks(token->whole.end);
    if (repair->depth > 0 && token->count == 0 && *next != '<') { /* meant as </world> */
        repair->markup->in_world = false;
        return close_to(repair, 0);
    }
    return markup_fail(repair->markup, token->whole.start, repair->error,
                       "this is a second <world>, after the one on line %d; a file holds one",
                       markup_line(repair->markup, repair->world));
}

static bool open_tag(Repair *repair)
{
    const Token *token = &repair->markup->token;
    if (strcmp(token->name, "world") == 0) {
        return open_world(repair);
    }
    if (repair->depth == 0) {
        return markup_fail(repair->markup, token->whole.start, repair->error,
                           "<%s> is outside the world; it belongs between <world> and </world>",
                           token->name);
    }
    if (markup_is_leaf(token->name)) {
        put_tag(repair, true);
        return true;
    }
    bool is_state = strcmp(token->name, "state") == 0;
    bool is_defaults = strcmp(token->name, "defaults") == 0;
    int level = is_state || is_defaults ? find_open(repair, token->name) : -1;
    if (level >= 0 && !close_to(repair, level)) {
        return false;
    }
    if (level >= 0 && is_defaults) {
        warn(repair, "this <defaults> is read as </defaults>");
        return true;
    }
    if (is_defaults && token->is_empty && repair->empty_defaults++ > 0) {
        warn(repair, "<defaults/> holds nothing, so what follows it are agents; put defaults "
                     "between <defaults> and </defaults>");
    }
    repair->states += is_state;
    if (token->is_empty) {
        put_tag(repair, true);
        return true;
    }
    return push(repair);
}

static bool close_tag(Repair *repair)
{
    const Token *token = &repair->markup->token;
    if (token->count > 0) {
        return markup_fail(repair->markup, token->whole.start, repair->error,
                           "</%s> is a closing tag, but has attributes; the / belongs at its end",
                           token->name);
    }
    int level = find_open(repair, token->name);
    if (level < 0 && strcmp(token->name, "defaults") == 0) {
        return markup_fail(repair->markup, token->whole.start, repair->error,
                           "</defaults> closes nothing, so it is not clear which agents are "
                           "defaults; begin them with <defaults>");
    }
    return level < 0 || close_to(repair, level);
}

static bool refuse_no_world(Repair *repair)
{
    const Markup *markup = repair->markup;
    const char *first = markup_skip_blanks(markup->text);
    if (*first == '\0') {
        return markup_fail(markup, markup->text, repair->error, "the file is empty");
    }
    return markup_fail(markup, first, repair->error,
                       "there is no <world> in this file; a world looks like "
                       "<world><flocker x=\"100\" y=\"100\"/></world>");
}

static bool end_text(Repair *repair, bool world_is_closed)
{
    const Token *token = &repair->markup->token;
    bool is_cut = token->type == TOKEN_CUT;
    if (is_cut && repair->depth == 0 && repair->world != NULL) {
        return true;
    }
    g_autofree char *rest = g_strndup(token->whole.start, strlen("</world"));
    world_is_closed |= g_ascii_strcasecmp(rest, "</world") == 0;
    if (is_cut && !world_is_closed && repair->states == 0) {
        return markup_fail(repair->markup, token->whole.start, repair->error,
                           "the file ends in the middle of a tag; was it cut short?");
    }
    if (repair->world == NULL) {
        return refuse_no_world(repair);
    }
    int state = find_open(repair, "state");
    if (state >= 0 && repair->states == 1) {
        return markup_fail(repair->markup, repair->open[state].start, repair->error,
                           "the log was cut short before its first state was complete");
    }
    repair->sink->last_state_is_cut = state >= 0;
    if (repair->depth > 0 && !world_is_closed) {
        warn(repair, repair->states > 0
                         ? "the log was cut short; it plays as far as its last whole state"
                         : "the file ends without </world>; was it cut short?");
    }
    return close_to(repair, 0);
}

static bool repair_all(Repair *repair)
{
    const Token *token = &repair->markup->token;
    bool world_is_empty = false;
    bool going = true;
    while (going && !repair->stopped && markup_next(repair->markup, repair->error)) {
        catch_up(repair, token->whole.start);
        switch (token->type) {
        case TOKEN_END:
        case TOKEN_CUT:
            return end_text(repair, world_is_empty);
        case TOKEN_TEXT:
            going = put_text(repair, token->inside);
            break;
        case TOKEN_COMMENT:
            put_comment(repair, token->inside);
            break;
        case TOKEN_INSTRUCTION:
            put_instruction(repair, token->inside);
            break;
        case TOKEN_DOCTYPE:
            break;
        case TOKEN_OPEN:
            world_is_empty = repair->depth == 0 && token->is_empty;
            going = open_tag(repair);
            break;
        case TOKEN_CLOSE:
            going = close_tag(repair);
            break;
        }
        if (repair->xml->len > PIECE_SIZE) {
            flush(repair);
        }
    }
    return false;
}

bool xml_repair_into(const char *name, const char *text, RepairSink *sink, GError **error)
{
    g_autoptr(Markup) markup = markup_new(name, text);
    g_autoptr(GString) xml = g_string_new(NULL);
    GError *cause = NULL;
    Repair repair = {
        .markup = markup, .sink = sink, .xml = xml, .copied = text, .line = 1, .error = &cause};
    bool whole = repair_all(&repair);
    whole = flush(&repair) && whole;
    while (repair.depth > 0) {
        g_free(repair.open[--repair.depth].name);
    }
    if (repair.stopped) {
        g_clear_error(&cause);
        cause = repair.sink_error;
    }
    if (cause != NULL) {
        g_propagate_error(error, cause);
    }
    return whole;
}

static bool append(void *all, const char *xml, size_t size, G_GNUC_UNUSED GError **error)
{
    g_string_append_len(all, xml, (gssize)size);
    return true;
}

char *xml_repair(const char *name, const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *all = g_string_new(NULL);
    RepairSink sink = {.write = append, .data = all};
    return g_string_free(all, !xml_repair_into(name, valid, &sink, error));
}
