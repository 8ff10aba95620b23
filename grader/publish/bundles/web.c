#include "grader/publish/bundles/web.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "grader/arena/sparring.h"
#include "grader/assignment/stamp.h"
#include "grader/publish/bundles/gallery.h"
#include "grader/publish/bundles/students.h"
#include "grader/publish/handout/handout.h"
#include "grader/report/report.h"
#include "world/read.h"
#include "world/schema.h"

#include <json-glib/json-glib.h>
#include <string.h>

bool web_run(char **command, GError **error)
{
    int status = 0;
    return g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status,
                        error) &&
           (g_spawn_check_wait_status(status, NULL) ||
            fail(error, "the page could not be built, for the reason above"));
}

char *web_build(GError **error)
{
    /* An install cannot be written in, so its build goes in the user's cache. */
    g_autofree char *built = paths_built("build.ninja");
    g_autofree char *folder =
        files_kind(built) == FILE_PLAIN
            ? g_path_get_dirname(built)
            : g_build_filename(g_get_user_cache_dir(), "flockwork", flockwork_version(), NULL);
    g_autofree char *script = paths_data("src/web/build");
    return web_run((char *[]){"bash", script, folder, NULL}, error)
               ? g_build_filename(folder, "page", NULL)
               : NULL;
}

typedef struct {
    const Rubric *rubric;
    FileSet *site;
    FileSet *searched; /* all that is the assignment's own, unzipped, but for the gallery */
    FileSet *checks;   /* what only the checker needs */
    JsonBuilder *json;
} SiteDraft;

static void put_text(JsonBuilder *json, const char *name, const char *text)
{
    json_builder_add_string_value(json_builder_set_member_name(json, name), text);
}

static bool put_file(JsonBuilder *json, const char *name, const char *path, GBytes *bytes,
                     GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *text = text_decode(path, data, size, error);
    if (text != NULL) {
        put_text(json, name, text);
    }
    return text != NULL;
}

bool web_add_zip(FileSet *site, const char *path, const FileSet *files, GError **error)
{
    g_autoptr(GBytes) zip = file_set_pack(files, PACKING_ZIP, error);
    if (zip != NULL) {
        file_set_add(site, path, zip);
    }
    return zip != NULL;
}

/* FOLDER/NAME.zip, with the one file NAME.xml, which site.json names as `member`. */
static bool add_zipped_world(SiteDraft *draft, const char *member, const char *folder,
                             const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *inside = g_strconcat(name, ".xml", NULL);
    g_autofree char *path = g_strconcat(folder, "/", name, ".zip", NULL);
    g_autoptr(FileSet) files = file_set_new();
    file_set_add(files, inside, bytes);
    put_text(draft->json, member, path);
    return web_add_zip(draft->site, path, files, error);
}

bool web_add_folder(FileSet *site, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = folder_list_files(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!file_set_add_file(site, names->pdata[i], path, error)) {
            return false;
        }
    }
    return true;
}

static bool add_kit(FileSet *site, GError **error)
{
    g_autofree char *built = web_build(error);
    g_autofree char *kit = built != NULL ? g_build_filename(built, "kit", NULL) : NULL;
    return kit != NULL && web_add_folder(site, kit, error);
}

static bool add_homework(SiteDraft *draft, const FileSet *homework, GError **error)
{
    JsonBuilder *json = draft->json;
    g_autofree char *readme = handout_for_page(draft->rubric, error);
    if (readme == NULL) {
        return false;
    }
    file_set_add_text(draft->site, "README.html", readme);
    file_set_add_text(draft->searched, "page/README.html", readme);
    file_set_add(draft->checks, "student/flocker.h", file_set_find(homework, "flocker.h"));
    json_builder_begin_object(json_builder_set_member_name(json, "starter"));
    bool added =
        put_file(json, "flocker.c", "flocker.c", file_set_find(homework, "flocker.c"), error);
    for (size_t i = 0; added && i < draft->rubric->assignment->part_count; i++) {
        g_autofree char *name = g_strconcat(draft->rubric->assignment->parts[i].name, ".xml", NULL);
        GBytes *world = file_set_find(homework, name);
        added = world == NULL || put_file(json, name, name, world, error);
    }
    json_builder_end_object(json);
    json_builder_begin_array(json_builder_set_member_name(json, "given"));
    for (guint i = 0; i < homework->files->len; i++) {
        json_builder_add_string_value(json, ((const NamedBytes *)homework->files->pdata[i])->path);
    }
    json_builder_end_array(json);
    return added &&
           put_file(json, "header", "flocker.h", file_set_find(homework, "flocker.h"), error);
}

