#include "grader/course/term/decisions.h"

#include "grader/course/term/history.h"

#include <string.h>

static char *key_of(const Student *student, MarksColumn column)
{
    return g_strconcat("decision on ", marks_heading(student->assignment, column), NULL);
}

GStrv decision_get(GKeyFile *history, const Student *student, MarksColumn column)
{
    g_autofree char *group = history_group(student);
    g_autofree char *key = key_of(student, column);
    gsize length = 0;
    g_auto(GStrv) kept = g_key_file_get_string_list(history, group, key, &length, NULL);
    GStrv decision = g_new0(char *, DECISION_LENGTH + 1);
    for (gsize i = 0; i < DECISION_LENGTH; i++) {
        decision[i] = g_strdup(i < length ? kept[i] : "");
    }
    return decision;
}

void decision_set(GKeyFile *history, const Student *student, MarksColumn column, int field,
                  const char *text)
{
    g_autofree char *group = history_group(student);
    g_autofree char *key = key_of(student, column);
    g_auto(GStrv) decision = decision_get(history, student, column);
    g_free(decision[field]);
    decision[field] = g_strdup(text);
    g_key_file_set_string_list(history, group, key, (const char *const *)decision, DECISION_LENGTH);
}

void decisions_notice_edits(GKeyFile *history, const Roster *roster, const char *saved)
{
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        for (MarksColumn column = 0; column <= MARKS_COMMENT; column++) {
            if (marks_heading(roster->assignment, column) == NULL) {
                continue;
            }
            g_auto(GStrv) last = decision_get(history, student, column);
            g_autofree char *value = marks_text(&student->marks, column);
            if (strcmp(value, last[DECIDED_VALUE]) != 0) {
                decision_set(history, student, column, DECIDED_VALUE, value);
                /* The edit came after the decision that it replaced, whatever the clocks say. */
                if (strcmp(saved, last[DECIDED_TIME]) > 0) {
                    decision_set(history, student, column, DECIDED_TIME, saved);
                }
            }
        }
    }
}
