/* One thing that is wrong with a student's function, with a situation that shows it. */
#pragma once

#include "grader/key/chart.h"
#include "grader/record/result.h"

enum { MOST_LISTED = 6 };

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
} Example;

/* Takes `text`. The assignment may add to it, and give it an id. */
Finding *finding_new(const Assignment *assignment, size_t part, Aspect aspect, const char *kind,
                     const char *title, char *text);

/* ---- Words ----------------------------------------------------------------------------------- */

/* "boid" to "light". */
const char *category_name(Category category);

/* "boids and lights". Free with g_free. */
char *categories_join(Set categories, const char *last_joint);

/* One word: "distance", or a setting as the student's code spells it. */
const char *input_name(ProbeInput input);

/* "the distance or `separation`". Free with g_free. */
char *inputs_join(Set inputs, const char *last_joint);

/* "60 degrees to the left", or `straight` for 0. Free with g_free. */
char *side_words(double angle, const char *straight);
