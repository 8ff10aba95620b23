/* A worm that flocks by Reynolds' three rules, and is quickened by food. */
#include "sim/kinds/steering.h"

/* As in its KindRow. */
enum { TRAIT_SEPARATION, TRAIT_ALIGNMENT, TRAIT_COHESION, TRAIT_FOOD };

void nematode_steer(const Outlook *outlook, size_t index)
{
    Steering self = steering_begin(outlook, index);
    const FlockerAttributes *flocking = &self.profile->flocking;
    const AgentOptions *options = self.options;
    const double *traits = self.agent->traits;
    self.top_speed *= self.agent->fed > 0 ? 1 : options->pace;
    steering_look(&self,
                  fmax(flocking->separation, fmax(options->align_radius, options->cohere_radius)));

    reynolds_roam(&self);
    steering_add(&self, ROLE_SEPARATION, NULL,
                 reynolds_force(&self, steering_company(&self, flocking->separation).escape,
                                flocking->separation_weight * traits[TRAIT_SEPARATION]));
    steering_add(&self, ROLE_ALIGNMENT, NULL,
                 reynolds_force(&self, steering_company(&self, options->align_radius).velocity,
                                flocking->alignment_weight * traits[TRAIT_ALIGNMENT]));
    steering_add(&self, ROLE_CENTERING, "cohesion",
                 reynolds_force(&self, steering_company(&self, options->cohere_radius).offset,
                                flocking->centering_weight * traits[TRAIT_COHESION]));
    steering_add(&self, ROLE_FOLLOWING, "food",
                 reynolds_force(&self, steering_food(&self, options->scent),
                                flocking->follow_weight * traits[TRAIT_FOOD]));
    steering_accelerate(&self);
}

size_t nematode_reaches(const Profile *profile, G_GNUC_UNUSED const Agent *agent,
                        Reach reaches[MAX_REACHES])
{
    reaches[0] = steering_reach(profile, ROLE_CLEARANCE, HAZARDS, profile->flocking.clearance);
    reaches[1] = steering_reach(profile, ROLE_SEPARATION, BIT(BOID), profile->flocking.separation);
    reaches[2] = steering_reach(profile, ROLE_ALIGNMENT, BIT(BOID), profile->options.align_radius);
    reaches[3] = steering_reach(profile, ROLE_CENTERING, BIT(BOID), profile->options.cohere_radius);
    reaches[4] = steering_reach(profile, ROLE_FOLLOWING, BIT(LIGHT), profile->options.scent);
    return 5;
}
