/* flocker.h: everything that your flocker.c can use. There is no need to edit this file.
 *
 * A flocker knows the world only from where it stands. Angles are in radians, measured from the
 * way it is facing: 0 is straight ahead, M_PI / 2 is to its right, -M_PI / 2 is to its left.
 * Distances are in pixels, and speeds in pixels per step.
 */
#ifndef FLOCKER_H
#define FLOCKER_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#ifndef M_PI
#define M_PI 3.14159265358979323846 /* half a turn, in radians */
#endif

/* What sort of thing something is. */
typedef enum {
    BOID,     /* another member of the flock */
    PREDATOR, /* eats boids */
    OBSTACLE, /* a rock */
    LIGHT,    /* food */
    NEST_SITE /* where food is carried to; only worlds with a <nest> have one */
} Category;

/* How much red, green and blue, each from 0 to 255. */
typedef struct {
    unsigned char r, g, b;
} Color;

/* A push, as an arrow. The arrow's length is called its weight. */
typedef struct {
    double fx; /* how much of the push is straight ahead; negative is backwards */
    double fy; /* how much of it is to the right; negative is to the left */
} WeightedForce;

/* One thing that the flocker can see. It never sees itself. */
typedef struct {
    Category category;  /* what it is */
    double distance;    /* how far away its centre is; never 0, so you can divide by it */
    double angle;       /* which way to look to see it, from -M_PI to M_PI */
    double orientation; /* which way it is heading, from -M_PI to M_PI; 0 is the same way as you */
    double speed;       /* how fast it is going */
    Color color;        /* what colour it is */

    /* Shortcuts that you can ignore. They save time in flocks of thousands. */
    WeightedForce towards; /* force_make(1, angle), worked out for you */
    WeightedForce along;   /* force_make(1, orientation), worked out for you */

    double size; /* how wide it is */
    int id;      /* which one it is: no other has this number, and it keeps it from step to step */
    int signal;  /* the signal that it is showing; 0 is none */
} Percept;

/* A world can have up to four scents, numbered from 0. */
enum { FLOCKWORK_MAX_SCENTS = 4 };

/* How strong one scent is, under the flocker and at the tips of its three antennae. It is never
 * negative, and 0 means that there is none. */
typedef struct {
    double here;
    double left;  /* a little way ahead, and to the left */
    double ahead; /* straight ahead */
    double right; /* a little way ahead, and to the right */
} FlockerSmell;

/* This flocker's settings. Each comes from the world file, under the name in quotes. */
typedef struct {
    bool avoids_obstacles;      /* "clear": is the clearance force switched on? */
    bool avoids_collisions;     /* "evade": is the separation force switched on? */
    bool aligns_with_neighbors; /* "align": is the alignment force switched on? */
    bool does_centering;        /* "center": is the centering force switched on? */
    bool follows_light;         /* "follow": is the following force switched on? */

    double clearance;  /* "clearance": obstacles and predators nearer than this are in the way */
    double cone;       /* "cone": ...if they are also within this angle of straight ahead */
    double separation; /* "separation": boids nearer than this are too close */
    double detection;  /* "detection": boids further than this are not neighbours */

    double obstacle_weight;   /* "ow": how much clearance matters */
    double separation_weight; /* "sw": how much separation matters */
    double alignment_weight;  /* "aw": how much alignment matters */
    double centering_weight;  /* "cw": how much centering matters */
    double follow_weight;     /* "lw": how much following a light matters */
} FlockerAttributes;

/* An assignment can add this many settings to those, and have this many forces. */
enum { FLOCKWORK_MAX_ADDED = 16, FLOCKWORK_MAX_FORCES = 12 };

union FlockworkValue {
    double number;
    int whole;
    bool on;
};

/* The flocker that is deciding. */
typedef struct {
    FlockerAttributes flocking; /* its settings */
    double speed;               /* how fast it is going now */
    double max_speed;           /* the fastest it can go */
    Color color;                /* its own colour */
    bool with_extensions;       /* your extensions may act only when this is true */
    double memory[8];           /* yours to write in: starts as zeros, and is the only thing that
                                   is kept from one step to the next */

    /* These stay 0 unless the world has signals, a nest or scents. */
    int signal;           /* the signal that it is showing */
    bool carrying;        /* is it carrying food? */
    double nest_distance; /* how far away the nearest nest is, in sight or not */
    double nest_angle;    /* which way that is, from -M_PI to M_PI */
    FlockerSmell smell[FLOCKWORK_MAX_SCENTS]; /* smell[0] is of the world's first scent */

    struct FlockworkNotes *notes; /* where show_force and flocker_random keep their records */
    union FlockworkValue added[FLOCKWORK_MAX_ADDED]; /* read these with flocker_setting */
} Flocker;

