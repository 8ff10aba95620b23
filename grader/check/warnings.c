#include "grader/check/warnings.h"

#include "grader/check/finding.h"
#include "grader/record/result.h"

#include <string.h>

#define WHEN (1U << ASPECT_WHEN)
#define COMBINING (1U << ASPECT_COMBINING)
#define ANY ((1U << ASPECT_COUNT) - 1)

/* By a part of the option that gcc or clang names. The rest are matters of style. */
static const struct {
    const char *option;
    unsigned aspects;
} telling[] = {
    {"absolute-value", ANY},
    {"parentheses", WHEN | COMBINING},
    {"int-in-bool-context", WHEN | COMBINING},
    {"logical", WHEN | COMBINING},
    {"tautological", WHEN | COMBINING},
    {"bool-compare", WHEN | COMBINING},
    {"enum-compare", WHEN},
    {"empty-body", WHEN | COMBINING},
    {"misleading-indentation", ANY},
    {"implicit-fallthrough", WHEN},
    {"unused-result", ANY},
    {"unused-value", ANY},
    {"unused-but-set", ANY},
    {"uninitialized", ANY},
    {"return-type", ANY},
    {"div-by-zero", ANY},
};

/* The lines of the function around one line, found by where its first line starts. */
static char *function_around(char **lines, size_t count, size_t line)
{
    size_t first = line;
    while (first > 0 && !(g_ascii_isalpha(lines[first][0]) && strchr(lines[first], '(') != NULL)) {
        first--;
    }
    GString *text = g_string_new(NULL);
    for (size_t i = first; i < count && (i <= line || lines[i - 1][0] != '}'); i++) {
        g_string_append_printf(text, "%s\n", lines[i]);
    }
    return g_string_free(text, FALSE);
}

/* The forces that a piece of code names, or that alone use a setting that it names. */
static Set forces_named(const AnswerKey *key, const char *code, bool by_settings)
{
    const Declared *declared = declared_in_use();
    Set forces = 0;
    for (size_t force = 0; force < declared->force_count; force++) {
        Set own = dependence_any(&key->sheets[force].dependence[0]);
        for (size_t other = 0; other < declared->force_count; other++) {
            own &= other != force ? ~dependence_any(&key->sheets[other].dependence[0]) : own;
        }
        bool named = !by_settings && strstr(code, declared->forces[force].name) != NULL;
        for (ProbeInput input = INPUT_SETTING; by_settings && input < input_count(); input++) {
            named |= set_has(own, input) && strstr(code, input_name(input)) != NULL;
        }
        forces |= named ? set_of(force) : 0;
    }
    return forces;
}

/* The parts that a line may belong to: all of them, if nothing tells. */
static Set parts_of_line(const AnswerKey *key, const char *function, const char *line)
{
    g_autofree char *heading = g_strndup(function, strcspn(function, "("));
    Set parts = forces_named(key, heading, false);
    parts = parts != 0 ? parts : forces_named(key, line, true);
    parts = parts != 0 || g_str_has_suffix(heading, "deliberate")
                ? parts
                : forces_named(key, function, true);
    return parts != 0 ? parts : ~(Set)0;
}

static void attach(Grade *grade, Set parts, unsigned aspects, int line, const char *text)
{
    for (size_t part = 0; part < grade->part_count; part++) {
        const GPtrArray *findings = grade->parts[part].findings;
        for (size_t i = 0; set_has(parts, part) && i < findings->len; i++) {
            Finding *finding = findings->pdata[i];
            if (set_has(aspects, finding->aspect) && finding->warnings->len < 3) {
                record_add(finding->warnings,
                           (SourceLine){g_strdup("flocker.c"), line, g_strdup(text)});
                break;
            }
        }
    }
}

/* What it returned was whatever lay in memory, so what was found of it means nothing. */
static void explain_missing_return(Grade *grade, int line)
{
    const Declared *declared = declared_in_use();
    for (size_t part = 0; part <= declared->force_count; part++) {
        PartResult *result = &grade->parts[part];
        if (part == declared->force_count || declared->forces[part].field != NO_FIELD) {
            double max_points = result->max_points;
            result_clear(result);
            result_init(result, grade->assignment, part, max_points);
            result_summarize(result, "deliberate() returns nothing");
        }
    }
    g_ptr_array_add(grade->notes,
                    g_strdup_printf("flocker.c:%d: deliberate() reaches its end without returning "
                                    "anything, so nothing that it works out can be graded. End it "
                                    "with `return` and the name of your Decision.",
                                    line));
}

/* Code that returns on most paths has parts that pass, and keeps them. */
static bool any_passed(const Grade *grade, size_t code_parts)
{
    const Declared *declared = declared_in_use();
    bool passed = grade->parts[code_parts - 1].passed;
    for (size_t force = 0; force < declared->force_count; force++) {
        passed |= declared->forces[force].field != NO_FIELD && grade->parts[force].passed;
    }
    return passed;
}

void warnings_explain(Grade *grade, const AnswerKey *key, const Runner *code)
{
    g_auto(GStrv) lines = g_strsplit(code->text != NULL ? code->text : "", "\n", -1);
    g_auto(GStrv) warnings = g_strsplit(grade->compiler_output, "\n", -1);
    size_t count = g_strv_length(lines);
    for (char **each = warnings; *each != NULL; each++) {
        /* "flocker.c:12:5: warning: what [-Woption]" */
        const char *place = strstr(*each, ".c:");
        const char *what = strstr(*each, ": warning: ");
        const char *option = g_strrstr(*each, " [-W");
        guint64 line = place != NULL ? g_ascii_strtoull(place + strlen(".c:"), NULL, 10) : 0;
        if (what == NULL || option < what || line < 1 || line > count) {
            continue;
        }
        what += strlen(": warning: ");
        g_autofree char *text = g_strndup(what, (size_t)MAX(option - what, 0));
        g_autofree char *function = function_around(lines, count, (size_t)line - 1);
        if (strstr(option, "return-type") != NULL &&
            g_pattern_match_simple("Decision deliberate*", function) &&
            !any_passed(grade, key->count)) {
            explain_missing_return(grade, (int)line);
            return;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(telling); i++) {
            if (strstr(option, telling[i].option) != NULL) {
                attach(grade, parts_of_line(key, function, lines[line - 1]), telling[i].aspects,
                       (int)line, text);
                break;
            }
        }
    }
}
