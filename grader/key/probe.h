/* One situation to decide in, with the solution's answer under each reading. */
#pragma once

#include "grader/assignment/assignment.h"

typedef enum { SOURCE_COURSE, SOURCE_PUBLIC, SOURCE_HIDDEN } ProbeSource;

/* Probes are asked in this order, so that code that stops in one stage is judged in the others. */
typedef enum { STAGE_ACTING, STAGE_IDLE, STAGE_GROUP } ProbeStage;

/* Everything that an answer can depend on: each Sense, first of a thing in sight and then of the
 * flocker, and after those the declared settings. Only the ones that are often meant have names. */
typedef enum {
    INPUT_CATEGORY = SENSE_CATEGORY,
    INPUT_DISTANCE = SENSE_DISTANCE,
    INPUT_ANGLE = SENSE_ANGLE,
    INPUT_ORIENTATION = SENSE_ORIENTATION,
    INPUT_SPEED = SENSE_SPEED,
    INPUT_COLOR = SENSE_COLOR,
    INPUT_SIZE = SENSE_SIZE,
    INPUT_SIGNAL = SENSE_SIGNAL,
    INPUT_OWN_SPEED = SENSE_OWN_SPEED,
    INPUT_MAX_SPEED = SENSE_MAX_SPEED,
    INPUT_OWN_COLOR = SENSE_OWN_COLOR,
    INPUT_SETTING = SENSE_COUNT, /* the first of the settings */
} ProbeInput;

/* Nests are probed only where a solution mentions them. */
enum { USUAL_CATEGORIES = LIGHT + 1, CATEGORY_COUNT = NEST_SITE + 1 };

/* A bit for each member: inputs, forces, categories or readings. */
typedef guint64 Set;

static inline Set set_of(size_t member)
{
    return (Set)1 << member;
}

static inline bool set_has(Set set, size_t member)
{
    return (set >> member & 1) != 0;
}

/* The lowest member of a set that has one. */
static inline size_t set_first(Set set)
{
    return (size_t)__builtin_ctzll(set);
}

typedef struct Probe Probe;
struct Probe {
    ProbeSource source;
    ProbeStage stage;
    char where[64]; /* "fs1, step 3, flocker 2" */
    Flocker self;
    WeightedForce answers[MAX_READINGS];
    double tolerance; /* how far rounding could move an answer */
    unsigned acting;  /* how many of the things would cause a force alone, under every reading */

    ProbeInput missed; /* with another value of this, the thing would cause one; 0 if unknown */
    bool missed_above; /* that value is a lower one */

    bool is_random; /* the solution draws here, so a random answer is judged in episodes */
    size_t steps;   /* how long it lasts, if it is a scene of an episode */

    size_t index;   /* in its sheet */
    bool is_member; /* one thing of a group, alone */
    Probe *empty;   /* the same flocker with nothing in sight */
    Probe *members; /* of a group: the first thing alone, which leads on by `next` */
    Probe *next;

    size_t count;
    Percept percepts[];
};

/* With `count` zeroed percepts. Free each probe with g_free. */
Probe *probe_new(const Flocker *self, size_t count);
Probe *probe_copy(const Probe *probe);

/* A copy that sees these things instead. */
Probe *probe_seeing(const Probe *probe, const Percept *percepts, size_t count);

/* A copy with one input changed; of everything in sight, if it is a thing's. */
Probe *probe_with(const Probe *probe, ProbeInput input, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, g_free)

/* Gives each thing an id of its own and a size, where it has none, as it would have in a world. */
void probe_complete_things(Probe *probe);

/* An empty list that owns its probes. */
GPtrArray *probe_list_new(void);

/* ---- Inputs ---------------------------------------------------------------------------------- */

/* One more than the last input of the declared assignment. */
ProbeInput input_count(void);

/* NULL if the input is not a setting. */
const DeclaredSetting *input_setting(ProbeInput input);

bool input_is_angle(ProbeInput input);

/* Whether it takes whole numbers only, as a switch or a signal does. */
bool input_is_whole(ProbeInput input);

/* Whether it is one of the senses that are probed only where a solution mentions them: a thing's
 * size, id and signal, and the flocker's signal, load, nest and smell. */
static inline bool input_is_further(ProbeInput input)
{
    return input < INPUT_SETTING &&
           input > (input < INPUT_OWN_SPEED ? INPUT_COLOR : INPUT_OWN_COLOR);
}

/* Whether it switches a force on. */
bool input_is_switch(ProbeInput input);

/* For the inputs below INPUT_OWN_SPEED. A colour is 0xRRGGBB. */
double percept_get(const Percept *percept, ProbeInput input);
void percept_set(Percept *percept, ProbeInput input, double value);

/* A thing's input is that of the first in sight. */
double input_get(const Probe *probe, ProbeInput input);
void input_set(Probe *probe, ProbeInput input, double value);

/* The settings that are not at their defaults, other than the forces' switches. */
Set settings_changed(const Probe *probe);

/* ---- Forces ---------------------------------------------------------------------------------- */

static inline Set forces_all(void)
{
    return set_of(declared_in_use()->force_count) - 1;
}

Set switches_get(const Flocker *self);

/* Turns these forces on and the rest off, as far as their switches allow. */
void switches_set(Flocker *self, Set forces);

/* Turns these forces off, and with them any that share their switches. */
void switches_clear(Flocker *self, Set forces);

static inline bool force_is_finite(WeightedForce force)
{
    return isfinite(force.fx) && isfinite(force.fy);
}

static inline bool force_is_zero(WeightedForce force)
{
    return force_weight(force) < 1e-9;
}

static inline double force_distance(WeightedForce a, WeightedForce b)
{
    return force_weight((WeightedForce){a.fx - b.fx, a.fy - b.fy});
}

/* The turn from the direction of `from` to that of `to`. */
static inline double force_turn(WeightedForce from, WeightedForce to)
{
    return force_angle(
        (WeightedForce){from.fx * to.fx + from.fy * to.fy, from.fx * to.fy - from.fy * to.fx});
}

/* No force is this weak unless it is meant to be zero. */
static inline bool force_acts(WeightedForce force, const Probe *probe)
{
    return !(force_weight(force) <= 4 * probe->tolerance);
}

/* Whether a thing makes a difference to the answer that is given with nothing in sight. */
static inline bool force_notices(WeightedForce force, WeightedForce alone)
{
    return force_is_finite(force) && !(force_distance(force, alone) < 1e-9) &&
           (force_is_finite(alone) || !force_is_zero(force));
}

/* Within rounding. `tolerance` is the probe's. */
bool forces_agree(WeightedForce got, WeightedForce expected, double tolerance);
bool weights_agree(WeightedForce got, WeightedForce expected, double tolerance);
bool directions_agree(WeightedForce got, WeightedForce expected, double tolerance);
