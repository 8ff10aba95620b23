/* Reading a rubric: one "name = value" a line, as people type it. */
#include "grader/rubric/rubric.h"

#include "base/error.h"
#include "text/text.h"

#include <string.h>

enum { RUBRIC_VERSION = 1, MAX_RUBRIC_BYTES = 1 << 20, MAX_POINTS = 1000000 };

const char *const visibility_names[] = {"visible", "hidden", "after_due_date", "after_published",
                                        NULL};

/* The points of each part, the readings and the weight of each force, then the rest. */
typedef enum {
    KEY_READINGS = MAX_PARTS,
    KEY_WEIGHT = KEY_READINGS + MAX_FORCES,
    KEY_VERSION = KEY_WEIGHT + MAX_FORCES,
    KEY_SEED,
    KEY_HIDDEN_PROBES,
    KEY_VISIBILITY,
    KEY_BY_HAND,
    KEY_LINES,
    KEY_COUNT,
} Key;

typedef struct {
    Rubric *rubric;
    GStrv keys;           /* their names; "" where the assignment has no such thing */
    int lines[KEY_COUNT]; /* where each was set, or 0 */
    char *values[KEY_COUNT];
} Parser;

static void add_keys(GStrvBuilder *names, const Assignment *assignment, size_t count, size_t room,
                     const char *ending)
{
    for (size_t i = 0; i < room; i++) {
        g_autofree char *name =
            i < count ? g_strconcat(assignment->parts[i].name, ending, NULL) : g_strdup("");
        g_strv_builder_add(names, name);
    }
}

static GStrv key_names(const Assignment *assignment)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    add_keys(names, assignment, assignment->part_count, MAX_PARTS, "");
    add_keys(names, assignment, assignment->declared.force_count, MAX_FORCES, " readings");
    add_keys(names, assignment, assignment->declared.force_count, MAX_FORCES, " weight");
    g_strv_builder_add_many(names, "version", "seed", "hidden probes", "visibility", "by hand",
                            "lines", NULL);
    return g_strv_builder_end(names);
}

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

/* Lower-case words with single spaces: "After_Due-Date" and "after due date" are the same. */
static char *plain_words(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    return g_strstrip(replace("[^\\p{L}\\p{N}]+", lower, " "));
}

static char *unquoted(const char *text)
{
    g_autofree char *trimmed = text_trim(text);
    g_autofree char *bare = replace("^[\"'“”„‘’«»]+|[\"'“”„‘’«»;]+$", trimmed, "");
    return text_trim(bare);
}

