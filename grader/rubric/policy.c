#include "grader/rubric/policy.h"

#include "base/error.h"
#include "base/number.h"
#include "text/text.h"

#include <math.h>
#include <string.h>

#define DUE_EXAMPLE "2031-03-14 23:59 America/New_York"
#define AMOUNT "(\\d[\\d.,]*) ?(%|percent|points?|pts?|marks?)"

enum { MOST_DAYS = 1000 };

/* The groups of a match of the whole text, each "" if it took no part; NULL if there is none. */
static GStrv match_whole(const char *pattern, const char *text)
{
    /* Each pattern is compiled once, since a rubric may have a line for every student. */
    static GHashTable *compiled;
    compiled = compiled != NULL ? compiled : g_hash_table_new(g_str_hash, g_str_equal);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (regex == NULL) {
        g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
        regex = g_regex_new(whole, G_REGEX_CASELESS, 0, NULL);
        g_hash_table_insert(compiled, g_strdup(pattern), regex);
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match)) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) groups = g_strv_builder_new();
    for (int i = 0; i <= g_regex_get_capture_count(regex); i++) {
        g_autofree char *group = g_match_info_fetch(match, i);
        g_strv_builder_add(groups, group != NULL ? group : "");
    }
    return g_strv_builder_end(groups);
}

static int whole_number(const char *digits)
{
    return (int)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT / 256);
}

GDateTime *time_add_hours(GDateTime *time, int hours)
{
    g_autoptr(GDateTime) days_on = g_date_time_add_days(time, hours / 24);
    return g_date_time_add_hours(days_on, hours % 24);
}

char *time_text(GDateTime *time)
{
    return time != NULL ? g_date_time_format(time, "%F %R %Z") : g_strdup("");
}

/* Not "EST" or "IST", which people use for several offsets; and GLib would read "UTC+2" as POSIX
 * does, with the sign reversed. */
static GTimeZone *parse_zone(const char *text, GError **error)
{
    g_auto(GStrv) offset = match_whole("(?:UTC|GMT|Z)? ?(?:([+-])(\\d\\d?)(?::?(\\d\\d))?)?", text);
    g_autofree char *name = g_strdelimit(g_strdup(text), " ", '_');
    GTimeZone *zone = NULL;
    if (offset != NULL) {
        g_autofree char *plain = g_strdup_printf("%s%02d:%02d", *offset[1] == '-' ? "-" : "+",
                                                 whole_number(offset[2]), whole_number(offset[3]));
        zone = g_time_zone_new_identifier(*offset[1] != '\0' ? plain : "UTC");
    } else if (g_regex_match_simple("^\\w+(/[\\w+-]+)+$", name, 0, 0)) {
        zone = g_time_zone_new_identifier(name);
    }
    if (zone == NULL) {
        fail(error,
             "\"%s\" is not a time zone that is known here; give one such as America/New_York, "
             "Europe/Berlin, UTC or -05:00",
             text);
    }
    return zone;
}

/* A time to the minute includes all of that minute. What the text leaves out is taken from `like`,
 * and a zone otherwise from `zone`; either may be NULL. */
static GDateTime *parse_time(const char *text, GDateTime *like, GTimeZone *zone, GError **error)
{
    g_auto(GStrv) parts =
        match_whole("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)(?:(?:T|,? (?:at )?)(\\d\\d?)"
                    ":(\\d\\d)(?::(\\d\\d)(?:\\.\\d+)?)? ?([ap]m\\b)?)?,? ?"
                    "\\(?(.*?)\\)?",
                    text);
    if (parts == NULL || (*parts[4] == '\0' && like == NULL)) {
        fail(error, "expected a time such as " DUE_EXAMPLE ", and not \"%s\"", text);
        return NULL;
    }
    zone = like != NULL ? g_date_time_get_timezone(like) : zone;
    if (*parts[8] == '\0' && zone == NULL) {
        fail(error, "add the time zone, as in " DUE_EXAMPLE);
        return NULL;
    }
    g_autoptr(GTimeZone) named = *parts[8] != '\0' ? parse_zone(parts[8], error) : NULL;
    if (*parts[8] != '\0' && named == NULL) {
        return NULL;
    }
    bool has_clock = *parts[4] != '\0';
    int hour = has_clock ? whole_number(parts[4]) : g_date_time_get_hour(like);
    if (*parts[7] != '\0' && hour <= 12) {
        hour = hour % 12 + (g_ascii_tolower(*parts[7]) == 'p' ? 12 : 0);
    }
    GDateTime *time =
        g_date_time_new(named != NULL ? named : zone, whole_number(parts[1]),
                        whole_number(parts[2]), whole_number(parts[3]), hour,
                        has_clock ? whole_number(parts[5]) : g_date_time_get_minute(like),
                        *parts[6] != '\0' ? whole_number(parts[6]) : 59);
    if (time == NULL || g_date_time_get_year(time) > 9000) {
        g_clear_pointer(&time, g_date_time_unref);
        fail(error, "there is no such time as \"%s\"; the order is year, month, day", text);
    }
    return time;
}

