/* Splits XML as people type it into text, comments and tags. It judges no structure. */
#pragma once

#include "text/text.h"
#include "world/read.h"

typedef struct {
    const char *start, *end;
} Span;

typedef enum {
    MARKUP_END,
    MARKUP_CUT, /* the text ends inside a tag or a comment */
    MARKUP_TEXT,
    MARKUP_COMMENT,
    MARKUP_INSTRUCTION, /* <?...?> */
    MARKUP_DOCTYPE,
    MARKUP_OPEN,
    MARKUP_CLOSE,
} MarkupType;

typedef struct {
    const char *name;  /* without any prefix but XML's own */
    const char *value; /* with references replaced */
    int line;
} XmlAttribute;

/* Valid until the next token. */
typedef struct {
    const char *name; /* in lower case, without its prefix */
    int line;         /* where its tag begins */
    size_t count;
    XmlAttribute attributes[WORLD_MAX_ATTRIBUTES];
} XmlElement;

typedef struct {
    MarkupType type;
    Span whole;
    Span inside;        /* of text, a comment or an instruction */
    XmlElement element; /* of a tag */
    bool is_empty;      /* it ends with /> */
} MarkupToken;

typedef struct {
    const char *file; /* for messages */
    const char *text, *at;
    const char *counted; /* as far as lines have been */
    int line;
    bool in_world; /* elsewhere, only the tags of the format are tags */
    bool nesting_failed;
    GHashTable *entities;  /* name to text; to NULL where that is not plain text */
    GString *scratch;      /* the name or value that is being read */
    GStringChunk *strings; /* of the latest tag */
    MarkupToken token;     /* the latest */
} Markup;

Markup *markup_new(const char *file, const char *text);
void markup_free(Markup *markup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Markup, markup_free)

/* Reads the next token into markup->token. */
bool markup_next(Markup *markup, GError **error);

/* An element that never holds others: an agent, update, wait or kill. */
bool markup_is_leaf(const char *name);

/* Whether XML can hold this letter. */
static inline bool markup_allows(gunichar letter)
{
    return letter >= ' ' ? letter != 0xfffe && letter != 0xffff
                         : letter == '\n' || letter == '\t' || letter == '\r';
}

const char *markup_skip_blanks(const char *at);
int markup_line(Markup *markup, const char *at);
bool markup_fail(Markup *markup, const char *at, GError **error, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* One short line that is safe on a terminal, though its names and values come from a file. */
char *message_about_file(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

/* An entity of the DOCTYPE may stand for tags, which would be lost in silence. */
bool markup_refuse_entities(Markup *markup, Span text, GError **error);

/* For markup*.c alone. */
const char *markup_comment_inside(const char *at); /* NULL if no comment starts here */
bool markup_read_comment(Markup *markup, GError **error);
bool markup_read_tag(Markup *markup, const char *name, GError **error);

/* Leaves a name's plain form in markup->scratch, and returns where it ends. */
const char *markup_read_name(Markup *markup, const char *at);

/* The name of a tag, in markup->scratch. `*at` moves past it. */
const char *markup_read_tag_name(Markup *markup, const char **at);
