/* The kinds that decide by rules of their own. A Mind decides for the kind that code steers. */
#pragma once

#include "sim/plan.h"
#include "sim/sense.h"

/* Where a force looks for what it acts on. The window draws it, and lists who is inside. */
typedef struct {
    Role role;
    Mask categories;
    double inner, outer; /* distances; `outer` may be INFINITY */
    double half_angle;   /* to each side of the heading */
    bool closest_only;
} Reach;

enum { MAX_REACHES = 8 };

/* Fills in the plan for the living agents of these kinds. */
void kinds_decide(const World *world, const State *state, Senses *senses, Plan *plan, Mask kinds);

/* How many it has; 0 for a kind without forces. */
size_t agent_reaches(const World *world, const Agent *agent, Reach reaches[MAX_REACHES]);
