#include "grader/course/import/layout.h"

#include "base/error.h"

#include <string.h>

#define ADDRESS "[^@/]+@[^@/_]+"
#define PACKED "(?i:\\.tar\\.\\w+|\\.(?:zip|tar|tgz|tbz2|txz|7z|rar|c))"
#define DAY "(?:\\pL+\\.? \\d\\d?,? \\d{4}|\\d\\d?\\.? [\\pL. ]+,? \\d{4}|[\\d-]{8,10})"

/* docs/instructors/downloads.md gives an example of each, and its source. */
const Layout layouts[] = {
    {"gradescope", "Gradescope export", "^submission_(?<attempt>\\d+)$", IDS_SCHOOL,
     .metadata = "submission_metadata.yml"},
    {"moodle", "Moodle export",
     "^(?<name>.*?)(?:_(?<id>\\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$", IDS_OWN,
     .gradebook = "moodle"},
    {"blackboard", "Blackboard export",
     "^(?<id>.+?)_attempt_(?<time>\\d{4}(?:-\\d\\d){5})(?:(?<receipt>\\.txt)|_(?<file>.+))$",
     IDS_SCHOOL, .title_end = '_'},
    {"brightspace", "Brightspace export",
     "^(?<id>\\d+)-\\d+ - (?<name>.+?) ?- (?<time>" DAY ",? [^-(]*?)"
     "(?: \\((?<attempt>\\d+)\\))?(?: ?- (?<file>.+))?$",
     IDS_OWN, .own_file = "index.html"},
    {"canvas-quiz", "Canvas quiz export",
     "^(?<name>.*?)(?<id>\\d+)_question_\\d+_(?<order>\\d+)_(?<file>.+)$", IDS_JOINED,
     .gradebook = "canvas"},
    /* All, final or best files; or else those for manual grading. A variant's and a submission's
     * numbers are short, which tells them from the numbers in a file's name. */
    {"prairielearn", "PrairieLearn export",
     "^(?:(?<id>" ADDRESS "|[[:alnum:]]+)_\\d{1,3}_(?!\\d+_)(?<task>[^@]+)_\\d{1,3}_\\d{1,3}"
     "|(?<id>" ADDRESS ")_(?!\\d{1,3}_)[^@/_]*_(?<task>[^@]+))_(?<attempt>\\d+)_(?<file>[^/]+)$",
     IDS_SCHOOL, .has_slashes = true},
    {"prairielearn-manual", "PrairieLearn export",
     "^(?:(?<id>" ADDRESS ")_[^@/_]*|(?<id>[[:alnum:]]+))_(?<task>[^@]+)_(?<attempt>\\d+)_"
     "(?<file>[^/]+)$",
     IDS_SCHOOL, .has_slashes = true, .known_by = "_files_for_manual_grading"},
    /* The address goes before the last two words, even where the hand-in's name has several. */
    {"autolab", "download from Autolab",
     "^(?:(?<id>" ADDRESS ")_(?:\\k<id>_)?(?<attempt>\\d+)_(?<file>.+)"
     "|(?<attempt>\\d+)_(?<id>" ADDRESS ")_(?<file>[^_]+_[^_]+))$",
     .ids = IDS_SCHOOL},
    /* A name may end in a short number, as "bo_2", if two longer ones follow. */
    {"canvas", "Canvas export",
     "^(?:(?<late>LATE_)?(?<name>anon)_(?<id>[[:alnum:]]+)_(?:(?<order>\\d+)_)?"
     "|(?<name>.*?(?:_\\d\\d?(?=_\\d+_(?:\\d{3,}_.|(?:text|link)\\.html$)))?)"
     "_(?<late>(?i:late)_)?(?<id>\\d+)_"
     "(?:(?<order>\\d+)_|(?=(?:text|link)\\.html$)))(?<file>.+)$",
     IDS_OWN, .gradebook = "canvas", .is_loose = true},
    {"github", "folder of clones", "^(?<id>.+?)" PACKED "?$", IDS_FOLDERS, .title_end = '-',
     .is_last_resort = true},
    {"plain", "plain folder", "^(?<id>.+?)" PACKED "?$", IDS_FOLDERS, .is_last_resort = true},
    {"pattern", "download with your pattern", NULL, IDS_FOLDERS, .is_last_resort = true},
    {0},
};

