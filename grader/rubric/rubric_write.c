#include "grader/rubric/rubric.h"

#include "base/number.h"

static void write_readings(GString *text, const Rubric *rubric, size_t part)
{
    const Part *row = &rubric->assignment->parts[part];
    for (size_t i = 0; i < row->reading_count; i++) {
        g_string_append_printf(text, "#   %s: it %s\n", row->readings[i].name,
                               row->readings[i].words);
    }
    g_string_append_printf(text, "%s readings", row->name);
    const char *separator = " = ";
    for (unsigned i = 0; i < row->reading_count; i++) {
        if ((rubric->readings[part] >> i & 1) != 0) {
            g_string_append_printf(text, "%s%s", separator, row->readings[i].name);
            separator = ", ";
        }
    }
    g_string_append_c(text, '\n');
}

char *rubric_to_text(const Rubric *rubric, bool with_seed)
{
    GString *text = g_string_new("# A flockwork rubric. Edit a copy, and name it with --rubric.\n"
                                 "version = 1\n\n# Points.\n");
    const Assignment *assignment = rubric->assignment;
    for (size_t part = 0; part < assignment->part_count; part++) {
        g_string_append_printf(text, "%s = %s\n", assignment->parts[part].name,
                               number_text(rubric->points[part]).text);
    }

    g_autoptr(GString) by_hand = g_string_new(NULL);
    for (size_t part = 0; part < assignment->part_count; part++) {
        if (rubric->by_hand[part]) {
            g_string_append_printf(by_hand, "%s%s", by_hand->len > 0 ? ", " : "",
                                   assignment->parts[part].name);
        }
    }
    g_string_append_printf(text, "\n# The parts whose points only a person gives.\nby hand = %s\n",
                           by_hand->len > 0 ? by_hand->str : "none");

    const char *heading = "\n# The readings of each force that earn all the points.\n";
    for (size_t part = 0; part < assignment->declared.force_count; part++) {
        if (assignment->parts[part].reading_count > 1) {
            g_string_append(text, heading);
            heading = "";
            write_readings(text, rubric, part);
        }
    }
    g_string_append(text, "\n# graded, or free to accept any pull in the right direction.\n");
    for (size_t part = 0; part < assignment->declared.force_count; part++) {
        g_string_append_printf(text, "%s weight = %s\n", assignment->parts[part].name,
                               rubric->free_weight[part] ? "free" : "graded");
    }

    g_string_append(text, "\n# A secret number or phrase to make hidden probes from. With none,\n"
                          "# `class` and the platforms' graders make a seed of their own.\n");
    if (with_seed && rubric->has_seed) {
        g_string_append_printf(text, "seed = %" G_GUINT64_FORMAT "\n", rubric->seed);
    } else {
        g_string_append(text, "seed = none\n");
    }
    g_string_append_printf(
        text,
        "\n# secret, or shown to let a report describe one that failed.\n"
        "hidden probes = %s\n"
        "\n# shown, or secret to leave students to find the line of each fault.\n"
        "lines = %s\n"
        "\n# On Gradescope: visible, hidden, after_due_date or "
        "after_published.\nvisibility = %s\n",
        rubric->show_hidden ? "shown" : "secret", rubric->hides_lines ? "secret" : "shown",
        visibility_names[rubric->visibility]);
    return g_string_free(text, FALSE);
}

char *rubric_term_to_text(const Rubric *rubric)
{
    GString *text = g_string_new("\n# For `flockwork class`. No bundle gets these lines.\n");
    for (guint i = 0; i < rubric->term_lines->len; i++) {
        g_string_append_printf(text, "%s\n", g_array_index(rubric->term_lines, RubricLine, i).text);
    }
    if (rubric->term_lines->len == 0) {
        g_string_append(text, "#   due = 2031-03-14 23:59 America/New_York\n"
                              "#   late penalty = 10% a day, at most 50%\n"
                              "#   grace days = 1\n"
                              "#   extension Ann Example = 2 days\n"
                              "#   markers = Kim, Lee\n");
    }
    return g_string_free(text, FALSE);
}
