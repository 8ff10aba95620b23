/* What the page's gallery plays: the scenes, and recordings of whatever needs the solution. */
#include "base/paths.h"
#include "grader/publish/bundles/parts.h"
#include "picture/export.h"
#include "runner/confined.h"
#include "world/read.h"
#include "world/scan.h"
#include "world/write.h"

#include <string.h>

enum { RECORDED_STEPS = 600, MOST_RECORDED = 120000, PICTURED_STEP = 120 };

/* The rest of a comment tends to speak of the file, and of arrows, which a recording has not. */
static char *first_sentence(const char *text)
{
    g_auto(GStrv) comments = xml_comments(text);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    char *words = g_regex_replace_literal(spaces, comments[0] != NULL ? comments[0] : "", -1, 0,
                                          " ", 0, NULL);
    char *stop = strstr(words, ". ");
    if (stop != NULL) {
        stop[1] = '\0';
    }
    return words;
}

/* Runs the world for a while, and adds a picture of it to the site. */
static bool add_picture(SiteDraft *site, const char *path, const World *world, Mind *mind,
                        GError **error)
{
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(State) state = state_copy(world_start(world));
    g_autoptr(Tracks) tracks = tracks_new(PICTURED_STEP);
    tracks_record(tracks, world, state);
    for (int step = 0; step < PICTURED_STEP; step++) {
        if (!sim_step(sim, state, error)) {
            return false;
        }
        tracks_record(tracks, world, state);
    }
    Frame frame = frame_make(world, state);
    frame.tracks = tracks;
    frame.options.captions = false;
    PictureSize size = {.scale = 0.3};
    frame_natural_size(world, &size.width, &size.height);
    g_autofree char *scratch = file_make_scratch(error);
    if (scratch == NULL) {
        return false;
    }
    g_autofree char *file = g_build_filename(scratch, strrchr(path, '/'), NULL);
    bool made = export_frame(file, &frame, size, error) &&
                file_set_read(site->files, "gallery", scratch, "", error);
    file_remove_tree(scratch);
    return made;
}

/* The same world with every setting at its default: a recording shows what happens, and keeps to
 * itself how that was brought about. */
static World *without_settings(const World *world)
{
    World *shown = world_from_state(world, world_start(world));
    const Declared *declared = declared_in_use();
    Blueprint plain = blueprint_default(declared->steered);
    for (guint i = 0; i < shown->profiles->len; i++) {
        Blueprint blueprint = {.profile = g_array_index(shown->profiles, Profile, i)};
        for (size_t j = 0;
             blueprint.profile.kind == declared->steered && j < declared->setting_count; j++) {
            const Attribute *row =
                attribute_find(BIT(declared->steered), declared->settings[j].row.name);
            attribute_set(row, &blueprint, attribute_get(row, &plain));
        }
        g_array_index(shown->profiles, Profile, i) = blueprint.profile;
    }
    shown->settings.runnable = false;
    const WorldLook *look = &world->settings.look;
    /* A caption explains the world, and its sliders and `versus` name the settings that matter. */
    shown->settings.look =
        (WorldLook){.backdrop = look->backdrop, .trails = look->trails, .fade_in = look->fade_in};
    return shown;
}

static Mind *fresh_mind(Runner *runner)
{
    runner_restart(runner);
    return runner_mind(runner);
}

/* Check gets its start too, so that it knows a copy of it, as the grader would. */
static char *record(SiteDraft *site, const char *name, const World *world, Runner *solution,
                    GError **error)
{
    g_autoptr(World) shown = without_settings(world);
    g_autofree char *start = g_strconcat("worlds/recorded/", name, ".xml", NULL);
    file_set_take_text(site->checks, start, world_to_xml(shown, world_start(shown), NULL));
    size_t steps =
        CLAMP(MOST_RECORDED / MAX(world_start(world)->count, 1), PICTURED_STEP, RECORDED_STEPS);
    return handout_record(world, shown, fresh_mind(solution), (int)steps, error);
}

/* Takes the text, which is NULL after an error. A name is shown only once. With no `solution` the
 * world is shown as it is, if it needs no brain. */
static bool add(SiteDraft *site, const char *path, char *taken, Runner *solution, GError **error)
{
    g_autofree char *text = taken;
    g_autoptr(World) world = text != NULL ? world_parse(path, text, NULL, error) : NULL;
    g_autofree char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    g_autofree char *picture = g_strconcat("gallery/", name, ".png", NULL);
    if (world == NULL || (solution == NULL && sim_needs_mind(world)) ||
        file_set_find(site->files, picture) != NULL) {
        return world != NULL;
    }
    g_autofree char *words = first_sentence(text);
    JsonObject *entry = add_entry(json_object_get_array_member(site->json, "gallery"));
    put_text(entry, "name", name);
    put_text(entry, "title", *world->settings.title != '\0' ? world->settings.title : name);
    put_text(entry, "words", words);
    put_text(entry, "picture", picture);
    json_object_set_boolean_member(entry, "recorded", solution != NULL);
    if (!add_picture(site, picture, world, solution != NULL ? fresh_mind(solution) : NULL, error)) {
        return false;
    }
    g_autofree char *played =
        solution != NULL ? record(site, name, world, solution, error) : g_strdup(text);
    g_autoptr(GBytes) bytes = played != NULL ? g_bytes_new(played, strlen(played)) : NULL;
    return bytes != NULL && web_add_world(site, entry, "archive", "gallery", name, bytes, error);
}

static bool add_shipped(SiteDraft *site, const char *folder, Runner *solution, GError **error)
{
    g_autofree char *whole = paths_data(folder);
    g_autoptr(GPtrArray) paths = world_list_shipped();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (g_str_has_prefix(path, whole) &&
            !add(site, path, text_read(path, WORLD_MAX_BYTES, error), solution, error)) {
            return false;
        }
    }
    return true;
}

static bool add_own(SiteDraft *site, const char *pattern, Runner *solution, GError **error)
{
    const Assignment *assignment = site->rubric->assignment;
    g_autoptr(GPtrArray) paths = assignment_list(assignment, pattern);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!add(site, path, assignment_text(assignment, path, error), solution, error)) {
            return false;
        }
    }
    return true;
}

bool gallery_suits_demos(const Assignment *assignment)
{
    size_t course_forces = 0;
    for (size_t i = 0; i < assignment->declared.force_count; i++) {
        course_forces += assignment->declared.forces[i].field != NO_FIELD;
    }
    return assignment->declared.steered == KIND_FLOCKER && course_forces == DECISION_FORCES;
}

bool gallery_add(SiteDraft *site, GError **error)
{
    g_autoptr(Runner) solution = confined_open_named(BRAIN_REFERENCE, error);
    put_list(site->json, "gallery");
    return solution != NULL && add_shipped(site, "worlds/scenes", NULL, error) &&
           add_own(site, "solution/*.xml", solution, error) &&
           (gallery_suits_demos(site->rubric->assignment)
                ? add_shipped(site, "worlds/demo", solution, error)
                : add_own(site, "worlds/*.xml", solution, error));
}
