#include "grader/publish/bundles/students.h"

#include "base/error.h"
#include "base/paths.h"
#include "grader/publish/bundles/sources.h"
#include "grader/publish/handout/leaks.h"

typedef struct {
    const FileSet *tree;
    const char *folder; /* Where the page lies, with the top of the tree as "/". */
} PagePlace;

static gboolean mend_link(const GMatchInfo *link, GString *page, gpointer data)
{
    const PagePlace *place = data;
    g_autofree char *whole = g_match_info_fetch(link, 0);
    g_autofree char *words = g_match_info_fetch(link, 1);
    g_autofree char *target = g_match_info_fetch(link, 2);
    g_autofree char *path = g_canonicalize_filename(target, place->folder);
    if (file_set_find(place->tree, path + 1) != NULL) {
        g_string_append(page, whole);
    } else if (whole[0] != '!') {
        g_string_append(page, words);
    }
    return FALSE;
}

/* A link to a page that stays behind becomes plain words, and such a picture goes. */
static void mend_links(FileSet *tree)
{
    g_autoptr(GRegex) link =
        g_regex_new("!?\\[([^][]*)\\]\\(([^()#: ]+)(?:#[^()]*)?\\)", 0, 0, NULL);
    for (guint i = 0; i < tree->files->len; i++) {
        const NamedBytes *file = tree->files->pdata[i];
        g_autofree char *page =
            g_pattern_match_simple("docs/*.md", file->path) ? bytes_as_text(file->bytes) : NULL;
        if (page != NULL) {
            g_autofree char *path = g_strdup(file->path);
            g_autofree char *folder = g_build_filename("/", path, "..", NULL);
            PagePlace place = {tree, folder};
            g_autofree char *mended =
                g_regex_replace_eval(link, page, -1, 0, 0, mend_link, &place, NULL);
            file_set_add_text(tree, path, mended);
        }
    }
}

static bool add_secret_files(Secrets *secrets, const char *folder, const char *pattern,
                             GError **error)
{
    g_autofree char *path = paths_data(folder);
    g_autoptr(GPtrArray) names = folder_list_files(path);
    g_autoptr(FileSet) files = file_set_new();
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *source = paths_data(name);
        if (g_regex_match_simple(pattern, name, G_REGEX_RAW, 0)) {
            if (!file_set_add_file(files, name, source, error)) {
                return false;
            }
            secrets_add_file(secrets, name, file_set_find(files, name));
        }
    }
    return true;
}

/* This does not rely on how the files were chosen. */
bool students_check_for_leaks(const FileSet *tree, const Rubric *rubric, const char *seed_phrase,
                              GError **error)
{
    g_autoptr(Secrets) secrets = secrets_new(rubric->assignment, error);
    if (secrets == NULL || !add_secret_files(secrets, "worlds/demo", "", error) ||
        !add_secret_files(secrets, "grader/assignments", "/solution/", error) ||
        !add_secret_files(secrets, "docs/images", "split|stuck|story", error)) {
        return false;
    }
    if (rubric->has_seed) {
        g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, rubric->seed);
        secrets_add_phrase(secrets, "the seed", number);
        secrets_add_phrase(secrets, "the seed", seed_phrase);
    }
    for (guint i = 0; i < tree->files->len; i++) {
        const NamedBytes *file = tree->files->pdata[i];
        const char *secret = secrets_find(secrets, file, false);
        if (secret != NULL) {
            g_autofree char *path = paths_data(file->path);
            return fail(error, "%s would give away %s. Take that out, or move the file elsewhere.",
                        path, secret);
        }
    }
    return true;
}

bool students_adapt(FileSet *tree, const Rubric *rubric, const char *seed_phrase, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    if (!sources_add_template(tree, "", "students", error)) {
        return false;
    }
    g_autofree char *template = bytes_as_text(file_set_find(tree, README_FILE));
    g_autoptr(GString) readme = g_string_new(template);
    g_string_replace(readme, "{{title}}", assignment->title, 0);
    g_string_replace(readme, "{{world}}",
                     assignment->sample_count > 0 ? assignment->samples[0].world : "fo1", 0);
    file_set_add_text(tree, README_FILE, readme->str);
    mend_links(tree);
    return students_check_for_leaks(tree, rubric, seed_phrase, error);
}
