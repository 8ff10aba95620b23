/* One seer's percepts. The portable and the vector versions give the same bits. */
#pragma once

#include "base/angle.h"
#include "sim/sense.h"

/* The vector version works on this many at once, and so reads and writes past a list's end. */
enum { LANES = 4 };

/* A flocker divides by distances. */
#define LEAST_DISTANCE 1e-9

/* A percept's unit vectors come from rotating others, which is cheaper than a sine but can round to
 * the wrong side of the seer's axis. Symmetrical worlds turn on that side, so this close to the
 * axis the sideways part is taken from the angle, which is its own sine there. */
#define NEAR_AXIS 1e-9
#define PI_SHORTFALL 1.2246467991473532e-16 /* pi less M_PI */

/* A Pose, with what every seer would otherwise work out again. */
typedef struct {
    double heading, speed;
    WeightedForce facing;
    double x, y;
    Category category;
    Color color;
    uint32_t index; /* into the state */
    uint32_t profile;
} Seen;

/* Those who may be in sight, in file order. */
typedef struct {
    const Seen *pool;
    const uint32_t *members; /* indices into the pool */
    const double *x, *y;
    size_t count;
} Candidates;

typedef struct {
    uint32_t member; /* the seer, in the pool */
    double sight;
    double least_distance;
    double width, height; /* of the torus; infinite in a world with walls */
} Lookout;

/* Each has room for the candidates, and LANES more. */
typedef struct {
    double *dx, *dy, *angles;
    uint32_t *members; /* who each percept is of */
    Percept *percepts;
} Sighted;

/* Everyone in sight, whatever the angle. Returns how many. */
typedef size_t (*Perceiver)(const Candidates *candidates, const Lookout *lookout,
                            const Sighted *sighted);

size_t perceive_portable(const Candidates *candidates, const Lookout *lookout,
                         const Sighted *sighted);

/* NULL where the processor has no AVX2. */
Perceiver perceiver_vector(void);
