#include "grader/assignment/folder.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "grader/assignment/element.h"
#include "grader/assignment/stamp.h"
#include "runner/brain.h"
#include "text/text.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MOST_ANCESTORS = 8, MOST_BYTES = 64 << 20 };

/* Whatever else an author keeps in the folder is no part of the assignment. */
static const char *const top_files[] = {ASSIGNMENT_FILE, README_FILE, RUBRIC_FILE,  ANSWER_KEY_FILE,
                                        MISTAKES_FILE,   STAMP_FILE,  MEASURES_FILE};
static const char *const subfolders[] = {"solution", "starter",      "worlds",
                                         "images",   SAMPLES_FOLDER, HIDDEN_FOLDER};

typedef struct {
    const char *folder;
    GHashTable *files;
    size_t bytes;
    int depth;
} Loader;

static bool load_as(Loader *loader, const char *path, const char *source, GError **error)
{
    GStatBuf status;
    if (g_stat(source, &status) != 0 || !S_ISREG(status.st_mode)) {
        return true;
    }
    loader->bytes += (size_t)status.st_size;
    if (loader->bytes > MOST_BYTES) {
        return fail(error, "%s: an assignment's files can have %d MB in all", source,
                    MOST_BYTES >> 20);
    }
    char *contents = NULL;
    size_t size = 0;
    if (!g_file_get_contents(source, &contents, &size, error)) {
        return false;
    }
    g_hash_table_insert(loader->files, g_strdup(path), g_bytes_new_take(contents, size));
    return true;
}

static bool load(Loader *loader, const char *path, GError **error)
{
    g_autofree char *source = g_build_filename(loader->folder, path, NULL);
    return load_as(loader, path, source, error);
}

static bool load_subfolder(Loader *loader, const char *subfolder, GError **error)
{
    g_autofree char *folder = g_build_filename(loader->folder, subfolder, NULL);
    g_auto(GStrv) listed = files_list(folder);
    for (char **name = listed; *name != NULL; name++) {
        g_autofree char *path = g_build_filename(subfolder, *name, NULL);
        bool has_folders = g_str_equal(subfolder, HIDDEN_FOLDER);
        if (**name != '.' && !g_str_has_suffix(*name, "~") &&
            (!load(loader, path, error) || (has_folders && !load_subfolder(loader, path, error)))) {
            return false;
        }
    }
    return true;
}

/* Takes in a shipped world as FOLDER/NAME.xml, unless the assignment has its own. */
static bool borrow(Loader *loader, const Assignment *assignment, const GPtrArray *shipped,
                   const char *folder, const char *world, GError **error)
{
    g_autofree char *name = g_strconcat("/", world, ".xml", NULL);
    g_autofree char *path = g_strconcat(folder, name, NULL);
    g_autofree char *data = paths_data("worlds");
    for (guint i = 0; assignment_file(assignment, path) == NULL && i < shipped->len; i++) {
        const char *source = shipped->pdata[i];
        if (g_str_has_prefix(source, data) && g_str_has_suffix(source, name) &&
            !load_as(loader, path, source, error)) {
            return false;
        }
    }
    return true;
}

