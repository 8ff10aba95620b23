#include "text/formats.h"
#include "text/text.h"

#include <errno.h>
#include <string.h>

enum { SAMPLE_SIZE = 16384, ODD = 10 };

static bool begins(const char *bytes, size_t size, const char *mark, size_t length)
{
    return size >= length && memcmp(bytes, mark, length) == 0;
}

const char *encoding_find_wide(const char *bytes, size_t size)
{
    if (begins(bytes, size, "\xff\xfe", 2)) {
        return begins(bytes, size, "\xff\xfe\0\0", 4) ? "UTF-32LE" : "UTF-16LE";
    }
    if (begins(bytes, size, "\xfe\xff", 2)) {
        return "UTF-16BE";
    }
    if (begins(bytes, size, "\0\0\xfe\xff", 4)) {
        return "UTF-32BE";
    }
    while (size > 4 && memcmp(bytes + size - 5, "\0\0\0\0\0", 5) == 0) {
        size--;
    }
    /* All that we read is largely ASCII, which is one byte beside one or three zeros. */
    size_t sample = MIN(size, SAMPLE_SIZE) / 4;
    size_t zeros[4] = {0};
    for (size_t i = 0; i < 4 * sample; i++) {
        zeros[i % 4] += bytes[i] == '\0';
    }
    unsigned pattern = 0;
    for (size_t i = 0; i < 4; i++) {
        pattern = pattern << 4 | (zeros[i] * 3 > sample);
    }
    switch (pattern) {
    case 0x0101:
        return "UTF-16LE";
    case 0x1010:
        return "UTF-16BE";
    case 0x0111:
        return "UTF-32LE";
    case 0x1110:
        return "UTF-32BE";
    default:
        return NULL;
    }
}

char *encoding_convert(const char *bytes, size_t size, const char *encoding, size_t *length)
{
    GIConv converter = g_iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return NULL;
    }
    size_t unit = g_str_has_prefix(encoding, "UTF-32")   ? 4
                  : g_str_has_prefix(encoding, "UTF-16") ? 2
                                                         : 1;
    GString *text = g_string_sized_new(size / unit);
    char *from = (char *)bytes;
    while (size > 0) {
        char block[4096];
        char *to = block;
        size_t room = sizeof block;
        int cause = g_iconv(converter, &from, &size, &to, &room) == (size_t)-1 ? errno : 0;
        g_string_append_len(text, block, to - block);
        if (cause == EILSEQ && size >= unit) {
            g_string_append(text, "\uFFFD");
            from += unit;
            size -= unit;
        } else if (cause != E2BIG) {
            break; /* the end, or half a letter at the end */
        }
    }
    /* Some converters hold a letter back, in case an accent follows. */
    char rest[16];
    char *to = rest;
    size_t room = sizeof rest;
    g_iconv(converter, NULL, NULL, &to, &room);
    g_string_append_len(text, rest, to - rest);
    g_iconv_close(converter);
    if (length != NULL) {
        *length = text->len;
    }
    return g_string_free(text, FALSE);
}

/* UTF-8 that someone has added to with an editor that writes Windows-1252. */
static char *convert_mixed(const char *bytes, size_t size)
{
    char upper_half[128];
    for (size_t i = 0; i < sizeof upper_half; i++) {
        upper_half[i] = (char)(0x80 + i);
    }
    g_autofree char *letters = encoding_convert(upper_half, 128, "WINDOWS-1252", NULL);
    g_autofree gunichar *strays = letters != NULL ? g_utf8_to_ucs4_fast(letters, -1, NULL) : NULL;
    GString *text = g_string_sized_new(size);
    for (const char *at = bytes, *stop = NULL; at < bytes + size; at = stop + 1) {
        bool rest_is_valid = g_utf8_validate_len(at, (size_t)(bytes + size - at), &stop);
        g_string_append_len(text, at, stop - at);
        if (rest_is_valid) {
            break;
        }
        g_string_append_unichar(text, strays != NULL ? strays[*stop & 0x7f] : 0xfffd);
    }
    return g_string_free(text, FALSE);
}

static bool is_latin(gunichar letter)
{
    return g_unichar_get_script(letter) == G_UNICODE_SCRIPT_LATIN && letter != 0xaa &&
           letter != 0xba;
}

static bool is_among(gunichar letter, const char *letters)
{
    return g_utf8_strchr(letters, -1, letter) != NULL;
}

static int symbol_oddness(gunichar before, gunichar letter, gunichar after)
{
    if (letter == 0xfffd || !g_unichar_isprint(letter)) {
        return 4 * ODD;
    }
    if (is_among(letter, "’´·") || text_is_blank(letter) ||
        (letter >= 0x3000 && letter <= 0x303f) || (letter >= 0xff01 && letter <= 0xff5e)) {
        return 0;
    }
    int letters_beside = g_unichar_isalpha(before) + g_unichar_isalpha(after);
    bool opens_well = is_among(letter, "„‘¡¿") && !g_unichar_isalpha(before);
    bool is_common = opens_well || is_among(letter, "“”«»…°ºªµ") || text_is_dash(letter);
    return is_common ? letters_beside / 2 * ODD : letters_beside * ODD + 1;
}

