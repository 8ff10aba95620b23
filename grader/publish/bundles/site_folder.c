/* Writes a site into its folder, in place of an earlier one. What a person added there stays. */
#include "base/error.h"
#include "base/output.h"
#include "grader/publish/bundles/parts.h"

#include <glib/gstdio.h>

/* Every file that a release may have left, one a line. It is written before they are, so a release
 * that is killed leaves nothing that the next one does not know of. */
#define JOURNAL ".flockwork-site"

bool web_may_write(const char *folder, GError **error)
{
    g_autofree char *site = g_build_filename(folder, SITE_FILE, NULL);
    g_autofree char *journal = g_build_filename(folder, JOURNAL, NULL);
    g_autoptr(GPtrArray) names = folder_list_files(folder);
    bool is_ours = files_kind(site) == FILE_PLAIN || files_kind(journal) == FILE_PLAIN;
    return (files_kind(folder) != FILE_PLAIN && (names->len == 0 || is_ours)) ||
           fail_as(error, ERROR_USAGE,
                   "%s is there already, and is not an earlier page; give -o a new folder", folder);
}

/* A site with no journal lists its files in site.json. */
static GString *earlier_files(const char *folder, const char *journal)
{
    g_autofree char *lines = NULL;
    GString *files = g_string_new(g_file_get_contents(journal, &lines, NULL, NULL) ? lines : "");
    g_autofree char *site = g_build_filename(folder, SITE_FILE, NULL);
    g_autoptr(JsonParser) parser = json_parser_new();
    if (lines == NULL && json_parser_load_from_file(parser, site, NULL) &&
        json_parser_get_root(parser) != NULL) {
        g_autoptr(JsonNode) found =
            json_path_query("$.files[*]", json_parser_get_root(parser), NULL);
        JsonArray *paths = json_node_get_array(found);
        for (guint i = 0; i < json_array_get_length(paths); i++) {
            g_string_append_printf(files, "%s\n", json_array_get_string_element(paths, i));
        }
    }
    return files;
}

static void remove_outdated(const char *folder, const char *earlier, const FileSet *site)
{
    g_auto(GStrv) ours = g_strsplit(earlier, "\n", -1);
    g_autoptr(GPtrArray) present = folder_list_files(folder);
    for (guint i = 0; i < present->len; i++) {
        const char *name = present->pdata[i];
        if (g_strv_contains((const char *const *)ours, name) && file_set_find(site, name) == NULL) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_remove(path);
        }
    }
}

bool web_save(const FileSet *site, const char *folder, GError **error)
{
    g_autofree char *journal = g_build_filename(folder, JOURNAL, NULL);
    g_autoptr(GString) files = earlier_files(folder, journal);
    size_t earlier = files->len;
    for (guint i = 0; i < site->files->len; i++) {
        g_string_append_printf(files, "%s\n", ((const NamedBytes *)site->files->pdata[i])->path);
    }
    if (!file_make_folder(folder, error) ||
        !output_write_file(journal, files->str, files->len, error) ||
        !file_set_save(site, folder, error)) {
        return false;
    }
    remove_outdated(folder, files->str, site);
    return output_write_file(journal, files->str + earlier, files->len - earlier, error);
}
