/* The course's kinds that decide for themselves, and the table of how every kind does. */
#include "sim/kinds/kinds.h"

#include "base/angle.h"
#include "sim/kinds/steering.h"
#include "sim/sense.h"

static const Percept *closest(Category category, const Percept *percepts, size_t count)
{
    const Percept *best = NULL;
    for (size_t i = 0; i < count; i++) {
        if (percepts[i].category == category &&
            (best == NULL || percepts[i].distance < best->distance)) {
            best = &percepts[i];
        }
    }
    return best;
}

/* Goes for a target at full speed, `lead` radians ahead of it, and stops once it is there. */
static Intent pursue(const Profile *profile, const Percept *target, double lead)
{
    if (target == NULL) {
        return (Intent){.decided = false};
    }
    if (target->distance < floor(profile->size / 2)) {
        return (Intent){.decided = true};
    }
    return (Intent){.decided = true, .turn = target->angle + lead, .speed = profile->forward_max};
}

static Intent follower_react(const Profile *profile, double speed, const Percept *percepts,
                             size_t count)
{
    (void)speed;
    return pursue(profile, closest(LIGHT, percepts, count), 0);
}

static Intent reactive_predator_react(const Profile *profile, double speed, const Percept *percepts,
                                      size_t count)
{
    (void)speed;
    return pursue(profile, closest(BOID, percepts, count), 0);
}

static Intent model_predator_react(const Profile *profile, double speed, const Percept *percepts,
                                   size_t count)
{
    (void)speed;
    const Percept *best = NULL;
    double best_lead = 0;
    double soonest = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *prey = &percepts[i];
        if (prey->category != BOID) {
            continue;
        }
        WeightedForce course = flockwork_direction(prey->orientation - prey->angle);
        double sine = prey->speed / profile->forward_max * course.fy;
        if (!(fabs(sine) <= 1)) {
            continue;
        }
        double lead = angle_asin(sine);
        double closing = profile->forward_max * angle_cos(lead) - prey->speed * course.fx;
        double time = closing == 0 ? INFINITY : prey->distance / closing;
        if (best == NULL || time < soonest) {
            best = prey;
            best_lead = lead;
            soonest = time;
        }
    }
    return pursue(profile, best, best_lead);
}

static Intent shadower_react(const Profile *profile, double speed, const Percept *percepts,
                             size_t count)
{
    const Percept *light = closest(LIGHT, percepts, count);
    if (light == NULL) {
        return (Intent){.decided = false};
    }
    if (light->distance < profile->forward_max) {
        return (Intent){.decided = true, .speed = light->distance};
    }
    /* A light inside its turning circle can be reached only by backing up first. */
    double max_turn = MIN(profile->max_turn, M_PI);
    double radius = fabs(speed) / angle_sin(max_turn);
    WeightedForce offset = force_make(light->distance, light->angle);
    if (force_weight((WeightedForce){offset.fx, fabs(offset.fy) - radius}) >= radius - 0.5) {
        return (Intent){.decided = true, .turn = light->angle, .speed = profile->forward_max};
    }
    return (Intent){.decided = true,
                    .turn = light->angle > 0 ? max_turn : -max_turn,
                    .speed = -profile->backward_max};
}

/* Only a Decision's own five forces have a known reach. */
static size_t steered_reaches(const Profile *profile, Reach reaches[MAX_REACHES])
{
    const FlockerAttributes *f = &profile->flocking;
    const Reach of_fields[DECISION_FORCES] = {
        {ROLE_CLEARANCE, BIT(OBSTACLE) | BIT(PREDATOR), 0, f->clearance, MIN(f->cone, M_PI), false},
        {ROLE_SEPARATION, BIT(BOID), 0, f->separation, M_PI, false},
        {ROLE_ALIGNMENT, BIT(BOID), f->separation, f->detection, M_PI, false},
        {ROLE_CENTERING, BIT(BOID), f->separation, f->detection, M_PI, false},
        {ROLE_FOLLOWING, BIT(LIGHT), 0, INFINITY, M_PI, true},
    };
    const Declared *declared = declared_in_use();
    Flocker self = flocker_make(profile, 0, NULL, NULL);
    size_t count = 0;
    for (size_t i = 0; i < declared->force_count; i++) {
        if (declared->forces[i].field != NO_FIELD && force_is_on(declared, i, &self)) {
            reaches[count++] = of_fields[declared->forces[i].field];
        }
    }
    return count;
}

static const Behaviour behaviours[KIND_COUNT] = {
    [KIND_FOLLOWER] = {.react = follower_react},
    [KIND_SHADOWER] = {.react = shadower_react},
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
    if (profile->kind == declared_in_use()->steered) {
        return steered_reaches(profile, reaches);
    }
    const Behaviour *behaviour = kind_behaviour(profile->kind);
    return behaviour->reaches != NULL ? behaviour->reaches(profile, agent, reaches) : 0;
}