static bool choose(const char *value, const char *const *choices, unsigned *index, GError **error)
{
    g_autofree char *words = plain_words(value);
    for (*index = 0; choices[*index] != NULL; ++*index) {
        g_autofree char *choice = plain_words(choices[*index]);
        if (g_str_equal(words, choice)) {
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return fail(error, "\"%s\" is not one of: %s", value, list);
}

static bool choose_of_two(const char *value, const char *no, const char *yes, bool *chosen,
                          GError **error)
{
    unsigned index = 0;
    bool known = choose(value, (const char *const[]){no, yes, NULL}, &index, error);
    *chosen = index == 1;
    return known;
}

static bool parse_points(const char *value, double *points, GError **error)
{
    g_autofree char *number = replace("\\s*(points?|pts?|marks?)\\.?$", value, "");
    if (!text_number(number, points, error)) {
        return false;
    }
    if (*points < 0 || *points > MAX_POINTS) {
        return fail(error, "points must be from 0 to %d, and not %s", MAX_POINTS, value);
    }
    if (fabs(*points * 100 - round(*points * 100)) > 1e-6) {
        return fail(error, "give points to two decimal places at most, and not %s", value);
    }
    *points = fabs(*points);
    return true;
}

static unsigned every_reading(const Part *force)
{
    return (1U << MAX(force->reading_count, 1)) - 1;
}

/* Sets a bit for each of the choices that a list names. */
static bool choose_several(const char *value, const char *const *choices, guint64 *set,
                           GError **error)
{
    g_auto(GStrv) items =
        g_regex_split_simple("[,;/|\\t]|\\b(?:or|and)\\b", value, G_REGEX_CASELESS, 0);
    for (char **item = items; *item != NULL; item++) {
        g_autofree char *name = unquoted(*item);
        unsigned index = 0;
        if (*name != '\0' && !choose(name, choices, &index, error)) {
            return false;
        }
        *set |= (guint64)(*name != '\0') << index;
    }
    return true;
}

static bool parse_readings(const char *value, const Part *row, unsigned *set, GError **error)
{
    const char *choices[MAX_READINGS + 2] = {NULL};
    for (size_t i = 0; i < row->reading_count; i++) {
        choices[i] = row->readings[i].name;
    }
    choices[row->reading_count] = "all";
    guint64 named = 0;
    if (!choose_several(value, choices, &named, error)) {
        return false;
    }
    *set = named >> row->reading_count != 0 ? every_reading(row) : (unsigned)named;
    return *set != 0 || fail(error, "name at least one reading, or write \"all\"");
}

static bool parse_by_hand(const char *value, Rubric *rubric, GError **error)
{
    const char *choices[MAX_PARTS + 2] = {"none"};
    for (size_t i = 0; i < rubric->assignment->part_count; i++) {
        choices[i + 1] = rubric->assignment->parts[i].name;
    }
    guint64 named = 0;
    bool known = choose_several(value, choices, &named, error);
    for (size_t i = 0; i < rubric->assignment->part_count; i++) {
        rubric->by_hand[i] = (named >> (i + 1) & 1) != 0;
    }
    return known;
}

static bool parse_seed(Rubric *rubric, const char *text, GError **error)
{
    if (!g_utf8_validate(text, -1, NULL)) {
        return fail(error, "the seed is not UTF-8 text; use a whole number");
    }
    g_autofree char *seed = unquoted(text);
    if (*seed == '\0') {
        return fail(error, "the seed is empty; give a number, a phrase or \"none\"");
    }
    rubric->seed = 0;
    rubric->has_seed = g_ascii_strcasecmp(seed, "none") != 0;
    if (rubric->has_seed &&
        !g_ascii_string_to_unsigned(seed, 10, 0, G_MAXUINT64, &rubric->seed, NULL)) {
        g_autofree char *composed = g_utf8_normalize(seed, -1, G_NORMALIZE_NFC);
        g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, composed, -1);
        hex[16] = '\0';
        rubric->seed = g_ascii_strtoull(hex, NULL, 16);
    }
    return true;
}

/* A rubric's own "seed = none" refuses nothing, since every printed rubric has that line. */
bool rubric_set_seed(Rubric *rubric, const char *text, GError **error)
{
    bool is_parsed = parse_seed(rubric, text, error);
    rubric->refuses_seed = !rubric->has_seed;
    return is_parsed;
}

static bool apply(Rubric *rubric, unsigned key, const char *value, GError **error)
{
    if (key < KEY_READINGS) {
        return parse_points(value, &rubric->points[key], error);
    }
    if (key < KEY_WEIGHT) {
        size_t force = key - KEY_READINGS;
        return parse_readings(value, &rubric->assignment->parts[force], &rubric->readings[force],
                              error);
    }
    if (key < KEY_VERSION) {
        return choose_of_two(value, "graded", "free", &rubric->free_weight[key - KEY_WEIGHT],
                             error);
    }
    double version = 0;
    switch (key) {
    case KEY_VERSION:
        return text_number(value, &version, error) &&
               (version == RUBRIC_VERSION ||
                fail(error, "this flockwork reads version %d, and not %s", RUBRIC_VERSION, value));
    case KEY_BY_HAND:
        return parse_by_hand(value, rubric, error);
    case KEY_SEED:
        return parse_seed(rubric, value, error);
    case KEY_LINES:
        return choose_of_two(value, "shown", "secret", &rubric->hides_lines, error);
    case KEY_HIDDEN_PROBES:
        return choose_of_two(value, "secret", "shown", &rubric->show_hidden, error);
    default:
        return choose(value, visibility_names, &rubric->visibility, error);
    }
}

static bool find_key(const Parser *parser, const char *name, unsigned *key, GError **error)
{
    g_autofree char *words = plain_words(name);
    g_autofree char *shorter = replace("^points (for )?| points$", words, "");
    g_autofree char *plural = replace(" reading$", shorter, " readings");
    for (*key = 0; *key < KEY_COUNT; ++*key) {
        g_autofree char *known = plain_words(parser->keys[*key]);
        if (*known != '\0' && (g_str_equal(words, known) || g_str_equal(plural, known))) {
            return true;
        }
    }
    const char *nearest = text_nearest(plural, (const char *const *)parser->keys);
    g_autofree char *shown = text_clean(name, strlen(name), 60);
    if (nearest != NULL && *nearest != '\0') {
        return fail(error, "there is no setting \"%s\"; did you mean \"%s\"?", shown, nearest);
    }
    return fail(error, "there is no setting \"%s\"; start a comment with #", shown);
}

/* The name ends at the first =, colon, tab, comma or semicolon, or else before a number. */
static bool split_line(const char *line, char **name, char **value)
{
    g_autoptr(GRegex) regex =
        g_regex_new("^([^=:]+?)\\s*[=:](.*)$|^(.+?)(?:[\\t,;]|\\s+(?=\\d))(.*)$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, line, 0, &match)) {
        return false;
    }
    int first = g_match_info_get_match_count(match) > 3 ? 3 : 1;
    g_autofree char *raw_name = g_match_info_fetch(match, first);
    g_autofree char *raw_value = g_match_info_fetch(match, first + 1);
    *name = unquoted(raw_name);
    *value = unquoted(raw_value != NULL ? raw_value : "");
    return true;
}

static bool parse_line(Parser *parser, const char *raw, int number, GError **error)
{
    g_autofree char *trimmed = text_trim(raw);
    g_autofree char *bare = replace("(^\"?|[\\s\\p{Z}])(#|//).*|^;.*|^\\[.*\\]$", trimmed, "");
    g_autofree char *line = text_trim(bare);
    g_autofree char *name = NULL;
    g_autofree char *value = NULL;
    unsigned key = 0;
    if (*line == '\0') {
        return true;
    }
    bool is_split = split_line(line, &name, &value);
    if (g_regex_match_simple("^\"?(due|deadline|late|grace|extension|marker)", line,
                             G_REGEX_CASELESS, 0) &&
        !(is_split && find_key(parser, name, &key, NULL))) {
        RubricLine kept = {number, g_steal_pointer(&line)};
        g_array_append_val(parser->rubric->term_lines, kept);
        return true;
    }
    if (!is_split) {
        return fail(error, "expected a line such as \"%s = 12\"; start a comment with #",
                    parser->keys[0]);
    }
    if (!find_key(parser, name, &key, error)) {
        return false;
    }
    if (parser->lines[key] != 0 && !g_str_equal(parser->values[key], value)) {
        return fail(error, "\"%s\" was already set on line %d; keep one of the two",
                    parser->keys[key], parser->lines[key]);
    }
    if (!apply(parser->rubric, key, value, error)) {
        g_prefix_error(error, "%s: ", parser->keys[key]);
        return false;
    }
    parser->lines[key] = number;
    g_free(parser->values[key]);
    parser->values[key] = g_steal_pointer(&value);
    return true;
}

/* Someone who deletes a line of points may well mean 0. */
static void warn_of_missing_points(const Parser *parser)
{
    const Assignment *assignment = parser->rubric->assignment;
    bool gives_points = false;
    for (size_t part = 0; part < assignment->part_count; part++) {
        gives_points |= parser->lines[part] != 0;
    }
    for (size_t part = 0; gives_points && part < assignment->part_count; part++) {
        if (parser->lines[part] == 0 && parser->rubric->points[part] > 0) {
            g_ptr_array_add(parser->rubric->warnings,
                            g_strdup_printf("%s: warning: %s keeps its usual %g points; to leave "
                                            "it out, write \"%s = 0\"",
                                            parser->rubric->name, parser->keys[part],
                                            parser->rubric->points[part], parser->keys[part]));
        }
    }
}

static bool parse_text(Parser *parser, const char *text, GError **error)
{
    const char *name = parser->rubric->name;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        if (!parse_line(parser, lines[i], i + 1, error)) {
            g_prefix_error(error, "%s:%d: ", name, i + 1);
            return false;
        }
    }
    bool has_settings = parser->rubric->term_lines->len > 0;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        has_settings |= parser->lines[key] != 0;
    }
    if (!has_settings) {
        return fail(error, "%s:1: the rubric is empty; start from `flockwork grade --print-rubric`",
                    name);
    }
    if (rubric_total(parser->rubric) == 0) {
        return fail(error, "%s:%d: nothing is worth any points", name, parser->lines[0]);
    }
    warn_of_missing_points(parser);
    return true;
}

