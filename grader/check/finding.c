#include "grader/check/finding.h"

#include "base/angle.h"

#include <stdio.h>

static void example_free(void *example)
{
    g_free(((Example *)example)->probe);
    g_free(example);
}

/* Its lines read "PART KIND ID" or "PART KIND ID: more words". The first that fits is taken. */
static void consult_mistakes_file(const Assignment *assignment, Finding *finding, const char *part)
{
    g_autofree char *file = assignment_text(assignment, MISTAKES_FILE, NULL);
    g_auto(GStrv) lines = g_strsplit(file != NULL ? file : "", "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        char fields[3][64];
        int end = 0;
        if (sscanf(*line, "%63s %63s %63[^: \t\r]%*[: \t]%n", fields[0], fields[1], fields[2],
                   &end) == 3 &&
            g_pattern_match_simple(fields[0], part) &&
            g_pattern_match_simple(fields[1], finding->kind)) {
            finding->id =
                g_str_equal(fields[2], "-") ? NULL : g_strconcat(part, "-", fields[2], NULL);
            g_autofree char *text = finding->text;
            finding->text = g_strchomp(g_strconcat(text, " ", end > 0 ? *line + end : "", NULL));
            return;
        }
    }
}

Finding *finding_new(const Assignment *assignment, size_t part, Aspect aspect, const char *kind,
                     const char *title, char *text)
{
    Finding *finding = finding_new_empty();
    finding->aspect = aspect;
    finding->kind = g_strdup(kind);
    finding->title = g_strdup(title);
    finding->text = text;
    finding->free_example = example_free;
    /* The words of mistakes.txt are about the public rules, so a variant cannot use them. */
    if (!assignment->is_varied) {
        consult_mistakes_file(assignment, finding, assignment->parts[part].name);
    }
    return finding;
}

const char *category_name(Category category)
{
    static const char *const names[CATEGORY_COUNT] = {"boid", "predator", "obstacle", "light"};
    return names[category];
}

char *categories_join(Set categories, const char *last_joint)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t category = 0; category < CATEGORY_COUNT; category++) {
        if (set_has(categories, category)) {
            g_ptr_array_add(names, g_strconcat(category_name((Category)category), "s", NULL));
        }
    }
    return words_join(names, last_joint);
}

const char *input_name(ProbeInput input)
{
    static const char *const names[INPUT_SETTING] = {"category",    "distance",  "angle",
                                                     "orientation", "speed",     "colour",
                                                     "own-speed",   "max_speed", "own-colour"};
    const DeclaredSetting *setting = input_setting(input);
    return setting == NULL          ? names[input]
           : setting->field != NULL ? setting->field
                                    : setting->row.name;
}

char *inputs_join(Set inputs, const char *last_joint)
{
    static const char *const words[INPUT_SETTING] = {
        "the thing's category",    "the distance",      "the angle",
        "the thing's orientation", "the thing's speed", "the thing's colour",
        "your own speed",          "`max_speed`",       "your own colour"};
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (ProbeInput input = 0; input < input_count(); input++) {
        if (set_has(inputs, input)) {
            g_ptr_array_add(names, input < INPUT_SETTING
                                       ? g_strdup(words[input])
                                       : g_strdup_printf("`%s`", input_name(input)));
        }
    }
    return words_join(names, last_joint);
}

char *side_words(double angle, const char *straight)
{
    double turn = round(degrees(angle) * 100) / 100;
    if (turn == 0) {
        return g_strdup(straight);
    }
    return g_strdup_printf("%.*g degrees to the %s", fabs(turn) < 100 ? 3 : 4, fabs(turn),
                           turn > 0 ? "right" : "left");
}
