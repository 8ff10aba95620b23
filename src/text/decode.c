/* From bytes to plain text. */
#include "base/error.h"
#include "text/formats.h"
#include "text/text.h"

#include <string.h>

#define BOM "\xef\xbb\xbf"

static bool refuse_known_format(const char *name, const char *bytes, GError **error)
{
    static const char *const formats[][2] = {
        {"%PDF-", "a PDF file; give the text that it was made from"},
        {"\xd0\xcf\x11\xe0", "an old Word or Excel file; save it as plain text or CSV"},
        {"\x89PNG", "a picture, not text"},
        {"\xff\xd8\xff", "a picture, not text"},
        {"GIF89a", "a picture, not text"},
        {"\x1f\x8b", "compressed with gzip; unpack it first"},
        {"\xfd\x37zXZ", "compressed with xz; unpack it first"},
        {"7z\xbc\xaf", "a 7-Zip archive; unpack it first"},
        {"Rar!\x1a", "a RAR archive; unpack it first"},
        {"\177ELF", "a compiled program, not text"},
        {"bplist0", "a web archive or a macOS property list; save it as plain text"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_str_has_prefix(bytes, formats[i][0])) {
            return fail(error, "%s: this is %s", name, formats[i][1]);
        }
    }
    return true;
}

const char *encoding_marked(const char *bytes, size_t size)
{
    /* A BOM, or else the zeros of the first letters, as in XML. "?" is any other byte. */
    static const struct {
        const char *start, *encoding;
        size_t length;
    } marks[] = {
        {BOM, "UTF-8", 3},
        {"\xff\xfe\0\0", "UTF-32LE", 4},
        {"\0\0\xfe\xff", "UTF-32BE", 4},
        {"\xff\xfe", "UTF-16LE", 2},
        {"\xfe\xff", "UTF-16BE", 2},
        {"?\0\0\0?\0", "UTF-32LE", 6},
        {"\0\0\0?\0", "UTF-32BE", 5},
        {"?\0?\0", "UTF-16LE", 4},
        {"\0?\0?", "UTF-16BE", 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        const char *start = marks[i].start;
        size_t at = 0;
        while (at < MIN(size, marks[i].length) &&
               (start[at] == '?' ? bytes[at] != '\0' : bytes[at] == start[at])) {
            at++;
        }
        if (at == marks[i].length) {
            return marks[i].encoding;
        }
    }
    return NULL;
}

const char *text_encoding(const char *bytes, size_t size)
{
    const char *marked = encoding_marked(bytes, size);
    while (size > 0 && bytes[size - 1] == '\0') {
        size--;
    }
    return marked != NULL ? marked : g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : FALLBACK;
}

char *encoding_convert(const char *bytes, size_t size, const char *encoding, size_t *length)
{
    size_t taken = 0; /* asking for this forgives half a letter at the end */
    char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding, &taken, length, NULL);
    if (text != NULL || g_str_has_prefix(encoding, "UTF-")) {
        return text;
    }
    /* The five bytes that the fallback lacks would end the conversion. */
    g_autofree char *known = g_memdup2(bytes, size);
    for (size_t i = 0; i < size; i++) {
        known[i] =
            (char)(known[i] != '\0' && strchr("\x81\x8d\x8f\x90\x9d", known[i]) ? '?' : known[i]);
    }
    return g_convert(known, (gssize)size, "UTF-8", FALLBACK, NULL, length, NULL);
}

/* The code page that XML or HTML declares. Latin-1 is left to the fallback, which has its letters
 * and the curly quotes that editors write under its name. */
static char *declared_code_page(const char *bytes, size_t size)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("(?:<\\?xml[^<>]*encoding|<meta[^<>]*charset)\\s*=[^\\w<>]*"
                    "(?!utf|ucs|unicode|latin-?1|iso.?8859.?1\\b)([a-z][a-z0-9_-]+)",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match_full(pattern, bytes, (gssize)MIN(size, 2048), 0, 0, &match, NULL)
               ? g_match_info_fetch(match, 1)
               : NULL;
}

/* A crash pads a file with zeros, and DOS ends one with Ctrl-Z. Any other zero is damage. */
static bool trim_padding(const char *name, char *text, size_t *size, GError **error)
{
    size_t padded = *size;
    while (*size > 0 && (text[*size - 1] == '\0' || text[*size - 1] == '\x1a')) {
        (*size)--;
    }
    text[*size] = '\0';
    if (strlen(text) == *size && (*size > 0 || padded <= 1)) {
        return true;
    }
    int line = 1;
    for (const char *at = text; (at = strchr(at, '\n')) != NULL; at++) {
        line++;
    }
    return fail(error, "%s:%d: this is not a text file, or it is damaged: it has a zero byte", name,
                line);
}

/* A BOM is dropped wherever it is, as joining two files puts one in the middle. */
static void unify_lines(char *text)
{
    /* To a compiler, Unicode's separators end no line, so they count only where nothing else does.
     */
    bool separators_count = strpbrk(text, "\r\n") == NULL;
    char *to = text + strcspn(text, "\r\xef\xe2\xc2");
    for (const char *from = to; *from != '\0';) {
        if (*from == '\r') {
            /* Converting line ends twice leaves \r\r\n. */
            from += strncmp(from, "\r\r\n", 3) == 0;
            from += from[1] == '\n' ? 2 : 1;
            *to++ = '\n';
        } else if (*from == BOM[0] && strncmp(from, BOM, 3) == 0) {
            from += 3;
        } else if (separators_count && text_is_separator(g_utf8_get_char(from))) {
            from = g_utf8_next_char(from);
            *to++ = '\n';
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
}

char *text_decode_taking(const char *name, char *bytes, size_t size, GError **error)
{
    g_autofree char *text = bytes;
    if (!refuse_known_format(name, text, error)) {
        return NULL;
    }
    /* Valid UTF-8 outranks a declaration, which editors leave as it was when they save. */
    const char *encoding = text_encoding(text, size);
    if (!g_str_equal(encoding, "UTF-8")) {
        g_autofree char *declared =
            g_str_equal(encoding, FALLBACK) ? declared_code_page(text, size) : NULL;
        g_autofree char *original = g_steal_pointer(&text);
        text = encoding_convert(original, size, declared != NULL ? declared : encoding, &size);
        if (text == NULL) {
            fail(error, "%s: this is not valid %s; save the file as UTF-8", name, encoding);
            return NULL;
        }
    }
    if (!trim_padding(name, text, &size, error)) {
        return NULL;
    }
    if (!g_utf8_validate_len(text, size, NULL)) {
        g_autofree char *damaged = text;
        text = g_utf8_make_valid(damaged, -1);
    }
    unify_lines(text);
    return g_steal_pointer(&text);
}

char *text_decode(const char *name, const char *bytes, size_t size, GError **error)
{
    GString *copy = g_string_new_len(size > 0 ? bytes : "", (gssize)size);
    return text_decode_taking(name, g_string_free(copy, FALSE), size, error);
}
