/* Fading trails, whole paths and a ghost's paths. */
#include "draw/bodies/body.h"

typedef struct {
    Rgb color;
    double alpha, width;
} Ink;

static Vector track_position(const Track *track, size_t index)
{
    TrackPoint point = track->points[index];
    return (Vector){point.x, point.y, point.z};
}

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

/* The points from `first` to `last`, leaving out those too close together to tell apart. */
static void path_track(const Canvas *canvas, const Track *track, size_t first, size_t last)
{
    const double close = 3;
    Point drawn = {NAN, NAN};
    Point reached = drawn;
    for (size_t i = first; i < last; i++) {
        Leg legs[2];
        size_t count =
            legs_between(canvas, track_position(track, i), track_position(track, i + 1), legs);
        for (size_t k = 0; k < count; k++) {
            if (legs[k].from.x != reached.x || legs[k].from.y != reached.y) {
                drawn = spot_point(legs[k].from);
                cairo_move_to(canvas->cr, drawn.x, drawn.y);
            }
            reached = spot_point(legs[k].to);
            if (count > 1 || i + 1 == last || point_distance(drawn, reached) >= close) {
                drawn = reached;
                cairo_line_to(canvas->cr, drawn.x, drawn.y);
            }
        }
    }
}

/* `fresh` runs from 0, where a trail ends, to 1 at the agent. */
static Ink faded(Ink ink, double fresh)
{
    return (Ink){ink.color, ink.alpha * fresh * (0.3 + 0.7 * fresh),
                 ink.width * (0.45 + 0.55 * fresh)};
}

/* `end` is the index that the present has, or would have if the agent had lived. */
static void draw_trail(const Canvas *canvas, const Track *track, size_t end, size_t steps, Ink ink)
{
    /* Pixels fade at every step. In an SVG or a PDF that would make a huge file. */
    enum { BANDS = 8 };
    size_t band = canvas->pixels != NULL ? 1 : (steps + BANDS - 1) / BANDS;
    size_t last = MIN(end, track->count - 1);
    for (size_t i = end - MIN(end, steps); i < last; i += band) {
        Ink now = faded(ink, 1 - ((double)(end - i) - (double)band / 2) / (double)steps);
        if (canvas->pixels == NULL) {
            path_track(canvas, track, i, MIN(i + band, last));
            pen_stroke(canvas->cr, now.color, now.alpha, now.width);
            continue;
        }
        Leg legs[2];
        size_t count =
            legs_between(canvas, track_position(track, i), track_position(track, i + 1), legs);
        for (size_t k = 0; k < count; k++) {
            pixels_line(canvas->pixels, spot_point(legs[k].from), spot_point(legs[k].to), now.width,
                        now.color, now.alpha * (1 - canvas_haze(canvas, legs[k].to.depth)));
        }
    }
}

static Ink trail_ink(const Canvas *canvas, const Track *track, const Agent *agent)
{
    const Profile *profile = &g_array_index(canvas->world->profiles, Profile, track->profile);
    Rgb color = tinted_color(profile, track->id, agent != NULL ? (Crowding)agent->crowding : 0);
    double size = profile->size * canvas->lens.scale;
    double health = agent != NULL ? within(agent->health, 0, 1) : 0.3;
    bool worm = profile_shape(profile) == SHAPE_WORM;
    return (Ink){theme_visible(&canvas->theme, color), (worm ? 0.3 : 0.55) * (0.25 + 0.75 * health),
                 within((worm ? 0.085 : 0.13) * size, canvas->pen, 12)};
}

static void draw_path(const Canvas *canvas, const Track *track, Ink ink)
{
    size_t frame = canvas->frame->state->frame;
    size_t now = MIN(frame - MIN(frame, track->first_frame), track->count - 1);
    path_track(canvas, track, now, track->count - 1);
    pen_stroke(canvas->cr, ink.color, 0.22, 1.2 * canvas->pen);
    path_track(canvas, track, 0, now);
    pen_stroke(canvas->cr, ink.color, 0.62, 1.5 * canvas->pen);
    path_circle(canvas->cr, spot_point(canvas_spot(canvas, track_position(track, 0))),
                2.5 * canvas->pen);
    pen_fill(canvas->cr, ink.color, 0.7);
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
    cairo_save(canvas->cr);
    cairo_set_line_cap(canvas->cr, CAIRO_LINE_CAP_BUTT);
    g_autoptr(GArray) tracks = tracks_list(frame->tracks);
    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = &g_array_index(tracks, Track, i);
        if (track->profile >= canvas->world->profiles->len) {
            continue; /* recorded before the world was read again */
        }
        Ink ink = trail_ink(canvas, track, g_hash_table_lookup(agents, GINT_TO_POINTER(track->id)));
        if (frame->whole_paths) {
            draw_path(canvas, track, ink);
        } else if (track->first_frame < frame->state->frame) {
            draw_trail(canvas, track, frame->state->frame - track->first_frame, (size_t)steps, ink);
        }
    }
    cairo_restore(canvas->cr);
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
        pen_stroke(canvas->cr, canvas->theme.muted, 0.25, 6 * canvas->pen);
    }
}
