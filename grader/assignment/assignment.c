#include "grader/assignment/assignment.h"

#include "base/error.h"
#include "text/text.h"

#include <string.h>

void assignment_free(Assignment *assignment)
{
    if (assignment != NULL) {
        assignment_free(assignment->parent);
        g_hash_table_unref(assignment->files);
        g_free(assignment->folder);
        g_free(assignment->solution);
        g_free(assignment->solution_with_readings);
        g_free(assignment);
    }
}

void assignment_use(Assignment *assignment)
{
    static Assignment *declared;
    declared_use(&assignment->declared);
    assignment_free(declared);
    declared = assignment;
}

/* The nearest that has the file, or NULL. */
static const Assignment *holder_of(const Assignment *assignment, const char *path)
{
    while (assignment != NULL && !g_hash_table_contains(assignment->files, path)) {
        assignment = assignment->parent;
    }
    return assignment;
}

GBytes *assignment_file(const Assignment *assignment, const char *path)
{
    const Assignment *holder = holder_of(assignment, path);
    return holder != NULL ? g_hash_table_lookup(holder->files, path) : NULL;
}

char *assignment_path(const Assignment *assignment, const char *path)
{
    const Assignment *holder = holder_of(assignment, path);
    return g_build_filename((holder != NULL ? holder : assignment)->place, path, NULL);
}

char *assignment_text(const Assignment *assignment, const char *path, GError **error)
{
    g_autofree char *name = assignment_path(assignment, path);
    GBytes *bytes = assignment_file(assignment, path);
    if (bytes == NULL) {
        fail(error, "%s: there is no such file", name);
        return NULL;
    }
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return text_decode(name, size > 0 ? data : "", size, error);
}

GPtrArray *assignment_list(const Assignment *assignment, const char *pattern)
{
    GPtrArray *paths = g_ptr_array_new();
    for (const Assignment *each = assignment; each != NULL; each = each->parent) {
        GHashTableIter files;
        g_hash_table_iter_init(&files, each->files);
        for (void *path = NULL; g_hash_table_iter_next(&files, &path, NULL);) {
            if (holder_of(assignment, path) == each && g_pattern_match_simple(pattern, path)) {
                g_ptr_array_add(paths, path);
            }
        }
    }
    g_ptr_array_sort(paths, text_compare);
    return paths;
}

World *assignment_world(const Assignment *assignment, const char *name, const Overrides *overrides,
                        GError **error)
{
    g_autofree char *path = g_strconcat("worlds/", name, ".xml", NULL);
    g_autofree char *file = assignment_path(assignment, path);
    g_autofree char *text = assignment_text(assignment, path, error);
    World *world = text != NULL ? world_parse(file, text, overrides, error) : NULL;
    if (world != NULL) { /* a grade must not depend on where the folder lies */
        g_free(world->name);
        world->name = g_strdup(name);
    }
    return world;
}

char *assignment_digest(const Assignment *assignment)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (const Assignment *each = assignment; each != NULL; each = each->parent) {
        g_checksum_update(sum, (const guchar *)(each->is_varied ? each->solution : ""), -1);
        g_autoptr(GPtrArray) paths = assignment_list(each, "*");
        for (guint i = 0; i < paths->len; i++) {
            const char *path = paths->pdata[i];
            if (!g_str_equal(path, README_FILE) && !g_str_has_prefix(path, "images/")) {
                size_t size = 0;
                const guchar *data = g_bytes_get_data(assignment_file(each, path), &size);
                g_autofree char *head = g_strdup_printf("%s %zu\n", path, size);
                g_checksum_update(sum, (const guchar *)head, -1);
                g_checksum_update(sum, data, (gssize)size);
            }
        }
    }
    return g_strdup(g_checksum_get_string(sum));
}

const Part *assignment_part(const Assignment *assignment, const char *name)
{
    for (size_t i = 0; i < assignment->part_count; i++) {
        if (g_ascii_strcasecmp(assignment->parts[i].name, name) == 0) {
            return &assignment->parts[i];
        }
    }
    return NULL;
}
