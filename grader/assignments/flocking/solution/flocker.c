/* flocker.c: how a flocker makes up its mind.
 *
 * README.md describes each function, and flocker.h lists all that you can use. The lines that
 * start with (void) only keep the compiler quiet: delete each once you use what it names.
 */
#include "flocker.h"

/* BEGIN SOLUTION */
#include <stdlib.h>

/* Neighbours are the boids that are near enough to notice, and not too close. */
static bool is_neighbor(const FlockerAttributes *flocking, const Percept *p)
{
    return p->category == BOID && p->distance < flocking->detection &&
           p->distance > flocking->separation;
}
/* END SOLUTION */

/* Steers round the obstacles and predators that are in the way. Try it in the world fo1. */
WeightedForce clearance_force(const FlockerAttributes *flocking, const Percept *percepts,
                              size_t count)
{
    (void)flocking;
    (void)percepts;
    (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        double d = p->distance;
        bool solid = p->category == OBSTACLE || p->category == PREDATOR;
        if (solid && d < flocking->clearance && fabs(p->angle) < flocking->cone) {
            double weight = flocking->obstacle_weight * flocking->clearance / d;
            double side = p->angle > 0 ? -1 : 1; /* the side that it is not on */
            WeightedForce push = force_make(weight, side * flocking->cone);
            force = force_add(force, push);
        }
    }
    /* END SOLUTION */
    return force;
}

/* Steers away from the boids that are too close. Try it in the world fs1. */
WeightedForce separation_force(const FlockerAttributes *flocking, const Percept *percepts,
                               size_t count)
{
    (void)flocking;
    (void)percepts;
    (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        double d = p->distance;
        if (p->category == BOID && d < flocking->separation) {
            double weight = flocking->separation_weight * flocking->separation / d;
            WeightedForce push = force_make(weight, p->angle + M_PI); /* straight away from it */
            force = force_add(force, push);
        }
    }
    /* END SOLUTION */
    return force;
}

/* Steers the way that the neighbours are heading. Try it in the world fa1. */
WeightedForce alignment_force(const FlockerAttributes *flocking, const Percept *percepts,
                              size_t count)
{
    (void)flocking;
    (void)percepts;
    (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    WeightedForce sum = {0, 0}; /* of the neighbours' headings */
    int n = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        int counts = is_neighbor(flocking, p); /* 1 or 0, which is quicker than an `if` */
        sum = force_add(sum, force_scale(p->along, counts));
        n += counts;
    }
    if (n > 0) {
        force = force_scale(sum, flocking->alignment_weight / n);
    }
    /* END SOLUTION */
    return force;
}

/* Steers towards the middle of the neighbours. Try it in the world fc1. */
WeightedForce centering_force(const FlockerAttributes *flocking, const Percept *percepts,
                              size_t count)
{
    (void)flocking;
    (void)percepts;
    (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    WeightedForce sum = {0, 0}; /* of the neighbours' positions */
    int n = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        int counts = is_neighbor(flocking, p);
        sum = force_add(sum, force_scale(p->towards, counts * p->distance));
        n += counts;
    }
    if (n > 0) {
        WeightedForce middle = force_scale(sum, 1.0 / n);
        double distance = force_weight(middle);
        if (distance > 0) {
            force = force_scale(middle, flocking->centering_weight / distance);
        }
    }
    /* END SOLUTION */
    return force;
}

/* Steers towards one of the lights. Try it in the world ff1. */
WeightedForce following_force(const FlockerAttributes *flocking, const Percept *percepts,
                              size_t count)
{
    (void)flocking;
    (void)percepts;
    (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    double closest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (p->category == LIGHT && p->distance < closest) {
            closest = p->distance;
            force = force_make(flocking->follow_weight, p->angle);
        }
    }
    /* END SOLUTION */
    return force;
}

/* BEGIN SOLUTION */
/* ---- The extensions: flocking by colour, and scattering from predators ----------------------- */

/* Shades of one colour count as that colour. */
static bool is_stranger(const Flocker *self, const Percept *other)
{
    int unlikeness = abs(other->color.r - self->color.r) + abs(other->color.g - self->color.g) +
                     abs(other->color.b - self->color.b);
    return other->category == BOID && unlikeness > 90;
}

