/* The one layout for presenting, in the window and the page: a title, the world, a few sliders, one
 * plot and a caption. It scales with the screen, and is all painted, so both show the same. */
#pragma once

#include "session/sliders.h"
#include "session/stage.h"

/* The first choices of a world's `plot`. The charts follow, in their own order. */
enum { PLOT_AUTO, PLOT_NONE, PLOT_FORCES, PLOT_CHARTS };

/* A part that this slide lacks has an empty box. */
typedef struct {
    double unit; /* a pixel of a screen of 1920 by 1080; 0 if the world is alone on it */
    Box title, world, panel, plot, caption;
    int shown_plot; /* never PLOT_AUTO */
    SlideSettings sliders;
    Box rows[MOST_SLIDE_SETTINGS]; /* one for each slider */
} Slide;

/* Unless the stage is presenting, the world has all the room. */
Slide slide_lay_out(const Stage *stage, double width, double height);

/* A side's part of the room for the world. */
Box slide_pane(const Slide *slide, const Session *session, int side);

/* All but the world. */
void slide_paint(Pen *pen, const Stage *stage, const Slide *slide);

/* Free with g_free. */
char *slide_title(const Session *session);

/* The index of the slider at this point of the picture on screen, or -1. */
int slide_slider_at(const Stage *stage, Point point);

/* Moves the chosen slider to the pointer. */
void slide_drag(Stage *stage, double x);

/* Many clickers send the arrow keys. So those turn the page, unless the lecturer has paused. */
bool slide_arrows_turn(const Stage *stage);
