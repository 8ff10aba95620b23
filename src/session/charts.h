/* Plots of the metrics of a session's run so far. */
#pragma once

#include "draw/plot.h"
#include "session/stage.h"

enum { CHART_COUNT = 11, CHART_POLARISATION = 4, MOST_POINTS = 400 };

/* What a Plot points to. */
typedef struct {
    Series series[MAX_SIDES * TRAIT_COUNT];
    char labels[MAX_SIDES * TRAIT_COUNT][64];
    double x[MAX_SIDES][MOST_POINTS + 3];
    double y[MAX_SIDES * TRAIT_COUNT][MOST_POINTS + 3];
} ChartPoints;

const char *chart_title(int chart);

/* How many lines it has. With none, it means nothing in this world. */
int chart_lines(const Session *session, int chart);

/* With a cursor at the step on screen. */
Plot chart_plot(const Stage *stage, int index, ChartPoints *points);

/* Every chart that has lines. On screen they have the cursor, and no background. */
void charts_draw(Pen *pen, double width, double height, const Stage *stage, bool on_screen);

/* The same as a figure to save: a PaintFunc for a Stage. */
void charts_paint(Pen *pen, double width, double height, const void *stage);
