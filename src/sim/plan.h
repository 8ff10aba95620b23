/* What every agent of one state has decided, and why. */
#pragma once

#include "world/declared.h"

/* Packed, as there is one for each of a million agents. */
typedef struct __attribute__((packed)) {
    bool decided; /* if not, the agent keeps its heading and speed */
    double turn;  /* wanted, in radians; the body limits it */
    double climb; /* the wanted change of pitch, which the kind has limited itself */
    double speed; /* wanted */
} Intent;

/* A role gives an arrow its colour, in every kind: cohesion is ROLE_CENTERING, and so on. */
typedef enum {
    ROLE_INERTIA,
    ROLE_CLEARANCE,
    ROLE_SEPARATION,
    ROLE_ALIGNMENT,
    ROLE_CENTERING,
    ROLE_FOLLOWING,
    ROLE_SIXTH, /* and on, for an assignment with more forces than those five */
    ROLE_FLOW = ROLE_CLEARANCE + MAX_FORCES,
    ROLE_SHOWN, /* from show_force; no part of the sum */
    ROLE_SUM,
    ROLE_COUNT,
} Role;

/* NULL from ROLE_SIXTH up to ROLE_FLOW. */
const char *role_name(Role role);

/* A declared force has the role of its field, or else the first that is free. */
Role force_role(size_t force);

/* The name of the declared force that has this role, or else the role's own. */
const char *role_label(Role role);

typedef struct {
    uint32_t agent; /* an index into the state */
    Role role;
    Vector force;                     /* x is along its heading, y to its right, z the world's z */
    char label[FLOCKWORK_LABEL_SIZE]; /* valid UTF-8 */
} Arrow;

/* What an agent does besides steering. */
typedef struct {
    uint32_t agent;
    double actions[ACT_COUNT];
    double memory[MEMORY_SIZE];
} Deeds;

/* Whose arrows are wanted. */
typedef enum { EXPLAIN_NONE, EXPLAIN_DEBUG, EXPLAIN_ALL } Explain;

typedef struct {
    Explain explain;
    int32_t also_explain; /* the id of one more agent, or -1 */
    Intent *intents;      /* one for each agent of the state */
    size_t count;
    Mask kinds;     /* of the living agents in that state */
    GArray *arrows; /* Arrow, sorted by agent once sim_decide returns */
    GArray *deeds;  /* Deeds, for the agents that have any */
} Plan;

Plan *plan_new(Explain explain);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Empties it, for a state of `count` agents. */
void plan_reset(Plan *plan, size_t count);

static inline bool plan_explains(const Plan *plan, const Profile *profile, const Agent *agent)
{
    return plan->explain == EXPLAIN_ALL || (plan->explain == EXPLAIN_DEBUG && profile->debug) ||
           agent->id == plan->also_explain;
}

/* A NULL label is the role's name. */
void plan_add_arrow(Plan *plan, size_t agent, Role role, const char *label, Vector force);

/* A steered agent's arrows: inertia, each force that is switched on, and their sum. */
void plan_add_response(Plan *plan, size_t agent, const Profile *profile, const Response *response);

/* Adds an agent's deeds, with no actions yet. The pointer lasts until the next are added. */
Deeds *plan_remember(Plan *plan, size_t agent, const double memory[MEMORY_SIZE]);

/* Puts the arrows in order of agent, keeping each agent's own order. */
void plan_sort_arrows(Plan *plan);

/* One agent's arrows, which lie side by side. */
const Arrow *plan_arrows(const Plan *plan, size_t agent, size_t *count);
