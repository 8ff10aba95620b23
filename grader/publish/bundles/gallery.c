#include "grader/publish/bundles/gallery.h"

#include "base/paths.h"
#include "package/file_set.h"
#include "picture/export.h"
#include "runner/confined.h"
#include "world/read.h"
#include "world/scan.h"
#include "world/write.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RECORDED_STEPS = 600, MOST_RECORDED = 120000, PICTURED_STEP = 120 };

static void exhibit_free(void *data)
{
    Exhibit *exhibit = data;
    g_free(exhibit->name);
    g_free(exhibit->title);
    g_free(exhibit->words);
    g_free(exhibit->text);
    g_free(exhibit->start);
    g_clear_pointer(&exhibit->picture, g_bytes_unref);
    g_free(exhibit);
}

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

static GBytes *picture_of(const World *world, const State *state, const Tracks *tracks,
                          GError **error)
{
    Frame frame = frame_make(world, state);
    frame.tracks = tracks;
    frame.options.captions = false;
    PictureSize size = {.scale = 0.3};
    frame_natural_size(world, &size.width, &size.height);
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("flockwork-XXXXXX.png", &path, error);
    if (file < 0) {
        return NULL;
    }
    close(file);
    char *bytes = NULL;
    size_t length = 0;
    bool made = export_frame(path, &frame, size, error) &&
                g_file_get_contents(path, &bytes, &length, error);
    g_unlink(path);
    return made ? g_bytes_new_take(bytes, length) : NULL;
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

/* Takes the picture on the way, and records the run unless `log` is NULL. */
static bool play(Exhibit *exhibit, const World *world, Mind *mind, Log *log, GError **error)
{
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(State) state = state_copy(world_start(world));
    g_autoptr(Tracks) tracks = tracks_new(PICTURED_STEP);
    int steps = log != NULL ? (int)CLAMP(MOST_RECORDED / MAX(state->count, 1), PICTURED_STEP,
                                         RECORDED_STEPS)
                            : PICTURED_STEP;
    for (int step = 0;; step++) {
        tracks_record(tracks, world, state);
        if (log != NULL) {
            log_state(log, state);
        }
        if (step == PICTURED_STEP &&
            (exhibit->picture = picture_of(world, state, tracks, error)) == NULL) {
            return false;
        }
        if (step == steps || !sim_step(sim, state, error)) {
            return step == steps;
        }
    }
}

static bool record(Exhibit *exhibit, const World *world, GError **error)
{
    g_autoptr(Runner) solution = confined_open_named("reference", error);
    if (solution == NULL) {
        return false;
    }
    g_autoptr(World) shown = without_settings(world);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    Log *log = log_begin(stream, shown);
    bool ran = play(exhibit, world, runner_mind(solution), log, error);
    log_end(log);
    fclose(stream);
    exhibit->text = g_strdup(text);
    exhibit->start = world_to_xml(shown, world_start(shown), NULL);
    free(text);
    return ran;
}

/* Takes the text, which is NULL after an error. A name is shown only once. */
static bool add(GPtrArray *exhibits, const char *path, char *taken, bool recorded, GError **error)
{
    g_autofree char *text = taken;
    g_autoptr(World) world = text != NULL ? world_parse(path, text, NULL, error) : NULL;
    g_autofree char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    bool is_wanted = world != NULL && (recorded || !sim_needs_mind(world));
    for (guint i = 0; i < exhibits->len; i++) {
        is_wanted &= !g_str_equal(((Exhibit *)exhibits->pdata[i])->name, name);
    }
    if (!is_wanted) {
        return world != NULL;
    }
    Exhibit *exhibit = g_new(Exhibit, 1);
    const char *title = *world->settings.title != '\0' ? world->settings.title : name;
    *exhibit = (Exhibit){g_strdup(name), g_strdup(title), first_sentence(text),
                         .text = recorded ? NULL : g_strdup(text)};
    g_ptr_array_add(exhibits, exhibit);
    return recorded ? record(exhibit, world, error) : play(exhibit, world, NULL, NULL, error);
}

static bool add_shipped(GPtrArray *exhibits, const char *folder, bool recorded, GError **error)
{
    g_autofree char *whole = paths_data(folder);
    g_autoptr(GPtrArray) paths = world_list_shipped();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (g_str_has_prefix(path, whole) &&
            !add(exhibits, path, text_read(path, WORLD_MAX_BYTES, error), recorded, error)) {
            return false;
        }
    }
    return true;
}

static bool add_own(GPtrArray *exhibits, const Assignment *assignment, const char *pattern,
                    GError **error)
{
    g_autoptr(GPtrArray) paths = assignment_list(assignment, pattern);
    for (guint i = 0; i < paths->len; i++) {
        if (!add(exhibits, paths->pdata[i], assignment_text(assignment, paths->pdata[i], error),
                 true, error)) {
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

GPtrArray *gallery_make(const Assignment *assignment, GError **error)
{
    g_autoptr(GPtrArray) exhibits = g_ptr_array_new_with_free_func(exhibit_free);
    bool made =
        add_shipped(exhibits, "worlds/scenes", false, error) &&
        add_own(exhibits, assignment, "solution/*.xml", error) &&
        (gallery_suits_demos(assignment) ? add_shipped(exhibits, "worlds/demo", true, error)
                                         : add_own(exhibits, assignment, "worlds/*.xml", error));
    return made ? g_steal_pointer(&exhibits) : NULL;
}
