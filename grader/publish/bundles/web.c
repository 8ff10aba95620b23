/* The page, as the files of a web site. */
#include "base/error.h"
#include "base/paths.h"
#include "grader/arena/sparring.h"
#include "grader/assignment/stamp.h"
#include "grader/publish/bundles/parts.h"
#include "grader/report/report.h"
#include "world/read.h"
#include "world/schema.h"

#include <string.h>

/* The world pane needs only these of a hand-out's files, so it does not wait for the rest. */
#define DECLARATIONS "((.*/)?" ASSIGNMENT_FILE "|" STAMP_FILE ")$"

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

void put_text(JsonObject *object, const char *name, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_string_member(object, name, valid);
}

JsonObject *put_object(JsonObject *object, const char *name)
{
    json_object_set_object_member(object, name, json_object_new());
    return json_object_get_object_member(object, name);
}

JsonArray *put_list(JsonObject *object, const char *name)
{
    json_object_set_array_member(object, name, json_array_new());
    return json_object_get_array_member(object, name);
}

JsonObject *add_entry(JsonArray *list)
{
    JsonObject *entry = json_object_new();
    json_array_add_object_element(list, entry);
    return entry;
}

static bool put_file(JsonObject *object, const char *name, const char *path, GBytes *bytes,
                     GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *text = text_decode(path, data, size, error);
    if (text != NULL) {
        put_text(object, name, text);
    }
    return text != NULL;
}

void web_add_json(FileSet *site, const char *path, JsonObject *object)
{
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), object);
    file_set_take_text(site, path, json_to_string(root, FALSE));
}

bool web_add_zip(FileSet *site, const char *path, const FileSet *files, GError **error)
{
    g_autoptr(GBytes) zip = file_set_pack(files, PACKING_ZIP, error);
    if (zip != NULL) {
        file_set_add(site, path, zip);
    }
    return zip != NULL;
}

bool web_add_world(SiteDraft *site, JsonObject *entry, const char *member, const char *folder,
                   const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *inside = g_strconcat(name, ".xml", NULL);
    g_autofree char *path = g_strconcat(folder, "/", name, ".zip", NULL);
    g_autoptr(FileSet) files = file_set_new();
    file_set_add(files, inside, bytes);
    put_text(entry, member, path);
    return web_add_zip(site->files, path, files, error);
}

/* With world.xsd, the editor completes and explains a world's attributes. */
static bool add_kit(FileSet *site, GError **error)
{
    g_autofree char *built = file_set_take_text(site, "world.xsd", schema_fill(SCHEMA_XSD, error))
                                 ? web_build(error)
                                 : NULL;
    g_autofree char *kit = built != NULL ? g_build_filename(built, "kit", NULL) : NULL;
    return kit != NULL && file_set_read(site, "", kit, "", error);
}