/* Keeps a wider berth from a boid of another colour. */
static WeightedForce shun(const FlockerAttributes *flocking, const Percept *stranger)
{
    double nearness = 1.6 * flocking->separation / stranger->distance;
    return force_scale(stranger->towards, -flocking->separation_weight * fmax(nearness - 1, 0));
}

/* Away from a predator and out of its line, so that the flock bursts to both sides of it. */
static WeightedForce flee(const FlockerAttributes *flocking, const Percept *predator)
{
    double nearness = 1.5 * flocking->clearance / predator->distance;
    WeightedForce away = force_scale(predator->towards, -1);
    WeightedForce aside = {-predator->along.fy, predator->along.fx};
    double side = copysign(0.5, aside.fx * away.fx + aside.fy * away.fy);
    return force_scale(force_add(away, force_scale(aside, side)),
                       10 * flocking->obstacle_weight * fmax(nearness - 1, 0));
}

/* Decides as usual with only its own colour for company, and then adds the two new pushes. */
static Decision deliberate_with_extensions(Flocker *self, const Percept *percepts, size_t count)
{
    Percept *heeded = calloc(count + 1, sizeof(Percept));
    size_t kept = 0;
    WeightedForce shunning = {0};
    WeightedForce fleeing = {0};
    for (size_t i = 0; heeded != NULL && i < count; i++) {
        const Percept *other = &percepts[i];
        if (other->category == PREDATOR) {
            fleeing = force_add(fleeing, flee(&self->flocking, other));
        } else if (is_stranger(self, other)) {
            shunning = force_add(shunning, shun(&self->flocking, other));
        } else {
            heeded[kept++] = *other;
        }
    }
    Flocker plain = *self;
    plain.with_extensions = false;
    if (force_weight(fleeing) > 0) { /* each for itself */
        plain.flocking.aligns_with_neighbors = false;
        plain.flocking.does_centering = false;
        plain.flocking.follows_light = false;
    }
    Decision made = deliberate(&plain, heeded, kept);
    free(heeded);

    if (force_weight(fleeing) > 0) {
        made.clearance = force_add(made.clearance, fleeing);
        show_force(self, "flee", fleeing);
    }
    if (force_weight(shunning) > 0 && plain.flocking.avoids_collisions) {
        made.separation = force_add(made.separation, shunning);
        show_force(self, "shun", shunning);
    }
    WeightedForce all[] = {made.clearance, made.separation, made.alignment, made.centering,
                           made.following};
    WeightedForce total = {.fx = 1};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++) {
        total = force_add(total, all[i]);
    }
    made.turn = force_angle(total);
    return made;
}
/* END SOLUTION */

/* Called for every flocker at every step. Try it in the worlds fl1 and fl2.
 *
 * Put each force that is switched on into `decision`, where it is drawn and graded, like this:
 *
 *     decision.clearance = clearance_force(&self->flocking, percepts, count);
 *
 * Then set decision.turn and decision.speed. Until you do, the flocker stands still. */
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    (void)self;
    (void)percepts;
    (void)count;
    Decision decision = {0};
    /* BEGIN SOLUTION */
    if (self->with_extensions) {
        return deliberate_with_extensions(self, percepts, count);
    }
    const FlockerAttributes *flocking = &self->flocking;
    WeightedForce sum = {1, 0}; /* inertia */
    if (flocking->avoids_obstacles) {
        decision.clearance = clearance_force(flocking, percepts, count);
        sum = force_add(sum, decision.clearance);
    }
    if (flocking->avoids_collisions) {
        decision.separation = separation_force(flocking, percepts, count);
        sum = force_add(sum, decision.separation);
    }
    if (flocking->aligns_with_neighbors) {
        decision.alignment = alignment_force(flocking, percepts, count);
        sum = force_add(sum, decision.alignment);
    }
    if (flocking->does_centering) {
        decision.centering = centering_force(flocking, percepts, count);
        sum = force_add(sum, decision.centering);
    }
    if (flocking->follows_light) {
        decision.following = following_force(flocking, percepts, count);
        sum = force_add(sum, decision.following);
    }
    decision.turn = force_angle(sum);
    decision.speed = self->max_speed;
    /* END SOLUTION */
    return decision;
}
