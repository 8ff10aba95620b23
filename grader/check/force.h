/* Judging one force aspect by aspect, and saying what is wrong with each. */
#pragma once

#include "grader/check/check.h"

#define DEFAULTS_TITLE "is right only with the default settings"
#define DEGREES_TITLE "mixes degrees and radians"
#define RADIANS_ADVICE "Every angle in the code is in radians, and needs no converting."

/* A way in which a direction goes wrong: see direction.c. */
typedef struct DirectionSlip DirectionSlip;

/* Code that skips the first or the last thing in sight is asked about one thing with another
 * beside it, or nothing more could be learnt about it. */
typedef enum { PADDING_NONE, PADDING_BEFORE, PADDING_AFTER } Padding;

typedef struct {
    Check *check;
    const Part *part;
    Set accepted; /* readings */
    bool free_weight;
    bool needs_several; /* the solution never acts on one thing, so groups stand in for that */
    bool may_act_alone; /* the solution sometimes acts with nothing in sight */
    Padding padding;
    Set categories; /* on which the solution acts */

    /* Each has an entry for each probe. */
    WeightedForce *got;      /* NaN where there was no answer */
    WeightedForce *alone;    /* the same, but zero where the thing made no difference */
    WeightedForce *expected; /* for a group, perhaps from the student's own `alone` */

    Aspect aspect;     /* that is being put into words */
    Set faulty, sound; /* aspects; one that could not be seen is in neither */
    int mixture_votes; /* for `combining` being sound, where no rule can tell */
    const DirectionSlip *slip;
    double slip_angle;
    Dependence dependence; /* the student's own, once the force is known to be wrong */
    Set usual_weight;      /* the inputs that change its weight in most situations */
} ForceCheck;

static inline const Dependence *force_right_dependence(const ForceCheck *force)
{
    return &force->check->sheet->dependence[force->check->reading];
}

/* Those that change `when`, `direction` or `weight`. */
static inline Set inputs_of(const Dependence *dependence, Aspect aspect)
{
    return (Set[]){dependence->when, dependence->direction, dependence->weight}[aspect];
}

/* Judges it under the accepted reading that earns most, unless the other fits several times
 * better. Returns the share of the points that it earns. */
double force_judge_best(ForceCheck *force);

/* What is left of that share if the force is junk. */
double force_discount_junk(const ForceCheck *force, double share);

/* Says which aspects are sound, and which cannot be seen yet. */
void force_remark_on_credit(const ForceCheck *force);

bool force_accepts(const ForceCheck *force, const Probe *probe, WeightedForce got,
                   WeightedForce expected);

/* Whether the probe tells of `when`, `direction` and `weight`, and not of `combining`. */
static inline bool force_is_basic(const ForceCheck *force, const Probe *probe)
{
    return probe->count <= 1 || force->needs_several;
}

/* Whether the right force goes only by the flocker's own senses, as one towards the nest does. */
static inline bool force_ignores_things(const ForceCheck *force)
{
    return force->may_act_alone && force->categories == 0;
}

/* The force in a reply; NaN if there was no answer. */
WeightedForce force_of(const ForceCheck *force, const Reply *reply);

/* A copy of the probe, with a bystander if the code needs one: see Padding. */
Probe *force_padded(const ForceCheck *force, const Probe *probe);

/* The student's answers to further probes; NaN where there is none. Free with g_free. */
WeightedForce *force_ask(const ForceCheck *force, const GPtrArray *probes);

/* Whether it fails only where some setting is not at its default. */
bool suits_defaults(const GPtrArray *failures);

/* Adds all of the findings. `is_constant` says that nothing in sight ever changes the force. */
void force_explain(ForceCheck *force, bool is_constant);

/* Adds a finding on the aspect in hand, which this probe of the sheet shows. Its example has these
 * inputs besides the usual ones. */
void force_find(ForceCheck *force, const char *kind, const char *title, const Probe *probe,
                Set inputs, const char *format, ...) G_GNUC_PRINTF(6, 7);

/* Says which inputs the aspect in hand wrongly follows or ignores. False if there are none. */
bool force_find_dependence(ForceCheck *force, const GPtrArray *failures);

/* Sets `slip` to one that fits the direction of every single thing, if there is one. */
void direction_fit(ForceCheck *force);

/* The direction that the slip makes of this answer for a group; NaN if it cannot tell. */
double direction_slipped(const ForceCheck *force, WeightedForce expected);

/* Each is given the aspect's failures, of which there is at least one. */
void when_explain(ForceCheck *force, const GPtrArray *failures);
void direction_explain(ForceCheck *force, const GPtrArray *failures);
void weight_explain(ForceCheck *force, const GPtrArray *failures);
void combining_explain(ForceCheck *force, const GPtrArray *failures);
