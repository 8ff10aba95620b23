#include "grader/course/store/prints.h"

#include "world/read.h"

#include <math.h>

enum { LEAST_AGENTS = 4, MOST_PRINTS = 100 };

static int print_of(const World *world, const Agent *agent)
{
    g_autofree char *place = g_strdup_printf("%d %.0f %.0f", (int)world_profile(world, agent)->kind,
                                             round(agent->x), round(agent->y));
    /* Mixed, so that the lowest prints of a large world are a fair sample of it. */
    return (int)((g_str_hash(place) * 0x9e3779b97f4a7c15ULL) >> 33);
}

static GHashTable *prints_in(const World *world)
{
    GHashTable *prints = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; world != NULL && i < world_start(world)->count; i++) {
        g_hash_table_add(prints, GINT_TO_POINTER(print_of(world, &world_start(world)->agents[i])));
    }
    return prints;
}

static int compare_prints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

GArray *prints_of_world(const World *world, const SubmissionFile *file)
{
    g_autofree char *xml = assignment_starter(assignment_in_use(), file->role, NULL);
    g_autoptr(World) starter = xml != NULL ? world_parse(file->role, xml, NULL, NULL) : NULL;
    g_autoptr(GHashTable) given = prints_in(starter);
    g_autoptr(GHashTable) own = prints_in(world);
    g_autoptr(GList) each = g_hash_table_get_keys(own);
    GArray *prints = g_array_new(FALSE, FALSE, sizeof(int));
    for (const GList *item = each; item != NULL; item = item->next) {
        int print = GPOINTER_TO_INT(item->data);
        if (!g_hash_table_contains(given, item->data)) {
            g_array_append_val(prints, print);
        }
    }
    g_array_sort(prints, compare_prints);
    if (prints->len < LEAST_AGENTS) {
        int whole = (int)(g_bytes_hash(file->bytes) >> 1);
        return g_array_append_val(g_array_set_size(prints, 0), whole);
    }
    return g_array_set_size(prints, MIN(prints->len, MOST_PRINTS));
}

unsigned prints_percent_shared(const GArray *a, const GArray *b)
{
    unsigned shared = 0;
    for (guint i = 0, j = 0; i < a->len && j < b->len;) {
        int order = compare_prints(&g_array_index(a, int, i), &g_array_index(b, int, j));
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return 100 * shared / MAX(MAX(a->len, b->len), 1);
}
