/* How each kind decides: one row each. A flocker's row has no rule, since a Mind decides for it. */
#pragma once

#include "sim/grid.h"
#include "sim/plan.h"
#include "world/landmarks.h"

/* Where a force looks for what it acts on. The window draws it, and lists who is inside. */
typedef struct {
    Role role;
    Mask categories;
    double inner, outer; /* distances; `outer` may be INFINITY */
    double half_angle;   /* to each side of the heading */
    bool closest_only;
} Reach;

enum { MAX_REACHES = 8 };

/* What a steering kind decides from. */
typedef struct {
    const World *world;
    const State *state;
    Grid *grid; /* of the living boids */
    Plan *plan;
    const Landmarks *landmarks; /* everything else */
    const Vector *velocities;   /* one for each agent of the state */
    Vector flow;
} Outlook;

typedef struct {
    /* A course kind answers to its percepts... */
    Intent (*react)(const Profile *profile, double speed, const Percept *percepts, size_t count);
    /* ...and a scene's kind searches the grid, and fills in its own part of the plan. */
    void (*steer)(const Outlook *outlook, size_t index);
    size_t (*reaches)(const Profile *profile, const Agent *agent, Reach reaches[MAX_REACHES]);
} Behaviour;

const Behaviour *kind_behaviour(Kind kind);

/* How many it has; 0 for a kind without forces. */
size_t agent_reaches(const World *world, const Agent *agent, Reach reaches[MAX_REACHES]);
