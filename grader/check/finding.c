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

char *categories_join(Set categories, const char *last_joint)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t category = 0; category < CATEGORY_COUNT; category++) {
        if (set_has(categories, category)) {
            g_ptr_array_add(names, g_strconcat(category_word((Category)category), "s", NULL));
        }
    }
    return words_join(names, last_joint);
}

const char *input_name(ProbeInput input)
{
    static const char *const names[INPUT_SETTING] = {[INPUT_COLOR] = "colour",
                                                     [INPUT_OWN_SPEED] = "own-speed",
                                                     [INPUT_OWN_COLOR] = "own-colour",
                                                     [SENSE_OWN_SIGNAL] = "own-signal"};
    const DeclaredSetting *setting = input_setting(input);
    if (setting != NULL) {
        return setting->field != NULL ? setting->field : setting->row.name;
    }
    return names[input] != NULL ? names[input] : sense_field((Sense)input)->name;
}

static char *input_words(ProbeInput input)
{
    if (input >= INPUT_SETTING || input == INPUT_MAX_SPEED || input > INPUT_OWN_COLOR + 1) {
        return g_strdup_printf("`%s`", input_name(input));
    }
    const char *owner = input >= INPUT_OWN_SPEED                          ? "your "
                        : input == INPUT_DISTANCE || input == INPUT_ANGLE ? "the "
                                                                          : "the thing's ";
    return g_strconcat(owner, sense_field((Sense)input)->words, NULL);
}

char *inputs_join(Set inputs, const char *last_joint)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (ProbeInput input = 0; input < input_count(); input++) {
        if (set_has(inputs, input)) {
            g_ptr_array_add(names, input_words(input));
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