static void line_clear(void *line)
{
    g_free(((RubricLine *)line)->text);
}

static Rubric *rubric_new(const Assignment *assignment, const char *name)
{
    Rubric *rubric = g_new0(Rubric, 1);
    rubric->assignment = assignment;
    rubric->name = g_strdup(name);
    rubric->term_lines = g_array_new(FALSE, FALSE, sizeof(RubricLine));
    g_array_set_clear_func(rubric->term_lines, line_clear);
    rubric->warnings = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < assignment->part_count; i++) {
        rubric->points[i] = assignment->parts[i].points;
    }
    for (size_t i = 0; i < assignment->declared.force_count; i++) {
        rubric->readings[i] = every_reading(&assignment->parts[i]);
    }
    return rubric;
}

Rubric *rubric_parse(const Assignment *assignment, const char *name, const char *text,
                     GError **error)
{
    g_autoptr(Rubric) rubric = rubric_new(assignment, name);
    Parser parser = {.rubric = rubric, .keys = key_names(rubric->assignment)};
    bool parsed = parse_text(&parser, text, error);
    g_strfreev(parser.keys);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        g_free(parser.values[key]);
    }
    return parsed ? g_steal_pointer(&rubric) : NULL;
}

Rubric *rubric_read(const Assignment *assignment, const char *path, GError **error)
{
    if (path == NULL && !g_hash_table_contains(assignment->files, RUBRIC_FILE)) {
        return rubric_new(assignment, assignment->where);
    }
    g_autofree char *file =
        path != NULL ? g_strdup(path) : assignment_path(assignment, RUBRIC_FILE);
    g_autofree char *notice = NULL;
    g_autofree char *text = path != NULL ? text_read_typed(path, MAX_RUBRIC_BYTES, &notice, error)
                                         : assignment_text(assignment, RUBRIC_FILE, error);
    Rubric *rubric = text != NULL ? rubric_parse(assignment, file, text, error) : NULL;
    if (rubric != NULL && notice != NULL) {
        g_ptr_array_add(rubric->warnings, g_strdup_printf("%s: warning: %s", file, notice));
    }
    return rubric;
}

void rubric_free(Rubric *rubric)
{
    if (rubric != NULL) {
        g_free(rubric->name);
        g_array_unref(rubric->term_lines);
        g_ptr_array_unref(rubric->warnings);
        g_free(rubric);
    }
}

double rubric_total(const Rubric *rubric)
{
    double total = 0;
    for (size_t part = 0; part < rubric->assignment->part_count; part++) {
        total += rubric->points[part];
    }
    return round(total * 100) / 100;
}
