#include "grader/evidence/pictures.h"

#include "base/error.h"
#include "draw/svg.h"
#include "grader/evidence/figures.h"

#define RUN_SECONDS 0.3

enum { PICTURE_SIZE = 340 };

/* Leaves `state` at the run's last. */
static void record_sample(Tracks *tracks, const World *world, const RunPoint *sightings,
                          size_t count, State *state)
{
    for (size_t i = 0; i < count;) {
        float step = sightings[i].step;
        state->count = 0;
        state->step = (int)step;
        state->frame = (size_t)step;
        for (; i < count && sightings[i].step == step; i++) {
            const Agent *start = state_find(world_start(world), (int32_t)sightings[i].id);
            if (start != NULL) {
                Agent *agent = state_add(state, start);
                agent->x = sightings[i].x;
                agent->y = sightings[i].y;
            }
        }
        tracks_record(tracks, world, state);
    }
}

/* Leaves `state` at the last step that it reached. False only for a fault of ours. */
static bool record_free_run(Tracks *tracks, const World *world, Mind *mind, int steps, State *state,
                            GError **error)
{
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(GError) failure = NULL;
    do {
        tracks_record(tracks, world, state);
    } while (state->step < steps && sim_step(sim, state, &failure));
    if (failure != NULL && !g_error_matches(failure, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    return true;
}

static bool picture_free_run(const Assignment *assignment, PartResult *result, const GArray *run,
                             Mind *mind, GError **error)
{
    const char *name = assignment->parts[result->index].world;
    g_autoptr(World) world = assignment_world(assignment, name, NULL, error);
    if (world == NULL) {
        return false;
    }
    g_autoptr(Tracks) sample = tracks_new(TRACKS_WHOLE_RUN);
    g_autoptr(Tracks) own = tracks_new(TRACKS_WHOLE_RUN);
    g_autoptr(State) last = state_copy(world_start(world));
    record_sample(sample, world, (const void *)run->data, run->len, last);
    g_autoptr(State) reached = state_copy(world_start(world));
    if (!record_free_run(own, world, mind, last->step, reached, error)) {
        return false;
    }
    Frame frame = frame_make(world, reached);
    frame.tracks = own;
    frame.whole_paths = true;
    frame.ghost.tracks = sample;
    frame.options.captions = false;
    g_autofree char *ending = reached->step < last->step
                                  ? g_strdup_printf(" It stopped at step %d.", reached->step)
                                  : NULL;
    char *caption =
        g_strconcat("Your run of ", name, ", over the sample run in grey.", ending, NULL);
    record_add(result->figures,
               (Illustration){frame_to_svg(&frame, PICTURE_SIZE, PICTURE_SIZE), caption});
    return true;
}

bool picture_code_part(const Assignment *assignment, PartResult *result, const AnswerSheet *sheet,
                       unsigned reading, Prober *prober, GError **error)
{
    for (size_t i = 0; i < result->findings->len; i++) {
        Finding *finding = result->findings->pdata[i];
        Figure figures[MAX_FIGURES];
        for (size_t j = 0, count = finding_figures(finding, figures); j < count; j++) {
            char *svg = picture_to_svg(figures[j].paint, finding, PICTURE_SIZE, PICTURE_SIZE);
            record_add(finding->figures, (Illustration){svg, g_strdup(figures[j].caption)});
        }
    }
    const GArray *run = sheet->runs[sheet->runs[reading]->len > 0 ? reading : 0];
    Mind *mind = result->fault == NULL && run->len > 0 ? prober_mind(prober, RUN_SECONDS) : NULL;
    return mind == NULL || picture_free_run(assignment, result, run, mind, error);
}

void picture_verdict(PartResult *result, const Verdict *verdict)
{
    const char *whose = g_strcmp0(verdict->brain, "flocker.c") == 0
                            ? "your code"
                            : "code that is known to be right";
    char *caption = verdict->step >= 0 ? g_strdup_printf("The paths, and step %d, as %s runs it.",
                                                         verdict->step, whose)
                                       : g_strdup_printf("The paths, as %s runs it.", whose);
    record_add(result->figures,
               (Illustration){evidence_svg(verdict->evidence, PICTURE_SIZE), caption});
}
