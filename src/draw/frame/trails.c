/* Lines behind the agents: fading trails, whole paths, a ghost's paths and constellations. */
#include "draw/bodies/body.h"
#include "sim/grid.h"

typedef struct {
    Rgb color;
    double alpha, width;
} Ink;

/* The way between two points of a track: one line, or two where it goes over an edge. */
typedef struct {
    Spot from, to;
} Leg;

static size_t legs_between(const Canvas *canvas, Vector from, Vector to, Leg legs[2])
{
    const Lens *lens = &canvas->lens;
    from = lens_unwrap(lens, from);
    to = lens_unwrap(lens, to);
    Vector way = space_offset(&lens->space, from, to);
    if (way.x == to.x - from.x && way.y == to.y - from.y && way.z == to.z - from.z) {
        legs[0] = (Leg){lens_project(lens, from), lens_project(lens, to)};
        return 1;
    }
    legs[0] = (Leg){lens_project(lens, from), lens_project(lens, vector_along(from, way, 1))};
    legs[1] = (Leg){lens_project(lens, vector_along(to, way, -1)), lens_project(lens, to)};
    return 2;
}

/* The points from `first` to `last`, leaving out those too close together to tell apart.
 * Where they are kept as text, so are those of a stretch that is all but straight. */
static void path_track(const Canvas *canvas, const Track *track, size_t first, size_t last)
{
    const double close = 3;
    bool thrifty = canvas->pen->ratio == 0;
    Point drawn = {NAN, NAN};
    Point reached = drawn;
    for (size_t i = first; i < last; i++) {
        Leg legs[2];
        size_t count =
            legs_between(canvas, track_position(track, i), track_position(track, i + 1), legs);
        for (size_t k = 0; k < count; k++) {
            if (legs[k].from.x != reached.x || legs[k].from.y != reached.y) {
                drawn = spot_point(legs[k].from);
                path_move(canvas->pen, drawn);
            }
            Point from = spot_point(legs[k].from);
            reached = spot_point(legs[k].to);
            Point aside = point_across(point_direction(from, reached));
            bool bends = fabs(point_ahead(drawn, aside, from)) > 1 ||
                         point_ahead(from, point_direction(drawn, from), reached) < 0;
            if (thrifty && bends && point_distance(drawn, from) >= close) {
                drawn = from;
                path_to(canvas->pen, drawn);
            }
            if (count > 1 || i + 1 == last ||
                (!thrifty && point_distance(drawn, reached) >= close)) {
                drawn = reached;
                path_to(canvas->pen, drawn);
            }
        }
    }
}

/* With square ends, so that pieces meet without overlapping. */
static void stroke_track(const Canvas *canvas, Ink ink)
{
    pen_draw(
        canvas->pen, NULL,
        &(Stroke){.color = ink.color, .alpha = ink.alpha, .width = ink.width, .cap = CAP_BUTT});
}

/* `fresh` runs from 0, where a trail ends, to 1 at the agent. */
static Ink faded(Ink ink, double fresh)
{
    return (Ink){ink.color, ink.alpha * fresh * (0.3 + 0.7 * fresh),
                 ink.width * (0.45 + 0.55 * fresh)};
}

/* Fading at every step, which takes a surface that is quick at segments. */
static void draw_smooth_trail(const Canvas *canvas, const Track *track, size_t now, size_t steps,
                              Ink ink)
{
    Segment held = {0}; /* it waits for the direction of the next */
    for (size_t i = now - MIN(now, steps); i < MIN(now, track->count - 1); i++) {
        Ink here = faded(ink, 1 - ((double)(now - i) - 0.5) / (double)steps);
        /* With no body on its newest end, that fades too. */
        here.alpha *= track->count <= now ? ease(0, 8, (double)(track->count - 1 - i)) : 1;
        Leg legs[2];
        size_t count =
            legs_between(canvas, track_position(track, i), track_position(track, i + 1), legs);
        for (size_t k = 0; k < count; k++) {
            Point from = spot_point(legs[k].from);
            Point to = spot_point(legs[k].to);
            if (from.x == to.x && from.y == to.y) {
                continue;
            }
            Point heading = point_direction(from, to);
            Segment next = {from,       to,
                            heading,    heading,
                            here.width, here.alpha * (1 - canvas_haze(canvas, legs[k].to.depth))};
            if (held.to.x == from.x && held.to.y == from.y) {
                held.to_heading = next.from_heading = point_along(heading, held.to_heading, 1);
            }
            pen_segment(canvas->pen, &held, ink.color);
            held = next;
        }
    }
    pen_segment(canvas->pen, &held, ink.color);
}

static void draw_trail(const Canvas *canvas, const Track *track, size_t steps, Ink ink)
{
    /* The index that the present has, or would have if the agent had lived. */
    size_t now = canvas->frame->state->frame - track->first_frame;
    if (canvas->pen->calls->segment != NULL) {
        draw_smooth_trail(canvas, track, now, steps, ink);
        return;
    }
    enum { BANDS = 8 };
    size_t band = (steps + BANDS - 1) / BANDS;
    size_t last = MIN(now, track->count - 1);
    for (size_t i = now - MIN(now, steps); i < last; i += band) {
        Ink here = faded(ink, 1 - ((double)(now - i) - (double)band / 2) / (double)steps);
        path_track(canvas, track, i, MIN(i + band, last));
        stroke_track(canvas, here);
    }
}