/* A bare number is days. */
static bool parse_hours(const char *text, int *hours, GError **error)
{
    g_auto(GStrv) parts = match_whole("\\+?(\\d+) ?(?:days?|d|(hours?|hrs?|h)|(weeks?))?", text);
    if (parts == NULL) {
        return fail(error,
                    "expected a whole number such as \"2 days\" or \"36 hours\", and not \"%s\"",
                    text);
    }
    *hours = whole_number(parts[1]) * (*parts[2] != '\0' ? 1 : *parts[3] != '\0' ? 7 * 24 : 24);
    return *hours <= 24 * MOST_DAYS || fail(error, "%s is more than %d days", text, MOST_DAYS);
}

static bool parse_days(const char *text, int *days, GError **error)
{
    int hours = 0;
    bool parsed = parse_hours(text, &hours, error);
    *days = hours / 24;
    return parsed && (hours % 24 == 0 || fail(error, "give whole days, and not %s", text));
}

static bool is_percent(const char *unit)
{
    return *unit == '%' || g_ascii_strcasecmp(unit, "percent") == 0;
}

static bool parse_penalty(const char *text, Penalty *penalty, GError **error)
{
    g_auto(GStrv) parts =
        match_whole("none|0|-?" AMOUNT
                    "(?: ?(?:an?|per|each|/) ?(day|hour))?(?:[,;]? ?(?:at most|up to|max\\.?) "
                    "?" AMOUNT ")?",
                    text);
    if (parts == NULL) {
        return fail(error,
                    "expected such as \"10%% a day\", \"2 points an hour, at most 30 "
                    "points\" or \"20%%\", and not \"%s\"",
                    text);
    }
    penalty->is_percent = is_percent(parts[2]);
    penalty->hours = *parts[3] == '\0' ? 0 : g_ascii_tolower(*parts[3]) == 'd' ? 24 : 1;
    if (*parts[4] != '\0' && is_percent(parts[5]) != penalty->is_percent) {
        return fail(error, "give both numbers in %%, or both in points");
    }
    return (*parts[1] == '\0' || text_number(parts[1], &penalty->amount, error)) &&
           (*parts[4] == '\0' || text_number(parts[4], &penalty->most, error)) &&
           (!penalty->is_percent || penalty->amount <= 100 ||
            fail(error, "%s%% is more than all the points", parts[1]));
}

static const char *add_marker(Policy *policy, const char *name)
{
    guint index = policy->markers->len;
    if (!g_ptr_array_find_with_equal_func(policy->markers, name, g_str_equal, &index)) {
        g_ptr_array_add(policy->markers, g_strdup(name));
    }
    return policy->markers->pdata[index];
}

static Grant *add_grant(Policy *policy, GrantKind kind, const char *who, int line)
{
    Grant grant = {.kind = kind, .who = g_strdup(who), .line = line};
    g_array_append_val(policy->grants, grant);
    return &g_array_index(policy->grants, Grant, policy->grants->len - 1);
}

/* "markers = Kim, Lee", or with a `marker` the sections, teams and students that are theirs. */
static void parse_markers(Policy *policy, const char *marker, const char *list, int line)
{
    g_auto(GStrv) items = g_strsplit_set(list, ",;\t", -1);
    for (char **item = items; *item != NULL; item++) {
        if (*g_strstrip(*item) != '\0' && *marker != '\0') {
            add_grant(policy, GRANT_MARKER, *item, line)->marker = add_marker(policy, marker);
        } else if (**item != '\0') {
            add_marker(policy, *item);
        }
    }
}

