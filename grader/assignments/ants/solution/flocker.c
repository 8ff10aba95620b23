/* flocker.c: how an ant makes up its mind.
 *
 * README.md describes each function, and flocker.h lists all that you can use. The lines that
 * start with (void) only keep the compiler quiet: delete each once you use what it names.
 */
#include "flocker.h"

/* The number of the one scent that these worlds have. */
enum { TRAIL = 0 };

/* Pushes to the left or the right, at random. Try it in the world search. */
WeightedForce wander_force(Flocker *self)
{
    (void)self;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    double side = 2 * flocker_random(self) - 1;
    force.fy = flocker_setting(self, "wobble") * side;
    /* END SOLUTION */
    return force;
}

/* Steers an ant with empty jaws to the closest food. Try it in the world crumb. */
WeightedForce food_force(const Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    const Percept *closest = NULL;
    for (size_t i = 0; i < count; i++) {
        const Percept *thing = &percepts[i];
        if (thing->category == LIGHT && (closest == NULL || thing->distance < closest->distance)) {
            closest = thing;
        }
    }
    if (closest != NULL && !self->carrying) {
        force = force_make(flocker_setting(self, "appetite"), closest->angle);
    }
    /* END SOLUTION */
    return force;
}

/* Steers an ant with food to the nest. Try it in the world errand. */
WeightedForce home_force(const Flocker *self)
{
    (void)self;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    if (self->carrying) {
        force = force_make(flocker_setting(self, "homing"), self->nest_angle);
    }
    /* END SOLUTION */
    return force;
}

/* Steers an ant with empty jaws to the side that smells stronger. Try it in the world bend. */
WeightedForce trail_force(const Flocker *self)
{
    (void)self;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    if (!self->carrying) {
        double left = self->smell[TRAIL].left;
        double right = self->smell[TRAIL].right;
        double contrast = (right - left) / (right + left + flocker_setting(self, "faint"));
        force.fy = flocker_setting(self, "keenness") * contrast;
    }
    /* END SOLUTION */
    return force;
}

/* Steers an ant with empty jaws along a trail, away from the nest. Try it in the world wrong-way.
 */
WeightedForce outward_force(const Flocker *self)
{
    (void)self;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    bool on_trail = self->smell[TRAIL].here > flocker_setting(self, "faint");
    if (on_trail && !self->carrying) {
        force = force_make(flocker_setting(self, "urge"), self->nest_angle + M_PI);
    }
    /* END SOLUTION */
    return force;
}

/* If the setting called `switch_name` is on, this reports the force under its label, so that it is
 * drawn and graded, and returns it. If not, it returns no force at all. */
WeightedForce if_on(Flocker *self, const char *switch_name, const char *label, WeightedForce force)
{
    if (flocker_setting(self, switch_name) == 0) {
        return (WeightedForce){0, 0};
    }
    show_force(self, label, force);
    return force;
}

/* Called for every ant at every step. Try it in the world picnic.
 *
 * Add up the forces, passing each through if_on, like this:
 *
 *     sum = force_add(sum, if_on(self, "wanders", "wander", wander_force(self)));
 *
 * Then set decision.turn, decision.speed and decision.scent. Until you do, it stands still. */
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    Decision decision = {0};
    /* BEGIN SOLUTION */
    WeightedForce sum = {1, 0};
    sum = force_add(sum, if_on(self, "wanders", "wander", wander_force(self)));
    sum = force_add(sum, if_on(self, "seeks", "food", food_force(self, percepts, count)));
    sum = force_add(sum, if_on(self, "returns", "home", home_force(self)));
    sum = force_add(sum, if_on(self, "tracks", "trail", trail_force(self)));
    sum = force_add(sum, if_on(self, "leaves", "outward", outward_force(self)));
    decision.turn = force_angle(sum);
    decision.speed = self->max_speed;
    if (self->carrying) {
        decision.scent[TRAIL] = flocker_setting(self, "dose");
    }
    /* END SOLUTION */
    return decision;
}
