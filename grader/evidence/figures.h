/* The pictures of a grade. The window paints them, and a report has them as SVG. */
#pragma once

#include "draw/pen.h"
#include "grader/check/check.h"
#include "grader/judges/judges.h"

enum { MAX_FIGURES = 4 };

typedef struct {
    PaintFunc paint; /* its data is the finding */
    const char *caption;
} Figure;

/* Returns how many it has: none without an example. */
size_t finding_figures(const Finding *finding, Figure figures[MAX_FIGURES]);

/* The figures of its findings, and the student's free run over the sample run of `reading`. */
bool picture_code_part(const Assignment *assignment, PartResult *result, const AnswerSheet *sheet,
                       unsigned reading, Prober *prober, GError **error);

void picture_verdict(PartResult *result, const Verdict *verdict);