/* What deliberate() answers. The five forces are drawn in the window, and graded. */
typedef struct {
    WeightedForce clearance;  /* steers round obstacles and predators */
    WeightedForce separation; /* steers away from boids that are too close */
    WeightedForce alignment;  /* steers the way that the neighbours are heading */
    WeightedForce centering;  /* steers towards the middle of the neighbours */
    WeightedForce following;  /* steers towards a light */
    double turn;              /* the angle it wants to turn by; its body may manage less */
    double speed;             /* the speed it wants to go at */

    /* These do nothing unless the world has signals or scents. */
    int signal;                         /* the signal to show until its next decision; 0 is none */
    double scent[FLOCKWORK_MAX_SCENTS]; /* how much of each scent to lay where it stands */
} Decision;

/* You write this. It is called for every flocker at every step, with the `count` things that the
 * flocker sees in percepts[0] to percepts[count - 1], in the order of the world file. */
Decision deliberate(Flocker *self, const Percept *percepts, size_t count);

/* A force of this weight, pointing at this angle. Any angle will do, also one beyond M_PI. */
static inline WeightedForce force_make(double weight, double angle);

/* Both forces together: the two arrows laid tip to tail. */
static inline WeightedForce force_add(WeightedForce a, WeightedForce b);

/* The same force, `factor` times as strong. */
static inline WeightedForce force_scale(WeightedForce force, double factor);

/* How strong a force is: the length of its arrow. */
static inline double force_weight(WeightedForce force);

/* Which way a force points, from -M_PI to M_PI. A zero force gives 0. */
static inline double force_angle(WeightedForce force);

/* One of the assignment's settings, by its name in world files: flocker_setting(self, "cone").
 * An angle is in radians, and a switch is 1 or 0. */
static inline double flocker_setting(const Flocker *self, const char *name);

/* Draws an arrow in the window, with your label. It moves nothing.
 *
 * This is also how you report a force of the assignment that has no field in a Decision: give its
 * name as the label, and the last one that you show is graded. Other labels are your own, and are
 * not graded. A flocker can show up to 8 of those in a step. */
static inline void show_force(Flocker *self, const char *label, WeightedForce force);

/* A random number that is at least 0 and less than 1. Unlike rand(), it gives the same numbers
 * when you rewind or run the world again. */
static inline double flocker_random(Flocker *self);

/* ---- You can stop reading here. The rest is how those functions work. ------------------------ */

enum { FLOCKWORK_MAX_SHOWN = 8, FLOCKWORK_LABEL_SIZE = 24 };

/* What the assignment declares. */
struct FlockworkNames {
    size_t setting_count, force_count;
    struct {
        char name[FLOCKWORK_LABEL_SIZE];
        char type;     /* the first letter of a member of FlockworkValue */
        size_t offset; /* into a Flocker */
    } settings[FLOCKWORK_MAX_ADDED + 14];
    struct {
        char name[FLOCKWORK_LABEL_SIZE];
        int field; /* which force of a Decision reports it, or -1 */
    } forces[FLOCKWORK_MAX_FORCES];
};

struct FlockworkNotes {
    unsigned long long random_state;
    size_t shown_count;
    struct {
        char label[FLOCKWORK_LABEL_SIZE];
        WeightedForce force;
    } shown[FLOCKWORK_MAX_SHOWN];
    const struct FlockworkNames *names;
    unsigned reported; /* a bit for each of `forces` that is set */
    WeightedForce forces[FLOCKWORK_MAX_FORCES];
    char unknown_setting[FLOCKWORK_LABEL_SIZE];
    struct FlockworkTaps *taps; /* only for the grader's copy of the code, which it watches */
};

/* The C library's sin, cos and atan2 round differently from one machine to the next, and a flock
 * turns a last digit into a different run. These use only +, -, * and /, which do not. */

/* Macros, so that the engine can use them on several numbers at once. A quarter turn is taken away
 * in three pieces, so that no digits are lost. */
#define FLOCKWORK_LESS_QUARTERS(angle, quarters)                                                   \
    ((angle) - (quarters)*1.5707963267341256 - (quarters)*6.077100506303966e-11 -                  \
     (quarters)*2.0222662487959506e-21)