static bool borrow_worlds(Loader *loader, const Assignment *assignment, GError **error)
{
    g_autoptr(GPtrArray) shipped = world_list_shipped();
    for (size_t i = 0; assignment->solution != NULL && i < assignment->part_count; i++) {
        const Part *part = &assignment->parts[i];
        if (part->kind == PART_WORLD &&
            !borrow(loader, assignment, shipped, "solution", part->name, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < assignment->sample_count; i++) {
        const SampleRun *sample = &assignment->samples[i];
        g_autofree char *path = g_strconcat("worlds/", sample->world, ".xml", NULL);
        if (!borrow(loader, assignment, shipped, "worlds", sample->world, error)) {
            return false;
        }
        if (assignment_file(assignment, path) == NULL) {
            return fail(error, "%s: there is no world \"%s\"; save it as %s/%s", sample->where,
                        sample->world, assignment->place, path);
        }
    }
    return true;
}

static bool is_assignment(const char *folder)
{
    g_autofree char *file = g_build_filename(folder, ASSIGNMENT_FILE, NULL);
    return g_file_test(file, G_FILE_TEST_IS_REGULAR);
}

static char *shipped_folder(const char *name)
{
    g_autofree char *relative = g_build_filename(SHIPPED_FOLDER, name, NULL);
    return paths_data(relative);
}

static GStrv shipped_names(void)
{
    g_autofree char *folder = paths_data(SHIPPED_FOLDER);
    g_auto(GStrv) listed = files_list(folder);
    GPtrArray *names = g_ptr_array_new();
    for (char **name = listed; *name != NULL; name++) {
        g_autofree char *path = shipped_folder(*name);
        if (is_assignment(path)) {
            g_ptr_array_add(names, g_strdup(*name));
        }
    }
    g_ptr_array_sort(names, text_compare);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static Assignment *open_first(const char *name, const char *const *folders, int depth,
                              GError **error);

/* A hand-out carries its parent inside it. */
static Assignment *find_parent(const char *name, void *data, GError **error)
{
    const Loader *loader = data;
    if (loader->depth == MOST_ANCESTORS) {
        fail(error, "these assignments extend one another in a circle");
        return NULL;
    }
    g_autofree char *inside = g_build_filename(loader->folder, HANDOUT_PARENT, NULL);
    g_autofree char *whole = g_canonicalize_filename(loader->folder, NULL);
    g_autofree char *relative = g_canonicalize_filename(name, whole);
    g_autofree char *shipped = shipped_folder(name);
    g_autofree char *beside = g_build_filename(whole, "..", name, NULL);
    bool is_path = strchr(name, '/') != NULL || *name == '.';
    const char *folders[] = {inside, is_path ? relative : shipped, is_path ? NULL : beside, NULL};
    return open_first(name, folders, loader->depth + 1, error);
}

static Assignment *open_first(const char *name, const char *const *folders, int depth,
                              GError **error)
{
    while (*folders != NULL && !is_assignment(*folders)) {
        folders++;
    }
    if (*folders == NULL) {
        g_auto(GStrv) names = shipped_names();
        g_autofree char *advice = element_advice(name, (const char *const *)names);
        fail(error,
             "%s: there is no such folder with an " ASSIGNMENT_FILE
             ", and no shipped assignment of that name; %s",
             name, advice);
        return NULL;
    }
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    Loader loader = {*folders, files, .depth = depth};
    bool loaded = true;
    /* Version 1.0 kept flocking's rubric here, and an instructor may have edited it. */
    g_autofree char *flocking = shipped_folder("flocking");
    g_autofree char *old_rubric = paths_data("grader/" RUBRIC_FILE);
    if (g_str_equal(*folders, flocking)) {
        loaded = load_as(&loader, RUBRIC_FILE, old_rubric, error);
    }
    for (size_t i = 0; loaded && i < G_N_ELEMENTS(top_files); i++) {
        loaded = load(&loader, top_files[i], error);
    }
    for (size_t i = 0; loaded && i < G_N_ELEMENTS(subfolders); i++) {
        loaded = load_subfolder(&loader, subfolders[i], error);
    }
    g_autoptr(Assignment) assignment =
        loaded ? assignment_parse(*folders, files, find_parent, &loader, error) : NULL;
    if (assignment == NULL || !borrow_worlds(&loader, assignment, error)) {
        return NULL;
    }
    assignment->folder = g_canonicalize_filename(*folders, NULL);
    return g_steal_pointer(&assignment);
}

static Assignment *open_named(const char *name, GError **error)
{
    g_autofree char *last = g_path_get_basename(name);
    g_autofree char *folder =
        g_str_equal(last, ASSIGNMENT_FILE) ? g_path_get_dirname(name) : g_strdup(name);
    g_autofree char *shipped = strchr(name, '/') == NULL ? shipped_folder(name) : NULL;
    return open_first(name, (const char *const[]){folder, shipped, NULL}, 0, error);
}

bool assignment_is_shipped(const Assignment *assignment)
{
    g_autofree char *shipped = shipped_folder(assignment->name);
    g_autofree char *theirs = g_build_filename(shipped, ASSIGNMENT_FILE, NULL);
    g_autofree char *ours = g_build_filename(assignment->place, ASSIGNMENT_FILE, NULL);
    return !assignment->is_varied && paths_same_file(theirs, ours);
}

static char *name_in(const char *file, GError **error)
{
    char *name = text_read(file, 100, error);
    return name != NULL ? g_strstrip(name) : NULL;
}

static char *default_name(GError **error)
{
    g_autofree char *file = paths_data(DEFAULT_ASSIGNMENT);
    return name_in(file, error);
}

Assignment *assignment_of_homework(const char *homework, GError **error)
{
    g_autofree char *origin =
        homework != NULL ? g_build_filename(homework, HOMEWORK_ASSIGNMENT, NULL) : NULL;
    if (origin != NULL && g_file_test(origin, G_FILE_TEST_IS_DIR)) {
        return open_named(origin, error);
    }
    g_autofree char *name = origin != NULL && g_file_test(origin, G_FILE_TEST_EXISTS)
                                ? name_in(origin, error)
                                : default_name(error);
    g_autofree char *shipped = name != NULL ? shipped_folder(name) : NULL;
    return name != NULL ? open_first(name, (const char *const[]){shipped, NULL}, 0, error) : NULL;
}

static void offer_worlds(const Assignment *assignment)
{
    if (assignment != NULL) {
        offer_worlds(assignment->parent);
        g_autofree char *folder = g_build_filename(assignment->folder, "worlds", NULL);
        world_offer_folder(folder);
    }
}

void assignment_offer_reference(const Assignment *assignment)
{
    g_autofree char *usual = default_name(NULL);
    bool is_ready_made =
        assignment_is_shipped(assignment) && g_strcmp0(assignment->name, usual) == 0;
    brain_set_reference(assignment->solution_with_readings, is_ready_made);
}

Assignment *assignment_select(const char *name, const char *homework, GError **error)
{
    Assignment *assignment =
        name != NULL ? open_named(name, error) : assignment_of_homework(homework, error);
    if (assignment != NULL) {
        assignment_use(assignment);
        offer_worlds(assignment);
        assignment_offer_reference(assignment);
    }
    return assignment;
}

bool assignment_select_variant(Assignment *assignment, const char *phrase, const char *student,
                               GError **error)
{
    bool varied = assignment_vary(assignment, phrase, student, error);
    assignment_offer_reference(assignment);
    return varied;
}
