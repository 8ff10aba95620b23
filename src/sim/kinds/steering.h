/* What the scenes' kinds share: looking around, and adding up forces. */
#pragma once

#include "sim/grid.h"
#include "sim/kinds/kinds.h"
#include "sim/options/options.h"
#include "world/landmarks.h"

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

/* How far a kind's forces look. Those that it lacks come last, and are NO_RADIUS. */
typedef struct {
    double separation, alignment, cohesion, food;
} Radii;

#define NO_RADIUS (-1.0)

/* One agent, part-way through deciding. Vectors are in the world's frame. */
typedef struct {
    const Outlook *outlook;
    const Settings *settings;
    size_t index;
    const Agent *agent;
    const Profile *profile;
    const AgentOptions *options;
    Vector place, facing, velocity;
    double top_speed;
    Radii radii;
    Vector sum; /* of the forces so far */
    const Neighbor *neighbors;
    size_t neighbor_count;
} Steering;

/* It also finds the neighbours, which are the other boids within any of the radii but `food`. */
Steering steering_begin(const Outlook *outlook, size_t index, Radii radii);

/* Whether something at this offset is nearer than `radius`, and within its sight and view. */
bool steering_sees(const Steering *self, Vector offset, double distance, double radius);

/* Adds a force to the sum, and to the arrows. A NULL label is the role's name. */
void steering_add(Steering *self, Role role, const char *label, Vector force);

/* Asks its body to face along `direction` at this speed, and draws the sum. */
void steering_ask(Steering *self, Vector direction, double speed);

/* Asks for its velocity plus the sum, within its limits on speed. */
void steering_accelerate(Steering *self);

/* Means over the neighbours that it sees within a radius; all zero if there are none. */
typedef struct {
    size_t count;
    Vector offset; /* to their mean position */
    Vector velocity;
    Vector escape; /* unit vectors away from each, divided by its distance */
} Company;

Company steering_company(const Steering *self, double radius);

/* The way past the closest rock in its path, and away from the closest predator. The length of
 * each grows from 0 at `clearance` to 1 at touching. */
Vector steering_escape(const Steering *self);

/* The offset to the closest food that it sees within `radius`, or zero. */
Vector steering_food(const Steering *self, double radius);

typedef struct {
    Radii (*radii)(const Profile *profile, const Agent *agent);
    void (*steer)(Steering *self); /* fills in the agent's own part of the plan */
} SceneKind;

extern const SceneKind nematode_kind, star_kind, fish_kind, bird_kind;
