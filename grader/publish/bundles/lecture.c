/* A lecture, as the files of a web site. src/web/lecture.mjs compiles its brains and packs it. */
#include "grader/publish/bundles/parts.h"
#include "runner/source.h"
#include "world/slide.h"

#include <string.h>

enum { LARGEST_WORLD = 1 << 24 };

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

static void put_brain(JsonObject *brain, const Assignment *assignment, const char *path)
{
    JsonObject *files = put_object(brain, "files");
    put_text(brain, "path", path != NULL ? path : "The solution");
    if (path == NULL) {
        put_solution(files, assignment);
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
    G_GNUC_UNUSED g_autoptr(World) versus =
        slide_read_sliders(world, world->settings.look.sliders, &sliders, &cause)
            ? slide_parse_versus(world, text, (Overrides){0}, &cause)
            : NULL;
    for (guint i = 0; cause == NULL && i < world->warnings->len; i++) {
        g_printerr("%s\n", (const char *)world->warnings->pdata[i]);
    }
    return cause == NULL || fail(error, "%s: %s", world->name, cause->message);
}

static bool add_slide(JsonArray *slides, const Assignment *assignment, const LectureWorld *item,
                      bool *has_solution, GError **error)
{
    const char *path = item->path;
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = text_read(path, LARGEST_WORLD, &cause);
    g_autoptr(World) world = text != NULL ? world_parse(path, text, NULL, &cause) : NULL;
    if (world == NULL && item->is_story) {
        g_printerr("warning: a story is left out: %s\n", cause->message);
        return true;
    }
    if (world == NULL || (!item->is_story && !check_slide(world, text, error))) {
        return world == NULL && fail(error, "%s", cause->message);
    }
    bool needs_brain = world->settings.runnable && sim_needs_mind(world);
    if (needs_brain && item->brain == NULL && assignment->solution == NULL) {
        return fail(error, "%s needs a brain, and this copy of the assignment has no solution",
                    path);
    }
    g_autofree char *name = g_filename_display_basename(path);
    const char *own = *world->settings.title != '\0' ? world->settings.title : name;
    JsonObject *slide = add_entry(slides);
    put_text(slide, "name", name);
    put_text(slide, "title", item->title != NULL ? item->title : "");
    put_text(slide, "heading", item->title != NULL ? item->title : own);
    put_text(slide, "text", text);
    json_object_set_boolean_member(slide, "isStory", item->is_story);
    if (needs_brain) {
        put_brain(put_object(slide, "brain"), assignment, item->brain);
        *has_solution |= item->brain == NULL;
    }
    return true;
}

/* What lecture.mjs reads: the slides, and the two archives that the page's checker starts from. */
static bool write_job(const Rubric *rubric, JsonObject *lecture, const char *folder, GError **error)
{
    g_autoptr(FileSet) job = file_set_new();
    web_add_json(job, "lecture.json", lecture);
    g_autoptr(GBytes) no_key = g_bytes_new(NULL, 0);
    g_autoptr(FileSet) handout = handout_assignment(rubric, no_key, error);
    g_autoptr(FileSet) checks = file_set_new();
    return handout != NULL &&
           file_set_add_shipped(checks, "student/" OUR_HEADER, "student/" OUR_HEADER, error) &&
           web_add_zip(job, "checks.zip", checks, error) &&
           web_add_declarations(job, handout, error) && file_set_save(job, folder, error);
}

FileSet *lecture_make(const Rubric *rubric, const GArray *worlds, bool *has_solution,
                      GError **error)
{
    g_autoptr(JsonObject) lecture = json_object_new();
    put_text(lecture, "title", rubric->assignment->title);
    JsonArray *slides = put_list(lecture, "slides");
    for (guint i = 0; i < worlds->len; i++) {
        if (!add_slide(slides, rubric->assignment, &g_array_index(worlds, LectureWorld, i),
                       has_solution, error)) {
            return NULL;
        }
    }
    if (json_array_get_length(slides) == 0) {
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
    bool made = write_job(rubric, lecture, job, error) &&
                web_run((char *[]){"node", script, job, NULL}, error) &&
                file_set_read(site, "", folder, "", error);
    file_remove_tree(job);
    return made ? g_steal_pointer(&site) : NULL;
}
