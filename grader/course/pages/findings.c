#include "grader/course/pages/findings.h"

#include "grader/course/pages/html.h"

#include <string.h>

enum { MOST_SHOWN = 25 };

typedef struct {
    char *heading;       /* "separation: direction: mirrors the angle" */
    const char *example; /* what the first of them was told; may be "" */
    GPtrArray *students;
} FindingGroup;

static void group_free(void *data)
{
    FindingGroup *group = data;
    g_ptr_array_unref(group->students);
    g_free(group->heading);
    g_free(group);
}

static void note(GHashTable *groups, const char *finding, Student *student)
{
    size_t length = strcspn(finding, "\n");
    g_autofree char *heading = g_strndup(finding, length);
    FindingGroup *group = g_hash_table_lookup(groups, heading);
    if (group == NULL) {
        group = g_new(FindingGroup, 1);
        *group = (FindingGroup){g_strdup(heading), finding + length + (finding[length] != '\0'),
                                g_ptr_array_new()};
        g_hash_table_insert(groups, group->heading, group);
    }
    if (!g_ptr_array_find(group->students, student, NULL)) {
        g_ptr_array_add(group->students, student);
    }
}

static int commonest_first(const void *a, const void *b)
{
    const FindingGroup *first = a;
    const FindingGroup *second = b;
    int order = (int)second->students->len - (int)first->students->len;
    return order != 0 ? order : strcmp(first->heading, second->heading);
}

static void put_group(GString *html, const FindingGroup *group, guint most)
{
    g_auto(GStrv) words = g_strsplit(group->heading, ": ", 3);
    if (g_strv_length(words) < 3) {
        return;
    }
    html_put(
        html,
        "<details><summary><b>%u</b><i style=\"--part:%s\"></i><span><span class=tag>%s</span> %s "
        "<span class=hint>%s%s</span></span></summary><p>",
        group->students->len, points_text((double)group->students->len / most).text, words[0],
        words[2], *words[1] != '\0' ? "· " : "", words[1]);
    for (guint i = 0; i < group->students->len; i++) {
        g_string_append(html, i > 0 ? " · " : "");
        html_put_name(html, group->students->pdata[i], "");
    }
    if (*group->example != '\0') {
        html_put(html, "<p class=hint>The first of them is told: <q>%s</q>", group->example);
    }
    g_string_append(html, "</details>\n");
}

void findings_put(GString *html, const Roster *roster)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, group_free);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        const Result *result = student->result;
        for (size_t j = 0; result != NULL && result->findings[j] != NULL; j++) {
            note(groups, result->findings[j], student);
        }
        if (result != NULL && result->code_status == CODE_DOES_NOT_COMPILE) {
            note(groups, "code: : does not compile", student);
        } else if (result != NULL && result->has_fault) {
            note(groups, "code: : crashes or is stopped", student);
        }
    }
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(groups), commonest_first);
    html_put(html,
             "<section id=mistakes class=card><h2>What to teach again</h2><p class=hint>%s</p>\n",
             sorted != NULL ? "The commonest findings. Open one to see who has it."
                            : "The grader found no mistake in anyone's code.");
    guint shown = 0;
    for (const GList *item = sorted; item != NULL && shown++ < MOST_SHOWN; item = item->next) {
        put_group(html, item->data, ((const FindingGroup *)sorted->data)->students->len);
    }
    if (g_hash_table_size(groups) > MOST_SHOWN) {
        html_put(html, "<p class=hint>%u rarer ones are only on the students' pages.</p>",
                 g_hash_table_size(groups) - MOST_SHOWN);
    }
    g_string_append(html, "</section>\n");
}
