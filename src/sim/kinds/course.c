#include "sim/kinds/course.h"

#include "base/angle.h"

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

Intent follower_react(const Profile *profile, double speed, const Percept *percepts, size_t count)
{
    (void)speed;
    return pursue(profile, closest(LIGHT, percepts, count), 0);
}

Intent reactive_predator_react(const Profile *profile, double speed, const Percept *percepts,
                               size_t count)
{
    (void)speed;
    return pursue(profile, closest(BOID, percepts, count), 0);
}

Intent model_predator_react(const Profile *profile, double speed, const Percept *percepts,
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

Intent shadower_react(const Profile *profile, double speed, const Percept *percepts, size_t count)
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
