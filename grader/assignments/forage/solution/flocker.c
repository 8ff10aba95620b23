/* flocker.c: a state machine that feeds, flees and rests.
 *
 * README.md describes each function, and flocker.h lists all that you can use. The lines that
 * start with (void) only keep the compiler quiet: delete each once you use what it names.
 */
#include "flocker.h"

/* Memory starts as zeros, so a flocker starts in the first of these. */
typedef enum { FEEDING, FLEEING, RESTING } State;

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

/* Decides which state the flocker is in for this step, and keeps in self->memory whatever it will
 * need at the next. `predator` is the closest one, or NULL. Try it in the world fright. */
State next_state(Flocker *self, const Percept *predator)
{
    (void)self, (void)predator;
    State state = FEEDING;
    /* BEGIN SOLUTION */
    state = (State)self->memory[0];
    double rested = self->memory[1]; /* for how many steps so far */
    double danger = predator != NULL ? predator->distance : INFINITY;

    if (danger < flocker_setting(self, "alarm")) {
        state = FLEEING;
    } else if (state == FLEEING && danger >= flocker_setting(self, "safe")) {
        state = RESTING;
    } else if (state == RESTING && rested >= flocker_setting(self, "rest")) {
        state = FEEDING;
    }

    self->memory[0] = state;
    self->memory[1] = state == RESTING ? rested + 1 : 0;
    /* END SOLUTION */
    return state;
}

/* Pulls a feeding flocker towards the closest light, which may be NULL. Try it in the world picnic.
 */
WeightedForce feed_force(const Flocker *self, State state, const Percept *light)
{
    (void)self, (void)state, (void)light;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    if (state == FEEDING && light != NULL) {
        force = force_make(flocker_setting(self, "appetite"), light->angle);
    }
    /* END SOLUTION */
    return force;
}

/* Pushes a fleeing flocker away from the closest predator, which may be NULL. */
WeightedForce flee_force(const Flocker *self, State state, const Percept *predator)
{
    (void)self, (void)state, (void)predator;
    WeightedForce force = {0, 0};
    /* BEGIN SOLUTION */
    if (state == FLEEING) {
        force = force_make(flocker_setting(self, "fear"), predator->angle + M_PI);
    }
    /* END SOLUTION */
    return force;
}

/* Called for every flocker at every step. Try it in the worlds fright and pasture.
 *
 * Set decision.turn and decision.speed. Until you do, the flocker stands still. */
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const Percept *predator = closest(percepts, count, PREDATOR);
    State state = next_state(self, predator);
    WeightedForce feed = feed_force(self, state, closest(percepts, count, LIGHT));
    WeightedForce flee = flee_force(self, state, predator);
    show_force(self, "feed", feed);
    show_force(self, "flee", flee);

    Decision decision = {0};
    /* BEGIN SOLUTION */
    WeightedForce inertia = {1, 0};
    decision.turn = force_angle(force_add(inertia, force_add(feed, flee)));
    if (state == FEEDING) {
        decision.speed = flocker_setting(self, "stroll") * self->max_speed;
    } else if (state == FLEEING) {
        decision.speed = self->max_speed;
    } else {
        decision.speed = 0;
    }
    /* END SOLUTION */
    return decision;
}