/* The parts that a world is the sample of, as "clearance, deliberate". */
static char *parts_shown_by(const Rubric *rubric, const char *world)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < rubric->assignment->part_count; i++) {
        const Part *part = &rubric->assignment->parts[i];
        if (rubric->points[i] > 0 && g_strcmp0(part->world, world) == 0) {
            g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", part->name);
        }
    }
    return g_string_free(names, FALSE);
}

static bool add_sample(SiteDraft *draft, const FileSet *handout, const char *name, GError **error)
{
    g_autofree char *file = g_strconcat(name, ".xml", NULL);
    g_autofree char *path = g_strconcat("worlds/", file, NULL);
    g_autofree char *recorded = g_strconcat(SAMPLES_FOLDER "/", file, NULL);
    g_autofree char *shows = parts_shown_by(draft->rubric, name);
    GBytes *ghost = file_set_find(handout, recorded);
    json_builder_begin_object(draft->json);
    put_text(draft->json, "name", file);
    put_text(draft->json, "shows", shows);
    bool added =
        put_file(draft->json, "text", path, assignment_file(draft->rubric->assignment, path),
                 error) &&
        (ghost == NULL || add_zipped_world(draft, "ghost", SAMPLES_FOLDER, name, ghost, error));
    json_builder_end_object(draft->json);
    return added;
}

/* Those with a sample run come first, in the assignment's order. */
static bool add_samples(SiteDraft *draft, const FileSet *handout, GError **error)
{
    const Assignment *assignment = draft->rubric->assignment;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < assignment->sample_count; i++) {
        g_ptr_array_add(names, g_strdup(assignment->samples[i].world));
    }
    g_autoptr(GPtrArray) paths = assignment_list(assignment, "worlds/*.xml");
    for (guint i = 0; i < paths->len; i++) {
        const char *file = (const char *)paths->pdata[i] + strlen("worlds/");
        g_autofree char *name = g_strndup(file, strlen(file) - strlen(".xml"));
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            g_ptr_array_add(names, g_steal_pointer(&name));
        }
    }
    bool added = true;
    json_builder_begin_array(json_builder_set_member_name(draft->json, "samples"));
    for (guint i = 0; added && i < names->len; i++) {
        added = add_sample(draft, handout, names->pdata[i], error);
    }
    json_builder_end_array(draft->json);
    return added;
}

/* Those of our own files below a folder whose paths fit the pattern. */
static bool add_shipped(FileSet *set, const char *relative, const char *pattern, GError **error)
{
    g_autofree char *folder = paths_data(relative);
    g_autoptr(GPtrArray) names = folder_list_files(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(relative, names->pdata[i], NULL);
        g_autofree char *source = paths_data(path);
        if (g_regex_match_simple(pattern, path, G_REGEX_RAW, 0) &&
            !file_set_add_file(set, path, source, error)) {
            return false;
        }
    }
    return true;
}

FileSet *web_declarations(const FileSet *handout)
{
    FileSet *declarations = file_set_new();
    for (guint i = 0; i < handout->files->len; i++) {
        const NamedBytes *file = handout->files->pdata[i];
        g_autofree char *path = g_strconcat("assignment/", file->path, NULL);
        if (g_str_has_suffix(path, "/" ASSIGNMENT_FILE) || g_str_equal(file->path, STAMP_FILE)) {
            file_set_add(declarations, path, file->bytes);
        }
    }
    return declarations;
}

/* The world pane needs only the declarations, so the first picture does not wait for the rest. */
static bool add_assignment(SiteDraft *draft, const FileSet *handout, GError **error)
{
    g_autoptr(FileSet) declarations = web_declarations(handout);
    for (guint i = 0; i < handout->files->len; i++) {
        const NamedBytes *file = handout->files->pdata[i];
        g_autofree char *path = g_strconcat("assignment/", file->path, NULL);
        if (file_set_find(declarations, path) == NULL &&
            !g_regex_match_simple("^(README\\.|images/|" SAMPLES_FOLDER "/)", file->path,
                                  G_REGEX_RAW, 0)) {
            file_set_add(draft->checks, path, file->bytes);
        }
    }
    /* The judges know a copy of any of these. */
    if (!add_shipped(draft->checks, "worlds", "^worlds/(course|scenes)/.*\\.xml$", error)) {
        return false;
    }
    for (const char *const *name = report_files; *name != NULL; name++) {
        g_autofree char *source = paths_data(*name);
        if (!file_set_add_file(draft->checks, *name, source, error)) {
            return false;
        }
    }
    file_set_add_all(draft->searched, "", declarations);
    file_set_add_all(draft->searched, "", draft->checks);
    return web_add_zip(draft->site, "assignment.zip", declarations, error);
}