/* How unlike real writing a letter is in its place. */
static int oddness(gunichar before, gunichar letter, gunichar after, bool korean)
{
    if (!g_unichar_isalpha(letter) || (letter < 0x370 && !is_latin(letter))) {
        return symbol_oddness(before, letter, after);
    }
    bool inner_capital = g_unichar_isupper(letter) && g_unichar_isalpha(before) &&
                         (g_unichar_islower(before) || g_unichar_islower(after));
    int score = inner_capital ? ODD : 0;
    if (is_latin(letter)) {
        bool in_a_run = before >= 0x80 && after >= 0x80;
        bool by_a_digit = g_unichar_isdigit(before) || g_unichar_isdigit(after) || before == '=';
        return score + (in_a_run || by_a_digit || letter == 0x192 ? ODD : 0);
    }
    score += is_latin(before) || is_latin(after) ? ODD : 0;
    score += before < 0x80 && after < 0x80 ? ODD / 2 : 0;
    if (g_unichar_get_script(letter) == G_UNICODE_SCRIPT_HAN) {
        return score + (korean ? ODD : 2);
    }
    return score + (letter >= 0xff61 && letter <= 0xff9f ? ODD : 0); /* half-width kana */
}

static int text_oddness(const char *text, bool korean)
{
    int score = 0;
    gunichar before = ' ';
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter >= 0x80) {
            score += oddness(before, letter, g_utf8_get_char(g_utf8_next_char(at)), korean);
        }
        before = letter;
    }
    return score;
}

/* The words that are not ASCII. */
static GString *take_sample(const char *bytes, size_t size)
{
    GString *sample = g_string_new(NULL);
    bool wanted = false;
    for (size_t i = 0, start = 0; i <= size && sample->len < SAMPLE_SIZE; i++) {
        if (i < size && !g_ascii_isspace(bytes[i]) && i - start < SAMPLE_SIZE) {
            wanted |= (bytes[i] & 0x80) != 0;
            continue;
        }
        if (wanted) {
            g_string_append_len(sample, bytes + start, (gssize)(i - start));
            g_string_append_c(sample, ' ');
        }
        wanted = false;
        start = i + 1;
    }
    return sample;
}

const char *text_code_page(const char *bytes, size_t size)
{
    if (g_utf8_validate_len(bytes, size, NULL)) {
        return NULL;
    }
    /* The handicap is how much better an encoding must fit than the commoner ones. */
    static const struct {
        const char *name;
        int handicap;
    } candidates[] = {
        {"WINDOWS-1252", 0}, {"WINDOWS-1250", 4}, {"MACINTOSH", 3}, {"CP850", 6},
        {"WINDOWS-1251", 3}, {"CP932", 4},        {"GBK", 5},       {"EUC-KR", 14},
    };
    g_autoptr(GString) sample = take_sample(bytes, size);
    g_autofree char *mixed = convert_mixed(sample->str, sample->len);
    const char *best = NULL;
    int least = text_oddness(mixed, false);
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        const char *name = candidates[i].name;
        g_autofree char *text = encoding_convert(sample->str, sample->len, name, NULL);
        if (text == NULL) {
            continue;
        }
        int score = candidates[i].handicap + text_oddness(text, strcmp(name, "EUC-KR") == 0);
        if (score < least || (i == 0 && strcmp(text, mixed) == 0)) {
            least = score;
            best = name;
        }
    }
    return best;
}

/* Templates say UTF-8 or Latin-1 whatever the editor then writes, so those prove nothing. */
static char *declared_encoding(const char *bytes, size_t size)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("(?:<\\?xml[^<>]*encoding|<meta[^<>]*charset)\\s*=[^\\w<>]*"
                    "(?!utf|ucs|unicode|(?:us-)?ascii|latin-?1|iso.?8859.?1\\b)([a-z][a-z0-9_-]+)",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match_full(pattern, bytes, (gssize)MIN(size, 2048), 0, 0, &match, NULL)
               ? g_match_info_fetch(match, 1)
               : NULL;
}

char *encoding_convert_legacy(const char *bytes, size_t size)
{
    g_autofree char *declared = declared_encoding(bytes, size);
    g_autofree char *text = declared != NULL ? encoding_convert(bytes, size, declared, NULL) : NULL;
    /* A declaration that cannot be read in the encoding that it names is false. */
    if (text != NULL && strstr(text, declared) != NULL && g_utf8_validate(text, -1, NULL)) {
        return g_steal_pointer(&text);
    }
    const char *guess = text_code_page(bytes, size);
    return guess != NULL ? encoding_convert(bytes, size, guess, NULL) : convert_mixed(bytes, size);
}
