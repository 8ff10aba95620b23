/* Numbers and switches as people type them. */
#include "base/error.h"
#include "text/text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 400, LONGEST_SHOWN = 40 };

char *text_trim(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const char *first = NULL;
    const char *end = NULL;
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!text_is_blank(letter)) {
            first = first != NULL ? first : at;
            end = g_utf8_next_char(at);
        }
    }
    return first != NULL ? g_strndup(first, (size_t)(end - first)) : g_strdup("");
}

static bool refuse(const char *text, const char *cause, GError **error)
{
    if (error == NULL) {
        return false;
    }
    g_autofree char *shown = text_clean(text, MIN(strlen(text), LONGEST_SHOWN), LONGEST_SHOWN);
    return fail(error, "\"%s%s\" %s", g_strdelimit(shown, "\n", ' '),
                strlen(text) > LONGEST_SHOWN ? "..." : "", cause);
}

/* The ASCII that a letter stands for in a number; '_' for a mark that only ever groups digits. */
static char plain_letter(gunichar letter)
{
    if (letter >= 0xff01 && letter <= 0xff5e) { /* full-width forms */
        letter -= 0xff01 - '!';
    }
    if (letter == '\'' || letter == 0x2019 || letter == 0x2009 || letter == 0x202f) {
        return '_';
    }
    if (g_unichar_isspace(letter)) {
        return ' ';
    }
    if (g_unichar_isdigit(letter)) {
        return (char)('0' + g_unichar_digit_value(letter));
    }
    if (text_is_dash(letter)) {
        return '-';
    }
    return (char)(letter < 0x80 ? letter : '?');
}

static bool make_plain(const char *text, char plain[LONGEST_NUMBER + 1])
{
    if (!g_utf8_validate(text, -1, NULL)) {
        return false;
    }
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        char next = plain_letter(letter);
        if (g_unichar_type(letter) == G_UNICODE_FORMAT || (next == ' ' && length == 0)) {
            continue;
        }
        if (length < LONGEST_NUMBER) {
            plain[length++] = next;
        } else if (next != ' ') {
            return false;
        }
    }
    plain[length] = '\0';
    g_strchomp(plain);
    return true;
}

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (g_ascii_isdigit(text[count])) {
        count++;
    }
    return count;
}

typedef struct {
    char text[LONGEST_NUMBER + 1]; /* as C writes it */
    char decimal, group;           /* the marks that it had, or '\0' */
    bool could_be_grouped;         /* its decimal mark stands where a thousands mark would */
} Spelling;

/* How much of `text` is thousands such as ",000,000", given that they may start here. */
static size_t measure_groups(const char *text)
{
    char mark = *text;
    size_t length = 0;
    while (mark != '\0' && text[length] == mark && count_digits(text + length + 1) == 3) {
        length += 4;
    }
    bool has_fraction = (text[length] == '.' || text[length] == ',') && text[length] != mark;
    if (mark == '.' || mark == ',') {
        return length > 4 || has_fraction ? length : 0;
    }
    if (mark == ' ') { /* "100 200" may be two numbers; "10 000" is not */
        return length > 0 && (has_fraction || text[length - 3] == '0') ? length : 0;
    }
    return mark == '_' ? length : 0;
}

static bool spell(const char *at, Spelling *spelling)
{
    char *to = spelling->text;
    spelling->decimal = spelling->group = '\0';
    spelling->could_be_grouped = false;
    if (*at == '-' || *at == '+') {
        *to++ = *at++;
    }
    size_t digits = count_digits(at);
    bool may_group = digits >= 1 && digits <= 3 && *at != '0';
    size_t groups = may_group ? measure_groups(at + digits) : 0;
    if (groups > 0) {
        spelling->group = at[digits];
    }
    for (const char *end = at + digits + groups; at < end; at++) {
        if (g_ascii_isdigit(*at)) {
            *to++ = *at;
        }
    }
    if ((*at == '.' || *at == ',') && *at != spelling->group) {
        size_t places = count_digits(at + 1);
        spelling->decimal = *at++;
        spelling->could_be_grouped = may_group && groups == 0 && places == 3 && at[3] == '\0';
        *to++ = '.';
        memcpy(to, at, places);
        to += places;
        at += places;
        digits += places;
    }
    g_strlcpy(to, at, sizeof spelling->text - (size_t)(to - spelling->text));
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
        at = count_digits(exponent) > 0 ? exponent + count_digits(exponent) : at;
    }
    return digits > 0 && *at == '\0';
}

static bool spell_any(const char *text, Spelling *spelling)
{
    char plain[LONGEST_NUMBER + 1];
    return (strlen(text) <= LONGEST_NUMBER && spell(text, spelling)) ||
           (make_plain(text, plain) && spell(plain, spelling));
}

DecimalMarks text_marks(const char *text)
{
    Spelling spelling;
    if (strpbrk(text, ".,") == NULL || !spell_any(text, &spelling) || spelling.could_be_grouped ||
        spelling.decimal == '\0' || g_str_has_suffix(spelling.text, ".")) {
        return MARKS_NONE;
    }
    return spelling.decimal == ',' ? MARKS_COMMA : MARKS_POINT;
}

static bool refuse_ambiguous(const char *text, const Spelling *spelling, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(spelling->text, ".", 2);
    g_autofree char *cause =
        g_strdup_printf("could mean two things%s; write %s%s, or %s%c%s",
                        spelling->decimal == '.' ? " in a file with decimal commas" : "", parts[0],
                        parts[1], parts[0], spelling->decimal == '.' ? ',' : '.', parts[1]);
    return refuse(text, cause, error);
}

bool text_number_among(const char *text, DecimalMarks marks, double *value, GError **error)
{
    Spelling spelling;
    if (!spell_any(text, &spelling)) {
        return refuse(text, "is not a number", error);
    }
    if (spelling.could_be_grouped && (spelling.decimal == ',') != (marks == MARKS_COMMA)) {
        return refuse_ambiguous(text, &spelling, error);
    }
    double number = g_ascii_strtod(spelling.text, NULL);
    if (!isfinite(number)) {
        return refuse(text, "is too large", error);
    }
    *value = number;
    return true;
}

bool text_number(const char *text, double *value, GError **error)
{
    return text_number_among(text, MARKS_NONE, value, error);
}

bool text_switch(const char *text, bool *value, GError **error)
{
    static const char *const words[][2] = {
        {"false", "true"},
        {"no", "yes"},
        {"off", "on"},
        {"0", "1"},
        {"f", "t"},
        {"n", "y"},
        {"0.0", "1.0"},
        {"0,0", "1,0"},
        {"falsch", "wahr"},
        {"falso", "verdadero"},
        {"faux", "vrai"},
        {"onwaar", "waar"},
        {"falso", "vero"},
        {"falso", "verdadeiro"},
        {"disabled", "enabled"},
    };
    char plain[LONGEST_NUMBER + 1];
    bool is_short = make_plain(text, plain);
    for (size_t i = 0; is_short && i < 2 * G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(plain, words[i / 2][i % 2]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return refuse(text, "must be true or false", error);
}
