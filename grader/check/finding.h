/* One thing that is wrong with a student's function, with a situation that shows it. */
#pragma once

#include "grader/key/chart.h"
#include "grader/key/episode.h"
#include "grader/record/result.h"

enum { MOST_LISTED = 6, CURVE_POINTS = 90 };

static inline Set categories_in(const Probe *probe)
{
    Set seen = 0;
    for (size_t i = 0; i < probe->count; i++) {
        seen |= set_of(probe->percepts[i].category);
    }
    return seen;
}

/* A copy with just these forces switched on. */
static inline Probe *probe_switched(const Probe *probe, Set forces)
{
    Probe *copy = probe_copy(probe);
    switches_set(&copy->self, forces);
    return copy;
}

/* The parts of the code are the forces, and then deliberate(). */
static inline bool is_force(size_t part)
{
    return part < declared_in_use()->force_count;
}

typedef struct {
    size_t count;
    double x[CURVE_POINTS], y[CURVE_POINTS];
} Curve;

static inline void curve_add(Curve *curve, double x, double y)
{
    curve->x[curve->count] = x;
    curve->y[curve->count++] = isfinite(y) ? y : NAN;
}

/* A plot of the student's code against the solution. */
typedef struct {
    const char *caption; /* NULL if there is no plot */
    const char *x_label, *y_label;
    Curve yours, expected;
} Curves;

typedef struct Example {
    size_t part;
    Probe *probe;
    Set inputs;    /* those that are worth showing */
    bool answered; /* the code returned: `yours` and `expected` mean something */
    Response yours, expected;
    bool from_own; /* `expected` is the right rule's result on the student's own `alone` */
    bool has_alone;
    WeightedForce alone[MOST_LISTED]; /* the student's answer to each thing of a small group */

    bool has_charts; /* they differ in the finding's aspect */
    ForceChart your_chart, expected_chart;

    /* For a step of an episode, whose probe has the memory that the student's code had then. */
    Set actions; /* those that are worth showing besides the turn and the speed */
    Curves curves;
} Example;

/* Takes `text`. The assignment may add to it, and give it an id. */
Finding *finding_new(const Assignment *assignment, size_t part, Aspect aspect, const char *kind,
                     const char *title, char *text);

/* ---- Words ----------------------------------------------------------------------------------- */

/* "boids and lights". Free with g_free. */
char *categories_join(Set categories, const char *last_joint);

/* One word: "distance", or a setting as the student's code spells it. */
const char *input_name(ProbeInput input);

/* "the distance or `separation`". Free with g_free. */
char *inputs_join(Set inputs, const char *last_joint);

/* "60 degrees to the left", or `straight` for 0. Free with g_free. */
char *side_words(double angle, const char *straight);
