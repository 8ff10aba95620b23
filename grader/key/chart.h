/* What a force does as one thing moves round the flocker, and away from it: data for a picture. */
#pragma once

#include "grader/key/probe.h"

enum { CHART_RINGS = 12, CHART_SPOKES = 24, CHART_POINTS = 40 };

typedef struct {
    float reach; /* the outer radius, and the end of `weights`, in pixels */
    /* 0 for no force; otherwise its angle, with 1 to 255 for a turn from straight behind */
    guint8 cells[CHART_RINGS][CHART_SPOKES];
    float weights[CHART_POINTS]; /* at the thing's own angle */
} ForceChart;

/* The middle of a cell, and the distance of a weight. */
double chart_ring_distance(double reach, size_t ring);
double chart_spoke_angle(size_t spoke);
double chart_point_distance(double reach, size_t point);

/* The force's angle in a cell that is not 0. */
double chart_cell_angle(guint8 cell);

/* The probe's one thing in each of those places. */
GPtrArray *chart_probes(const Probe *probe, double reach);

/* From the answers to those. */
ForceChart chart_read(const WeightedForce *answers, double reach);