#define FLOCKWORK_SIN_SERIES(x2, x4, x8)                                                           \
    ((-1.0 / 6 + (x2) * (1.0 / 120)) + (x4) * (-1.0 / 5040 + (x2) * (1.0 / 362880)) +              \
     (x8) * ((-1.0 / 39916800 + (x2) * (1.0 / 6227020800)) +                                       \
             (x4) * (-1.0 / 1307674368000 + (x2) * (1.0 / 355687428096000))))
#define FLOCKWORK_COS_SERIES(x2, x4, x8)                                                           \
    ((-1.0 / 2 + (x2) * (1.0 / 24)) + (x4) * (-1.0 / 720 + (x2) * (1.0 / 40320)) +                 \
     (x8) * ((-1.0 / 3628800 + (x2) * (1.0 / 479001600)) +                                         \
             (x4) * (-1.0 / 87178291200 + (x2) * (1.0 / 20922789888000))))

/* (cos, sin) of an angle, by Taylor series about the nearest quarter turn. */
static inline WeightedForce flockwork_direction(double angle)
{
    static const double quarter_cos[4] = {1, 0, -1, 0};
    static const double quarter_sin[4] = {0, 1, 0, -1};
    if (!(fabs(angle) < 1e6)) {
        WeightedForce far_round = {cos(angle), sin(angle)};
        return far_round;
    }
    int quarters = (int)(angle * (2 / M_PI) + copysign(0.5, angle));
    double x = FLOCKWORK_LESS_QUARTERS(angle, quarters);
    double x2 = x * x;
    double x4 = x2 * x2;
    double x8 = x4 * x4;
    double s = x + x * x2 * FLOCKWORK_SIN_SERIES(x2, x4, x8);
    double c = 1 + x2 * FLOCKWORK_COS_SERIES(x2, x4, x8);
    double qc = quarter_cos[(unsigned)quarters % 4];
    double qs = quarter_sin[(unsigned)quarters % 4];
    WeightedForce direction = {c * qc - s * qs, s * qc + c * qs};
    return direction;
}

/* Most angles that force_make is given are a percept's. In a large flock the engine works out their
 * directions beforehand, several at once, and force_make finds the same bits here. */
enum { FLOCKWORK_KNOWN_ANGLES = 1024, FLOCKWORK_KNOWN_SLOTS = 4096 };

union FlockworkAngle {
    double angle;
    unsigned long long bits;
};

struct FlockworkKnown {
    union FlockworkAngle angles[FLOCKWORK_KNOWN_ANGLES];
    WeightedForce directions[FLOCKWORK_KNOWN_ANGLES];
    unsigned short places[FLOCKWORK_KNOWN_SLOTS]; /* where to look for an angle, by its slot */
    unsigned found;                               /* tells the engine if this is worth its time */
};

static inline size_t flockwork_slot(union FlockworkAngle angle)
{
    return (size_t)(angle.bits >> 24) % FLOCKWORK_KNOWN_SLOTS;
}

#ifdef FLOCKWORK_KNOWS_DIRECTIONS
struct FlockworkKnown *flockwork_known; /* the engine sets it */

static inline WeightedForce flockwork_known_direction(double angle)
{
    struct FlockworkKnown *known = flockwork_known;
    union FlockworkAngle wanted = {angle};
    if (!__builtin_constant_p(angle) && known != NULL) {
        size_t place = known->places[flockwork_slot(wanted)] % FLOCKWORK_KNOWN_ANGLES;
        if (__builtin_expect(known->angles[place].bits == wanted.bits, 1)) {
            known->found++;
            return known->directions[place];
        }
    }
    return flockwork_direction(angle);
}
#else
#define flockwork_known_direction flockwork_direction
#endif

/* (atan(u) / u - 1) / z for z = u * u up to tan(pi / 8) squared: a fit through 11 Chebyshev
 * points. */
#define FLOCKWORK_ATAN_SERIES(z, z2, z4)                                                           \
    (((-0.3333333333333333 + (z)*0.19999999999995519) +                                            \
      (z2) * (-0.14285714284666184 + (z)*0.11111111015227572)) +                                   \
     (z4) * (((-0.09090904576954117 + (z)*0.07692183163650894) +                                   \
              (z2) * (-0.06664511064599371 + (z)*0.05858145587628202)) +                           \
             (z4) * ((-0.050854323376990765 + (z)*0.0392311556198723) +                            \
                     (z2) * -0.01917627151752634)))

