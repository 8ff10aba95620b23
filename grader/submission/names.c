#include "grader/submission/names.h"

#include <string.h>

enum { LONGEST_SHOWN = 400 };

static NameType type_of_ending(const char *ending)
{
    static const struct {
        NameType type;
        const char *endings;
    } table[] = {
        {NAME_C, " c cpp cc "},
        {NAME_HEADER, " h hpp inc inl def "},
        {NAME_XML, " xml "},
        {NAME_TEXT, " txt rtf docx odt html htm "},
        {NAME_SOURCE, " py sh js ts rb pl java rs go lua awk md "},
        {NAME_ARCHIVE, " zip tar tgz gz bz2 tbz2 xz txz zst 7z rar "},
    };
    g_autofree char *word = g_strdup_printf(" %s ", ending);
    for (size_t i = 0; i < G_N_ELEMENTS(table) && strchr(ending, ' ') == NULL; i++) {
        if (strstr(table[i].endings, word) != NULL) {
            return table[i].type;
        }
    }
    return NAME_OTHER;
}

/* Takes off what browsers and Canvas add to a second file of one name: " (1)", "-1", "-<UUID>". */
static bool strip_copy_mark(Name *name)
{
    static GRegex *mark;
    if (g_once_init_enter(&mark)) {
        g_once_init_leave(&mark, g_regex_new("(?<=.)(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
                                             "| ?[([]([0-9]{1,4})[])]|[- ]([0-9]{1,4})| )$",
                                             G_REGEX_RAW, 0, NULL));
    }
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (!g_regex_match(mark, name->stem, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, &start, NULL)) {
        return false;
    }
    int groups = g_match_info_get_match_count(match);
    g_autofree char *number = groups > 1 ? g_match_info_fetch(match, groups - 1) : NULL;
    name->copy += number != NULL ? g_ascii_strtoull(number, NULL, 10) : 1;
    name->stem[start] = '\0';
    return true;
}

Name names_parse(const char *path)
{
    Name name = {.type = NAME_TEXT, .stem = g_ascii_strdown(names_base(path), -1)};
    bool is_last_ending = true;
    for (;;) {
        if (strip_copy_mark(&name)) {
            continue;
        }
        char *dot = strrchr(name.stem, '.');
        NameType type = dot != NULL ? type_of_ending(dot + 1) : NAME_OTHER;
        if (dot == NULL || (type == NAME_OTHER && !is_last_ending)) {
            return name;
        }
        /* An editor adds ".txt" to the ending that was meant. */
        name.type = name.type == NAME_TEXT ? type : name.type;
        is_last_ending = false;
        *dot = '\0';
    }
}

void names_clear(Name *name)
{
    g_clear_pointer(&name->stem, g_free);
}

bool names_is_asked_for(const Assignment *assignment, const Name *name)
{
    const Part *part = assignment_part(assignment, name->stem);
    return strcmp(name->stem, "flocker") == 0 || (part != NULL && part->kind == PART_WORLD);
}

char *names_shown(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool reorders =
            (letter >= 0x2028 && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
        g_string_append_unichar(shown, g_unichar_iscntrl(letter) || reorders ? ' ' : letter);
        if (shown->len > LONGEST_SHOWN) {
            g_string_append(shown, "...");
            break;
        }
    }
    return g_string_free(shown, FALSE);
}

char *names_tidy(const char *raw, const char *encoding)
{
    g_autofree char *converted = g_utf8_validate(raw, -1, NULL)
                                     ? NULL
                                     : g_convert(raw, -1, "UTF-8", encoding, NULL, NULL, NULL);
    g_autofree char *valid = g_utf8_make_valid(converted != NULL ? converted : raw, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_auto(GStrv) parts = g_strsplit_set(composed, "/\\", -1);
    GString *tidy = g_string_new(NULL);
    for (char **part = parts; *part != NULL; part++) {
        if (**part != '\0' && strcmp(*part, ".") != 0 && strcmp(*part, "..") != 0) {
            g_autofree char *shown = names_shown(*part);
            g_string_append_printf(tidy, "%s%s", tidy->len > 0 ? "/" : "", shown);
        }
    }
    return g_string_free(tidy, FALSE);
}

const char *names_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool names_share_folder(const char *a, const char *b)
{
    size_t length = (size_t)(names_base(a) - a);
    return length == (size_t)(names_base(b) - b) && strncmp(a, b, length) == 0;
}

bool names_is_litter(const char *path)
{
    static const char *const litter[] = {"__MACOSX",    "__pycache__",        "node_modules",
                                         "CMakeFiles",  "meson-private",      "Thumbs.db",
                                         "desktop.ini", "flockwork-failures", NULL};
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part != NULL; part++) {
        if (**part == '.' || g_strv_contains(litter, *part)) {
            return true;
        }
    }
    return false;
}
