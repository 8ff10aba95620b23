/* The pictures of one finding, for a report or the window. */
#pragma once

#include "draw/pen.h"
#include "grader/check/finding.h"

enum { MAX_FIGURES = 4 };

typedef struct {
    PaintFunc paint; /* its data is the finding */
    const char *caption;
} Figure;

/* Returns how many it has: none without an example. */
size_t finding_figures(const Finding *finding, Figure figures[MAX_FIGURES]);
