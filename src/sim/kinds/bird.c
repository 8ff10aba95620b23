/* A point mass. Each influence is a vector, of which a percentage is added to its velocity. */
#include "sim/kinds/steering.h"

#include <string.h>

/* As in its KindRow. */
enum { TRAIT_SEPARATION, TRAIT_ALIGNMENT, TRAIT_COHESION };

/* Its memory holds, for each axis, the wall that it is coming back from: 1, -1, or 0 for none. */
enum { AXES = 3 };

static void influence(Steering *self, Role role, const char *label, Vector vector, double percent)
{
    steering_add(self, role, label, vector_scale(vector, percent / 100));
}

/* A direction held for ever would pin the flock to a wall. So a bird that strikes the wall ahead
 * holds to the mirror image until it is `rebound` of the way back, and then wheels round. */
static Vector held_direction(const Steering *self)
{
    const Space *space = &self->settings->space;
    Vector direction = self->options->direction;
    direction.z = space->depth > 0 ? direction.z : 0;
    if (space_wraps(space)) {
        return direction;
    }
    Vector next = vector_add(self->place, self->velocity);
    Vector beyond = vector_subtract(next, space_confine(space, next));
    const double overshoot[AXES] = {beyond.x, beyond.y, beyond.z};
    const double across[AXES] = {next.x / space->width, next.y / space->height,
                                 space->depth > 0 ? next.z / space->depth : 0};
    double *held[AXES] = {&direction.x, &direction.y, &direction.z};
    double memory[MEMORY_SIZE];
    memcpy(memory, self->agent->memory, sizeof memory);
    bool changed = false;
    for (int axis = 0; axis < AXES; axis++) {
        double ahead = (*held[axis] > 0) - (*held[axis] < 0);
        double come_back = ahead > 0 ? 1 - across[axis] : across[axis];
        bool returning = ahead != 0 && memory[axis] == ahead;
        *held[axis] *= returning ? -1 : 1;
        if (overshoot[axis] != 0) {
            returning = overshoot[axis] * ahead > 0;
        }
        memory[axis] = returning && come_back < self->options->rebound ? ahead : 0;
        changed |= memory[axis] != self->agent->memory[axis];
    }
    if (changed) {
        plan_remember(self->outlook->plan, self->index, memory);
    }
    return direction;
}

static void bird_steer(Steering *self)
{
    const FlockerAttributes *flocking = &self->profile->flocking;
    const double *traits = self->agent->traits;
    Company flock = steering_company(self, flocking->detection);
    Company crowd = steering_company(self, flocking->separation);
    Vector held = vector_with_length(held_direction(self), self->top_speed);
    Vector none = {0};

    influence(self, ROLE_CENTERING, "cohesion", flock.offset,
              flocking->centering_weight * traits[TRAIT_COHESION]);
    influence(self, ROLE_SEPARATION, NULL, vector_scale(crowd.offset, -1),
              flocking->separation_weight * traits[TRAIT_SEPARATION]);
    influence(self, ROLE_ALIGNMENT, NULL,
              flock.count > 0 ? vector_subtract(flock.velocity, self->velocity) : none,
              flocking->alignment_weight * traits[TRAIT_ALIGNMENT]);
    influence(self, ROLE_FLOW, "wind", self->outlook->flow, self->options->wind_weight);
    influence(self, ROLE_FOLLOWING, "direction",
              vector_length(held) > 0 ? vector_subtract(held, self->velocity) : none,
              self->options->direction_weight);
    influence(self, ROLE_CLEARANCE, NULL, vector_scale(steering_escape(self), self->top_speed),
              flocking->obstacle_weight);
    steering_accelerate(self);
}

static Radii bird_radii(const Profile *profile, G_GNUC_UNUSED const Agent *agent)
{
    return (Radii){profile->flocking.separation, profile->flocking.detection,
                   profile->flocking.detection, NO_RADIUS};
}

const SceneKind bird_kind = {bird_radii, bird_steer};
