/* From a file to its text, within a limit. */
#include "base/error.h"
#include "base/files.h"
#include "text/formats.h"
#include "text/text.h"

#include <errno.h>
#include <string.h>

enum { BLOCK_SIZE = 65536, LARGEST_ZIP = 64 << 20 };

/* Whether a file's first block settles that it is not text, so that a device is not read on. */
static bool is_hopeless(const char *bytes, size_t size)
{
    if (g_str_has_prefix(bytes, "PK\3\4")) {
        return size > LARGEST_ZIP;
    }
    size_t length = strlen(bytes);
    return size == BLOCK_SIZE && length < size && encoding_marked(bytes, size) == NULL &&
           (length == 0 || bytes[size - 1] != '\0');
}

static bool read_all(FILE *file, size_t expected, const char *path, size_t limit, char **bytes,
                     size_t *size, GError **error)
{
    for (size_t room = BLOCK_SIZE; MAX(expected, *size) <= limit;
         room = room <= expected ? expected + 1 : room + room / 2) {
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
        if (*size <= limit && (*size < room || is_hopeless(larger, *size))) {
            return true;
        }
    }
    g_autofree char *shown = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return fail(error, "%s: the file is larger than the limit of %s", path, shown);
}

static const char *given_encoding;

bool text_give_encoding(const char *encoding, GError **error)
{
    g_autofree char *comma = g_convert(",", 1, "UTF-8", encoding, NULL, NULL, NULL);
    given_encoding = encoding;
    return (*encoding != '\0' && g_strcmp0(comma, ",") == 0) ||
           fail_as(error, ERROR_USAGE,
                   "--encoding %s: expected a code page such as windows-1251, koi8-r or gbk",
                   encoding);
}

char *text_read(const char *path, size_t limit, GError **error)
{
    return text_read_typed(path, limit, NULL, error);
}

char *text_read_typed(const char *path, size_t limit, char **notice, GError **error)
{
    size_t expected = 0;
    FILE *file = files_stream(path, &expected);
    if (file == NULL) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autofree char *text = g_strdup("");
    size_t size = 0;
    bool read = read_all(file, expected, path, limit, &text, &size, error);
    fclose(file);
    bool is_code_page = read && notice != NULL && memchr(text, '\0', size) == NULL &&
                        g_str_equal(text_encoding(text, size), FALLBACK);
    if (is_code_page && given_encoding != NULL) {
        g_autofree char *saved = g_steal_pointer(&text);
        text = g_convert(saved, (gssize)size, "UTF-8", given_encoding, NULL, &size, NULL);
        read =
            text != NULL || fail(error, "%s: this is neither UTF-8 nor %s", path, given_encoding);
    } else if (is_code_page) {
        *notice = g_strdup(
            "it is not UTF-8, so it was read as Windows-1252. If that is wrong, give its encoding "
            "to class or contest, as in --encoding windows-1251, or save it as UTF-8");
    }
    return read ? text_unpack_taking(path, g_steal_pointer(&text), size, error) : NULL;
}
