/* How a force is drawn. Each role has its own colour, dashes and head. */
#pragma once

#include "draw/canvas.h"

/* Sets the role's dashes, for a line of this width. */
void role_dash(Stroke *stroke, Role role, double width);

void draw_arrow(Pen *pen, Role role, Rgb color, Point tail, Point tip, double ink_scale);

/* The head alone, pointing up. */
void draw_arrow_head(Pen *pen, Role role, Rgb color, Point centre, double ink_scale);

/* 0 unless it is finite. It does not overflow, as vector_length can. */
static inline double arrow_weight(const Arrow *arrow)
{
    double weight = hypot(hypot(arrow->force.x, arrow->force.y), arrow->force.z);
    return isfinite(weight) ? weight : 0;
}

/* An arrow of the plan, placed in the picture. */
typedef struct {
    const Arrow *arrow;
    Point tail, tip;
    double weight;
    bool cut; /* too long to draw in full */
} Shaft;

/* The Shafts of one agent's arrows in a plan, but for hidden roles and zero forces. */
GArray *shafts_of(const Canvas *canvas, const Plan *plan, size_t agent);

/* Room taken in the picture, which later labels keep out of. */
typedef struct {
    GArray *boxes;  /* Box */
    GArray *shafts; /* Shaft; a label would rather not cover one */
    GArray *bodies; /* Box, or NULL; nor one of these */
} Crowd;

typedef struct {
    bool known;
    Point offset; /* from the tip to the label's centre */
} LabelPlace;

struct LabelPlaces {
    GHashTable *by_name; /* LabelPlace */
    int diagram_corner;
};

/* For this arrow, which has this index among its owner's. NULL if `places` is. It lasts until the
 * next call. */
LabelPlace *label_place_of(LabelPlaces *places, int32_t owner, const Arrow *arrow, size_t index);

/* Writes beyond the tip of an arrow, or as near there as is free, and takes that room. Given a
 * `place`, it would rather slide a little from there than jump, and updates it. */
void place_label(Pen *pen, Crowd *crowd, const Lettering *lettering, Point tail, Point tip,
                 Box bounds, LabelPlace *place, Rgb color, Rgb paper);

/* What text is written on: a backdrop's own paper is too near the colours of the roles. */
static inline Rgb label_paper(const Canvas *canvas)
{
    return rgb_mix(canvas->theme.paper, theme_get(canvas->theme.dark)->paper, 0.7);
}
