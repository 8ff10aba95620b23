/* Does a story run, with a flock that moves? Whether it is worth watching is for a person. */
#include "grader/judges/evidence.h"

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
        Vector from = path_at(path, step);
        Vector to = path_at(path, step + 1);
        distance += vector_length((Vector){to.x - from.x, to.y - from.y, 0});
    }
    return distance;
}

static size_t count_movers(const Run *run)
{
    /* A world may be measured in units far larger than a pixel. */
    const Space *space = &run->world->settings.space;
    double pace = LEAST_PACE * fmin(1, fmax(space->width, space->height) / 500);
    size_t movers = 0;
    for (size_t i = 0; i < run->history->paths->len; i++) {
        const Path *path = g_ptr_array_index(run->history->paths, i);
        movers += (BIT(run_profile(run, path)->kind) & FLOCKING_KINDS) != 0 &&
                  distance_covered(path) > pace * (path->last - path->born);
    }
    return movers;
}

Verdict *story_too_large(void)
{
    Verdict *verdict = verdict_new(
        FINDING_SHOWN,
        "It loads and has a flock, and is too large to run here. A person will watch it.");
    verdict->needs_person = true;
    verdict->only_loaded = true;
    return verdict;
}

Verdict *judge_story(const Trial *trial, GError **error)
{
    g_autoptr(Run) run = run_new(trial, 0, false);
    int64_t enough = *trial->work - STORY_WORK;
    while (run_steps(run) < STORY_STEPS &&
           (run_steps(run) < LEAST_STEPS || *trial->work > enough) && run_step(run)) {
    }
    if (run_failed(run, error)) {
        return NULL;
    }
    size_t movers = count_movers(run);
    Verdict *verdict = NULL;
    if (movers >= 2 && trial->witness->name == NULL) {
        verdict = verdict_new(
            FINDING_SHOWN,
            "It loads, and has a flock of %zu with room to move. No flocker.c could run it, so "
            "that was checked with flockers that only fly straight. A person will watch it.",
            movers);
        verdict->needs_person = true;
        verdict->only_loaded = true;
    } else if (movers >= 2) {
        verdict = verdict_new(FINDING_SHOWN,
                              "It runs, with a flock of %zu. A person will watch it.", movers);
        verdict->needs_person = true;
    } else if (run->too_large) {
        verdict = story_too_large();
    } else {
        verdict = verdict_new(FINDING_CANNOT_MOVE,
                              "In %d steps the flock goes nowhere. See that it is not boxed in by "
                              "rocks or eaten at once, and that its forwardMax is not tiny.",
                              run_steps(run));
    }
    evidence_attach(verdict, run, run_steps(run), "the story so far");
    return verdict;
}
