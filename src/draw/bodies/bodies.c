/* Which agent is drawn as what, and in what order. */
#include "base/number.h"
#include "draw/bodies/body.h"
#include "draw/bodies/marks.h"

/* Up to this many agents, every dart is drawn exactly. */
enum { CROWD = 300 };

/* Nothing is drawn too small to see, or so large that Cairo's coordinates overflow. */
#define SMALLEST 3.0
#define LARGEST 1e6

Shape profile_shape(const Profile *profile)
{
    static const Shape usual[KIND_COUNT] = {[KIND_NEMATODE] = SHAPE_WORM,
                                            [KIND_STAR] = SHAPE_STAR,
                                            [KIND_FISH] = SHAPE_FISH,
                                            [KIND_BIRD] = SHAPE_WINGS};
    Shape shape =
        profile->look.shape != SHAPE_AUTO ? (Shape)profile->look.shape : usual[profile->kind];
    bool moves = profile->category == BOID || profile->category == PREDATOR;
    return shape == SHAPE_AUTO && moves ? SHAPE_DART : shape;
}

static Rgb from_hue(double hue)
{
    return (Rgb){0.56 + 0.4 * cos(hue), 0.49 + 0.24 * cos(hue - FULL_TURN / 3),
                 0.5 + 0.33 * cos(hue + FULL_TURN / 3)};
}

Rgb tinted_color(const Profile *profile, int32_t id, Crowding crowding)
{
    static const Tint usual[KIND_COUNT] = {[KIND_NEMATODE] = TINT_VARIED,
                                           [KIND_STAR] = TINT_STATE,
                                           [KIND_FISH] = TINT_VARIED,
                                           [KIND_BIRD] = TINT_RANDOM};
    static const Rgb states[] = {[CROWDING_UNDER] = {0.36, 0.62, 1},
                                 [CROWDING_STABLE] = {1, 0.92, 0.66},
                                 [CROWDING_OVER] = {1, 0.36, 0.3}};
    /* Few enough that their sprites can all be kept. */
    enum { HUES = 18, VARIETIES = 7 };
    Rgb own = {profile->r / 255.0, profile->g / 255.0, profile->b / 255.0};
    switch (profile->look.tint != TINT_AUTO ? (Tint)profile->look.tint : usual[profile->kind]) {
    case TINT_VARIED:
        return rgb_mix(own, from_hue(FULL_TURN * floor(scatter(id, 0) * VARIETIES) / VARIETIES),
                       0.09);
    case TINT_RANDOM:
        return from_hue(FULL_TURN * floor(scatter(id, 0) * HUES) / HUES);
    case TINT_STATE:
        return crowding > CROWDING_NONE && crowding <= CROWDING_OVER ? states[crowding] : own;
    default:
        return own;
    }
}

double beat_at(const World *world, int32_t id, double step, double beats_a_second)
{
    /* However slowly a world runs, a stroke takes several frames. */
    double seconds = within(world->settings.time, 10, 50) / 1000;
    double pace = beats_a_second * (0.85 + 0.3 * scatter(id, 2));
    return FULL_TURN * (scatter(id, 1) + pace * seconds * step);
}

Axes body_axes(const Canvas *canvas, const Body *body)
{
    double size = body->size;
    Point level = {cos(body->agent->heading), sin(body->agent->heading)};
    double run = size * cos(body->agent->pitch);
    double dive = size * sin(body->agent->pitch);
    return (Axes){spot_point(body->spot),
                  canvas_turn(canvas, body->spot, (Vector){level.x * run, level.y * run, dive}),
                  canvas_turn(canvas, body->spot, (Vector){-level.y * size, level.x * size, 0}),
                  canvas_turn(canvas, body->spot, (Vector){level.x * dive, level.y * dive, -run})};
}

