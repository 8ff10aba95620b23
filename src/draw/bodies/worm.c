/* A worm lies along the way that it came, with a wave running from its head to its tail. */
#include "draw/bodies/body.h"

enum { JOINTS = 17 };

#define BEATS_A_SECOND 1.9
#define HEAD_SWING 0.05 /* in lengths of its body */

static Vector track_step(const Canvas *canvas, const Track *track, size_t from, size_t to)
{
    return space_offset(&canvas->lens.space, track_position(track, from),
                        track_position(track, to));
}

Track worm_track(const Canvas *canvas, const Track *track, double size, size_t steps)
{
    const State *state = canvas->frame->state;
    size_t now = state->frame - track->first_frame;
    size_t head = MIN(now, track->count - 1);
    size_t first = MIN(now - MIN(now, steps), head);
    size_t tail = head;
    for (double under = 0; tail > first && under < 0.75 * size; tail--) {
        Vector way = track_step(canvas, track, tail - 1, tail);
        under += point_distance((Point){0, 0}, (Point){way.x, way.y});
    }
    TrackPoint *points = g_new(TrackPoint, tail + 1 - first);
    for (size_t i = first; i <= tail; i++) {
        Vector way = track_step(canvas, track, i > first ? i - 1 : i, MIN(i + 1, head));
        Point aside = point_across(point_direction((Point){0, 0}, (Point){way.x, way.y}));
        double beat =
            beat_at(canvas->world, track->id, state->step - (double)(now - i), BEATS_A_SECOND);
        /* A slow worm's waves are close together, and would be jagged at their full height. */
        double swing = fmin(HEAD_SWING * size, 0.5 * hypot(way.x, way.y)) * sin(beat);
        TrackPoint at = track->points[i];
        points[i - first] =
            (TrackPoint){at.x + (float)(swing * aside.x), at.y + (float)(swing * aside.y), at.z};
    }
    return (Track){track->id, track->profile, track->first_frame + first, points, tail + 1 - first};
}

/* Evenly spaced points back along its track, and straight on where that runs out. */
static void lay_spine(const Canvas *canvas, const Body *body, Point spine[JOINTS])
{
    Track track = tracks_find(canvas->frame->tracks, body->agent->id);
    size_t now = canvas->frame->state->frame - track.first_frame;
    size_t steps = now < track.count ? MIN(now, WORM_HISTORY) : 0;

    Vector ahead = canvas_turn(canvas, body->spot, agent_direction(body->agent));
    Point back = {-ahead.x, -ahead.y};
    double gap = body->size / (JOINTS - 1);
    Point at = spine[0] = spot_point(body->spot);
    double wanted = gap;
    int laid = 1;
    for (size_t i = 0; i < steps && laid < JOINTS; i++) {
        Vector seen =
            canvas_turn(canvas, body->spot, track_step(canvas, &track, now - i, now - i - 1));
        double left = hypot(seen.x, seen.y) * body->spot.scale;
        back = left > 0 ? point_direction((Point){0, 0}, (Point){seen.x, seen.y}) : back;
        for (; left >= wanted && laid < JOINTS; laid++) {
            at = spine[laid] = point_along(at, back, wanted);
            left -= wanted;
            wanted = gap;
        }
        at = point_along(at, back, left);
        wanted -= left;
    }
    for (; laid < JOINTS; laid++) {
        at = spine[laid] = point_along(at, back, wanted);
        wanted = gap;
    }
}

static Point across_spine(const Point spine[JOINTS], int joint)
{
    return point_across(
        point_direction(spine[MAX(joint - 1, 0)], spine[MIN(joint + 1, JOINTS - 1)]));
}

static void undulate(const Canvas *canvas, const Body *body, Point spine[JOINTS])
{
    /* A bounce leaves a corner in the track, and a body has none. */
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 1; i < JOINTS - 1; i++) {
            spine[i] = point_between(spine[i], point_between(spine[i - 1], spine[i + 1], 0.5), 0.6);
        }
    }
    double beat = body_beat(canvas, body, BEATS_A_SECOND);
    Point waved[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        double along = (double)i / (JOINTS - 1);
        double swing = body->size * (HEAD_SWING + 0.025 * sin(M_PI * along));
        waved[i] = point_along(spine[i], across_spine(spine, i), swing * sin(8.5 * along - beat));
    }

    Box board = canvas->board;
    Point middle = box_middle(board);
    bool dish = canvas->lens.space.boundary == BOUNDARY_DISH && !canvas->lens.perspective;
    double rim = dish ? fmin(middle.x - board.left, middle.y - board.top) : INFINITY;
    for (int i = 0; i < JOINTS; i++) {
        double out = point_distance(middle, waved[i]);
        spine[i] = out > rim ? point_between(middle, waved[i], rim / out) : waved[i];
    }
}

/* Blunt at the head, and drawn out to a point at the tail. */
static void path_body(Pen *pen, const Point spine[JOINTS], double half_width)
{
    Point outline[2 * JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        double along = (double)i / (JOINTS - 1);
        double half = half_width * (0.6 + 0.4 * ease(0, 0.3, along)) * sqrt(ease(1, 0.4, along));
        outline[i] = point_along(spine[i], across_spine(spine, i), half);
        outline[2 * JOINTS - 1 - i] = point_along(spine[i], across_spine(spine, i), -half);
    }
    Point ahead = point_direction(spine[1], spine[0]);
    outline[0] = point_along(outline[0], ahead, half_width);
    outline[2 * JOINTS - 1] = point_along(outline[2 * JOINTS - 1], ahead, half_width);
    path_blob(pen, outline, G_N_ELEMENTS(outline));
}

void draw_worm(const Canvas *canvas, const Body *body)
{
    Pen *pen = canvas->pen;
    Point spine[JOINTS];
    lay_spine(canvas, body, spine);
    undulate(canvas, body, spine);

    double half = fmax(0.052 * body->size, 0.9);
    Rgb color = body_hazed(canvas, body, body->color);
    Rgb skin = rgb_mix(color, canvas->theme.ink, 0.2);
    bool fed = body->agent->fed > 0;
    Rgb gut = fed ? (Rgb){0.86, 0.33, 0.02} : color;

    /* It is clear as glass: a dark edge, a pale inside, and the gut showing through. */
    path_body(pen, spine, half + fmax(0.55, 0.016 * body->size));
    pen_fill(pen, skin, 0.9 * body->alpha);
    path_body(pen, spine, half * 0.9);
    pen_fill(pen, rgb_mix(fed ? (Rgb){1, 0.6, 0.1} : color, (Rgb){1, 1, 0.82}, 0.74),
             0.92 * body->alpha);
    for (int i = 3; i < JOINTS - 4; i++) {
        path_to(pen, spine[i]);
    }
    pen_stroke(pen, gut, 0.55 * body->alpha, half * (fed ? 1.1 : 0.7));
}
