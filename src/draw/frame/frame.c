#include "draw/backdrops/backdrop.h"
#include "draw/bodies/body.h"
#include "draw/bodies/marks.h"

struct Painter {
    Scenery scenery;
    Sprites *sprites;
};

DrawOptions draw_options_default(void)
{
    return (DrawOptions){.labels = true,
                         .reaches = true,
                         .legend = true,
                         .captions = true,
                         .trails = TRAILS_OF_WORLD,
                         .selected = NO_AGENT,
                         .camera = CAMERA_DEFAULT};
}

Frame frame_make(const World *world, const State *state)
{
    return (Frame){.world = world, .state = state, .options = draw_options_default()};
}

size_t frame_history(const World *world, const DrawOptions *options)
{
    int steps = options->trails < 0 ? world->settings.look.trails : options->trails;
    const State *start = world_start(world);
    for (size_t i = 0; i < start->count && steps < WORM_HISTORY; i++) {
        if (profile_shape(world_profile(world, &start->agents[i])) == SHAPE_WORM) {
            steps = WORM_HISTORY;
        }
    }
    return steps > 0 ? (size_t)steps + 1 : 0;
}

void frame_natural_size(const World *world, int *width, int *height)
{
    const Space *space = &world->settings.space;
    double shape =
        space->depth > 0 ? fmax(1.25, space->width / space->depth) : space->width / space->height;
    /* Even numbers suit video. */
    *width = 2 * (int)round(within(360 * shape, 180, 640));
    *height = space->depth > 0 ? 720 : 2 * (int)round(within(640 / shape, 120, 360));
}

Painter *painter_new(void)
{
    Painter *painter = g_new0(Painter, 1);
    painter->sprites = sprites_new();
    return painter;
}

void painter_free(Painter *painter)
{
    if (painter != NULL) {
        scenery_clear(&painter->scenery);
        sprites_free(painter->sprites);
        g_free(painter);
    }
}

/* The focus is on the selected agent. Without one, it is on all who have arrows, if they and their
 * arrows are few, and otherwise on the first of them. */
static void find_focus(Canvas *canvas)
{
    enum { MOST_LABELS = 10 };
    const Frame *frame = canvas->frame;
    if (frame->options.selected != NO_AGENT) {
        canvas->selected = state_find(frame->state, frame->options.selected);
    }
    if (canvas->selected != NULL) {
        canvas->focus[canvas->focus_count++] = (size_t)(canvas->selected - frame->state->agents);
        return;
    }
    for (guint i = 0; frame->plan != NULL && i < frame->plan->arrows->len; i++) {
        size_t agent = g_array_index(frame->plan->arrows, Arrow, i).agent;
        if (canvas_has_focus_on(canvas, agent)) {
            continue;
        }
        if (canvas->focus_count == (frame->plan->arrows->len > MOST_LABELS ? 1 : MAX_LABELLED)) {
            canvas->focus_count = 1;
            return;
        }
        if (agent < frame->state->count) {
            canvas->focus[canvas->focus_count++] = agent;
        }
    }
}

static Canvas canvas_make(Painter *painter, const Frame *frame, double width, double height)
{
    Canvas canvas = {.frame = frame,
                     .world = frame->world,
                     .lens = frame_lens(frame, width, height),
                     .backdrop = backdrop_of(frame->world),
                     .ink_scale = frame->options.presenting ? 1.75 : 1,
                     .board = {0, 0, width, height},
                     .scenery = &painter->scenery,
                     .sprites = painter->sprites};
    const Lens *lens = &canvas.lens;
    canvas.theme = backdrop_theme(canvas.backdrop, frame->options.dark);
    canvas.wraps = space_wraps(&lens->space) && !lens->perspective;
    canvas.view = canvas.board;
    if (!lens->perspective) {
        Spot first = lens_project(lens, lens->corner);
        Spot last = lens_project(lens, vector_along(lens->corner, space_size(&lens->space), 1));
        canvas.board = (Box){first.x, first.y, last.x, last.y};
    }
    if (canvas.wraps) {
        canvas.view = box_overlap(canvas.view, canvas.board);
    }
    find_focus(&canvas);
    return canvas;
}

/* A lamp warms up: dim and amber at first. It never starts quite dark, so that step 0 shows. */
static void draw_fade_in(const Canvas *canvas)
{
    int steps = canvas->world->settings.look.fade_in;
    int step = canvas->frame->state->step;
    if (step < steps) {
        double dark = 1 - ease(0, steps, step);
        if (canvas->backdrop == BACKDROP_MICROSCOPE) {
            backdrop_path(canvas);
            pen_fill(canvas->pen, (Rgb){0.75, 0.33, 0.02}, 0.6 * dark);
        }
        canvas_cover(canvas, (Rgb){0, 0, 0}, 0.84 * dark);
    }
}

static void draw_layers(Pen *pen, G_GNUC_UNUSED double width, G_GNUC_UNUSED double height,
                        const void *blank)
{
    Canvas with_pen = *(const Canvas *)blank;
    with_pen.pen = pen;
    const Canvas *canvas = &with_pen;
    draw_backdrop(canvas);

    /* A clip between pixels would slow down everything drawn through it. */
    pen_save(pen);
    path_box(pen, box_rounded(canvas->view, pen->ratio > 0 ? pen->ratio : 1), 0);
    pen_clip(pen);
    draw_scents(canvas);
    draw_reaches(canvas);
    draw_ghost_paths(canvas);
    draw_ghost_bodies(canvas);
    draw_trails(canvas);
    draw_constellations(canvas);
    draw_lesser_arrows(canvas);
    draw_bodies(canvas);
    draw_rings(canvas);
    draw_arrows(canvas);
    pen_restore(pen);

    draw_fade_in(canvas);
    draw_captions(canvas);
    draw_labels(canvas);
}

void draw_frame(Painter *painter, Pen *pen, const Frame *frame, double width, double height)
{
    if (width < 1 || height < 1) {
        return;
    }
    g_autoptr(Painter) own = painter == NULL ? painter_new() : NULL;
    painter = painter != NULL ? painter : own;
    Canvas canvas = canvas_make(painter, frame, width, height);
    g_autoptr(GArray) written_on = g_array_new(FALSE, FALSE, sizeof(Box));
    canvas.written_on = written_on;
    pen_save(pen);
    path_box(pen, (Box){0, 0, width, height}, 0);
    pen_clip(pen);
    if (pen->calls->buffer != NULL) {
        pen->calls->buffer(pen, width, height, draw_layers, &canvas);
    } else {
        draw_layers(pen, width, height, &canvas);
    }
    pen_restore(pen);
}

void frame_paint(Pen *pen, double width, double height, const void *frame)
{
    draw_frame(NULL, pen, frame, width, height);
}
