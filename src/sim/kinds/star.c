/* A boid whose crowding changes how it flocks. life.c counts its neighbours and keeps its health.
 */
#include "sim/kinds/steering.h"

/* As in its KindRow. */
enum { TRAIT_PUSH, TRAIT_PULL, TRAIT_REACH };

typedef struct {
    double separation, separation_weight;
    double cohesion, cohesion_weight;
} Mood;

static Mood mood_of(const Profile *profile, const Agent *agent)
{
    const FlockerAttributes *flocking = &profile->flocking;
    const AgentOptions *options = &profile->options;
    Mood mood = {flocking->separation, flocking->separation_weight, options->perception,
                 flocking->centering_weight};
    if (agent->crowding == CROWDING_OVER) {
        mood.separation = fmax(mood.separation, options->perception); /* from all who crowd it */
        mood.separation_weight *= 1 + options->crowded_push * agent->traits[TRAIT_PUSH];
    } else if (agent->crowding == CROWDING_UNDER) {
        mood.cohesion *= 1 + options->lonely_reach * agent->traits[TRAIT_REACH];
        mood.cohesion_weight *= 1 + options->lonely_pull * agent->traits[TRAIT_PULL];
    }
    return mood;
}

void star_steer(const Outlook *outlook, size_t index)
{
    Steering self = steering_begin(outlook, index);
    Mood mood = mood_of(self.profile, self.agent);
    steering_look(&self, fmax(mood.separation, mood.cohesion));

    reynolds_roam(&self);
    steering_add(&self, ROLE_SEPARATION, NULL,
                 reynolds_force(&self, steering_company(&self, mood.separation).escape,
                                mood.separation_weight));
    steering_add(&self, ROLE_ALIGNMENT, NULL,
                 reynolds_force(&self, steering_company(&self, self.options->perception).velocity,
                                self.profile->flocking.alignment_weight));
    steering_add(
        &self, ROLE_CENTERING, "cohesion",
        reynolds_force(&self, steering_company(&self, mood.cohesion).offset, mood.cohesion_weight));
    steering_accelerate(&self);
}

size_t star_reaches(const Profile *profile, const Agent *agent, Reach reaches[MAX_REACHES])
{
    Mood mood = mood_of(profile, agent);
    reaches[0] = steering_reach(profile, ROLE_CLEARANCE, HAZARDS, profile->flocking.clearance);
    reaches[1] = steering_reach(profile, ROLE_SEPARATION, BIT(BOID), mood.separation);
    reaches[2] = steering_reach(profile, ROLE_ALIGNMENT, BIT(BOID), profile->options.perception);
    reaches[3] = steering_reach(profile, ROLE_CENTERING, BIT(BOID), mood.cohesion);
    return 4;
}
