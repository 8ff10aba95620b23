#include "session/stage.h"

#include "session/slide.h"

void sample_free(Sample *sample)
{
    g_clear_pointer(&sample->world, world_free);
    g_ptr_array_unref(sample->states);
    tracks_free(sample->tracks);
    g_free(sample);
}

Sample *sample_record(World *world, Mind *mind, int steps, GError **error)
{
    g_autoptr(Sample) sample = g_new0(Sample, 1);
    sample->world = world;
    sample->states = g_ptr_array_new_with_free_func((GDestroyNotify)state_free);
    sample->tracks = tracks_new(TRACKS_WHOLE_RUN);
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(State) state = state_copy(world_start(world));
    while (true) {
        g_ptr_array_add(sample->states, state_copy(state));
        tracks_record(sample->tracks, world, state);
        if (state->step >= steps || !sim_has_next(world, state)) {
            return g_steal_pointer(&sample);
        }
        if (!sim_step(sim, state, error)) {
            return NULL;
        }
    }
}

Stage *stage_new(Session *session)
{
    Stage *stage = g_new0(Stage, 1);
    stage->session = session;
    stage->width = stage->height = SMALLEST_STAGE;
    stage->options = draw_options_default();
    stage->diagram_places = label_places_new();
    for (int i = 0; i < MAX_SIDES; i++) {
        stage->panes[i].painter = painter_new();
        stage->panes[i].places = label_places_new();
    }
    return stage;
}

void stage_free(Stage *stage)
{
    g_clear_pointer(&stage->sample, sample_free);
    for (int i = 0; i < MAX_SIDES; i++) {
        painter_free(stage->panes[i].painter);
        label_places_free(stage->panes[i].places);
        g_clear_pointer(&stage->panes[i].tracks, tracks_free);
    }
    label_places_free(stage->diagram_places);
    g_free(stage->trace);
    g_free(stage);
}

void stage_changed(Stage *stage)
{
    Session *session = stage->session;
    size_t lead = frame_history(session_world(session), &stage->options);
    session_announce(session, BIT(NEWS_LOOK));
    if (lead != session->lead) {
        session->lead = lead;
        session_sync(session);
    }
}

void stage_show_trace(Stage *stage, const TraceMarks *marks, WeightedForce expected)
{
    g_free(stage->trace);
    stage->trace = g_memdup2(marks, sizeof *marks);
    if (marks != NULL) {
        stage->trace->arrows[stage->trace->arrow_count++] =
            (Arrow){0, ROLE_SUM, {expected.fx, expected.fy, 0}, "expected"};
    }
    stage_changed(stage);
}

const TraceMarks *stage_trace(const Stage *stage)
{
    const TraceMarks *marks = stage->trace;
    return marks != NULL && session_selected_agent(stage->session) != NULL &&
                   marks->agent == session_selected(stage->session) &&
                   marks->step == session_state(stage->session)->step
               ? marks
               : NULL;
}

static const Tracks *update_tracks(Pane *pane, const Side *side, size_t length)
{
    if (length == 0) {
        return NULL;
    }
    size_t end = side->shown->state->frame + 1;
    size_t from = end - MIN(end, length);
    /* States that were missing may have come since, but there is no time to look while playing. */
    if (pane->tracks != NULL && pane->length == length && pane->edition == side->run->edition &&
        pane->recorded <= end && (pane->whole || side->session->playing)) {
        from = MAX(from, pane->recorded);
    } else {
        g_clear_pointer(&pane->tracks, tracks_free);
        pane->tracks = tracks_new(length);
        pane->whole = true;
    }
    for (size_t frame = from; frame < end; frame++) {
        const Moment *moment = history_moment(&side->run->history, frame);
        pane->whole = pane->whole && moment != NULL;
        if (moment != NULL) {
            tracks_record(pane->tracks, moment_world(moment), moment->state);
        }
    }
    pane->length = length;
    pane->recorded = end;
    pane->edition = side->run->edition;
    return pane->tracks;
}

/* The arrows of those who are meant to show them. Free with g_array_unref. */
static GArray *chosen_arrows(const Moment *moment, const Plan *choice)
{
    GArray *arrows = g_array_new(FALSE, FALSE, sizeof(Arrow));
    for (guint i = 0; i < moment->plan->arrows->len; i++) {
        const Arrow *arrow = &g_array_index(moment->plan->arrows, Arrow, i);
        const Agent *agent = &moment->state->agents[arrow->agent];
        if (plan_explains(choice, world_profile(moment_world(moment), agent), agent)) {
            g_array_append_vals(arrows, arrow, 1);
        }
    }
    return arrows;
}

