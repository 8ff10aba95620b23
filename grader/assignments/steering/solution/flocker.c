/* flocker.c: Reynolds's steering behaviours.
 *
 * README.md describes each function, and flocker.h lists all that you can use. The lines that
 * start with (void) only keep the compiler quiet: delete each once you use what it names.
 */
#include "flocker.h"

/* The closest thing of this category, or NULL if none is in sight. */
const Percept *closest(const Percept *percepts, size_t count, Category category)
{
    const Percept *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (p->category == category && (best == NULL || p->distance < best->distance)) {
            best = p;
        }
    }
    return best;
}

/* The force that would change the flocker's velocity into the desired one. */
WeightedForce steer_for(const Flocker *self, WeightedForce desired)
{
    (void)self, (void)desired;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    force = force_add(desired, (WeightedForce){-self->speed, 0});
    /* END SOLUTION */
    return force;
}

/* Where a moving thing will be, as an arrow from the flocker. */
WeightedForce predict(const Flocker *self, const Percept *thing)
{
    (void)self, (void)thing;
    WeightedForce place = {0, 0};
    /* BEGIN SOLUTION */
    double steps = fmin(thing->distance / self->max_speed, flocker_setting(self, "horizon"));
    place = force_add(force_make(thing->distance, thing->angle),
                      force_make(thing->speed * steps, thing->orientation));
    /* END SOLUTION */
    return place;
}

/* Heads for the closest light, and slows down on the way in. Try it in the world arrive. */
WeightedForce arrive_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    const Percept *light = closest(percepts, count, LIGHT);
    if (light != NULL) {
        double share = fmin(light->distance / flocker_setting(self, "slowing"), 1);
        force = steer_for(self, force_make(share * self->max_speed, light->angle));
    }
    /* END SOLUTION */
    return force;
}

/* Heads for where the closest boid will be. Try it in the world pursue. */
WeightedForce pursue_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    const Percept *quarry = closest(percepts, count, BOID);
    if (quarry != NULL) {
        double towards = force_angle(predict(self, quarry));
        force = steer_for(self, force_make(self->max_speed, towards));
    }
    /* END SOLUTION */
    return force;
}

/* Heads away from where the closest predator will be. Try it in the world evade. */
WeightedForce evade_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    const Percept *predator = closest(percepts, count, PREDATOR);
    if (predator != NULL && predator->distance < flocker_setting(self, "panic")) {
        double away = force_angle(predict(self, predator)) + M_PI;
        force = steer_for(self, force_make(self->max_speed, away));
    }
    /* END SOLUTION */
    return force;
}

/* Points at a spot that creeps at random round a circle ahead. Try it in the world wander. */
WeightedForce wander_force(Flocker *self)
{
    (void)self;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    double *angle = &self->memory[0];
    *angle += flocker_setting(self, "jitter") * (2 * flocker_random(self) - 1);
    WeightedForce middle = {flocker_setting(self, "reach"), 0};
    force = force_add(middle, force_make(flocker_setting(self, "circle"), *angle));
    /* END SOLUTION */
    return force;
}

/* Called for every flocker at every step. Try it in the world meadow.
 *
 * Report each force that is switched on, so that it is drawn and graded, like this:
 *
 *     if (flocker_setting(self, "arrives")) {
 *         WeightedForce arrive = arrive_force(self, percepts, count);
 *         show_force(self, "arrive", arrive);
 *     }
 *
 * Then set decision.turn and decision.speed. Until you do, the flocker stands still. */
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    Decision decision = {0};
    /* BEGIN SOLUTION */
    WeightedForce sum = {0, 0};
    if (flocker_setting(self, "arrives")) {
        WeightedForce arrive = arrive_force(self, percepts, count);
        show_force(self, "arrive", arrive);
        sum = force_add(sum, arrive);
    }
    if (flocker_setting(self, "pursues")) {
        WeightedForce pursue = pursue_force(self, percepts, count);
        show_force(self, "pursue", pursue);
        sum = force_add(sum, pursue);
    }
    if (flocker_setting(self, "evades")) {
        WeightedForce evade = evade_force(self, percepts, count);
        show_force(self, "evade", evade);
        sum = force_add(sum, evade);
    }
    if (flocker_setting(self, "wanders")) {
        WeightedForce wander = wander_force(self);
        show_force(self, "wander", wander);
        sum = force_add(sum, wander);
    }
    double most = flocker_setting(self, "max-force");
    if (force_weight(sum) > most) {
        sum = force_scale(sum, most / force_weight(sum));
    }
    WeightedForce velocity = force_add((WeightedForce){self->speed, 0}, sum);
    decision.turn = force_angle(velocity);
    decision.speed = force_weight(velocity);
    /* END SOLUTION */
    return decision;
}
