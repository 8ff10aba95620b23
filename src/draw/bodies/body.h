/* An agent as it appears in one picture. */
#pragma once

#include "draw/canvas.h"

typedef struct {
    const Agent *agent;
    const Profile *profile;
    Spot spot;
    double size; /* in the picture */
    Rgb color;   /* tinted, and lifted clear of a dark paper */
    double alpha;
    double haze;
} Body;

/* SHAPE_AUTO is left only for a rock's square and a light's lamp. */
Shape profile_shape(const Profile *profile);

/* How far round its position the body reaches, in the world's units. A worm's is its head. */
static inline double profile_radius(const Profile *profile)
{
    return profile->size * (profile_shape(profile) == SHAPE_WORM ? 0.1 : 0.6);
}

/* Its own colour, after its `tint`. */
Rgb tinted_color(const Profile *profile, int32_t id, Crowding crowding);

/* A colour as it looks through the body's haze. */
static inline Rgb body_hazed(const Canvas *canvas, const Body *body, Rgb color)
{
    return rgb_mix(color, canvas->theme.paper, body->haze);
}

/* Where it is in a stroke of its tail or wings, in radians. No two keep time. */
double beat_at(const World *world, int32_t id, double step, double beats_a_second);

static inline double body_beat(const Canvas *canvas, const Body *body, double beats_a_second)
{
    return beat_at(canvas->world, body->agent->id, canvas->frame->state->step, beats_a_second);
}

/* The body's own axes as the eye sees them (see canvas_turn), each as long as the body. */
typedef struct {
    Point centre;
    Vector ahead, right, up;
} Axes;

Axes body_axes(const Canvas *canvas, const Body *body);

static inline Point axes_point(const Axes *axes, double ahead, double right, double up)
{
    return (Point){axes->centre.x + axes->ahead.x * ahead + axes->right.x * right + axes->up.x * up,
                   axes->centre.y + axes->ahead.y * ahead + axes->right.y * right +
                       axes->up.y * up};
}

/* How many past steps a worm's body is laid along. */
enum { WORM_HISTORY = 60 };

/* The winding groove that a worm has left behind its tail in the last `steps`.
 * Free the points with g_free. */
Track worm_track(const Canvas *canvas, const Track *track, double size, size_t steps);

void draw_worm(const Canvas *canvas, const Body *body);
void draw_fish(const Canvas *canvas, const Body *body);
void draw_winged_bird(const Canvas *canvas, const Body *body);
void draw_line_bird(const Canvas *canvas, const Body *body);
