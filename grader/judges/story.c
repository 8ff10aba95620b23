/* Does a story run, with a flock that moves? Whether it is worth watching is for a person. */
#include "grader/judges/world_run.h"

enum {
    STORY_STEPS = 200,
    /* The first steps of a crowded story are proof enough that it runs. */
    STORY_WORK = 2 * 1000 * 1000,
    LEAST_STEPS = 10,
};

/* Slower than this, in pixels a step, nobody would see it move. */
static const double LEAST_PACE = 0.02;

static double distance_covered(const Path *path)
{
    double distance = 0;
    for (int step = path->born; step < path->last; step++) {
        distance += vector_length(vector_subtract(path_at(path, step + 1), path_at(path, step)));
    }
    return distance;
}

static size_t count_movers(const WorldRun *run)
{
    /* A world may be measured in units far larger than a pixel. */
    const Space *space = &run->world->settings.space;
    double pace = LEAST_PACE * fmin(1, fmax(space->width, space->height) / 500);
    size_t movers = 0;
    for (size_t i = 0; i < run->paths->len; i++) {
        const Path *path = g_ptr_array_index(run->paths, i);
        movers +=
            can_flock(path->profile) && distance_covered(path) > pace * (path->last - path->born);
    }
    return movers;
}

Verdict *judge_story(RunSet *runs)
{
    g_autoptr(WorldRun) run = world_run_without(runs, 0);
    int64_t enough = runs->work - STORY_WORK;
    while (run->step < STORY_STEPS && (run->step < LEAST_STEPS || runs->work > enough) &&
           world_run_step(run)) {
    }
    size_t movers = count_movers(run);
    if (runs->error != NULL || (runs->too_large && movers < 2)) {
        return NULL;
    }
    Verdict *verdict = NULL;
    if (movers < 2) {
        verdict = verdict_new(VERDICT_CANNOT_MOVE,
                              "In %d steps the flock goes nowhere. See that it is not boxed in by "
                              "rocks or eaten at once, and that its forwardMax is not tiny.",
                              run->step);
    } else if (runs->mind->mind == &mind_straight) {
        verdict = verdict_new(
            VERDICT_SHOWN,
            "It loads, and has a flock of %zu with room to move. No flocker.c could run it, so "
            "that was checked with flockers that only fly straight. A person will watch it.",
            movers);
        verdict->only_loaded = true;
    } else {
        verdict = verdict_new(VERDICT_SHOWN,
                              "It runs, with a flock of %zu. A person will watch it.", movers);
    }
    verdict->needs_person = movers >= 2;
    evidence_attach(verdict, run, run->step, "the story so far");
    return verdict;
}
