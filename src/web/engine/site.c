/* The assignment that the page was released for, and the files that JavaScript hands over. */
#include "base/files.h"
#include "grader/assignment/folder.h"
#include "web/engine/js.h"

#include <string.h>

/* Path -> GBytes. */
static GHashTable *added;

static GHashTable *file_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

EXPORT(allocate) void *page_allocate(size_t size)
{
    return g_malloc(size);
}

EXPORT(free) void page_free(void *memory)
{
    g_free(memory);
}

EXPORT(add_file) void page_add_file(const char *path, const void *bytes, size_t size)
{
    added = added != NULL ? added : file_table_new();
    g_hash_table_insert(added, g_strdup(path), g_bytes_new(bytes, size));
    if (!g_str_has_prefix(path, "assignment/")) {
        files_add(path, bytes, size);
    }
}

static Assignment *parse_folder(const char *folder, GError **error);

static Assignment *find_parent(G_GNUC_UNUSED const char *name, void *folder, GError **error)
{
    g_autofree char *inside = g_build_filename(folder, HANDOUT_PARENT, NULL);
    return parse_folder(inside, error);
}

static Assignment *parse_folder(const char *folder, GError **error)
{
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    g_autoptr(GHashTable) files = file_table_new();
    GHashTableIter each;
    void *path = NULL;
    void *bytes = NULL;
    for (g_hash_table_iter_init(&each, added); g_hash_table_iter_next(&each, &path, &bytes);) {
        if (g_str_has_prefix(path, prefix)) {
            g_hash_table_insert(files, g_strdup((char *)path + strlen(prefix)), g_bytes_ref(bytes));
        }
    }
    return assignment_parse(folder, files, find_parent, (void *)folder, error);
}

const Assignment *site_use_assignment(void)
{
    g_autoptr(GError) error = NULL;
    Assignment *assignment = parse_folder("assignment", &error);
    if (assignment == NULL) {
        js_give_up(error->message);
    }
    assignment_use(assignment);
    return assignment;
}