/* In a world with depth, a rock is a cube. */
static void draw_block(const Canvas *canvas, const Body *body)
{
    const Lens *lens = &canvas->lens;
    double half = body->profile->size / 2;
    Point corners[8];
    for (int i = 0; i < 8; i++) {
        Vector corner = {body->agent->x + (i % 4 < 2 ? -half : half),
                         body->agent->y + ((i + 1) % 4 < 2 ? -half : half),
                         body->agent->z + (i < 4 ? -half : half)};
        corners[i] = spot_point(lens_project(lens, corner));
    }
    static const struct {
        int corners[4]; /* clockwise, from outside */
        double light;
    } faces[] = {{{0, 3, 2, 1}, 0.4},  {{4, 5, 6, 7}, 0.02}, {{0, 1, 5, 4}, 0.26},
                 {{1, 2, 6, 5}, 0.16}, {{2, 3, 7, 6}, 0.07}, {{3, 0, 4, 7}, 0.16}};
    for (size_t i = 0; i < G_N_ELEMENTS(faces); i++) {
        const int *at = faces[i].corners;
        Point face[] = {corners[at[0]], corners[at[1]], corners[at[2]], corners[at[3]]};
        if (turns_right(face[0], face[1], face[2])) {
            Rgb lit = rgb_mix(body->color, (Rgb){1, 1, 1}, faces[i].light);
            path_polygon(canvas->pen, face, 4);
            pen_fill(canvas->pen, body_hazed(canvas, body, lit), body->alpha);
        }
    }
}

/* An agent's colours are slow to work out, and most agents share them with the one before. */
typedef struct {
    Rgb own, fill, edge;
} Paint;

#define NO_PAINT ((Paint){.own = {-1, -1, -1}})

static void paint_mix(Paint *paint, const Theme *theme, Rgb own)
{
    if (rgb_equal(own, paint->own)) {
        return;
    }
    paint->own = own;
    Rgb visible = theme_visible(theme, own);
    bool black_shows = rgb_contrast((Rgb){0, 0, 0}, theme->paper) > 2;
    paint->fill = black_shows ? own : rgb_mix(own, visible, 0.7);
    paint->edge = theme->dark ? rgb_mix(visible, (Rgb){1, 1, 1}, 0.18) : visible;
}

static double vigour(const Agent *agent)
{
    const int steps_to_appear = 10;
    double grown = agent->generation > 0 ? ease(-2, steps_to_appear, agent->age) : 1;
    return grown * (agent->dead ? 0.4 : 1) * (0.25 + 0.75 * within(agent->health, 0, 1));
}

static Body body_make(const Canvas *canvas, const World *world, const Agent *agent)
{
    Body body = {.agent = agent,
                 .profile = world_profile(world, agent),
                 .spot = agent_spot(canvas, agent),
                 .alpha = vigour(agent)};
    body.size = within(body.profile->size * body.spot.scale, SMALLEST * canvas->ink_scale, LARGEST);
    body.haze = canvas_haze(canvas, body.spot.depth);
    return body;
}

static MarkShape mark_shape(Backdrop backdrop, const Profile *profile, const Agent *agent)
{
    Shape shape = profile_shape(profile);
    bool slide = backdrop == BACKDROP_MICROSCOPE;
    if (shape == SHAPE_STAR) {
        return MARK_STAR;
    }
    if (shape == SHAPE_BALL) {
        return slide && profile->category == OBSTACLE ? MARK_BUBBLE : MARK_BALL;
    }
    if (shape == SHAPE_ANT) {
        return MARK_ANT;
    }
    if (shape != SHAPE_AUTO) {
        return profile->category == PREDATOR ? MARK_HUNTER : MARK_DART;
    }
    if (profile->category == LIGHT) {
        return agent->portions > 1 ? MARK_HEAP : slide ? MARK_MORSEL : MARK_LAMP;
    }
    if (profile->category == NEST_SITE) {
        return MARK_NEST;
    }
    return slide ? MARK_BUBBLE : MARK_ROCK;
}

static void place_mark(const Canvas *canvas, const Mark *mark, Point at, double alpha)
{
    /* Gradients are slow at any count. A wall of rocks must have no seams, so is never rounded. */
    bool shaded = mark->shape != MARK_DART && mark->shape != MARK_HUNTER;
    bool stamp = canvas->pen->ratio > 0 && (mark->shape != MARK_ROCK || mark->size < 5) &&
                 (shaded || canvas->frame->state->count > CROWD);
    if (!stamp || !sprites_stamp(canvas->sprites, canvas->pen, mark, at, alpha)) {
        draw_mark(canvas->pen, mark, at, alpha);
    }
}