static inline double flockwork_atan2(double y, double x)
{
    bool steep = fabs(y) > fabs(x);
    double low = steep ? fabs(x) : fabs(y);
    double high = steep ? fabs(y) : fabs(x);
    bool diagonal = low > high * 0.41421356237309503;
    double below = diagonal ? low + high : high;
    double u = (diagonal ? low - high : low) / (below == 0 ? 1 : below);
    double z = u * u;
    double z2 = z * z;
    double z4 = z2 * z2;
    double rest = u + u * z * FLOCKWORK_ATAN_SERIES(z, z2, z4);
    /* The answer is a whole number of eighth turns, plus or minus the rest. */
    double eighths = diagonal ? 1 : 0;
    eighths = steep ? 2 - eighths : eighths;
    eighths = x < 0 ? 4 - eighths : eighths;
    rest = steep != (x < 0) ? -rest : rest;
    return copysign(eighths * (M_PI / 4) + (rest + eighths * 3.061616997868383e-17), y);
}

/* These change none of their arguments, so the compiler warns if the result is thrown away. */
#ifdef __GNUC__
#define FLOCKWORK_KEEP_RESULT __attribute__((warn_unused_result))
#else
#define FLOCKWORK_KEEP_RESULT
#endif

FLOCKWORK_KEEP_RESULT static inline WeightedForce force_make(double weight, double angle)
{
    return force_scale(flockwork_known_direction(angle), weight);
}

FLOCKWORK_KEEP_RESULT static inline WeightedForce force_add(WeightedForce a, WeightedForce b)
{
    WeightedForce sum = {a.fx + b.fx, a.fy + b.fy};
    return sum;
}

FLOCKWORK_KEEP_RESULT static inline WeightedForce force_scale(WeightedForce force, double factor)
{
    WeightedForce scaled = {force.fx * factor, force.fy * factor};
    return scaled;
}

static inline double force_weight(WeightedForce force)
{
    return sqrt(force.fx * force.fx + force.fy * force.fy);
}

static inline double force_angle(WeightedForce force)
{
    return flockwork_atan2(force.fy, force.fx);
}

static inline bool flockwork_is_named(const char *name, const char *text)
{
    for (; text != NULL && *name == *text; name++, text++) {
        if (*name == '\0') {
            return true;
        }
    }
    return false;
}

static inline void flockwork_copy_label(char *copy, const char *label)
{
    size_t length = 0;
    for (; label != NULL && length + 1 < FLOCKWORK_LABEL_SIZE && label[length] != '\0'; length++) {
        copy[length] = label[length];
    }
    copy[length] = '\0';
}

static inline double flockwork_setting_at(const Flocker *self, size_t offset, char type)
{
    const void *value = (const char *)self + offset;
    return type == 'n'   ? *(const double *)value
           : type == 'w' ? (double)*(const int *)value
                         : (double)*(const bool *)value;
}

static inline double flocker_setting(const Flocker *self, const char *name)
{
    const struct FlockworkNames *names = self->notes != NULL ? self->notes->names : NULL;
    for (size_t i = 0; names != NULL && i < names->setting_count; i++) {
        if (flockwork_is_named(names->settings[i].name, name)) {
            return flockwork_setting_at(self, names->settings[i].offset, names->settings[i].type);
        }
    }
    if (names != NULL) {
        flockwork_copy_label(self->notes->unknown_setting, name);
    }
    return NAN;
}

static inline void show_force(Flocker *self, const char *label, WeightedForce force)
{
    struct FlockworkNotes *notes = self->notes;
    const struct FlockworkNames *names = notes != NULL ? notes->names : NULL;
    for (size_t i = 0; names != NULL && i < names->force_count; i++) {
        if (names->forces[i].field < 0 && flockwork_is_named(names->forces[i].name, label)) {
            notes->forces[i] = force;
            notes->reported |= 1U << i;
            return;
        }
    }
    if (notes != NULL && notes->shown_count < FLOCKWORK_MAX_SHOWN) {
        flockwork_copy_label(notes->shown[notes->shown_count].label, label);
        notes->shown[notes->shown_count++].force = force;
    }
}

/* The next 64 bits of a SplitMix64 stream. */
static inline unsigned long long flockwork_random_bits(unsigned long long *state)
{
    unsigned long long bits = *state += 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31);
}

static inline double flocker_random(Flocker *self)
{
    static unsigned long long own_state; /* for a Flocker that you made in a test of your own */
    unsigned long long *state = self->notes != NULL ? &self->notes->random_state : &own_state;
    return (double)(flockwork_random_bits(state) >> 11) / 9007199254740992.0;
}

#endif
