/* The reference solution. With COURSE_READING defined, it is the course's own sample runs. */
#include "flocker.h"

/* Neighbours are the boids that are near enough to notice, and not too close. */
static bool is_neighbor(const FlockerAttributes *flocking, const Percept *p)
{
    return p->category == BOID && p->distance > flocking->separation &&
           p->distance < flocking->detection;
}

/* Steers to the far edge of the cone from each thing in the way, harder the closer it is. */
static WeightedForce clearance(const FlockerAttributes *flocking, const Percept *percepts,
                               size_t count)
{
    WeightedForce sum = {0};
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        bool solid = p->category == OBSTACLE || p->category == PREDATOR;
        if (solid && p->distance < flocking->clearance && fabs(p->angle) < flocking->cone) {
            double weight = flocking->obstacle_weight * flocking->clearance / p->distance;
            sum =
                force_add(sum, force_make(weight, p->angle > 0 ? -flocking->cone : flocking->cone));
        }
    }
    return sum;
}

/* Steers away from each boid that is too close, harder the closer it is. */
static WeightedForce separation(const FlockerAttributes *flocking, const Percept *percepts,
                                size_t count)
{
    WeightedForce sum = {0};
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (p->category == BOID && p->distance < flocking->separation) {
            double weight = flocking->separation_weight * flocking->separation / p->distance;
            sum = force_add(sum, force_scale(p->towards, -weight));
        }
    }
    return sum;
}

/* Steers the way that the neighbours are heading. */
static WeightedForce alignment(const FlockerAttributes *flocking, const Percept *percepts,
                               size_t count)
{
    WeightedForce sum = {0};
    int neighbors = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (is_neighbor(flocking, p)) {
            sum = force_add(sum, p->along);
            neighbors++;
        }
    }
    return neighbors > 0 ? force_scale(sum, flocking->alignment_weight / neighbors) : sum;
}

/* Steers towards the neighbours' mean position. */
static WeightedForce centering(const FlockerAttributes *flocking, const Percept *percepts,
                               size_t count)
{
    WeightedForce sum = {0};
    int neighbors = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (is_neighbor(flocking, p)) {
            sum = force_add(sum, force_scale(p->towards, p->distance));
            neighbors++;
        }
    }
    if (neighbors == 0) {
        return sum;
    }
    WeightedForce mean = force_scale(sum, 1.0 / neighbors);
#ifdef COURSE_READING
    double full_at = flocking->detection;
#else
    double full_at = force_weight(mean);
#endif
    return full_at > 0 ? force_scale(mean, flocking->centering_weight / full_at) : mean;
}

/* Steers towards the closest light. */
static WeightedForce following(const FlockerAttributes *flocking, const Percept *percepts,
                               size_t count)
{
    WeightedForce force = {0};
#ifdef COURSE_READING
    double closest = flocking->detection;
#else
    double closest = INFINITY;
#endif
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (p->category == LIGHT && p->distance < closest) {
            closest = p->distance;
            force = force_make(flocking->follow_weight, p->angle);
        }
    }
    return force;
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const FlockerAttributes *flocking = &self->flocking;
    Decision decision = {0};
    WeightedForce sum = {1, 0}; /* inertia */
    if (flocking->avoids_obstacles) {
        decision.clearance = clearance(flocking, percepts, count);
        sum = force_add(sum, decision.clearance);
    }
    if (flocking->avoids_collisions) {
        decision.separation = separation(flocking, percepts, count);
        sum = force_add(sum, decision.separation);
    }
    if (flocking->aligns_with_neighbors) {
        decision.alignment = alignment(flocking, percepts, count);
        sum = force_add(sum, decision.alignment);
    }
    if (flocking->does_centering) {
        decision.centering = centering(flocking, percepts, count);
        sum = force_add(sum, decision.centering);
    }
    if (flocking->follows_light) {
        decision.following = following(flocking, percepts, count);
        sum = force_add(sum, decision.following);
    }
    decision.turn = force_angle(sum);
    decision.speed = self->max_speed;
    return decision;
}
