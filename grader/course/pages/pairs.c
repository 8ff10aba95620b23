#include "grader/course/pages/pages.h"

#include "grader/course/pages/page.h"
#include "grader/course/pages/similar.h"
#include "grader/course/store/store.h"
#include "sheet/sheet.h"

enum { MOST_PAIR_PAGES = 40, LEAST_WORLD_PERCENT = 75 };

static void add_row(GString *csv, const Pair *pair, const char *file)
{
    csv_add_text(csv, pair->first->name);
    csv_add_text(csv, pair->first->id);
    csv_add_text(csv, pair->second->name);
    csv_add_text(csv, pair->second->id);
    g_string_append_printf(csv, ",%u,%s,%s\n", pair->percent,
                           pair->twins > 0 ? points_text(pair->twins).text : "", file);
}

static Data *add_pair(Data *page, const Pair *pair, const char *element)
{
    Data *node = data_add(page, element);
    data_set(node, "first", pair->first->slug);
    data_set(node, "second", pair->second->slug);
    data_set_number(node, "percent", pair->percent);
    data_set_number(node, "twins", pair->twins);
    return node;
}

static bool write_pair(Folder *folder, const Similarity *similarity, guint index, Data *index_page,
                       GError **error)
{
    const Pair *pair = &g_array_index(similarity->pairs, Pair, index);
    g_autoptr(Data) page = page_new(pair->first->assignment, "../");
    Data *node = add_pair(page, pair, "pair");
    for (int side = 0; side < 2; side++) {
        Data *program = data_add(node, "program");
        data_set(program, "author", (side == 0 ? pair->first : pair->second)->label);
        similar_describe(program, similarity, pair, side);
    }
    g_autofree char *path = g_strdup_printf("similar/%u.html", index + 1);
    data_set(add_pair(index_page, pair, "pair"), "page", path);
    return page_write(folder, path, "pages/pair.xsl", page, error);
}

/* Groups the students by their world for this part. Each is paired with the first of their group,
 * unless the two are in one team. */
static void add_alike_worlds(Data *page, GString *csv, const Roster *roster, size_t part)
{
    const GPtrArray *students = roster->students;
    g_autofree char *file = g_strconcat(mark_name(roster->assignment, part), ".xml", NULL);
    g_autofree bool *is_grouped = g_new0(bool, students->len);
    for (guint i = 0; i < students->len; i++) {
        const Student *first = students->pdata[i];
        bool has_world = first->grade != NULL && first->grade->parts[part].prints != NULL;
        for (guint j = i + 1; has_world && !is_grouped[i] && j < students->len; j++) {
            Pair pair = {.first = first, .second = students->pdata[j]};
            if (pair.second->grade != NULL && !is_grouped[j]) {
                pair.percent = prints_percent_shared(first->grade->parts[part].prints,
                                                     pair.second->grade->parts[part].prints);
                is_grouped[j] = pair.percent >= LEAST_WORLD_PERCENT;
            }
            if (pair.percent >= LEAST_WORLD_PERCENT &&
                (first->team == NULL || g_strcmp0(first->team, pair.second->team) != 0)) {
                data_set(add_pair(page, &pair, "alike"), "file", file);
                add_row(csv, &pair, file);
            }
        }
    }
}

bool pairs_write(Folder *folder, const Roster *roster, Data *index_page, GError **error)
{
    g_autoptr(Similarity) similarity = similar_find(roster);
    g_autoptr(GString) csv =
        g_string_new("name,id,other_name,other_id,percent,students_with_this_code,file\n");
    data_set_number(index_page, "pairs", similarity->pairs->len);
    for (guint i = 0; i < similarity->pairs->len; i++) {
        add_row(csv, &g_array_index(similarity->pairs, Pair, i), "flocker.c");
        if (i < MOST_PAIR_PAGES && !write_pair(folder, similarity, i, index_page, error)) {
            return false;
        }
    }
    for (size_t part = 0; part < roster->assignment->part_count; part++) {
        add_alike_worlds(index_page, csv, roster, part);
    }
    return folder_put_text(folder, "similar.csv", csv->str, error);
}
