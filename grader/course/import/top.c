#include "grader/course/import/top.h"

#include <string.h>

enum { SAMPLE_SIZE = 4 };

static void top_free(void *data)
{
    Top *top = data;
    g_ptr_array_unref(top->below);
    g_free(top->name);
    g_free(top);
}

/* The length of its first `depth` parts; 0 for a folder that has fewer. */
static size_t length_at(const ListedItem *item, const char *path, size_t depth)
{
    size_t length = strcspn(path, "/");
    size_t parts = 1;
    for (; parts != depth && path[length] != '\0'; parts++) {
        length += 1 + strcspn(path + length + 1, "/");
    }
    return parts == depth || !item->is_folder ? length : 0;
}

static GPtrArray *list_tops(Listing *listing, const GPtrArray *items, size_t skipped, size_t depth)
{
    GPtrArray *tops = g_ptr_array_new_with_free_func(top_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < items->len; i++) {
        ListedItem *item = items->pdata[i];
        const char *path = item->name + skipped;
        g_autofree char *name = g_strndup(path, length_at(item, path, depth));
        if (*name == '\0') {
            continue;
        }
        Top *top = g_hash_table_lookup(by_name, name);
        if (top == NULL) {
            top = g_new0(Top, 1);
            *top = (Top){.listing = listing,
                         .name = g_strdup(name),
                         .below = g_ptr_array_new(),
                         .path_length = skipped + strlen(name)};
            g_ptr_array_add(tops, top);
            g_hash_table_insert(by_name, top->name, top);
        }
        if (top->self == NULL && strcmp(name, path) == 0) {
            top->self = item;
            top->is_link = !item->is_folder && !item->is_file;
        } else {
            g_ptr_array_add(top->below, item);
        }
        top->is_folder = top->is_folder || item->is_folder || strcmp(name, path) != 0;
    }
    for (guint i = 0; i < tops->len; i++) {
        Top *top = tops->pdata[i];
        g_auto(Name) name = names_parse(top->name);
        top->type = top->is_folder ? NAME_OTHER : name.type;
        top->is_asked_for = !top->is_folder && names_is_asked_for(listing->assignment, &name);
    }
    return tops;
}

GPtrArray *tops_of_listing(Listing *listing, size_t depth)
{
    return list_tops(listing, listing->items, 0, depth);
}

GPtrArray *tops_inside(const Top *folder, size_t depth)
{
    /* An archive may have one name twice. */
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < folder->below->len; i++) {
        if (((const ListedItem *)folder->below->pdata[i])->name[folder->path_length] == '/') {
            g_ptr_array_add(items, folder->below->pdata[i]);
        }
    }
    return list_tops(folder->listing, items, folder->path_length + 1, depth);
}

GPtrArray *tops_recut(const GPtrArray *tops, size_t depth)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < tops->len; i++) {
        const Top *top = tops->pdata[i];
        if (top->self != NULL) {
            g_ptr_array_add(items, top->self);
        }
        g_ptr_array_extend(items, top->below, NULL, NULL);
    }
    const Top *first = tops->pdata[0];
    return list_tops(first->listing, items, first->path_length - strlen(first->name), depth);
}

bool top_could_be_work(const Top *top)
{
    return top->is_folder || top->is_link || top->type == NAME_ARCHIVE || top->type == NAME_C;
}

char *tops_sample(const GPtrArray *tops)
{
    GString *sample = g_string_new(NULL);
    for (guint i = 0; i < MIN(tops->len, SAMPLE_SIZE); i++) {
        const Top *top = tops->pdata[i];
        g_string_append_printf(sample, "%s%s%s", i > 0 ? ", " : "", top->name,
                               top->is_folder ? "/" : "");
    }
    if (tops->len > SAMPLE_SIZE) {
        g_string_append_printf(sample, " and %u more", tops->len - SAMPLE_SIZE);
    }
    return g_string_free(sample, FALSE);
}
