/* From a file's bytes to its text. */
#include "base/error.h"
#include "text/formats.h"
#include "text/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { BLOCK_SIZE = 65536, LARGEST_ZIP = 64 << 20 };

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

static bool is_line_end(gunichar letter)
{
    return letter == 0x85 || letter == 0x2028 || letter == 0x2029;
}

/* A BOM is dropped wherever it is, as joining two files puts one in the middle. */
static void unify_lines(char *text)
{
    char *to = text + strcspn(text, "\r\xef\xe2\xc2");
    for (const char *from = to; *from != '\0';) {
        if (*from == '\r') {
            /* Converting line ends twice leaves \r\r\n. */
            from += strncmp(from, "\r\r\n", 3) == 0;
            from += from[1] == '\n' ? 2 : 1;
            *to++ = '\n';
        } else if (*from == BOM[0] && strncmp(from, BOM, 3) == 0) {
            from += 3;
        } else if ((*from & 0x80) && is_line_end(g_utf8_get_char(from))) {
            from = g_utf8_next_char(from);
            *to++ = '\n';
        } else {
            *to++ = *from++;
        }
    }
    *to = '\0';
}

static bool replace(char **text, char *with)
{
    g_free(*text);
    *text = with;
    return with != NULL;
}

/* `*text` has a zero after its `size` bytes. Plain UTF-8, which may be huge, is never copied. */
static bool decode(const char *name, char **text, size_t size, GError **error)
{
    if (g_str_has_prefix(*text, "PK\3\4")) {
        if (!replace(text, office_zip_to_text(name, *text, size, error))) {
            return false;
        }
        unify_lines(*text);
        return true;
    }
    if (!refuse_known_format(name, *text, error)) {
        return false;
    }
    const char *wide = encoding_find_wide(*text, size);
    if (wide != NULL && !replace(text, encoding_convert(*text, size, wide, &size))) {
        return fail(error, "%s: this system cannot read %s; save the file as UTF-8", name, wide);
    }
    if (!trim_padding(name, *text, &size, error)) {
        return false;
    }
    size_t start = g_str_has_prefix(*text, BOM) ? strlen(BOM) : 0;
    if (g_str_has_prefix(*text + start, "{\\rtf")) {
        if (!replace(text, rtf_to_text(name, *text + start, error))) {
            return false;
        }
    } else if (!g_utf8_validate_len(*text, size, NULL)) {
        char *converted = encoding_convert_legacy(*text + start, size - start);
        g_free(*text);
        *text = converted;
    }
    unify_lines(*text);
    if (document_is_markup(*text)) {
        if (!replace(text, document_to_text(name, *text, error))) {
            return false;
        }
        unify_lines(*text);
    }
    return true;
}

char *text_decode(const char *name, const char *bytes, size_t size, GError **error)
{
    g_autofree char *text = g_malloc0(size + 1);
    if (size > 0) {
        memcpy(text, bytes, size);
    }
    return decode(name, &text, size, error) ? g_steal_pointer(&text) : NULL;
}

static bool refuse_size(const char *path, size_t limit, GError **error)
{
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return fail(error, "%s: the file is larger than the limit of %s", path, size);
}

/* Whether a file's first block settles that it is not text, so that a device is not read on. */
static bool is_hopeless(const char *bytes, size_t size)
{
    if (g_str_has_prefix(bytes, "PK\3\4")) {
        return size > LARGEST_ZIP;
    }
    size_t length = strlen(bytes);
    return size == BLOCK_SIZE && length < size && encoding_find_wide(bytes, size) == NULL &&
           (length == 0 || bytes[size - 1] != '\0');
}

static bool read_all(FILE *file, const char *path, size_t limit, char **bytes, size_t *size,
                     GError **error)
{
    struct stat facts;
    bool is_regular = fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode);
    size_t expected = is_regular ? (size_t)facts.st_size : 0;
    if (expected > limit) {
        return refuse_size(path, limit, error);
    }
    for (size_t room = BLOCK_SIZE;; room = room <= expected ? expected + 1 : room + room / 2) {
        room = MIN(room - 1, limit) + 1;
        char *larger = g_try_realloc(*bytes, room + 1);
        if (larger == NULL) {
            return fail(error, "%s: there is not enough memory to read the file", path);
        }
        *bytes = larger;
        *size += fread(larger + *size, 1, room - *size, file);
        larger[*size] = '\0';
        if (ferror(file)) {
            return fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        }
        if (*size > limit) {
            return refuse_size(path, limit, error);
        }
        if (*size < room || is_hopeless(larger, *size)) {
            return true;
        }
    }
}

char *text_read(const char *path, size_t limit, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *text = g_strdup("");
    size_t size = 0;
    bool read = read_all(file, path, limit, &text, &size, error);
    fclose(file);
    return read && decode(path, &text, size, error) ? g_steal_pointer(&text) : NULL;
}
