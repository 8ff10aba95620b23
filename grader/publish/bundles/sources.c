/* Which of flockwork's own files go to whom. They come from the checkout, or from an install. */
#include "base/error.h"
#include "base/paths.h"
#include "grader/publish/bundles/parts.h"

/* Only these kinds of file are ever handed out, so that notes and backups in an instructor's
 * checkout go nowhere. In every pattern here, * also matches a slash. */
static const char *const shipped_kinds[] = {
    "*.c",
    "*.h",
    "*.inc",
    "*/meson.build",
    "*.xsl",
    "*.css",
    "src/*.svg",
    "src/*.ui",
    "src/*.desktop",
    "src/*/resources.xml",
    "src/package/package",
    "grader/arena/*.xml",
    "worlds/*.xml",
    "docs/*.md",
    "docs/*.png",
    "docs/*.jpg",
};

/* Who gets such a file. The first pattern that fits decides, so a new folder of code goes wherever
 * the folder above it does. */
static const struct {
    const char *pattern;
    Audience audience;
} rules[] = {
    /* What only an instructor runs. */
    {"grader/course/*", FOR_NOBODY},
    {"grader/publish/bundles/*", FOR_NOBODY},
    {"src/platform/wasm/*", FOR_NOBODY},
    {"src/web/*", FOR_NOBODY},
    {"src/cli/class.*", FOR_NOBODY},
    {"src/cli/contest.c", FOR_NOBODY},
    {"src/cli/new.c", FOR_NOBODY},
    {"src/cli/release.c", FOR_NOBODY},

    /* The generator answers an extension, and its mazes can pass as stuck.xml. */
    {"src/cli/generate.c", FOR_NOBODY},
    {"src/generate/generate.*", FOR_NOBODY},

    /* A bundle is given its one assignment afterwards. */
    {"grader/assignments/meson.build", FOR_BOTH},
    {"grader/assignments/*", FOR_NOBODY},

    {"grader/publish/autograder/*", FOR_PLATFORMS},
    {"src/cli/autograde.c", FOR_PLATFORMS},

    {"src/cli/spar.c", FOR_STUDENTS},
    {"src/cli/trace.c", FOR_STUDENTS},
    {"src/cli/view.c", FOR_STUDENTS},
    {"src/session/*", FOR_STUDENTS},
    {"src/window/*", FOR_STUDENTS},

    {"docs/notices.md", FOR_BOTH},

    /* The other pages and pictures show answers, or how to come by them. */
    {"docs/glossary.md", FOR_STUDENTS},
    {"docs/students/README.md", FOR_STUDENTS},
    {"docs/students/c.md", FOR_STUDENTS},
    {"docs/students/page.md", FOR_STUDENTS},
    {"docs/students/trace.md", FOR_STUDENTS},
    {"docs/lecturers/export.md", FOR_STUDENTS},
    {"docs/instructors/install.md", FOR_STUDENTS},
    {"docs/lecturers/measuring.md", FOR_STUDENTS},
    {"docs/lecturers/scenes.md", FOR_STUDENTS},
    {"docs/lecturers/window.md", FOR_STUDENTS},
    {"docs/students/worlds.md", FOR_STUDENTS},
    {"docs/images/forces.png", FOR_STUDENTS},
    {"docs/images/scene-*.jpg", FOR_STUDENTS},
    {"docs/images/window.png", FOR_STUDENTS},

    {"worlds/course/*", FOR_BOTH},
    {"worlds/scenes/*", FOR_BOTH},
    {"worlds/meson.build", FOR_BOTH},
    {"grader/*", FOR_BOTH},
    {"src/*", FOR_BOTH},
};

static Audience audience_of(const char *path)
{
    bool is_shipped = false;
    for (size_t i = 0; i < G_N_ELEMENTS(shipped_kinds); i++) {
        is_shipped = is_shipped || g_pattern_match_simple(shipped_kinds[i], path);
    }
    for (size_t i = 0; is_shipped && i < G_N_ELEMENTS(rules); i++) {
        if (g_pattern_match_simple(rules[i].pattern, path)) {
            return rules[i].audience;
        }
    }
    return FOR_NOBODY;
}

static bool check_present(const char *folder, GError **error)
{
    g_auto(GStrv) names = files_list(folder);
    return names[0] != NULL ||
           fail(error, "%s: this part of flockwork is missing; install it again", folder);
}

static bool add_folder(FileSet *tree, const char *folder, Audience audience, GError **error)
{
    g_autofree char *whole = paths_data(folder);
    g_autoptr(GPtrArray) names = folder_list_files(whole);
    bool added = check_present(whole, error);
    for (guint i = 0; added && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        added =
            (audience_of(path) & audience) == 0 || file_set_add_shipped(tree, path, path, error);
    }
    return added;
}

FileSet *sources_gather(Audience audience, GError **error)
{
    static const char *const top_files[] = {"LICENSE", "meson.build", "meson_options.txt", "run"};
    static const char *const folders[] = {"docs", "grader", "src", "worlds"};
    g_autoptr(FileSet) tree = file_set_new();
    bool added = true;
    for (size_t i = 0; added && i < G_N_ELEMENTS(top_files); i++) {
        added = file_set_add_shipped(tree, top_files[i], top_files[i], error);
    }
    for (size_t i = 0; added && i < G_N_ELEMENTS(folders); i++) {
        added = add_folder(tree, folders[i], audience, error);
    }
    return added ? g_steal_pointer(&tree) : NULL;
}

bool sources_add(FileSet *set, const char *folder, const char *from, const char *pattern,
                 GError **error)
{
    g_autofree char *whole = paths_data(from);
    return file_set_read(set, folder, whole, pattern, error);
}

bool sources_add_template(FileSet *set, const char *folder, const char *name, GError **error)
{
    g_autofree char *template = g_build_filename("grader/publish/bundles/templates", name, NULL);
    g_autofree char *whole = paths_data(template);
    return check_present(whole, error) && file_set_read(set, folder, whole, "", error);
}
