/* Finding out what changes an answer of the solution, by walking a thing about in front of it. */
#pragma once

#include "base/random.h"
#include "grader/key/solution.h"

/* What one flocker notices. In each probe the thing comes first, and then what `empty` sees. */
typedef struct {
    Probe *empty;       /* the situation without the thing */
    GPtrArray *inside;  /* things that change its answer */
    GPtrArray *outside; /* things that do not; most differ from one inside in a single input */
    GPtrArray *edges;   /* things just either side of where its answer starts, stops or jumps */
    Set counts;         /* numbers of things either side of a jump */
} ForceRegion;

typedef struct {
    ForceRegion *regions; /* one for each flocker */
    size_t count;
    bool found_any;
    size_t copies; /* of the thing in each probe: more than 1 if one alone changes nothing */
    Set inputs;    /* those of a thing that were seen to matter */
} ForceSurvey;

/* Takes the list, which has each region's `empty`. Where those see something, it looks for things
 * that cause no force alone, and yet change the answer. */
ForceSurvey survey_take(const Solution *solution, GPtrArray *empties, Random *random);
void survey_clear(ForceSurvey *survey);

/* A thing for a group: most often one that the flocker notices. */
Percept survey_draw(const ForceRegion *region, Random *random, double bystander_chance);
