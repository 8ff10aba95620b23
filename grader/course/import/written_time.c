/* Reads a time as a platform writes it for people. */
#include "grader/course/import/layout.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

/* In English, German, French, Spanish, Portuguese, Italian and Dutch. Whole names, as Finnish
 * "marraskuu" is November. */
static const char *const months[] = {
    " january januar jänner janvier enero janeiro gennaio januari",
    " february februar février febrero fevereiro febbraio februari",
    " march märz mrz mars marzo março maart mrt",
    " april avril abril aprile",
    " may mai mayo maio maggio mei",
    " june juni juin junio junho giugno",
    " july juli juillet julio julho luglio",
    " august août agosto augustus",
    " september septembre septiembre setiembre setembro settembre",
    " october oktober octobre octubre outubro ottobre",
    " november novembre noviembre novembro",
    " december dezember décembre diciembre dezembro dicembre",
};

/* The last word that starts one, as a weekday such as "mar." comes before it. 0 for none. */
static int month_in(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    g_auto(GStrv) words = g_regex_split_simple("\\PL+", lower, 0, 0);
    int month = 0;
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *start = g_strconcat(" ", *word, NULL);
        for (size_t i = 0; g_utf8_strlen(*word, -1) >= 3 && i < G_N_ELEMENTS(months); i++) {
            month = strstr(months[i], start) != NULL ? (int)i + 1 : month;
        }
    }
    return month;
}

/* "" for a group that took no part. */
static const char *text_in(const GMatchInfo *match, const char *name)
{
    const char *text = intern_take(g_match_info_fetch_named(match, name));
    return text != NULL ? text : "";
}

static int number_in(const GMatchInfo *match, const char *name)
{
    return (int)strtol(text_in(match, name), NULL, 10);
}

GDateTime *written_time_read(const char *text, GTimeZone *zone)
{
    g_autoptr(GRegex) regex = g_regex_new(
        "^(?:(?<year>\\d{4})\\D{1,2}(?<month>\\d\\d?)\\D{1,2}(?<day>\\d\\d?)"
        "|(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)"
        "|(?<words>\\D*(?<day>\\d\\d?)\\D+)(?<year>\\d{4}))"
        "\\D+(?<hour>\\d\\d?)(?:[-:._h]| h )?(?<minute>\\d\\d)"
        "(?:[-:._]?(?<second>\\d\\d)(?:\\.\\d+)?)??"
        "\\s*(?:(?<half>[ap])\\.?\\s?m\\.?)?\\s*(?<offset>Z|(?<=:\\d\\d:\\d\\d| |\\.\\d{3})"
        "[+-]\\d\\d(?::?\\d\\d)?|\\+\\d\\d:?\\d\\d|-\\d\\d:\\d\\d)?"
        /* Any other word may be some language's "p.m.". */
        "(?:\\s*\\b(?:o'clock|uhr|uur|h|hrs|horas|(?-i:[A-Z]{3,5}))\\b\\.?)*\\s*$",
        G_REGEX_DUPNAMES | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match)) {
        return NULL;
    }
    const char *words = text_in(match, "words");
    const char *half = text_in(match, "half");
    const char *offset = text_in(match, "offset");
    int month = *words != '\0' ? month_in(words) : number_in(match, "month");
    int hour = number_in(match, "hour");
    bool is_afternoon = text_matches("下午|晚上|午後|오후", text) || g_ascii_tolower(*half) == 'p';
    if (is_afternoon || *half != '\0' || text_matches("上午|凌晨|午前|오전", text)) {
        hour = hour % 12 + (is_afternoon ? 12 : 0);
    }
    g_autoptr(GTimeZone) own =
        *offset != '\0' ? g_time_zone_new_identifier(offset) : written_time_zone(text);
    own = own == NULL && zone == NULL ? g_time_zone_new_local() : own;
    return g_date_time_new(own != NULL ? own : zone, number_in(match, "year"), month,
                           number_in(match, "day"), hour, number_in(match, "minute"),
                           number_in(match, "second"));
}

GTimeZone *written_time_zone(const char *text)
{
    static const struct {
        const char *name;
        int hours;
    } zones[] = {
        {"UTC", 0},   {"GMT", 0},   {"BST", 1},   {"CET", 1},  {"CEST", 2}, {"EET", 2},
        {"EEST", 3},  {"HKT", 8},   {"SGT", 8},   {"JST", 9},  {"KST", 9},  {"AEST", 10},
        {"AEDT", 11}, {"NZST", 12}, {"NZDT", 13}, {"EDT", -4}, {"EST", -5}, {"CDT", -5},
        {"MDT", -6},  {"MST", -7},  {"PDT", -7},  {"PST", -8},
    };
    const char *space = strrchr(text, ' ');
    for (size_t i = 0; space != NULL && i < G_N_ELEMENTS(zones); i++) {
        if (strcmp(space + 1, zones[i].name) == 0) {
            return g_time_zone_new_offset(zones[i].hours * 3600);
        }
    }
    return NULL;
}