/* The staff flocks and the arenas, as the students' bundle has them. */
static bool add_rivals(SiteDraft *draft, GError **error)
{
    g_autoptr(Arena) arena = arena_open(draft->rubric->assignment, NULL, NULL);
    json_builder_begin_array(json_builder_set_member_name(draft->json, "rivals"));
    for (int i = 0; arena != NULL && i < STAFF_COUNT; i++) {
        json_builder_add_string_value(draft->json, staff_names[i]);
    }
    json_builder_end_array(draft->json);
    return add_shipped(draft->checks, "grader/arena", "^grader/arena/(staff|arenas)/", error);
}

static bool add_exhibit(SiteDraft *draft, const Exhibit *exhibit, GError **error)
{
    JsonBuilder *json = draft->json;
    g_autofree char *picture = g_strconcat("gallery/", exhibit->name, ".png", NULL);
    g_autofree char *start = g_strconcat("worlds/recorded/", exhibit->name, ".xml", NULL);
    g_autoptr(GBytes) text = g_bytes_new(exhibit->text, strlen(exhibit->text));
    file_set_add(draft->site, picture, exhibit->picture);
    /* So that Check knows a copy of it, as the grader would. */
    if (exhibit->start != NULL) {
        file_set_add_text(draft->checks, start, exhibit->start);
    }
    json_builder_begin_object(json);
    put_text(json, "name", exhibit->name);
    put_text(json, "title", exhibit->title);
    put_text(json, "words", exhibit->words);
    put_text(json, "picture", picture);
    json_builder_add_boolean_value(json_builder_set_member_name(json, "recorded"),
                                   exhibit->start != NULL);
    bool added = add_zipped_world(draft, "archive", "gallery", exhibit->name, text, error);
    json_builder_end_object(json);
    return added;
}

static bool add_gallery(SiteDraft *draft, GError **error)
{
    g_autoptr(GPtrArray) exhibits = gallery_make(draft->rubric->assignment, error);
    bool added = exhibits != NULL;
    json_builder_begin_array(json_builder_set_member_name(draft->json, "gallery"));
    for (guint i = 0; added && i < exhibits->len; i++) {
        added = add_exhibit(draft, exhibits->pdata[i], error);
    }
    json_builder_end_array(draft->json);
    return added;
}

static void finish_site_file(SiteDraft *draft)
{
    JsonBuilder *json = draft->json;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    json_builder_begin_array(json_builder_set_member_name(json, "files"));
    for (guint i = 0; i < draft->site->files->len; i++) {
        const NamedBytes *file = draft->site->files->pdata[i];
        if (!g_str_has_prefix(file->path, "compiler/") &&
            !g_str_has_prefix(file->path, "source/")) {
            json_builder_add_string_value(json, file->path);
            g_checksum_update(sum, g_bytes_get_data(file->bytes, NULL),
                              (gssize)g_bytes_get_size(file->bytes));
        }
    }
    json_builder_end_array(json);
    put_text(json, "digest", g_checksum_get_string(sum));
    g_autoptr(JsonNode) root = json_builder_get_root(json_builder_end_object(json));
    g_autofree char *text = json_to_string(root, FALSE);
    file_set_add_text(draft->site, SITE_FILE, text);
}

FileSet *web_make(const Rubric *rubric, GBytes *key, const char *seed_phrase, GError **error)
{
    g_autoptr(FileSet) site = file_set_new();
    g_autoptr(FileSet) checks = file_set_new();
    g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
    g_autoptr(FileSet) handout = handout_assignment(rubric, key, error);
    g_autoptr(FileSet) homework = handout != NULL ? handout_homework(rubric, error) : NULL;
    if (homework == NULL) {
        return NULL;
    }
    g_autoptr(FileSet) searched = file_set_new();
    file_set_add_all(searched, "", homework);
    SiteDraft draft = {rubric, site, searched, checks, json};
    put_text(json, "name", rubric->assignment->name);
    put_text(json, "title", rubric->assignment->title);
    g_autofree char *stamp = stamp_text(rubric->assignment);
    put_text(json, "stamp", stamp);
    /* With this, the editor completes and explains a world's attributes. */
    g_autofree char *xsd = schema_fill(SCHEMA_XSD, error);
    if (xsd == NULL) {
        return NULL;
    }
    file_set_add_text(site, "world.xsd", xsd);
    bool made = add_kit(site, error) && add_rivals(&draft, error) &&
                add_homework(&draft, homework, error) && add_samples(&draft, handout, error) &&
                add_assignment(&draft, handout, error) &&
                students_check_for_leaks(searched, rubric, seed_phrase, error) &&
                add_gallery(&draft, error) && web_add_zip(site, "checks.zip", checks, error);
    if (!made) {
        return NULL;
    }
    finish_site_file(&draft);
    return g_steal_pointer(&site);
}
