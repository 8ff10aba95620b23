#include "grader/publish/bundles/lecture.h"

#include "base/error.h"
#include "base/paths.h"
#include "grader/publish/bundles/web.h"
#include "grader/publish/handout/handout.h"
#include "runner/source.h"
#include "sim/sim.h"
#include "world/slide.h"

#include <json-glib/json-glib.h>
#include <string.h>

enum { LARGEST_WORLD = 1 << 24 };

struct Lecture {
    const Rubric *rubric;
    JsonArray *slides;
    bool has_solution;
};

Lecture *lecture_new(const Rubric *rubric)
{
    return g_memdup2(&(Lecture){rubric, json_array_new(), false}, sizeof(Lecture));
}

void lecture_free(Lecture *lecture)
{
    json_array_unref(lecture->slides);
    g_free(lecture);
}

bool lecture_has_solution(const Lecture *lecture)
{
    return lecture->has_solution;
}

static void put_text(JsonObject *object, const char *name, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_string_member(object, name, valid);
}

static JsonObject *put_object(JsonObject *object, const char *name)
{
    JsonObject *inner = json_object_new();
    json_object_set_object_member(object, name, inner);
    return inner;
}

static void put_solution(JsonObject *files, const Assignment *assignment)
{
    g_autoptr(GPtrArray) paths = assignment_list(assignment, "solution/*");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *text = assignment_text(assignment, path, NULL);
        if (text != NULL && (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h"))) {
            put_text(files, path + strlen("solution/"), text);
        }
    }
    put_text(files, "flocker.c", assignment->solution);
}

static void put_brain(Lecture *lecture, JsonObject *brain, const char *path)
{
    JsonObject *files = put_object(brain, "files");
    put_text(brain, "path", path != NULL ? path : "The solution");
    if (path == NULL) {
        lecture->has_solution = true;
        put_solution(files, lecture->rubric->assignment);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Source) source = source_read(path, &error);
    for (size_t i = source != NULL ? source->files->len : 0; i-- > 0;) {
        put_text(files, i == 0 ? "flocker.c" : source_file(source, i)->name,
                 source_file(source, i)->text);
    }
    if (source == NULL) {
        put_text(brain, "problem", error->message);
    }
}

/* A slip in what a lecturer's own world shows is better found now than before the hall. */
static bool check_slide(const World *world, const char *text, GError **error)
{
    SlideSettings sliders;
    g_autoptr(GError) cause = NULL;
    g_autoptr(World) versus =
        slide_read_sliders(world, world->settings.look.sliders, &sliders, &cause)
            ? slide_parse_versus(world, text, (Overrides){0}, &cause)
            : NULL;
    (void)versus;
    for (guint i = 0; cause == NULL && i < world->warnings->len; i++) {
        g_printerr("%s\n", (const char *)world->warnings->pdata[i]);
    }
    return cause == NULL || fail(error, "%s: %s", world->name, cause->message);
}

bool lecture_add(Lecture *lecture, const char *path, const char *brain, const char *title,
                 bool is_story, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = text_read(path, LARGEST_WORLD, &cause);
    g_autoptr(World) world = text != NULL ? world_parse(path, text, NULL, &cause) : NULL;
    if (world == NULL && is_story) {
        g_printerr("warning: a story is left out: %s\n", cause->message);
        return true;
    }
    if (world == NULL || (!is_story && !check_slide(world, text, error))) {
        return world == NULL && fail(error, "%s", cause->message);
    }
    bool needs_brain = world->settings.runnable && sim_needs_mind(world);
    if (needs_brain && brain == NULL && lecture->rubric->assignment->solution == NULL) {
        return fail(error, "%s needs a brain, and this copy of the assignment has no solution",
                    path);
    }
    g_autofree char *name = g_filename_display_basename(path);
    const char *own = *world->settings.title != '\0' ? world->settings.title : name;
    JsonObject *slide = json_object_new();
    json_array_add_object_element(lecture->slides, slide);
    put_text(slide, "name", name);
    put_text(slide, "title", title != NULL ? title : "");
    put_text(slide, "heading", title != NULL ? title : own);
    put_text(slide, "text", text);
    json_object_set_boolean_member(slide, "isStory", is_story);
    if (needs_brain) {
        put_brain(lecture, put_object(slide, "brain"), brain);
    }
    return true;
}

/* What lecture.mjs reads: the slides, and the two archives that the page's checker starts from. */
static bool write_job(const Lecture *lecture, const char *folder, GError **error)
{
    g_autoptr(JsonObject) whole = json_object_new();
    put_text(whole, "title", lecture->rubric->assignment->title);
    json_object_set_array_member(whole, "slides", json_array_ref(lecture->slides));
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), whole);
    g_autofree char *text = json_to_string(root, FALSE);
    g_autoptr(FileSet) job = file_set_new();
    file_set_add_text(job, "lecture.json", text);

    g_autoptr(GBytes) no_key = g_bytes_new(NULL, 0);
    g_autoptr(FileSet) handout = handout_assignment(lecture->rubric, no_key, error);
    g_autoptr(FileSet) declarations = handout != NULL ? web_declarations(handout) : NULL;
    g_autoptr(FileSet) checks = file_set_new();
    g_autofree char *header = paths_data("student/" OUR_HEADER);
    return declarations != NULL &&
           file_set_add_file(checks, "student/" OUR_HEADER, header, error) &&
           web_add_zip(job, "checks.zip", checks, error) &&
           web_add_zip(job, "assignment.zip", declarations, error) &&
           file_set_save(job, folder, error);
}

FileSet *lecture_make(Lecture *lecture, GError **error)
{
    if (json_array_get_length(lecture->slides) == 0) {
        fail(error, "none of the worlds can be read");
        return NULL;
    }
    g_autofree char *built = web_build(error);
    g_autofree char *job = built != NULL ? file_make_scratch(error) : NULL;
    if (job == NULL) {
        return NULL;
    }
    g_autofree char *script = g_build_filename(built, "lecture.mjs", NULL);
    g_autofree char *folder = g_build_filename(job, "site", NULL);
    g_autoptr(FileSet) site = file_set_new();
    bool made = write_job(lecture, job, error) &&
                web_run((char *[]){"node", script, job, NULL}, error) &&
                web_add_folder(site, folder, error);
    file_remove_tree(job);
    return made ? g_steal_pointer(&site) : NULL;
}
