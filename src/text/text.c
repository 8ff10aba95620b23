#include "text/text.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

char *text_read(const char *path, size_t limit, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[65536];
    size_t size = 0;
    while (bytes->len <= limit && (size = fread(block, 1, sizeof block, file)) > 0) {
        g_string_append_len(bytes, block, (gssize)size);
    }
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause != 0) {
        fail(error, "%s: cannot read: %s", path, g_strerror(cause));
        return NULL;
    }
    if (bytes->len > limit) {
        fail(error, "%s: the file is larger than the limit of %zu bytes", path, limit);
        return NULL;
    }
    return text_decode(path, bytes->str, bytes->len, error);
}

char *text_decode(const char *name, const char *bytes, size_t size, GError **error)
{
    bool wide =
        size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    const char *encoding = g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "WINDOWS-1252";
    char *text =
        g_convert(bytes, (gssize)size, "UTF-8", wide ? "UTF-16" : encoding, NULL, NULL, NULL);
    if (text == NULL) {
        fail(error, "%s: this is not a text file", name);
        return NULL;
    }
    char *to = text;
    for (const char *from = text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0); *from;
         from++) {
        if (*from != '\r') {
            *to++ = *from;
        } else if (from[1] != '\n') {
            *to++ = '\n';
        }
    }
    *to = '\0';
    return text;
}

char *text_clean(const char *bytes, size_t size, size_t limit)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)MIN(size, limit));
    GString *clean = g_string_new(NULL);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '\n' || letter == '\t' || !g_unichar_iscntrl(letter)) {
            g_string_append_unichar(clean, letter);
        }
    }
    if (size > limit) {
        g_string_append(clean, "\n[cut short]");
    }
    return g_string_free(clean, FALSE);
}

enum { LONGEST_WORD = 64 };

/* Insertions, deletions, changes and swaps of neighbours, in any letter case. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = MIN(strlen(a), LONGEST_WORD);
    size_t columns = MIN(strlen(b), LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool same = g_ascii_tolower(a[i - 1]) == g_ascii_tolower(b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + !same, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

const char *text_nearest(const char *word, const char *const *candidates)
{
    const char *nearest = NULL;
    size_t least = strlen(word) / 4 + 2;
    for (; *candidates != NULL; candidates++) {
        size_t distance = edit_distance(word, *candidates);
        if (distance < least && distance < strlen(word)) {
            least = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}
