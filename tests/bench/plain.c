/* A right answer that takes no shortcuts: only angles, distances and force_make. */
#include "flocker.h"

static bool in_band(const FlockerAttributes *f, const Percept *p)
{
    return p->category == BOID && p->distance > f->separation && p->distance < f->detection;
}

static WeightedForce clearance(const FlockerAttributes *f, const Percept *percepts, size_t count)
{
    WeightedForce sum = {0};
    for (const Percept *p = percepts; p < percepts + count; p++) {
        if ((p->category == OBSTACLE || p->category == PREDATOR) && p->distance < f->clearance &&
            fabs(p->angle) < f->cone) {
            sum = force_add(sum, force_make(f->obstacle_weight * f->clearance / p->distance,
                                            p->angle > 0 ? -f->cone : f->cone));
        }
    }
    return sum;
}

static WeightedForce separation(const FlockerAttributes *f, const Percept *percepts, size_t count)
{
    WeightedForce sum = {0};
    for (const Percept *p = percepts; p < percepts + count; p++) {
        if (p->category == BOID && p->distance < f->separation) {
            sum = force_add(sum, force_make(f->separation_weight * f->separation / p->distance,
                                            p->angle + M_PI));
        }
    }
    return sum;
}

static WeightedForce alignment(const FlockerAttributes *f, const Percept *percepts, size_t count)
{
    WeightedForce sum = {0};
    int neighbors = 0;
    for (const Percept *p = percepts; p < percepts + count; p++) {
        if (in_band(f, p)) {
            sum = force_add(sum, force_make(f->alignment_weight, p->orientation));
            neighbors++;
        }
    }
    return neighbors > 0 ? force_scale(sum, 1.0 / neighbors) : sum;
}

static WeightedForce centering(const FlockerAttributes *f, const Percept *percepts, size_t count)
{
    WeightedForce sum = {0};
    for (const Percept *p = percepts; p < percepts + count; p++) {
        if (in_band(f, p)) {
            sum = force_add(sum, force_make(p->distance, p->angle));
        }
    }
    return force_weight(sum) > 0 ? force_make(f->centering_weight, force_angle(sum)) : sum;
}

static WeightedForce following(const FlockerAttributes *f, const Percept *percepts, size_t count)
{
    const Percept *closest = NULL;
    for (const Percept *p = percepts; p < percepts + count; p++) {
        if (p->category == LIGHT && (closest == NULL || p->distance < closest->distance)) {
            closest = p;
        }
    }
    return closest != NULL ? force_make(f->follow_weight, closest->angle) : (WeightedForce){0};
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const FlockerAttributes *f = &self->flocking;
    const WeightedForce none = {0};
    Decision d = {
        .clearance = f->avoids_obstacles ? clearance(f, percepts, count) : none,
        .separation = f->avoids_collisions ? separation(f, percepts, count) : none,
        .alignment = f->aligns_with_neighbors ? alignment(f, percepts, count) : none,
        .centering = f->does_centering ? centering(f, percepts, count) : none,
        .following = f->follows_light ? following(f, percepts, count) : none,
        .speed = self->max_speed,
    };
    WeightedForce sum = force_add(force_add(force_make(1, 0), d.clearance), d.separation);
    d.turn =
        force_angle(force_add(force_add(force_add(sum, d.alignment), d.centering), d.following));
    return d;
}