static const struct {
    const char *name;
    const char *typed; /* what {name} stands for in an instructor's pattern */
} fields_known[FIELD_COUNT] = {
    {"id", "[^/]+?"},      {"name", "[^/]+?"}, {"email", "[^/]+?"}, {"login", "[^/]+?"},
    {"section", "[^/]+?"}, {"team", "[^/]+?"}, {"task", "[^/]+?"},  {"time", "[^/]*?\\d{4}[^/]*?"},
    {"attempt", "\\d+"},   {"order", "\\d+"},  {"late", NULL},      {"file", "[^/]+"},
    {"receipt", NULL},
};

const Layout *layout_find(const char *key)
{
    const Layout *layout = layouts;
    while (layout->key != NULL && g_ascii_strcasecmp(layout->key, key) != 0) {
        layout++;
    }
    return layout->key != NULL ? layout : NULL;
}

const Layout *layout_known_by(const char *name)
{
    for (const Layout *layout = layouts; layout->key != NULL; layout++) {
        if (layout->known_by != NULL && strstr(name, layout->known_by) != NULL) {
            return layout;
        }
    }
    return NULL;
}

const char *layout_keys(void)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const Layout *layout = layouts; layout->pattern != NULL; layout++) {
        list_add(keys, layout->key);
    }
    return intern_join(", ", keys);
}

GRegex *layout_regex(const Layout *layout)
{
    static GRegex *compiled[G_N_ELEMENTS(layouts)];
    GRegex **regex = &compiled[layout - layouts];
    *regex = *regex != NULL ? *regex : g_regex_new(layout->pattern, G_REGEX_DUPNAMES, 0, NULL);
    return *regex;
}

/* Returns how much of the pattern it took: 0 for a field that is not known. */
static size_t add_field(GString *regex, const char *at)
{
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *braced = g_strdup_printf("{%s}", fields_known[field].name);
        if (fields_known[field].typed != NULL && g_str_has_prefix(at, braced)) {
            g_string_append_printf(regex, "(?<%s>%s)", fields_known[field].name,
                                   fields_known[field].typed);
            return strlen(braced);
        }
    }
    return 0;
}

static char *to_regex(const char *pattern, GError **error)
{
    g_autoptr(GString) regex = g_string_new("^");
    for (size_t taken = 0; *pattern != '\0'; pattern += taken) {
        taken = strcspn(pattern, "{*");
        g_autofree char *literal = g_regex_escape_string(pattern, (int)taken);
        g_string_append(regex, literal);
        if (*pattern == '*') {
            g_string_append(regex, "[^/]*?");
            taken = 1;
        } else if (*pattern == '{' && (taken = add_field(regex, pattern)) == 0) {
            fail_as(error, ERROR_USAGE,
                    "--pattern: at \"%s\", expected {id}, {name}, {email}, {login}, {section}, "
                    "{team}, {task}, {time}, {attempt}, {order} or {file}",
                    pattern);
            return NULL;
        }
    }
    return g_strconcat(regex->str, PACKED "?$", NULL);
}

GRegex *layout_compile(const char *pattern, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(pattern, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    bool is_regex = strstr(composed, "(?<") != NULL || strstr(composed, "(?P<") != NULL;
    g_autofree char *source = is_regex ? g_strdup(composed) : to_regex(composed, error);
    if (source == NULL) {
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    GRegex *regex = g_regex_new(source, 0, 0, &cause);
    if (regex == NULL) {
        fail_as(error, ERROR_USAGE, "--pattern: %s", cause->message);
    } else if (!g_regex_match_simple("<(id|name|email|login|team)>", source, 0, 0)) {
        fail_as(error, ERROR_USAGE, "--pattern must say whose a file is, with {id} or {name}");
        g_clear_pointer(&regex, g_regex_unref);
    }
    return regex;
}

bool layout_split(const GRegex *regex, const char *name, const char *fields[FIELD_COUNT])
{
    g_autoptr(GMatchInfo) match = NULL;
    bool fits = g_regex_match(regex, name, 0, &match);
    for (Field field = 0; field < FIELD_COUNT; field++) {
        g_autofree char *text =
            fits ? g_match_info_fetch_named(match, fields_known[field].name) : NULL;
        fields[field] = text != NULL && *text != '\0' ? intern(text) : NULL;
    }
    return fits;
}

const char *layout_field(const Layout *layout, const char *name, Field field)
{
    const char *fields[FIELD_COUNT];
    layout_split(layout_regex(layout), name, fields);
    return fields[field] != NULL ? fields[field] : "";
}