static bool parse_extension(Policy *policy, Grant *grant, const char *value, GError **error)
{
    int hours = 0;
    if (g_regex_match_simple("^\\d+[-/.]\\d+[-/.]", value, 0, 0)) {
        grant->due = parse_time(value, policy->due, NULL, error);
    } else if (parse_hours(value, &hours, error)) {
        grant->due = time_add_hours(policy->due, hours);
    }
    return grant->due != NULL &&
           (g_date_time_compare(grant->due, policy->due) >= 0 ||
            fail(error, "%s is before the due time, so it is no extension", value));
}

typedef enum { KEY_DUE, KEY_PENALTY, KEY_LIMIT, KEY_GRACE, KEY_EXTENSION, KEY_MARKERS } PolicyKey;

static const struct {
    const char *name, *pattern, *example;
    bool may_name, must_name; /* someone, between the key and the "=" */
} keys[] = {
    {"due", "due(?:[ _-](?:date|time))?|deadline", "due = " DUE_EXAMPLE, false, false},
    {"late penalty", "late[ _-]penalty", "late penalty = 10% a day", false, false},
    {"late limit", "late[ _-]limit", "late limit = 5 days", false, false},
    {"grace days", "grace(?:[ _-]days?)?", "grace days = 2", true, false},
    {"extension", "extensions?", "extension Ann Example = 2 days", true, true},
    {"markers", "markers?", "markers = Kim, Lee", true, false},
};

static bool apply(Policy *policy, PolicyKey key, const char *who, const char *value, int line,
                  GError **error)
{
    if (policy->due == NULL && key != KEY_DUE && key != KEY_MARKERS) {
        return fail(error, "this needs a due time; add a line such as \"%s\"",
                    keys[KEY_DUE].example);
    }
    switch (key) {
    case KEY_DUE:
        return (policy->due == NULL || fail(error, "--due gives it too; keep one of the two")) &&
               (policy->due = parse_time(value, NULL, NULL, error)) != NULL;
    case KEY_PENALTY:
        return parse_penalty(value, &policy->penalty, error);
    case KEY_LIMIT:
        return parse_hours(value, &policy->limit_hours, error) &&
               (policy->limit_hours > 0 ||
                fail(error, "to accept no late work, write \"late penalty = 100%%\""));
    case KEY_GRACE:
        return parse_days(value,
                          *who != '\0' ? &add_grant(policy, GRANT_GRACE, who, line)->grace_days
                                       : &policy->grace_days,
                          error);
    case KEY_EXTENSION:
        return parse_extension(policy, add_grant(policy, GRANT_EXTENSION, who, line), value, error);
    default:
        parse_markers(policy, who, value, line);
        return true;
    }
}

/* Gives [1] whom it is about, or "", and [2] its value. */
static GStrv split_line(const char *line, PolicyKey *key, GError **error)
{
    for (*key = 0; *key < G_N_ELEMENTS(keys); ++*key) {
        g_autofree char *pattern = g_strdup_printf(
            "(?>%s)\\b(?| (?:for )?([^=]+?) ?= ?|() ?= ?|%s ?[:,;] ?|() (?=\\d))(.+)",
            keys[*key].pattern, keys[*key].may_name ? "(?: (?:for )?([^:,;]+?))?" : "()");
        g_auto(GStrv) parts = match_whole(pattern, line);
        if (parts != NULL && (*parts[1] != '\0' ? keys[*key].may_name : !keys[*key].must_name)) {
            return g_steal_pointer(&parts);
        }
    }
    g_autoptr(GString) examples = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (g_ascii_strncasecmp(line, keys[i].name, 1) == 0) {
            g_string_append_printf(examples, "%s\"%s\"", examples->len > 0 ? " or " : "",
                                   keys[i].example);
        }
    }
    fail(error, "expected a line such as %s", examples->str);
    return NULL;
}

/* With single spaces, plain hyphens, a comma for a tab, and no double quotes or control
 * characters. */
static char *plain_line(const char *line)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = line; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool follows_space = plain->len == 0 || plain->str[plain->len - 1] == ' ';
        if (letter == '\t' && strchr(line, '=') == NULL && !g_str_has_suffix(plain->str, ":")) {
            g_string_append_c(plain, ',');
        } else if (text_is_blank(letter) || g_unichar_iscntrl(letter)) {
            g_string_append(plain, follows_space ? "" : " ");
        } else if (!text_is_quote(letter) || letter == '\'' || letter == 0x2019) {
            g_string_append_unichar(plain, text_is_dash(letter) ? '-' : letter);
        }
    }
    while (plain->len > 0 && strchr(" ,;", plain->str[plain->len - 1]) != NULL) {
        g_string_truncate(plain, plain->len - 1);
    }
    return g_string_free(plain, FALSE);
}

