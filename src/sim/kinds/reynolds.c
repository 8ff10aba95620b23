/* The two kinds that flock by Reynolds' three rules. A nematode is quickened by food. A star's
 * crowding changes how it flocks; life.c counts its neighbours and keeps its health. */
#include "sim/kinds/steering.h"

/* As in their KindRows. */
enum { TRAIT_SEPARATION, TRAIT_ALIGNMENT, TRAIT_COHESION, TRAIT_FOOD };
enum { TRAIT_PUSH, TRAIT_PULL, TRAIT_REACH };

enum { STREAM_WANDER = 0x77616e64, WANDER_PERIOD = 30 };

/* Cruising is a weak urge beside the rules, whose weights are about 1. */
#define CRUISE_WEIGHT 0.6

/* Reynolds' force: `direction` at top speed minus its velocity, limited to `max-force`, times the
 * weight. Zero for a zero direction. */
static Vector reynolds_force(const Steering *self, Vector direction, double weight)
{
    if (vector_length(direction) == 0) {
        return direction;
    }
    Vector force = vector_subtract(vector_with_length(direction, self->top_speed), self->velocity);
    double length = fmin(vector_length(force), self->options->max_force);
    return vector_with_length(force, length * weight);
}

static Vector cruise_direction(const Steering *self)
{
    uint64_t id = (uint64_t)self->agent->id;
    int64_t moment = (int64_t)self->outlook->state->step + self->agent->id; /* out of step */
    double stray = noise_at(self->settings->seed, STREAM_WANDER, id, moment, WANDER_PERIOD);
    WeightedForce way = force_make(1, self->agent->heading + stray * self->options->wander);
    return (Vector){way.fx, way.fy, self->facing.z};
}

/* Adds the forces that keep it cruising, and off rocks, predators and walls. */
static void roam(Steering *self)
{
    const FlockerAttributes *flocking = &self->profile->flocking;
    Vector escape = steering_escape(self);
    Vector inward = boundary_inward(&self->settings->space, self->place, flocking->clearance);
    double weight = flocking->obstacle_weight;
    steering_add(self, ROLE_INERTIA, "cruise",
                 reynolds_force(self, cruise_direction(self), CRUISE_WEIGHT));
    steering_add(self, ROLE_CLEARANCE, NULL,
                 reynolds_force(self, escape, weight * vector_length(escape)));
    if (!space_wraps(&self->settings->space)) {
        /* Gentle until the last moment, so that food at the wall can be reached. */
        double nearness = vector_length(inward);
        steering_add(self, ROLE_CLEARANCE, "wall",
                     vector_scale(inward, self->options->max_force * weight / 2 * nearness));
    }
}

/* Adds the three rules, with these factors on their weights. */
static void flock(Steering *self, double separation, double alignment, double cohesion)
{
    const FlockerAttributes *flocking = &self->profile->flocking;
    Vector away = steering_company(self, self->radii.separation).escape;
    Vector along = steering_company(self, self->radii.alignment).velocity;
    Vector towards = steering_company(self, self->radii.cohesion).offset;
    steering_add(self, ROLE_SEPARATION, NULL,
                 reynolds_force(self, away, flocking->separation_weight * separation));
    steering_add(self, ROLE_ALIGNMENT, NULL,
                 reynolds_force(self, along, flocking->alignment_weight * alignment));
    steering_add(self, ROLE_CENTERING, "cohesion",
                 reynolds_force(self, towards, flocking->centering_weight * cohesion));
}

static Radii nematode_radii(const Profile *profile, G_GNUC_UNUSED const Agent *agent)
{
    const AgentOptions *options = &profile->options;
    return (Radii){profile->flocking.separation, options->align_radius, options->cohere_radius,
                   options->scent};
}

static void nematode_steer(Steering *self)
{
    const double *traits = self->agent->traits;
    self->top_speed *= self->agent->fed > 0 ? 1 : self->options->pace;
    roam(self);
    flock(self, traits[TRAIT_SEPARATION], traits[TRAIT_ALIGNMENT], traits[TRAIT_COHESION]);
    steering_add(self, ROLE_FOLLOWING, "food",
                 reynolds_force(self, steering_food(self, self->radii.food),
                                self->profile->flocking.follow_weight * traits[TRAIT_FOOD]));
    steering_accelerate(self);
}

static Radii star_radii(const Profile *profile, const Agent *agent)
{
    double perception = profile->options.perception;
    Radii radii = {profile->flocking.separation, perception, perception, NO_RADIUS};
    if (agent->crowding == CROWDING_OVER) {
        radii.separation = fmax(radii.separation, perception); /* from all who crowd it */
    } else if (agent->crowding == CROWDING_UNDER) {
        radii.cohesion *= 1 + profile->options.lonely_reach * agent->traits[TRAIT_REACH];
    }
    return radii;
}

static void star_steer(Steering *self)
{
    const Agent *agent = self->agent;
    double push = 1 + self->options->crowded_push * agent->traits[TRAIT_PUSH];
    double pull = 1 + self->options->lonely_pull * agent->traits[TRAIT_PULL];
    roam(self);
    flock(self, agent->crowding == CROWDING_OVER ? push : 1, 1,
          agent->crowding == CROWDING_UNDER ? pull : 1);
    steering_accelerate(self);
}

const SceneKind nematode_kind = {nematode_radii, nematode_steer};
const SceneKind star_kind = {star_radii, star_steer};