static bool add_homework(SiteDraft *site, const FileSet *homework, GError **error)
{
    const Assignment *assignment = site->rubric->assignment;
    g_autofree char *readme = readme_for_rubric(site->rubric, WORK_IN_PAGE, error);
    JsonObject *starter = put_object(site->json, "starter");
    bool added =
        readme != NULL &&
        file_set_take_text(site->files, "README.html", readme_to_html(assignment, readme, error)) &&
        put_file(starter, "flocker.c", "flocker.c", file_set_find(homework, "flocker.c"), error);
    for (size_t i = 0; added && i < assignment->part_count; i++) {
        g_autofree char *name = g_strconcat(assignment->parts[i].name, ".xml", NULL);
        GBytes *world = file_set_find(homework, name);
        added = world == NULL || put_file(starter, name, name, world, error);
    }
    JsonArray *given = put_list(site->json, "given");
    for (guint i = 0; i < homework->files->len; i++) {
        json_array_add_string_element(given, ((const NamedBytes *)homework->files->pdata[i])->path);
    }
    GBytes *header = file_set_find(homework, "flocker.h");
    file_set_add(site->checks, "student/flocker.h", header);
    return added && put_file(site->json, "header", "flocker.h", header, error);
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

static bool add_sample(SiteDraft *site, JsonObject *entry, const FileSet *handout, const char *name,
                       GError **error)
{
    g_autofree char *file = g_strconcat(name, ".xml", NULL);
    g_autofree char *path = g_strconcat("worlds/", file, NULL);
    g_autofree char *recorded = g_strconcat(SAMPLES_FOLDER "/", file, NULL);
    g_autofree char *shows = parts_shown_by(site->rubric, name);
    GBytes *ghost = file_set_find(handout, recorded);
    put_text(entry, "name", file);
    put_text(entry, "shows", shows);
    return put_file(entry, "text", path, assignment_file(site->rubric->assignment, path), error) &&
           (ghost == NULL ||
            web_add_world(site, entry, "ghost", SAMPLES_FOLDER, name, ghost, error));
}

/* Those with a sample run come first, in the assignment's order. */
static bool add_samples(SiteDraft *site, const FileSet *handout, GError **error)
{
    const Assignment *assignment = site->rubric->assignment;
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
    JsonArray *samples = put_list(site->json, "samples");
    for (guint i = 0; added && i < names->len; i++) {
        added = add_sample(site, add_entry(samples), handout, names->pdata[i], error);
    }
    return added;
}

bool web_add_declarations(FileSet *site, const FileSet *handout, GError **error)
{
    g_autoptr(FileSet) declarations = file_set_new();
    file_set_add_some(declarations, "assignment", handout, "^" DECLARATIONS);
    return web_add_zip(site, "assignment.zip", declarations, error);
}

static bool add_checks(FileSet *checks, const FileSet *handout, GError **error)
{
    file_set_add_some(checks, "assignment", handout,
                      "^(?!README\\.|images/|" SAMPLES_FOLDER "/|" DECLARATIONS ")");
    /* The judges know a copy of any of these. */
    bool added = sources_add(checks, "worlds", "worlds", "^(course|scenes)/.*\\.xml$", error);
    for (const char *const *name = report_files; added && *name != NULL; name++) {
        added = file_set_add_shipped(checks, *name, *name, error);
    }
    return added;
}

/* The staff flocks and the arenas, as the students' bundle has them. */
static bool add_rivals(SiteDraft *site, GError **error)
{
    g_autoptr(Arena) arena = arena_open(site->rubric->assignment, NULL, NULL);
    JsonArray *rivals = put_list(site->json, "rivals");
    for (int i = 0; arena != NULL && i < STAFF_COUNT; i++) {
        json_array_add_string_element(rivals, staff_names[i]);
    }
    return sources_add(site->checks, "grader/arena", "grader/arena", "^(staff|arenas)/", error);
}

/* It searches all that is the assignment's own, unzipped. The gallery is made of the answers. */
static bool check_for_leaks(const SiteDraft *site, const Release *release, const FileSet *handout,
                            const FileSet *homework, GError **error)
{
    g_autoptr(FileSet) searched = file_set_new();
    file_set_add_all(searched, "", homework);
    file_set_add_all(searched, "", site->checks);
    file_set_add_some(searched, "assignment", handout, "^" DECLARATIONS);
    file_set_add(searched, "page/README.html", file_set_find(site->files, "README.html"));
    return students_check_for_leaks(searched, release, error);
}

static void add_site_file(SiteDraft *site)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    JsonArray *paths = put_list(site->json, "files");
    for (guint i = 0; i < site->files->files->len; i++) {
        const NamedBytes *file = site->files->files->pdata[i];
        if (!g_str_has_prefix(file->path, "compiler/") &&
            !g_str_has_prefix(file->path, "source/")) {
            json_array_add_string_element(paths, file->path);
            g_checksum_update(sum, g_bytes_get_data(file->bytes, NULL),
                              (gssize)g_bytes_get_size(file->bytes));
        }
    }
    put_text(site->json, "digest", g_checksum_get_string(sum));
    web_add_json(site->files, SITE_FILE, site->json);
}

FileSet *web_make(const Release *release, const FileSet *handout, const FileSet *homework,
                  GError **error)
{
    const Assignment *assignment = release->rubric->assignment;
    g_autoptr(FileSet) files = file_set_new();
    g_autoptr(FileSet) checks = file_set_new();
    g_autoptr(JsonObject) json = json_object_new();
    SiteDraft site = {release->rubric, files, checks, json};
    g_autofree char *stamp = stamp_text(assignment);
    put_text(json, "name", assignment->name);
    put_text(json, "title", assignment->title);
    put_text(json, "stamp", stamp);
    bool made = add_kit(files, error) && add_rivals(&site, error) &&
                add_homework(&site, homework, error) && add_samples(&site, handout, error) &&
                web_add_declarations(files, handout, error) && add_checks(checks, handout, error) &&
                check_for_leaks(&site, release, handout, homework, error) &&
                gallery_add(&site, error) && web_add_zip(files, "checks.zip", checks, error);
    if (!made) {
        return NULL;
    }
    add_site_file(&site);
    return g_steal_pointer(&files);
}
