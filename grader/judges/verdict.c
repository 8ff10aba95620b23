/* A verdict, and the picture that goes with it. */
#include "draw/svg.h"
#include "grader/judges/world_run.h"

static const double WALLED_IN_CREDIT = 0.5;

Verdict *verdict_new(VerdictKind kind, const char *format, ...)
{
    Verdict *verdict = g_new0(Verdict, 1);
    verdict->kind = kind;
    verdict->credit = kind == VERDICT_WALLED_IN ? WALLED_IN_CREDIT : kind == VERDICT_SHOWN;
    verdict->step = -1;
    va_list arguments;
    va_start(arguments, format);
    verdict->reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return verdict;
}

void verdict_add(Verdict *verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *more = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *before = verdict->reason;
    verdict->reason = g_strjoin(" ", before, more, NULL);
}

Verdict *verdict_of_failure(const RunSet *runs, GError **error)
{
    const GError *failure = runs->error;
    if (runs->mind->trust == TRUST_REFERENCE ||
        !g_error_matches(failure, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_propagate_error(error, g_error_copy(failure));
        return NULL;
    }
    g_autofree char *cause = g_strndup(failure->message, strcspn(failure->message, "\n"));
    bool is_ended = g_str_has_suffix(cause, "?") || g_str_has_suffix(cause, ".");
    return verdict_new(VERDICT_NO_BRAIN, "It could not be run to the end. %s%s", cause,
                       is_ended ? "" : ".");
}

static void evidence_free(Evidence *evidence)
{
    world_free(evidence->world);
    g_ptr_array_unref(evidence->paths);
    g_clear_pointer(&evidence->route, g_array_unref);
    g_free(evidence->caption);
    g_free(evidence);
}

void verdict_free(Verdict *verdict)
{
    if (verdict != NULL) {
        g_clear_pointer(&verdict->evidence, evidence_free);
        g_free(verdict->summary);
        g_free(verdict->reason);
        g_free(verdict->brain);
        g_free(verdict);
    }
}

Evidence *evidence_attach(Verdict *verdict, const WorldRun *run, int step, const char *caption)
{
    Evidence *evidence = g_new0(Evidence, 1);
    evidence->world = world_from_state(run->world, world_start(run->world));
    /* A backdrop that fades in, or a step number of its own, would only hide the paths. */
    evidence->world->settings.look.fade_in = 0;
    evidence->world->settings.debug = false;
    evidence->paths = g_ptr_array_ref(run->paths);
    evidence->step = step;
    evidence->last = run->step;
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

/* Rebuilds as much of an earlier state as a picture needs. */
static void recall(const Evidence *evidence, int step, State *state)
{
    const Space *space = &evidence->world->settings.space;
    state->count = 0;
    state->step = step;
    state->frame = (size_t)step;
    for (size_t i = 0; i < evidence->paths->len; i++) {
        const Path *path = g_ptr_array_index(evidence->paths, i);
        if (path_lives(path, step)) {
            const Waypoint *waypoint = path_waypoint(path, step);
            Agent *agent = state_add(state, &path->agent);
            agent->x = space_wraps(space) ? wrap_into(waypoint->x, space->width) : waypoint->x;
            agent->y = space_wraps(space) ? wrap_into(waypoint->y, space->height) : waypoint->y;
            agent->heading = waypoint->heading;
        }
    }
}

void evidence_draw(const Evidence *evidence, Pen *pen, double width, double height)
{
    g_autoptr(State) state = state_new();
    g_autoptr(Tracks) tracks = tracks_new(TRACKS_WHOLE_RUN);
    for (int step = evidence->first; step <= evidence->last; step++) {
        recall(evidence, step, state);
        tracks_record(tracks, evidence->world, state);
    }
    recall(evidence, evidence->step, state);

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
