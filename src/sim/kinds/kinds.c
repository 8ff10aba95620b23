#include "sim/kinds/kinds.h"

#include "sim/kinds/course.h"
#include "sim/kinds/steering.h"

static size_t flocker_reaches(const Profile *profile, const Agent *agent,
                              Reach reaches[MAX_REACHES])
{
    (void)agent;
    const FlockerAttributes *f = &profile->flocking;
    size_t count = 0;
    if (f->avoids_obstacles) {
        reaches[count++] = (Reach){
            ROLE_CLEARANCE, BIT(OBSTACLE) | BIT(PREDATOR), 0, f->clearance, MIN(f->cone, M_PI),
            false};
    }
    if (f->avoids_collisions) {
        reaches[count++] = (Reach){ROLE_SEPARATION, BIT(BOID), 0, f->separation, M_PI, false};
    }
    if (f->aligns_with_neighbors) {
        reaches[count++] =
            (Reach){ROLE_ALIGNMENT, BIT(BOID), f->separation, f->detection, M_PI, false};
    }
    if (f->does_centering) {
        reaches[count++] =
            (Reach){ROLE_CENTERING, BIT(BOID), f->separation, f->detection, M_PI, false};
    }
    if (f->follows_light) {
        reaches[count++] = (Reach){ROLE_FOLLOWING, BIT(LIGHT), 0, INFINITY, M_PI, true};
    }
    return count;
}

static const Behaviour behaviours[KIND_COUNT] = {
    [KIND_FOLLOWER] = {.react = follower_react},
    [KIND_SHADOWER] = {.react = shadower_react},
    [KIND_FLOCKER] = {.reaches = flocker_reaches},
    [KIND_REACTIVE_PREDATOR] = {.react = reactive_predator_react},
    [KIND_MODEL_PREDATOR] = {.react = model_predator_react},
    [KIND_NEMATODE] = {.steer = nematode_steer, .reaches = nematode_reaches},
    [KIND_STAR] = {.steer = star_steer, .reaches = star_reaches},
    [KIND_FISH] = {.steer = fish_steer, .reaches = fish_reaches},
    [KIND_BIRD] = {.steer = bird_steer, .reaches = bird_reaches},
};

const Behaviour *kind_behaviour(Kind kind)
{
    return &behaviours[kind];
}

size_t agent_reaches(const World *world, const Agent *agent, Reach reaches[MAX_REACHES])
{
    const Profile *profile = world_profile(world, agent);
    const Behaviour *behaviour = kind_behaviour(profile->kind);
    return behaviour->reaches != NULL ? behaviour->reaches(profile, agent, reaches) : 0;
}