static char *caption_of(const Session *session, const Side *side)
{
    const PlaylistItem *item = session_item(session);
    if (session->side_count > 1) {
        return side_label(side);
    }
    return item != NULL ? g_strdup(item->title) : NULL;
}

static void paint_pane(Stage *stage, const Slide *slide, int index, Pen *pen)
{
    const Session *session = stage->session;
    const Side *side = &session->sides[index];
    const Moment *moment = side->shown;
    Frame frame = frame_make(moment_world(moment), moment->state);
    frame.options = stage->options;
    frame.options.selected = session_selected(session);
    if (session->selection->len > 1) {
        /* A group is being moved, not inspected. */
        frame.options.selected = NO_AGENT;
        frame.marked = &g_array_index(session->selection, int32_t, 0);
        frame.marked_count = session->selection->len;
    }
    /* Beside a plot, the inset waits until someone is picked out. */
    frame.options.diagram &= slide->shown_plot == PLOT_NONE || (slide->shown_plot != PLOT_FORCES &&
                                                                frame.options.selected != NO_AGENT);
    Pane *pane = &stage->panes[index];
    frame.options.places = label_places_while(pane->places, session->playing || stage->filming);
    frame.tracks = update_tracks(pane, side, frame_history(frame.world, &frame.options));
    g_autofree char *caption = slide->unit > 0 ? g_strdup("") : caption_of(session, side);
    frame.caption = caption;

    Plan plan;
    g_autoptr(GArray) arrows = NULL;
    if (moment->plan != NULL) {
        plan = *moment->plan;
        plan.explain = session->explain;
        plan.also_explain = frame.options.selected;
        arrows = chosen_arrows(moment, &plan);
        plan.arrows = arrows;
        frame.plan = &plan;
    }
    const TraceMarks *marks = index == session->focus ? stage_trace(stage) : NULL;
    g_autoptr(Plan) traced = marks != NULL ? plan_new(EXPLAIN_NONE) : NULL;
    for (guint i = 0; marks != NULL && i < marks->arrow_count; i++) {
        plan_add_arrow(traced, (size_t)(session_selected_agent(session) - moment->state->agents),
                       marks->arrows[i].role, marks->arrows[i].label, marks->arrows[i].force);
        frame.plan = traced;
        frame.marked = &marks->in_hand;
        frame.marked_count = 1;
    }
    const Sample *sample = stage->sample;
    if (sample != NULL) {
        size_t at = moment->state->frame;
        frame.ghost.world = sample->world;
        frame.ghost.tracks = sample->tracks;
        frame.ghost.state = at < sample->states->len ? g_ptr_array_index(sample->states, at) : NULL;
    }
    Box box = slide_pane(slide, session, index);
    pen_save(pen);
    pen_translate(pen, box.left, box.top);
    draw_frame(pane->painter, pen, &frame, box.right - box.left, box.bottom - box.top);
    pen_restore(pen);
}

void stage_paint(Pen *pen, double width, double height, const void *data)
{
    Stage *stage = (Stage *)data; /* Only its caches change. */
    const Theme *theme = theme_get(stage->options.dark);
    Slide slide = slide_lay_out(stage, width, height);
    if (slide.unit > 0 || stage->session->side_count > 1) {
        pen_cover(pen, width, height, slide.unit > 0 ? theme->margin : theme->muted, 1);
    }
    for (int i = 0; i < stage->session->side_count; i++) {
        paint_pane(stage, &slide, i, pen);
    }
    if (slide.unit > 0) {
        slide_paint(pen, stage, &slide);
    }
}

Box stage_pane(const Stage *stage, int side)
{
    Slide slide = slide_lay_out(stage, stage->width, stage->height);
    return slide_pane(&slide, stage->session, side);
}

int stage_side_at(const Stage *stage, double x)
{
    return stage->session->side_count > 1 && x >= stage_pane(stage, 1).left ? 1 : 0;
}

Lens stage_lens(const Stage *stage, int side)
{
    const Moment *moment = stage->session->sides[side].shown;
    Box pane = stage_pane(stage, side);
    return lens_make(&stage->options.camera, moment_world(moment), moment->state,
                     pane.right - pane.left, pane.bottom - pane.top);
}
