/* One thing that is wrong with a student's function, with a situation that shows it. */
#pragma once

#include "grader/key/chart.h"

/* The most basic first. */
typedef enum {
    ASPECT_WHEN,
    ASPECT_DIRECTION,
    ASPECT_WEIGHT,
    ASPECT_COMBINING,
    ASPECT_COUNT
} Aspect;

/* "when" to "combining". */
const char *aspect_name(Aspect aspect);

enum { MOST_LISTED = 6 };

typedef struct {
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

    char *command; /* opens the saved world; NULL if it was not saved */
} Example;

/* A line of flocker.c that the compiler warns of. */
typedef struct {
    int line;
    char *text;
} CodeWarning;

typedef struct {
    Aspect aspect;
    char *kind;        /* the same for all who slip in the same way: "mirrored" */
    char *title;       /* a few words that depend only on the kind: "mirrors the angle" */
    char *text;        /* sentences about the student's own function */
    char *id;          /* from the assignment's mistakes.txt: "separation-mirrored"; or NULL */
    Example *example;  /* NULL if only hidden probes show it */
    GArray *warnings;  /* CodeWarning: those that may bear on it */
    GString *pictures; /* HTML figures; empty without GradeOptions.pictures */
} Finding;

/* Takes `text`. The assignment may add to it, and give it an id. */
Finding *finding_new(size_t part, Aspect aspect, const char *kind, const char *title, char *text);
void finding_free(void *data);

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
