#include "base/disk.h"

#include "base/error.h"
#include "base/output.h"

#include <errno.h>
#include <glib/gstdio.h>

GBytes *file_bytes(const char *path)
{
    char *data = NULL;
    gsize size = 0;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                   g_file_get_contents(path, &data, &size, NULL)
               ? g_bytes_new_take(data, size)
               : NULL;
}

bool file_holds(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) held = file_bytes(path);
    return held != NULL && bytes != NULL ? g_bytes_equal(held, bytes) : held == bytes;
}

bool file_make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           fail(error, "%s: cannot write: %s", path, g_strerror(errno));
}

char *file_make_scratch(GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_tmp_dir(), "flockwork-XXXXXX", NULL);
    if (g_mkdtemp(folder) == NULL) {
        fail(error, "%s: cannot make a folder there: %s", g_get_tmp_dir(), g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&folder);
}

bool file_copy(const char *from, const char *to, GError **error)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    return g_file_get_contents(from, &data, &size, error) &&
           output_write_file(to, data, size, error);
}

static bool is_real_folder(const char *path)
{
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && files_kind(path) == FILE_FOLDER;
}

bool file_copy_tree(const char *from, const char *to, GError **error)
{
    if (!is_real_folder(from)) {
        return file_copy(from, to, error);
    }
    g_autoptr(GDir) folder = g_dir_open(from, 0, error);
    bool copied = folder != NULL && file_make_folder(to, error);
    for (const char *name = NULL; copied && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *inner_from = g_build_filename(from, name, NULL);
        g_autofree char *inner_to = g_build_filename(to, name, NULL);
        copied = file_copy_tree(inner_from, inner_to, error);
    }
    return copied;
}

void file_remove_tree(const char *path)
{
    g_auto(GStrv) names = is_real_folder(path) ? files_list(path) : NULL;
    for (char **name = names; name != NULL && *name != NULL; name++) {
        g_autofree char *inner = g_build_filename(path, *name, NULL);
        file_remove_tree(inner);
    }
    g_remove(path);
}

static void list_below(const char *top, const char *relative, GPtrArray *paths)
{
    g_autofree char *folder = g_build_filename(top, relative, NULL);
    g_auto(GStrv) names = files_list(folder);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *whole = g_build_filename(folder, *name, NULL);
        g_autofree char *path = g_build_filename(relative, *name, NULL);
        if (**name != '.' && g_file_test(whole, G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        } else if (**name != '.' && is_real_folder(whole)) {
            list_below(top, path, paths);
        }
    }
}

GPtrArray *folder_list_files(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    list_below(folder, "", paths);
    return paths;
}
