/* One seer's percepts. The portable and the vector versions give the same bits. */
#pragma once

#include "base/angle.h"
#include "sim/sense.h"

#include <string.h>

/* The vector version takes up to this many at once, so it reads and writes past a list's end. */
enum { MOST_LANES = 8 };

/* A flocker divides by distances. */
#define LEAST_DISTANCE 1e-9

/* A percept's unit vectors come from rotating others, which is cheaper than a sine but can round to
 * the wrong side of the seer's axis. Symmetrical worlds turn on that side, so this close to the
 * axis the sideways part is taken from the angle, which is its own sine there. */
#define NEAR_AXIS 1e-9
#define PI_SHORTFALL 1.2246467991473532e-16 /* pi less M_PI */

/* A Pose, with what every seer would otherwise work out again. The vector version reads its doubles
 * in pairs, and copies the category and the colour into a Percept with their padding. */
typedef struct {
    double x, y;
    double heading;
    Category category;
    uint32_t after_category;
    WeightedForce facing;
    double speed;
    Color color;
    uint8_t after_color[5];
} Seen;

/* The end of a Percept, which is the same for every seer and is copied as it is. */
typedef struct {
    double size;
    int id, signal;
} Badge;

G_STATIC_ASSERT(offsetof(Percept, size) + sizeof(Badge) == sizeof(Percept));

static inline void percept_take_badge(Percept *percept, const Badge *badge)
{
    memcpy((char *)percept + offsetof(Percept, size), badge, sizeof *badge);
}

/* Those who may be in sight, in file order. */
typedef struct {
    const Seen *pool;
    const Badge *badges;
    const uint32_t *members; /* indices into the pool */
    double *x, *y;           /* x is infinite for the seer, and for MOST_LANES after the end */
    size_t count;
    bool wraps; /* the shorter way between two of them may be round the torus */
} Candidates;

typedef struct {
    uint32_t member; /* the seer, in the pool */
    double sight;
    double least_distance;
    double width, height; /* of the torus; infinite in a world with walls */
} Lookout;

/* Each has room for the candidates, and MOST_LANES more. */
typedef struct {
    double *dx, *dy, *distances, *angles, *eighths;
    uint32_t *members; /* who each percept is of */
    Percept *percepts;
} Sighted;

typedef struct {
    /* Everyone in sight, whatever the angle. Returns how many. */
    size_t (*perceive)(const Candidates *candidates, const Lookout *lookout,
                       const Sighted *sighted);
    void (*find_directions)(const Percept *percepts, size_t count, struct FlockworkKnown *known);
} Perceiver;

extern const Perceiver perceiver_portable;

/* By the bits in a vector. The last two are for x86-64, and NULL if the processor lacks them. */
const Perceiver *perceiver_128(void);
const Perceiver *perceiver_256(void);
const Perceiver *perceiver_512(void);

/* Makes percept `index` of `sighted`, whose member and offset are known. */
void percept_fill(const Candidates *candidates, const Lookout *lookout, const Sighted *sighted,
                  size_t index);
