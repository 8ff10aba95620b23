/* Ants from a table of forces. It draws its next wobble a step ahead, and keeps that in memory. */
#include "flocker.h"

#define SETTING(name) flocker_setting(self, #name)

static double next_wobble(Flocker *self)
{
    if (self->memory[7] == 0) {
        self->memory[7] = 1;
        self->memory[0] = flocker_random(self);
    }
    double drawn = self->memory[0];
    self->memory[0] = flocker_random(self);
    return 0.5 - drawn;
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const Percept *food = NULL;
    while (count-- > 0) {
        const Percept *thing = percepts + count;
        if (thing->category == LIGHT && !(food != NULL && food->distance < thing->distance)) {
            food = thing;
        }
    }
    const FlockerSmell *s = self->smell;
    int empty = !self->carrying;
    struct {
        const char *name;
        double on, weight;
        WeightedForce way;
    } forces[] = {
        {"outward", SETTING(leaves), empty * (SETTING(faint) < s->here) * SETTING(urge),
         force_make(1, self->nest_angle - M_PI)},
        {"trail", SETTING(tracks), empty * SETTING(keenness),
         force_make((s->left - s->right) / (s->left + SETTING(faint) + s->right), -M_PI / 2)},
        {"home", SETTING(returns), !empty * SETTING(homing), force_make(1, self->nest_angle)},
        {"food", SETTING(seeks), empty * SETTING(appetite),
         food ? food->towards : (WeightedForce){0, 0}},
        {"wander", SETTING(wanders), 2 * SETTING(wobble), {0, next_wobble(self)}},
    };
    WeightedForce sum = force_make(1, 0);
    for (int i = 0; i < 5; i++) {
        if (forces[i].on) {
            WeightedForce force = force_scale(forces[i].way, forces[i].weight);
            show_force(self, forces[i].name, force);
            sum = force_add(sum, force);
        }
    }
    return (Decision){
        .turn = force_angle(sum), .speed = self->max_speed, .scent = {!empty * SETTING(dose)}};
}
