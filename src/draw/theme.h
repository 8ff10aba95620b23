/* The colours of everything that is drawn. */
#pragma once

#include "sim/plan.h"

/* Each part is from 0 to 1. */
typedef struct {
    double r, g, b;
} Rgb;

typedef struct {
    bool dark;
    Rgb margin; /* around the world */
    Rgb paper;  /* the world itself, and what plots are drawn on */
    Rgb grid;
    Rgb ink;
    Rgb muted;  /* axes, ghosts and lesser text */
    Rgb accent; /* the selection */
    Rgb roles[ROLE_COUNT];
} Theme;

const Theme *theme_get(bool dark);

/* The colour of the nth line of a plot. */
Rgb theme_series(const Theme *theme, size_t index);

/* The colour of the scent with this number. */
Rgb theme_scent(const Theme *theme, int scent);

/* An agent's own colour, made just light or dark enough to stand out from the theme's paper. */
Rgb theme_visible(const Theme *theme, Rgb color);

/* As WCAG defines it: from 1, for equal brightness, to 21, for black on white. */
double rgb_contrast(Rgb a, Rgb b);

static inline bool rgb_equal(Rgb a, Rgb b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static inline Rgb rgb_mix(Rgb from, Rgb to, double part)
{
    return (Rgb){from.r + (to.r - from.r) * part, from.g + (to.g - from.g) * part,
                 from.b + (to.b - from.b) * part};
}
