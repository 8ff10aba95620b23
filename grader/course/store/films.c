#include "grader/course/store/store.h"

#include "base/error.h"
#include "picture/export.h"
#include "runner/confined.h"

enum {
    LONGER_SIDE = 240,
    FRAMES = 60,
    STEPS_A_FRAME = 3,
    FRAME_MILLISECONDS = 100,
    /* Counted and not timed, so that a large world gives the same film on every machine. */
    PAIR_BUDGET = 10 * 1000 * 1000,
    STUDENT_CALL_SECONDS = 1,
    STUDENT_CPU_SECONDS = 3,
};

static PictureSize size_for(const World *world)
{
    int width = 0;
    int height = 0;
    frame_natural_size(world, &width, &height);
    int longer = MAX(width, height);
    return (PictureSize){.width = MAX(width * LONGER_SIDE / longer, LONGER_SIDE / 4),
                         .height = MAX(height * LONGER_SIDE / longer, LONGER_SIDE / 4)};
}

static Frame thumbnail(const World *world, const State *state)
{
    Frame frame = frame_make(world, state);
    frame.options.captions = frame.options.labels = frame.options.legend = false;
    frame.options.reaches = false;
    return frame;
}

static size_t count_movers(const World *world, const State *state)
{
    size_t count = 0;
    for (size_t i = 0; i < state->count; i++) {
        count += world_profile(world, &state->agents[i])->forward_max > 0;
    }
    return count;
}

static bool run_film(Film *film, const World *world, const char *code, GError **error)
{
    g_autoptr(Runner) runner = confined_open_named(code != NULL ? code : "reference", error);
    if (runner == NULL) {
        return false;
    }
    if (code != NULL) {
        runner_set_limits(runner, STUDENT_CALL_SECONDS, STUDENT_CPU_SECONDS);
    }
    g_autoptr(Sim) sim = sim_new(world, runner_mind(runner));
    g_autoptr(State) state = state_copy(world_start(world));
    Frame frame = thumbnail(world, state);
    size_t history = frame_history(world, &frame.options);
    g_autoptr(Tracks) tracks = history > 0 ? tracks_new(history) : NULL;
    frame.tracks = tracks;
    size_t pairs = 0;
    for (int step = 0; step < FRAMES * STEPS_A_FRAME; step++) {
        if (tracks != NULL) {
            tracks_record(tracks, world, state);
        }
        if (step % STEPS_A_FRAME == 0 && !film_add(film, &frame, error)) {
            return false;
        }
        pairs += count_movers(world, state) * state->count;
        if (pairs > PAIR_BUDGET || !sim_has_next(world, state)) {
            break;
        }
        if (!sim_step(sim, state, error)) {
            return false;
        }
    }
    return film_commit(film, error);
}

bool film_draw(const World *world, const char *code, const char *folder, unsigned number,
               KeptFilm *made, GError **error)
{
    made->is_own = code != NULL;
    made->picture = g_strdup_printf("film-%u.gif", number);
    g_autofree char *film_path = g_build_filename(folder, made->picture, NULL);
    while (can_write_gif) {
        g_autoptr(GError) fault = NULL;
        g_autoptr(Film) film = film_open(film_path, size_for(world), FRAME_MILLISECONDS, &fault);
        if (film != NULL && run_film(film, world, made->is_own ? code : NULL, &fault)) {
            return true;
        }
        /* A full disk or a killed process must not leave a poorer film in the cache. */
        if (!g_error_matches(fault, FLOCKWORK_ERROR, ERROR_BRAIN)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return false;
        }
        if (!made->is_own) {
            break;
        }
        made->is_own = false;
    }
    g_free(made->picture);
    made->picture = g_strdup_printf("film-%u.png", number);
    g_autofree char *still_path = g_build_filename(folder, made->picture, NULL);
    Frame start = thumbnail(world, world_start(world));
    return export_frame(still_path, &start, size_for(world), error);
}