static void draw_marked_body(const Canvas *canvas, const Body *body, Rgb edge)
{
    Mark mark = {mark_shape(canvas->backdrop, body->profile, body->agent), body->size,
                 body->agent->heading, body->color, edge};
    if (canvas->lens.perspective) {
        /* In a few steps, so that there are few sprites. */
        double haze = round(body->haze * 12) / 12;
        mark.color = rgb_mix(mark.color, canvas->theme.paper, haze);
        mark.edge = rgb_mix(mark.edge, canvas->theme.paper, haze);
        Vector ahead = canvas_turn(canvas, body->spot, agent_direction(body->agent));
        mark.angle = atan2(ahead.y, ahead.x);
    }
    if (mark.shape == MARK_STAR) {
        double twinkle = 0.07 * sin(body_beat(canvas, body, 1.3));
        mark.size *= 0.45 + 0.55 * within(body->agent->health, 0, 1) + twinkle;
    }
    if (mark.shape == MARK_ANT && canvas->theme.dark) { /* thin legs need more contrast */
        mark.edge = rgb_mix(mark.edge, canvas->theme.ink, 0.5);
    }
    if (mark.shape == MARK_HEAP) { /* it shrinks as the last hundred portions go */
        mark.size *= 0.5 + 0.05 * sqrt(MIN(body->agent->portions, 100));
    }
    place_mark(canvas, &mark, spot_point(body->spot), body->alpha);
}

/* A ring round the body, in a colour for each signal. */
static void draw_signal(const Canvas *canvas, const Body *body)
{
    Rgb color = theme_series(&canvas->theme, (size_t)body->agent->signal);
    Mark ring = {MARK_HALO, 1.5 * body->size + 3 * canvas->ink_scale, 0, color, color};
    place_mark(canvas, &ring, spot_point(body->spot), body->alpha);
}

/* The crumb in a carrier's jaws, or the number of portions under a heap or a nest. */
static void draw_food_held(const Canvas *canvas, const Body *body)
{
    if (body->agent->carrying) {
        Axes axes = body_axes(canvas, body);
        Mark crumb = {MARK_CRUMB, 0.42 * body->size, 0, {1, 0.8, 0.1}, {1, 0.8, 0.1}};
        place_mark(canvas, &crumb, axes_point(&axes, 0.6, 0, 0), body->alpha);
    } else if (body->size >= 10 && canvas->frame->options.labels) {
        g_autofree char *count = g_strdup_printf("%d", body->agent->portions);
        Point under = {body->spot.x, body->spot.y + 0.66 * body->size + 8 * canvas->ink_scale};
        pen_write(canvas->pen, count, 12 * canvas->ink_scale, under, 0.5, canvas->theme.ink);
    }
}

typedef void (*DrawBody)(const Canvas *canvas, const Body *body);

/* NULL for a body that is a Mark. Any figure is, once it is too small to make out. */
static DrawBody figure_of(const Canvas *canvas, const Body *body)
{
    static const DrawBody figures[] = {[SHAPE_WORM] = draw_worm,
                                       [SHAPE_FISH] = draw_fish,
                                       [SHAPE_LINES] = draw_line_bird,
                                       [SHAPE_WINGS] = draw_winged_bird,
                                       [SHAPE_ANT] = NULL};
    Shape shape = profile_shape(body->profile);
    if (shape == SHAPE_AUTO && body->profile->category == OBSTACLE && canvas->lens.perspective) {
        return draw_block;
    }
    return body->size > 5 ? figures[shape] : NULL;
}

static void draw_body(const Canvas *canvas, Body body, Paint *paint)
{
    DrawBody figure = figure_of(canvas, &body);
    Point copies[MAX_COPIES];
    size_t count = canvas_copies(canvas, spot_point(body.spot), 1.8 * body.size, copies);
    if (count == 0 || body.spot.scale == 0) {
        return;
    }
    paint_mix(paint, &canvas->theme,
              tinted_color(body.profile, body.agent->id, (Crowding)body.agent->crowding));
    body.color = paint->fill;
    for (size_t i = 0; i < count; i++) {
        body.spot.x = copies[i].x;
        body.spot.y = copies[i].y;
        if (body.agent->signal > 0) {
            draw_signal(canvas, &body);
        }
        if (figure != NULL) {
            figure(canvas, &body);
        } else {
            draw_marked_body(canvas, &body, paint->edge);
        }
        if (body.agent->carrying || body.agent->portions > (body.profile->category == LIGHT)) {
            draw_food_held(canvas, &body);
        }
    }
}

