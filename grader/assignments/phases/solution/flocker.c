/* flocker.c: Vicsek's and Couzin's models of a flock.
 *
 * README.md describes each function, and flocker.h lists all that you can use. The lines that
 * start with (void) only keep the compiler quiet: delete each once you use what it names.
 */
#include "flocker.h"

/* Whether it is a boid at least `inner` away, and nearer than `outer`. */
bool in_zone(const Percept *percept, double inner, double outer)
{
    return percept->category == BOID && percept->distance >= inner && percept->distance < outer;
}

/* Vicsek's rule: the mean heading of the boids nearby, this one too. Try it in the world calm. */
WeightedForce consensus_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    double radius = flocker_setting(self, "radius");
    WeightedForce headings = {1, 0}; /* its own is straight ahead */
    int boids = 1;
    for (size_t i = 0; i < count; i++) {
        if (in_zone(&percepts[i], 0, radius)) {
            headings = force_add(headings, force_make(1, percepts[i].orientation));
            boids++;
        }
    }
    force = force_scale(headings, 1.0 / boids);
    /* END SOLUTION */
    return force;
}

/* Couzin's first zone: away from the boids that are too close. Try it in the world crowd. */
WeightedForce repulsion_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    double outer = flocker_setting(self, "repel");
    for (size_t i = 0; i < count; i++) {
        if (in_zone(&percepts[i], 0, outer)) {
            force = force_add(force, force_make(1, percepts[i].angle + M_PI));
        }
    }
    /* END SOLUTION */
    return force;
}

/* The second zone: the way that those a little further off are heading. Try it in the world
 * crossing. */
WeightedForce orientation_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    double inner = flocker_setting(self, "repel");
    double outer = inner + flocker_setting(self, "orient");
    for (size_t i = 0; i < count; i++) {
        if (in_zone(&percepts[i], inner, outer)) {
            force = force_add(force, force_make(1, percepts[i].orientation));
        }
    }
    /* END SOLUTION */
    return force;
}

/* The third zone: towards those that are further still. Try it in the world strangers. */
WeightedForce attraction_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    double inner = flocker_setting(self, "repel") + flocker_setting(self, "orient");
    double outer = inner + flocker_setting(self, "attract");
    for (size_t i = 0; i < count; i++) {
        if (in_zone(&percepts[i], inner, outer)) {
            force = force_add(force, force_make(1, percepts[i].angle));
        }
    }
    /* END SOLUTION */
    return force;
}

/* Called for every flocker at every step. A rule that is switched off gives no force.
 *
 * Set decision.turn and decision.speed. Until you do, the flocker stands still. */
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    WeightedForce consensus = {0, 0};
    if (flocker_setting(self, "vicsek")) {
        consensus = consensus_force(self, percepts, count);
        show_force(self, "consensus", consensus);
    }
    WeightedForce repulsion = {0, 0};
    WeightedForce orientation = {0, 0};
    WeightedForce attraction = {0, 0};
    if (flocker_setting(self, "couzin")) {
        repulsion = repulsion_force(self, percepts, count);
        orientation = orientation_force(self, percepts, count);
        attraction = attraction_force(self, percepts, count);
        show_force(self, "repulsion", repulsion);
        show_force(self, "orientation", orientation);
        show_force(self, "attraction", attraction);
    }

    Decision decision = {0};
    /* BEGIN SOLUTION */
    if (force_weight(repulsion) > 0) {
        decision.turn = force_angle(repulsion);
    } else {
        decision.turn = force_angle(force_add(consensus, force_add(orientation, attraction)));
    }
    if (flocker_setting(self, "noisy")) {
        decision.turn += flocker_setting(self, "noise") * (flocker_random(self) - 0.5);
    }
    decision.speed = self->max_speed;
    /* END SOLUTION */
    return decision;
}
