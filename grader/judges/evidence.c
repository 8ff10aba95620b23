#include "grader/judges/world_run.h"

#include "draw/svg.h"

Evidence *evidence_attach(Verdict *verdict, const WorldRun *run, int step, const char *caption)
{
    Evidence *evidence = g_new0(Evidence, 1);
    evidence->world = world_from_state(run->world, world_start(run->world));
    /* A backdrop that fades in, or a step number of its own, would only hide the paths. */
    evidence->world->settings.look.fade_in = 0;
    evidence->world->settings.debug = false;
    evidence->log = g_atomic_rc_box_acquire(run->log);
    evidence->step = step;
    evidence->last = world_run_steps(run);
    evidence->caption = g_strdup_printf("Step %d: %s", step, caption);
    verdict->evidence = evidence;
    verdict->step = step;
    return evidence;
}

void evidence_mark(Evidence *evidence, const Path *path)
{
    g_assert(evidence->marked_count < G_N_ELEMENTS(evidence->marked));
    evidence->marked[evidence->marked_count++] = path->agent.id;
}

void evidence_free(Evidence *evidence)
{
    if (evidence == NULL) {
        return;
    }
    world_free(evidence->world);
    path_log_unref(evidence->log);
    g_clear_pointer(&evidence->route, g_array_unref);
    g_free(evidence->caption);
    g_free(evidence);
}

/* Dashed, once for each copy of the torus that it may run through. */
static void draw_route(Pen *pen, const GArray *route, const Lens *lens)
{
    const Space *space = &lens->space;
    Spot corner = lens_project(lens, (Vector){0});
    Spot opposite = lens_project(lens, (Vector){space->width, space->height, 0});
    pen_save(pen);
    path_box(pen, (Box){corner.x, corner.y, opposite.x, opposite.y}, 0);
    pen_clip(pen);
    int laps = space_wraps(space) ? 2 : 0;
    for (int across = -laps; across <= laps; across++) {
        for (int down = -laps; down <= laps; down++) {
            path_break(pen);
            for (size_t i = 0; i < route->len; i++) {
                Vector point = g_array_index(route, Vector, i);
                Spot spot = lens_project(lens, (Vector){point.x + across * space->width,
                                                        point.y + down * space->height, 0});
                path_to(pen, (Point){spot.x, spot.y});
            }
        }
    }
    pen_draw(pen, NULL, &(Stroke){theme_get(false)->accent, 0.9, 2, CAP_BUTT, 2, {6, 5}});
    pen_restore(pen);
}

void evidence_draw(const Evidence *evidence, Pen *pen, double width, double height)
{
    const Space *space = &evidence->world->settings.space;
    g_autoptr(State) state = state_new();
    g_autoptr(Tracks) tracks = tracks_new(TRACKS_WHOLE_RUN);
    for (int step = evidence->first; step <= evidence->last; step++) {
        path_log_recall(evidence->log, space, step, state);
        tracks_record(tracks, evidence->world, state);
    }
    path_log_recall(evidence->log, space, evidence->step, state);

    Frame frame = frame_make(evidence->world, state);
    frame.tracks = tracks;
    frame.whole_paths = true;
    frame.most_paths = 100; /* more would be a tangle, and megabytes of SVG */
    frame.marked = evidence->marked;
    frame.marked_count = evidence->marked_count;
    frame.caption = evidence->caption;
    draw_frame(NULL, pen, &frame, width, height);

    Lens lens = frame_lens(&frame, width, height);
    if (evidence->route != NULL && !lens.perspective) {
        draw_route(pen, evidence->route, &lens);
    }
}

static void paint_evidence(Pen *pen, double width, double height, const void *evidence)
{
    evidence_draw(evidence, pen, width, height);
}

char *evidence_svg(const Evidence *evidence, int size)
{
    /* A very thin world gets margins, which leave room for the caption. */
    const Space *space = &evidence->world->settings.space;
    int width = (int)ceil(size * CLAMP(space->width / space->height, 0.6, 1));
    int height = (int)ceil(size * CLAMP(space->height / space->width, 0.4, 1));
    return picture_to_svg(paint_evidence, evidence, width, height);
}
