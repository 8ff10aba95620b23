/* The words of a rich text file, as TextEdit and WordPad save it. */
#include "base/error.h"
#include "text/formats.h"

#include <string.h>

enum { DEEPEST = 256 };

typedef struct {
    bool hidden;   /* fonts, pictures, deleted text and the like */
    int fallbacks; /* how many letters follow a \u, for readers that lack it */
} Group;

typedef struct {
    GString *text;
    GString *bytes; /* in the code page, and not yet converted */
    char code_page[24];
    Group groups[DEEPEST];
    int depth;
    int to_skip;
    gunichar high_half; /* of a UTF-16 pair */
} Rtf;

static void flush_bytes(Rtf *rtf)
{
    if (rtf->bytes->len == 0) {
        return;
    }
    if (g_str_is_ascii(rtf->bytes->str)) {
        g_string_append(rtf->text, rtf->bytes->str);
    } else {
        g_autofree char *text =
            encoding_convert(rtf->bytes->str, rtf->bytes->len, rtf->code_page, NULL);
        g_string_append(rtf->text, text != NULL ? text : "\uFFFD");
    }
    g_string_truncate(rtf->bytes, 0);
}

static void put_byte(Rtf *rtf, char byte)
{
    if (rtf->to_skip > 0) {
        rtf->to_skip--;
    } else if (!rtf->groups[rtf->depth].hidden && byte != '\0') {
        g_string_append_c(rtf->bytes, byte);
    }
}

static void put_letter(Rtf *rtf, gunichar letter)
{
    if (letter >= 0xd800 && letter < 0xdc00) {
        rtf->high_half = letter;
        return;
    }
    if (letter >= 0xdc00 && letter < 0xe000 && rtf->high_half != 0) {
        letter = 0x10000 + ((rtf->high_half - 0xd800) << 10) + (letter - 0xdc00);
    }
    rtf->high_half = 0;
    if (!rtf->groups[rtf->depth].hidden && letter != 0 && g_unichar_validate(letter)) {
        flush_bytes(rtf);
        g_string_append_unichar(rtf->text, letter);
    }
}

static void obey(Rtf *rtf, const char *word, gint64 number)
{
    static const char *const unseen[] = {
        "fonttbl", "colortbl", "stylesheet", "info",     "pict",        "object",  "header",
        "headerl", "headerr",  "headerf",    "footer",   "footerl",     "footerr", "footerf",
        "fldinst", "footnote", "pntext",     "listtext", "NeXTGraphic", NULL,
    };
    static const struct {
        const char *word;
        gunichar letter;
    } letters[] = {
        {"par", '\n'},      {"line", '\n'},     {"row", '\n'},         {"page", '\n'},
        {"sect", '\n'},     {"tab", '\t'},      {"cell", '\t'},        {"emspace", ' '},
        {"enspace", ' '},   {"emdash", 0x2014}, {"endash", 0x2013},    {"bullet", 0x2022},
        {"lquote", 0x2018}, {"rquote", 0x2019}, {"ldblquote", 0x201c}, {"rdblquote", 0x201d},
    };
    Group *group = &rtf->groups[rtf->depth];
    if (g_strv_contains(unseen, word)) {
        group->hidden = true;
    } else if (strcmp(word, "deleted") == 0) {
        group->hidden = number != 0;
    } else if (strcmp(word, "u") == 0) {
        put_letter(rtf, (gunichar)(number & 0xffff));
        rtf->to_skip = group->fallbacks;
    } else if (strcmp(word, "uc") == 0) {
        group->fallbacks = (int)CLAMP(number, 0, 8);
    } else if (strcmp(word, "mac") == 0 || (strcmp(word, "ansicpg") == 0 && number == 10000)) {
        g_strlcpy(rtf->code_page, "MACINTOSH", sizeof rtf->code_page);
    } else if (strcmp(word, "ansicpg") == 0 && number > 0) {
        g_snprintf(rtf->code_page, sizeof rtf->code_page, number == 65001 ? "UTF-8" : "CP%d",
                   (int)(number & 0xffff));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(letters); i++) {
        if (strcmp(word, letters[i].word) == 0) {
            put_letter(rtf, letters[i].letter);
        }
    }
}

static const char *read_word(Rtf *rtf, const char *at)
{
    char word[32] = "";
    for (size_t length = 0; g_ascii_isalpha(*at); at++) {
        if (length < sizeof word - 1) {
            word[length++] = *at;
        }
    }
    gint64 number = 1;
    if (g_ascii_isdigit(at[*at == '-'])) {
        char *end = NULL;
        number = g_ascii_strtoll(at, &end, 10);
        at = end;
    }
    obey(rtf, word, number);
    return at + (*at == ' ');
}

/* `at` is just past a backslash. */
static const char *read_escape(Rtf *rtf, const char *at)
{
    if (g_ascii_isalpha(*at)) {
        return read_word(rtf, at);
    }
    if (*at == '\'' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
        put_byte(rtf, (char)(g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])));
        return at + 3;
    }
    if (*at == '\\' || *at == '{' || *at == '}') {
        put_byte(rtf, *at);
    } else if (*at == '\n' || *at == '\r') {
        put_letter(rtf, '\n');
    } else if (*at == '~' || *at == '_') {
        put_letter(rtf, *at == '~' ? ' ' : '-');
    } else if (*at == '*') {
        rtf->groups[rtf->depth].hidden = true;
    }
    return at + (*at != '\0');
}

char *rtf_to_text(const char *name, const char *source, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) bytes = g_string_new(NULL);
    Rtf rtf = {.text = text, .bytes = bytes, .code_page = "CP1252", .groups = {{.fallbacks = 1}}};
    for (const char *at = source; *at != '\0';) {
        char next = *at++;
        if (next == '\\') {
            at = read_escape(&rtf, at);
        } else if (next == '{') {
            if (++rtf.depth == DEEPEST) {
                fail(error, "%s: this rich text is nested more than %d deep; save it as plain text",
                     name, DEEPEST);
                return NULL;
            }
            rtf.groups[rtf.depth] = rtf.groups[rtf.depth - 1];
        } else if (next == '}') {
            rtf.to_skip = 0;
            if (--rtf.depth <= 0) {
                break;
            }
        } else if (next != '\n' && next != '\r') {
            put_byte(&rtf, next);
        }
    }
    flush_bytes(&rtf);
    return g_utf8_make_valid(text->str, (gssize)text->len);
}