/* The due time is read first, as the others count from it. */
static bool read_lines(Policy *policy, const GArray *lines, bool due_only, GError **error)
{
    int seen[G_N_ELEMENTS(keys)] = {0};
    for (guint i = 0; i < lines->len; i++) {
        const RubricLine *line = &g_array_index(lines, RubricLine, i);
        g_autofree char *plain = plain_line(line->text);
        PolicyKey key = 0;
        g_auto(GStrv) parts = split_line(plain, &key, error);
        if (parts == NULL) {
            g_prefix_error(error, "%s:%d: ", policy->file, line->number);
            return false;
        }
        if ((key == KEY_DUE) != due_only) {
            continue;
        }
        bool is_for_all = *parts[1] == '\0';
        if (is_for_all && seen[key] != 0) {
            return fail(error, "%s:%d: \"%s\" was already set on line %d; keep one of the two",
                        policy->file, line->number, keys[key].name, seen[key]);
        }
        seen[key] = is_for_all ? line->number : seen[key];
        if (!apply(policy, key, parts[1], parts[2], line->number, error)) {
            g_prefix_error(error, "%s:%d: %s: ", policy->file, line->number, keys[key].name);
            return false;
        }
    }
    return true;
}

static void grant_clear(void *data)
{
    Grant *grant = data;
    g_free(grant->who);
    g_clear_pointer(&grant->due, g_date_time_unref);
}

Policy *policy_read(const Rubric *rubric, const char *due, GError **error)
{
    g_autoptr(Policy) policy = g_new0(Policy, 1);
    policy->file = rubric->name;
    policy->penalty.most = INFINITY;
    policy->markers = g_ptr_array_new_with_free_func(g_free);
    policy->grants = g_array_new(FALSE, FALSE, sizeof(Grant));
    g_array_set_clear_func(policy->grants, grant_clear);
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    g_autoptr(GError) cause = NULL;
    if (due != NULL && (policy->due = parse_time(due, NULL, local, &cause)) == NULL) {
        fail_as(error, ERROR_USAGE, "--due: %s", cause->message);
        return NULL;
    }
    return read_lines(policy, rubric->term_lines, true, error) &&
                   read_lines(policy, rubric->term_lines, false, error)
               ? g_steal_pointer(&policy)
               : NULL;
}

void policy_free(Policy *policy)
{
    g_clear_pointer(&policy->due, g_date_time_unref);
    g_ptr_array_unref(policy->markers);
    g_array_unref(policy->grants);
    g_free(policy);
}

bool policy_costs_points(const Policy *policy)
{
    return policy->penalty.amount > 0 || policy->limit_hours > 0;
}

char *policy_describe(const Policy *policy)
{
    if (policy->due == NULL) {
        return NULL;
    }
    const Penalty *penalty = &policy->penalty;
    g_autofree char *due = time_text(policy->due);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "Due %s", due);
    if (policy->grace_days > 0) {
        g_string_append_printf(text, ", with %d grace day%s", policy->grace_days,
                               policy->grace_days == 1 ? "" : "s");
    }
    if (penalty->amount > 0) {
        g_string_append_printf(text, ". Late work loses %s%s%s", number_text(penalty->amount).text,
                               penalty->is_percent ? "% of what it earns" : " points",
                               penalty->hours == 24  ? " for each day begun"
                               : penalty->hours == 1 ? " for each hour begun"
                                                     : "");
    }
    if (penalty->amount > 0 && isfinite(penalty->most)) {
        g_string_append_printf(text, ", at most %s%s", number_text(penalty->most).text,
                               penalty->is_percent ? "%" : "");
    }
    if (policy->limit_hours > 0) {
        bool in_days = policy->limit_hours % 24 == 0;
        int count = in_days ? policy->limit_hours / 24 : policy->limit_hours;
        g_string_append_printf(text, ". Work more than %d %s%s late earns nothing", count,
                               in_days ? "day" : "hour", count == 1 ? "" : "s");
    }
    g_string_append(text, policy_costs_points(policy) ? "." : ". Lateness costs nothing.");
    return g_string_free(text, FALSE);
}
