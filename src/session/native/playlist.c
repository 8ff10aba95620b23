#include "session/native/playlist.h"

#include "base/error.h"
#include "base/paths.h"
#include "text/text.h"
#include "world/read.h"

#include <string.h>

enum { TITLE_FILE_LIMIT = 1 << 16, TITLE_CHARACTERS = 120 };

PlaylistItem *item_new(const char *path)
{
    PlaylistItem *item = g_new0(PlaylistItem, 1);
    item->path = g_strdup(path);
    return item;
}

static void item_free(gpointer data)
{
    PlaylistItem *item = data;
    g_free(item->path);
    g_free(item->brain);
    g_free(item->title);
    g_clear_pointer(&item->kept, document_free);
    g_free(item);
}

GPtrArray *playlist_new(void)
{
    return g_ptr_array_new_with_free_func(item_free);
}

static char *file_in(const char *folder, const char *stem, const char *ending)
{
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static char *title_in(const char *folder, const char *stem)
{
    g_autofree char *path = file_in(folder, stem, ".txt");
    g_autofree char *text = path != NULL ? text_read(path, TITLE_FILE_LIMIT, NULL) : NULL;
    if (text == NULL || *g_strstrip(text) == '\0') {
        return NULL;
    }
    g_autofree char *line = text_clean(text, strcspn(text, "\n"), TITLE_FILE_LIMIT);
    g_strchomp(line);
    return g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), TITLE_CHARACTERS));
}

static PlaylistItem *item_of_subfolder(const char *folder)
{
    g_autofree char *story = file_in(folder, "story", ".xml");
    if (story == NULL) {
        return NULL;
    }
    PlaylistItem *item = item_new(story);
    item->brain = file_in(folder, "flocker", ".c");
    item->title = title_in(folder, "title");
    item->title = item->title != NULL ? item->title : g_filename_display_basename(folder);
    item->foreign = true;
    return item;
}

static PlaylistItem *item_of_entry(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return item_of_subfolder(path);
    }
    const char *ending = strrchr(name, '.');
    if (ending == NULL || g_ascii_strcasecmp(ending, ".xml") != 0 ||
        !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return NULL;
    }
    g_autofree char *stem = g_strndup(name, (size_t)(ending - name));
    PlaylistItem *item = item_new(path);
    item->brain = file_in(folder, stem, ".c");
    item->foreign = item->brain != NULL;
    item->brain = item->foreign ? item->brain : file_in(folder, "flocker", ".c");
    item->title = title_in(folder, stem);
    return item;
}

static char *sort_key(const char *name)
{
    g_autofree char *shown = g_filename_display_name(name);
    return g_utf8_collate_key_for_filename(shown, -1);
}

static int by_name(gconstpointer a, gconstpointer b)
{
    g_autofree char *first = sort_key(*(char *const *)a);
    g_autofree char *second = sort_key(*(char *const *)b);
    return strcmp(first, second);
}

/* Each line names a world in the folder, or else a shipped one. */
static bool add_listed(GPtrArray *playlist, const char *folder, const char *list, GError **error)
{
    g_autofree char *text = text_read(list, TITLE_FILE_LIMIT, error);
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    guint before = playlist->len;
    for (int i = 0; lines[i] != NULL; i++) {
        if (*g_strstrip(lines[i]) == '\0' || *lines[i] == '#') {
            continue;
        }
        PlaylistItem *item = item_of_entry(folder, lines[i]);
        g_autofree char *path = item == NULL ? world_locate(lines[i], error) : NULL;
        if (item == NULL && path == NULL) {
            g_prefix_error(error, "%s:%d: ", list, i + 1);
            return false;
        }
        g_ptr_array_add(playlist, item != NULL ? item : item_new(path));
    }
    return text != NULL && (playlist->len > before || fail(error, "%s: it names no world", list));
}

static bool add_folder(GPtrArray *playlist, const char *folder, GError **error)
{
    g_autofree char *list = file_in(folder, "playlist", ".txt");
    if (list != NULL) {
        return add_listed(playlist, folder, list, error);
    }
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (listing == NULL) {
        return false;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing)) != NULL;) {
        if (name[0] != '.') {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, by_name);
    guint before = playlist->len;
    for (guint i = 0; i < names->len; i++) {
        PlaylistItem *item = item_of_entry(folder, g_ptr_array_index(names, i));
        if (item != NULL) {
            g_ptr_array_add(playlist, item);
        }
    }
    return playlist->len > before ||
           fail(error, "%s: this folder has no .xml file, and no subfolder with a story.xml",
                folder);
}

bool playlist_add(GPtrArray *playlist, const char *name, GError **error)
{
    if (g_file_test(name, G_FILE_TEST_IS_DIR)) {
        return add_folder(playlist, name, error);
    }
    if (g_str_equal(name, READY_LECTURE)) {
        g_autofree char *shipped = paths_data("worlds/" READY_LECTURE);
        return add_folder(playlist, shipped, error);
    }
    g_autofree char *path = world_locate(name, error);
    if (path != NULL) {
        g_ptr_array_add(playlist, item_new(path));
    }
    return path != NULL;
}
