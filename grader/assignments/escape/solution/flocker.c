/* flocker.c: finding the way home through fog.
 *
 * README.md describes one way to do it, in these functions. Any other way that works is as good.
 * flocker.h lists all that you can use. The lines that start with (void) only keep the compiler
 * quiet: delete each once you use what it names.
 */
#include "flocker.h"

/* How far it keeps from the centre of a rock, in pixels. */
const double BERTH = 30;

/* The closest rock, or NULL if none is in sight. */
const Percept *closest_rock(const Percept *percepts, size_t count)
{
    const Percept *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (p->category == OBSTACLE && (best == NULL || p->distance < best->distance)) {
            best = p;
        }
    }
    return best;
}

/* Whether a step towards the nest would lead into this rock, which may be NULL. */
bool is_blocked(const Flocker *self, const Percept *rock)
{
    (void)self, (void)rock;
    bool blocked = false;
    /* BEGIN SOLUTION */
    if (rock != NULL && rock->distance < BERTH + 10) {
        blocked = force_make(1, rock->angle - self->nest_angle).fx > 0;
    }
    /* END SOLUTION */
    return blocked;
}

/* The turn that takes it along a wall, with this rock on its right. Try it in the world wall. */
double along_wall(const Percept *rock)
{
    (void)rock;
    double turn = 0;
    /* BEGIN SOLUTION */
    WeightedForce along = force_make(1, rock->angle - M_PI / 2);
    WeightedForce closer = force_make((rock->distance - BERTH) / 10, rock->angle);
    turn = force_angle(force_add(along, closer));
    /* END SOLUTION */
    return turn;
}

/* Whether to follow the wall in this step. It keeps in self->memory whatever it will need at the
 * next. Try it in the worlds stuck and maze. */
bool follows_wall(Flocker *self, const Percept *rock)
{
    (void)self, (void)rock;
    bool follows = false;
    /* BEGIN SOLUTION */
    double met_at = self->memory[0]; /* how far it was from the nest when it met the wall, or 0 */
    if (is_blocked(self, rock)) {
        met_at = met_at > 0 ? fmin(met_at, self->nest_distance) : self->nest_distance;
    } else if (rock == NULL || self->nest_distance < met_at) {
        met_at = 0;
    }
    self->memory[0] = met_at;
    follows = met_at > 0;
    /* END SOLUTION */
    return follows;
}

/* Called for every flocker at every step.
 *
 * Set decision.turn and decision.speed. Until you do, the flocker stands still. */
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    (void)self, (void)percepts, (void)count;
    Decision decision = {0};
    /* BEGIN SOLUTION */
    const Percept *rock = closest_rock(percepts, count);
    decision.turn = follows_wall(self, rock) ? along_wall(rock) : self->nest_angle;
    decision.speed = self->carrying ? self->max_speed : 0;
    /* END SOLUTION */
    return decision;
}
