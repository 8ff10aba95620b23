/* Releasing a site into a folder that had another, or that a killed release left. */
#include "grader/publish/bundles/release.h"
#include "text/text.h"

static FileSet *site_of(const char *paths)
{
    FileSet *site = file_set_new();
    g_auto(GStrv) each = g_strsplit(paths, " ", -1);
    for (char **path = each; *path != NULL; path++) {
        file_set_add_text(site, *path, "{\"files\": [\"samples/fo1.zip\", \"index.html\"]}");
    }
    return site;
}

static void assert_holds(const char *folder, const char *expected)
{
    g_autoptr(GPtrArray) names = folder_list_files(folder);
    g_ptr_array_sort(names, text_compare);
    g_ptr_array_add(names, NULL);
    g_autofree char *all = g_strjoinv(" ", (char **)names->pdata);
    g_assert_cmpstr(all, ==, expected);
}

static void test_an_earlier_site_goes(void)
{
    g_autofree char *folder = file_make_scratch(NULL);
    g_autoptr(FileSet) first = site_of("CNAME index.html samples/fo1.zip site.json");
    g_autoptr(FileSet) second = site_of("index.html samples/fear.zip site.json");
    g_autoptr(FileSet) third = site_of("index.html site.json");
    g_assert_true(file_set_save(first, folder, NULL)); /* as a release with no journal left it */
    g_assert_true(web_may_write(folder, NULL) && web_save(second, folder, NULL));
    assert_holds(folder, "CNAME index.html samples/fear.zip site.json");
    g_assert_true(web_save(third, folder, NULL));
    assert_holds(folder, "CNAME index.html site.json");
    file_remove_tree(folder);
}

static void test_a_first_release_that_stops_is_carried_on(void)
{
    g_autofree char *folder = file_make_scratch(NULL);
    /* No file can lie below a file, so this stops before it has written site.json. */
    g_autoptr(FileSet) stopping = site_of("gallery gallery/a.png site.json");
    g_autoptr(FileSet) whole = site_of("index.html site.json");
    g_assert_false(web_save(stopping, folder, NULL));
    assert_holds(folder, "gallery");
    g_assert_true(web_may_write(folder, NULL) && web_save(whole, folder, NULL));
    assert_holds(folder, "index.html site.json");
    file_remove_tree(folder);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/site/earlier", test_an_earlier_site_goes);
    g_test_add_func("/site/stopped", test_a_first_release_that_stops_is_carried_on);
    return g_test_run();
}
