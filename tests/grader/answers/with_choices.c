/* flocker.c: how a flocker makes up its mind.
 *
 * README.md describes each function, and flocker.h lists all that you can use. The lines that
 * start with (void) only keep the compiler quiet: delete each once you use what it names.
 */
#include "flocker.h"

/* BEGIN SOLUTION */
#include <stdlib.h>

/* The course's own sample runs, which are the brain `reference-course`. */
#ifdef COURSE_READING
#define CENTERING_FADES
#define FOLLOWS_NEARBY
#endif

/* A variant puts an option from assignment.xml in the place of each CHOICE. Its README is exact, so
 * it has no second readings. */
#ifndef CHOICE
#define CHOICE(name, usual) (usual)
#else
#undef ALIGNS_FULLY
#undef CENTERING_FADES
#undef FOLLOWS_NEARBY
#endif

typedef struct {
    WeightedForce sum, strongest;
    double most;
    int n;
} Pushes;

static inline void add_push(Pushes *all, double weight, double angle)
{
    WeightedForce push = force_make(weight, angle);
    all->sum = force_add(all->sum, push);
    if (all->n++ == 0 || weight > all->most) {
        all->most = weight;
        all->strongest = push;
    }
}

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
    Pushes all = {0};
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        double d = p->distance;
        bool solid = p->category == OBSTACLE || p->category == PREDATOR;
        if (solid && d < CHOICE(clearance_edge, flocking->clearance) &&
            fabs(p->angle) < flocking->cone) {
#ifdef GOES_LEFT
            double side = p->angle >= 0 ? -1 : 1;
#else
            double side = p->angle > 0 ? -1 : 1;
#endif
            add_push(&all,
                     CHOICE(clearance_weight, flocking->obstacle_weight * flocking->clearance / d),
                     CHOICE(clearance_way, side * flocking->cone));
        }
    }
    if (all.n > 0) {
        force = CHOICE(clearance_sum, all.sum);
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
    Pushes all = {0};
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        double d = p->distance;
        if (p->category == BOID && d < CHOICE(separation_edge, flocking->separation)) {
            add_push(
                &all,
                CHOICE(separation_weight, flocking->separation_weight * flocking->separation / d),
                CHOICE(separation_way, p->angle + M_PI));
        }
    }
    if (all.n > 0) {
        force = CHOICE(separation_sum, all.sum);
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
    int n = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        /* In a large flock, multiplying by 0 or 1 is quicker than an `if`. */
        int counts = is_neighbor(flocking, p) && CHOICE(alignment_edge, true);
        force = force_add(force, force_scale(CHOICE(alignment_way, p->along),
                                             counts * CHOICE(alignment_weight, 1)));
        n += counts;
    }
#ifdef ALIGNS_FULLY
    double full_at = fmax(force_weight(force), 1e-12);
#else
    double full_at = n;
#endif
    if (n > 0) {
        force = force_scale(force, flocking->alignment_weight / CHOICE(alignment_sum, full_at));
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
    int n = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        int counts = is_neighbor(flocking, p) && CHOICE(centering_edge, true);
        force = force_add(force, force_scale(CHOICE(centering_way, p->towards),
                                             counts * CHOICE(centering_length, p->distance)));
        n += counts;
    }
    if (n == 0) {
        return force;
    }
    force = force_scale(force, 1.0 / n);
#ifdef CENTERING_FADES
    double full_at = flocking->detection;
#else
    double full_at = force_weight(force);
#endif
    if (full_at > 0) {
        force = force_scale(force, CHOICE(centering_weight, flocking->centering_weight / full_at));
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
#ifdef FOLLOWS_NEARBY
    double closest = flocking->detection;
#else
    double closest = INFINITY;
#endif
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (p->category == LIGHT && CHOICE(following_pick, p->distance) < closest) {
            closest = CHOICE(following_pick, p->distance);
            force = force_make(CHOICE(following_weight, flocking->follow_weight),
                               CHOICE(following_way, p->angle));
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
#ifdef COURSE_READING
    self->with_extensions = false; /* they are ours, and not the course's */
#endif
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
