/* Ways of putting several things' forces together. Finding which one the solution follows lets a
 * student's answer for a group be judged by their own answers for each of its things. */
#pragma once

#include "grader/key/probe.h"

typedef enum {
    RULE_SUM,
    RULE_MEAN,
    RULE_NEAREST,
    RULE_FIRST,
    RULE_LAST,
    RULE_FARTHEST,
    RULE_STRONGEST,
    RULE_CHOSEN,       /* the one thing that the solution chooses, however it does */
    RULE_MEAN_OF_ALL,  /* the sum, over the number of things in sight */
    RULE_NOTHING,      /* no force, from two things on */
    RULE_SUM_ANGLE,    /* from here on, only a direction is worked out: that of the sum... */
    RULE_MIDDLE_ANGLE, /* ...with each thing counted by its distance... */
    RULE_MEAN_ANGLE,   /* ...or the mean of the angles, as plain numbers */
    RULE_COUNT,
} Rule;

typedef struct {
    Set whole;     /* the rules that give every answer */
    Set direction; /* if there are none, those that give every direction */
} Rules;

/* `alone` has an answer for each probe of the group's sheet, and zero for things that do not count.
 * Gives the answer that the rule calls for; where it does not say how strong, that of `got`. */
WeightedForce rule_apply(Rule rule, const Probe *group, const WeightedForce *alone, size_t reading,
                         WeightedForce got);

/* Whether `got` is that answer, or with `direction_only` points the same way. */
bool rule_fits(Rule rule, const Probe *group, const WeightedForce *alone, size_t reading,
               WeightedForce got, bool direction_only);

/* Those that the solution follows in a sheet's probes. */
Rules rules_find(const GPtrArray *probes, size_t reading);