/* A shadow straight below each agent says where over the floor it is. */
static void draw_shadows(const Canvas *canvas)
{
    const Lens *lens = &canvas->lens;
    const State *state = canvas->frame->state;
    Vector eye = vector_along(lens->target, lens->forward, -lens->distance);
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        Spot spot = lens_project(lens, (Vector){agent->x, agent->y, lens->space.depth});
        double height = within(1 - agent->z / lens->space.depth, 0, 1);
        double size = world_profile(canvas->world, agent)->size * spot.scale * (1 + 0.7 * height);
        Mark mark = {MARK_SHADOW,
                     within(size, SMALLEST, LARGEST),
                     atan2(lens->space.depth - eye.z, hypot(agent->x - eye.x, agent->y - eye.y)),
                     {0.01, 0.06, 0.14},
                     {0, 0, 0}};
        if (boxes_meet(box_around(spot_point(spot), mark.size, mark.size), canvas->view)) {
            place_mark(canvas, &mark, spot_point(spot),
                       (0.26 - 0.19 * height) * (1 - canvas_haze(canvas, spot.depth)));
        }
    }
}

static int far_to_near(const void *a, const void *b)
{
    return number_compare(&((const Body *)b)->spot.depth, &((const Body *)a)->spot.depth);
}

void draw_bodies(const Canvas *canvas)
{
    const State *state = canvas->frame->state;
    Paint paint = NO_PAINT;
    if (canvas->lens.perspective) {
        draw_shadows(canvas);
        g_autoptr(GArray) bodies =
            g_array_sized_new(FALSE, FALSE, sizeof(Body), (guint)state->count);
        for (size_t i = 0; i < state->count; i++) {
            Body body = body_make(canvas, canvas->world, &state->agents[i]);
            g_array_append_val(bodies, body);
        }
        g_array_sort(bodies, far_to_near);
        for (guint i = 0; i < bodies->len; i++) {
            draw_body(canvas, g_array_index(bodies, Body, i), &paint);
        }
        return;
    }
    /* Rocks and lights first, so that they hide nothing that moves. */
    for (int moving = 0; moving < 2; moving++) {
        for (size_t i = 0; i < state->count; i++) {
            Category category = world_profile(canvas->world, &state->agents[i])->category;
            if ((category == BOID || category == PREDATOR) == moving) {
                draw_body(canvas, body_make(canvas, canvas->world, &state->agents[i]), &paint);
            }
        }
    }
}

void draw_ghost_bodies(const Canvas *canvas)
{
    const Ghost *ghost = &canvas->frame->ghost;
    const World *world = ghost->world != NULL ? ghost->world : canvas->world;
    for (size_t i = 0; ghost->state != NULL && i < ghost->state->count; i++) {
        Body body = body_make(canvas, world, &ghost->state->agents[i]);
        body.color = rgb_mix(canvas->theme.paper, canvas->theme.muted, 0.3);
        /* A little larger, so that it still shows round an agent that matches it. */
        body.size *= body.profile->category == OBSTACLE ? 1 : 1.35;
        body.alpha *= 0.7;
        Point copies[MAX_COPIES];
        size_t count = canvas_copies(canvas, spot_point(body.spot), 1.8 * body.size, copies);
        for (size_t k = 0; k < count && body.profile->category != LIGHT; k++) {
            body.spot.x = copies[k].x;
            body.spot.y = copies[k].y;
            draw_marked_body(canvas, &body, canvas->theme.muted);
        }
    }
}

void draw_kind_icon(Pen *pen, Kind kind, bool dark, double width, double height)
{
    g_autoptr(World) world = world_new("icon");
    Blueprint blueprint = blueprint_default(kind);
    blueprint.agent.heading = kind == KIND_FISH || kind == KIND_NEMATODE ? 0 : 1.75 * M_PI;
    Frame frame = frame_make(world, world_start(world));
    Canvas canvas = {.pen = pen,
                     .frame = &frame,
                     .world = world,
                     .theme = *theme_get(dark),
                     .ink_scale = 1,
                     .view = {0, 0, width, height}};
    double side = fmin(width, height);
    bool compact = blueprint.profile.category == LIGHT || kind == KIND_ROCK || kind == KIND_STAR;
    Body body = {.agent = &blueprint.agent,
                 .profile = &blueprint.profile,
                 .spot = {width / 2 + (kind == KIND_NEMATODE ? 0.4 * side : 0), height / 2, 1, 0},
                 .size = side * (compact ? 0.5 : 0.8),
                 .alpha = 1};
    Paint paint = NO_PAINT;
    draw_body(&canvas, body, &paint);
}
