/* How a random rule is described in a key: by how often things that can be measured in an episode
 * fall below certain limits. docs/authors/checker.md argues that right code seldom fails by bad
 * luck. */
#pragma once

#include "grader/key/solution.h"

/* The solution is put through an episode this many times as often as a student's code. */
enum { SOLUTION_TRIES_FACTOR = 8 };

typedef enum {
    MEASURE_VALUE,       /* at one step */
    MEASURE_CHANGE,      /* how far it has moved since an earlier step */
    MEASURE_MEAN,        /* over the whole episode */
    MEASURE_MEAN_CHANGE, /* likewise */
    MEASURE_KINDS,
} MeasureKind;

/* A force's first channel stands for its weight, and its second for its direction. The change of
 * the first is how far the tip of the arrow moves. */
typedef struct {
    guint8 channel;
    guint8 kind; /* MeasureKind */
    guint16 step;
    guint32 earlier;
} Measure;

static inline bool measures_equal(Measure a, Measure b)
{
    return a.channel == b.channel && a.kind == b.kind && a.step == b.step && a.earlier == b.earlier;
}

bool measure_is_angle(Measure measure);

/* Its value in one take. NaN counts as infinite. */
double measure_take(Measure measure, const Take *take);

/* The same in each of the takes, in rising order. Free with g_free. */
double *measure_takes(Measure measure, const GArray *takes);

/* An episode's shares of one measure stand together, with their limits rising. */
typedef struct {
    Measure measure;
    float limit;
    guint32 below; /* in how many of the solution's tries it was */
} Share;

/* Fills in the shares of an episode whose `tries` is set, for these channels. */
void shares_make(const Solution *solution, Episode *episode, Set channels, bool warms_up,
                 guint64 seed);

/* How likely right code is to be at least as far from the share as these values are. `*is_lower`
 * says whether they are below its limit too often, or else too seldom. */
double share_likelihood(const Share *share, const double *values, size_t tries, bool *is_lower);
