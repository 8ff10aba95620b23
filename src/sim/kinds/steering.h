/* What the scenes' kinds share: looking around, adding up forces, and Reynolds' three rules. */
#pragma once

#include "sim/kinds/kinds.h"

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
    Vector sum; /* of the forces so far */
    const Neighbor *neighbors;
    size_t neighbor_count;
} Steering;

Steering steering_begin(const Outlook *outlook, size_t index);

/* Finds the neighbours: other boids, no further than `radius`. */
void steering_look(Steering *self, double radius);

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

/* Reynolds' force: `direction` at top speed minus its velocity, limited to `max-force`, times the
 * weight. Zero for a zero direction. */
Vector reynolds_force(const Steering *self, Vector direction, double weight);

/* Adds the forces that keep it cruising, and off rocks, predators and walls. */
void reynolds_roam(Steering *self);

/* A reach of this radius, cut to its sight and view. */
Reach steering_reach(const Profile *profile, Role role, Mask categories, double radius);

#define HAZARDS (BIT(OBSTACLE) | BIT(PREDATOR))

void nematode_steer(const Outlook *outlook, size_t index);
void star_steer(const Outlook *outlook, size_t index);
void fish_steer(const Outlook *outlook, size_t index);
void bird_steer(const Outlook *outlook, size_t index);
size_t nematode_reaches(const Profile *profile, const Agent *agent, Reach reaches[MAX_REACHES]);
size_t star_reaches(const Profile *profile, const Agent *agent, Reach reaches[MAX_REACHES]);
size_t fish_reaches(const Profile *profile, const Agent *agent, Reach reaches[MAX_REACHES]);
size_t bird_reaches(const Profile *profile, const Agent *agent, Reach reaches[MAX_REACHES]);
