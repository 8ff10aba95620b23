/* What the students' copy has in place of the instructor's pages, and what it must not have. */
#include "base/error.h"
#include "base/paths.h"
#include "grader/publish/bundles/parts.h"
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
            file_set_take_text(tree, path,
                               g_regex_replace_eval(link, page, -1, 0, 0, mend_link, &place, NULL));
        }
    }
}

/* This does not rely on how the files were chosen. */
bool students_check_for_leaks(const FileSet *tree, const Release *release, GError **error)
{
    g_autoptr(Secrets) secrets = secrets_new(release->rubric->assignment, error);
    g_autoptr(FileSet) answers = file_set_new();
    if (secrets == NULL || !sources_add(answers, "worlds/demo", "worlds/demo", "", error) ||
        !sources_add(answers, "grader/assignments", "grader/assignments", "/solution/", error) ||
        !sources_add(answers, "docs/images", "docs/images", "split|stuck|story", error)) {
        return false;
    }
    for (guint i = 0; i < answers->files->len; i++) {
        const NamedBytes *file = answers->files->pdata[i];
        secrets_add_file(secrets, file->path, file->bytes);
    }
    if (release->rubric->has_seed) {
        g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, release->rubric->seed);
        secrets_add_seed(secrets, number);
        secrets_add_seed(secrets, release->seed_phrase);
    }
    for (guint i = 0; i < tree->files->len; i++) {
        const NamedBytes *file = tree->files->pdata[i];
        /* A long recording passes through most places by chance, and its world is searched. */
        bool is_recording = g_regex_match_simple(
            "^(worlds|grader/assignments/[^/]+)/" SAMPLES_FOLDER "/", file->path, G_REGEX_RAW, 0);
        const char *secret = is_recording ? NULL : secrets_find(secrets, file, false);
        if (secret != NULL) {
            g_autofree char *path = paths_data(file->path);
            return fail(error, "%s would give away %s. Take that out, or move the file elsewhere.",
                        path, secret);
        }
    }
    return true;
}

bool students_adapt(FileSet *tree, const Assignment *assignment, GError **error)
{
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
    return true;
}