static Ink trail_ink(const Canvas *canvas, int32_t id, const Profile *profile, const Agent *agent)
{
    Rgb color = tinted_color(profile, id, agent != NULL ? (Crowding)agent->crowding : 0);
    double size = profile->size * canvas->lens.scale;
    double health = agent != NULL ? within(agent->health, 0, 1) : 0.3;
    bool worm = profile_shape(profile) == SHAPE_WORM;
    return (Ink){theme_visible(&canvas->theme, color),
                 (worm ? 0.42 : 0.55) * (0.25 + 0.75 * health),
                 within((worm ? 0.075 : 0.13) * size, canvas->ink_scale, 12)};
}

static void draw_path(const Canvas *canvas, const Track *track, Ink ink)
{
    size_t frame = canvas->frame->state->frame;
    size_t now = MIN(frame - MIN(frame, track->first_frame), track->count - 1);
    path_track(canvas, track, now, track->count - 1);
    stroke_track(canvas, (Ink){ink.color, 0.22, 1.2 * canvas->ink_scale});
    path_track(canvas, track, 0, now);
    stroke_track(canvas, (Ink){ink.color, 0.62, 1.5 * canvas->ink_scale});
    path_circle(canvas->pen, spot_point(canvas_spot(canvas, track_position(track, 0))),
                2.5 * canvas->ink_scale);
    pen_fill(canvas->pen, ink.color, 0.7);
}

static bool is_marked(const Frame *frame, int32_t id)
{
    for (size_t i = 0; i < frame->marked_count; i++) {
        if (frame->marked[i] == id) {
            return true;
        }
    }
    return false;
}

void draw_trails(const Canvas *canvas)
{
    const Frame *frame = canvas->frame;
    int steps =
        frame->options.trails < 0 ? canvas->world->settings.look.trails : frame->options.trails;
    if (frame->tracks == NULL || (steps == 0 && !frame->whole_paths)) {
        return;
    }
    g_autoptr(GHashTable) agents = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < frame->state->count; i++) {
        Agent *agent = &frame->state->agents[i];
        g_hash_table_insert(agents, GINT_TO_POINTER(agent->id), agent);
    }
    g_autoptr(GArray) tracks = tracks_list(frame->tracks);
    size_t stride = frame->most_paths > 0 ? tracks->len / frame->most_paths + 1 : 1;
    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = &g_array_index(tracks, Track, i);
        if (track->profile >= canvas->world->profiles->len) {
            continue; /* recorded before the world was read again */
        }
        const Profile *profile = &g_array_index(canvas->world->profiles, Profile, track->profile);
        Ink ink = trail_ink(canvas, track->id, profile,
                            g_hash_table_lookup(agents, GINT_TO_POINTER(track->id)));
        if (frame->whole_paths) {
            if (i % stride == 0 || is_marked(frame, track->id)) {
                draw_path(canvas, track, ink);
            }
        } else if (track->first_frame >= frame->state->frame) {
            continue;
        } else if (profile_shape(profile) == SHAPE_WORM) {
            Track wavy = worm_track(canvas, track, profile->size, (size_t)steps);
            draw_trail(canvas, &wavy, (size_t)steps, ink);
            g_free((void *)wavy.points);
        } else {
            draw_trail(canvas, track, (size_t)steps, ink);
        }
    }
}

void draw_ghost_paths(const Canvas *canvas)
{
    if (canvas->frame->ghost.tracks == NULL) {
        return;
    }
    g_autoptr(GArray) tracks = tracks_list(canvas->frame->ghost.tracks);
    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = &g_array_index(tracks, Track, i);
        path_track(canvas, track, 0, track->count - 1);
        pen_stroke(canvas->pen, canvas->theme.muted, 0.25, 6 * canvas->ink_scale);
    }
}

static bool is_steady_star(const World *world, const Agent *agent)
{
    return agent->crowding == CROWDING_STABLE && !agent->dead &&
           profile_shape(world_profile(world, agent)) == SHAPE_STAR;
}

/* Each star draws its own half of a link, so that one can go over an edge. */
static void draw_links(const Canvas *canvas, Grid *grid, size_t index)
{
    const State *state = canvas->frame->state;
    const Agent *star = &state->agents[index];
    double range = world_profile(canvas->world, star)->options.perception;
    Vector at = lens_unwrap(&canvas->lens, agent_position(star));
    Point from = spot_point(lens_project(&canvas->lens, at));
    Rgb color = canvas->theme.dark ? (Rgb){0.8, 0.86, 1} : canvas->theme.muted;
    size_t count;
    const Neighbor *near = grid_near(grid, agent_position(star), range, index, &count);
    for (size_t i = 0; i < count; i++) {
        if (!is_steady_star(canvas->world, &state->agents[near[i].index])) {
            continue;
        }
        Point to = spot_point(lens_project(&canvas->lens, vector_along(at, near[i].offset, 0.5)));
        double alpha = 0.38 * ease(1.05 * range, 0.7 * range, near[i].distance);
        Point heading = point_direction(from, to);
        pen_segment(canvas->pen,
                    &(Segment){from, to, heading, heading, 0.9 * canvas->ink_scale, alpha}, color);
    }
}

/* Stable stars are joined to the stable neighbours that keep them so. */
void draw_constellations(const Canvas *canvas)
{
    const State *state = canvas->frame->state;
    g_autoptr(Grid) grid = NULL;
    for (size_t i = 0; i < state->count; i++) {
        if (is_steady_star(canvas->world, &state->agents[i])) {
            if (grid == NULL) {
                grid = grid_new();
                grid_build(grid, canvas->world, state, BIT(BOID), 0);
            }
            draw_links(canvas, grid, i);
        }
    }
}
