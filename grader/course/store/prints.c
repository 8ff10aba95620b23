#include "grader/course/store/store.h"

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

GBytes *prints_of_world(const Assignment *assignment, const World *world,
                        const SubmissionFile *file)
{
    g_autofree char *xml = assignment_starter(assignment, file->role, NULL);
    g_autoptr(World) starter = xml != NULL ? world_parse(file->role, xml, NULL, NULL) : NULL;
    g_autoptr(GHashTable) given = prints_in(starter);
    g_autoptr(GHashTable) own = prints_in(world);
    g_autoptr(GList) each = g_hash_table_get_keys(own);
    g_autoptr(GArray) prints = g_array_new(FALSE, FALSE, sizeof(int));
    for (const GList *item = each; item != NULL; item = item->next) {
        int print = GPOINTER_TO_INT(item->data);
        if (!g_hash_table_contains(given, item->data)) {
            g_array_append_val(prints, print);
        }
    }
    g_array_sort(prints, compare_prints);
    if (prints->len < LEAST_AGENTS) {
        int whole = (int)(g_bytes_hash(file->bytes) >> 1);
        return g_bytes_new(&whole, sizeof whole);
    }
    return g_bytes_new(prints->data, sizeof(int) * MIN(prints->len, MOST_PRINTS));
}

unsigned prints_percent_shared(GBytes *a, GBytes *b)
{
    if (a == NULL || b == NULL) {
        return 0;
    }
    const int *first = g_bytes_get_data(a, NULL);
    const int *second = g_bytes_get_data(b, NULL);
    size_t first_count = g_bytes_get_size(a) / sizeof(int);
    size_t second_count = g_bytes_get_size(b) / sizeof(int);
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < first_count && j < second_count;) {
        int order = compare_prints(&first[i], &second[j]);
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return (unsigned)(100 * shared / MAX(MAX(first_count, second_count), 1));
}
