#include "grader/course/pages/alike.h"

#include "grader/course/store/prints.h"
#include "sheet/sheet.h"

enum { LEAST_PERCENT = 75 };

static void find_for_part(const Roster *roster, size_t part, GArray *alike)
{
    const GPtrArray *students = roster->students;
    g_autofree bool *is_grouped = g_new0(bool, students->len);
    for (guint i = 0; i < students->len; i++) {
        const Student *first = students->pdata[i];
        bool has_world = first->result != NULL && first->result->parts[part].prints->len > 0;
        for (guint j = i + 1; has_world && !is_grouped[i] && j < students->len; j++) {
            const Student *other = students->pdata[j];
            AlikeWorld pair = {first, other, part, 0};
            if (other->result != NULL && !is_grouped[j]) {
                pair.percent = prints_percent_shared(first->result->parts[part].prints,
                                                     other->result->parts[part].prints);
                is_grouped[j] = pair.percent >= LEAST_PERCENT;
            }
            if (pair.percent >= LEAST_PERCENT &&
                (first->team == NULL || g_strcmp0(first->team, other->team) != 0)) {
                g_array_append_val(alike, pair);
            }
        }
    }
}

GArray *alike_find(const Roster *roster)
{
    GArray *alike = g_array_new(FALSE, FALSE, sizeof(AlikeWorld));
    for (size_t part = 0; part < assignment_in_use()->part_count; part++) {
        find_for_part(roster, part, alike);
    }
    return alike;
}

char *alike_table(const char *code_table, const GArray *alike)
{
    GString *csv = g_string_new(code_table);
    for (guint i = 0; i < alike->len; i++) {
        const AlikeWorld *pair = &g_array_index(alike, AlikeWorld, i);
        csv_add_text(csv, pair->first->name);
        csv_add_text(csv, pair->first->id);
        csv_add_text(csv, pair->other->name);
        csv_add_text(csv, pair->other->id);
        g_string_append_printf(csv, ",%u,,%s.xml\n", pair->percent, mark_name(pair->part));
    }
    return g_string_free(csv, FALSE);
}
