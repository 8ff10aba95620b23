/* An answer to `steering` that remembers the wander spot as an arrow, and draws a side and then a
 * size. It works out all four forces at every step, whichever are switched on. */
#include "flocker.h"

static Percept closest_of(const Percept *all, size_t count, Category category, double limit)
{
    Percept best = {.distance = limit, .category = OBSTACLE};
    for (const Percept *p = all; p != all + count; p++) {
        if (p->category == category && p->distance < best.distance) {
            best = *p;
        }
    }
    return best;
}

static WeightedForce seek(const Flocker *self, Percept thing, double steps, double speed)
{
    if (thing.category == OBSTACLE) {
        return force_make(0, 0);
    }
    if (steps * self->max_speed > thing.distance) {
        steps = thing.distance / self->max_speed;
    }
    WeightedForce place = force_add(force_scale(thing.towards, thing.distance),
                                    force_scale(thing.along, thing.speed * steps));
    return force_add(force_scale(place, speed / force_weight(place)),
                     force_make(self->speed, M_PI));
}

static WeightedForce wander(Flocker *self)
{
    WeightedForce spot = {self->memory[6] + 1, self->memory[7]};
    double side = flocker_random(self) < 0.5 ? -1 : 1;
    spot = force_make(1, force_angle(spot) +
                             side * flocker_random(self) * flocker_setting(self, "jitter"));
    self->memory[6] = spot.fx - 1;
    self->memory[7] = spot.fy;
    spot = force_scale(spot, flocker_setting(self, "circle"));
    spot.fx += flocker_setting(self, "reach");
    return spot;
}

Decision deliberate(Flocker *self, const Percept *all, size_t count)
{
    double top = self->max_speed;
    double horizon = flocker_setting(self, "horizon");
    Percept light = closest_of(all, count, LIGHT, 1e9);
    struct {
        const char *label, *on;
        WeightedForce force;
    } rules[] = {
        {"wander", "wanders", wander(self)},
        {"evade", "evades",
         seek(self, closest_of(all, count, PREDATOR, flocker_setting(self, "panic")), horizon,
              -top)},
        {"pursue", "pursues", seek(self, closest_of(all, count, BOID, 1e9), horizon, top)},
        {"arrive", "arrives",
         seek(self, light, 0, fmin(top, top * light.distance / flocker_setting(self, "slowing")))},
    };
    WeightedForce sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        if (flocker_setting(self, rules[i].on) == 1) {
            show_force(self, rules[i].label, rules[i].force);
            sum = force_add(sum, rules[i].force);
        }
    }
    sum = force_make(fmin(force_weight(sum), flocker_setting(self, "max-force")), force_angle(sum));
    sum.fx += self->speed;
    Decision decision = {0};
    decision.speed = force_weight(sum);
    decision.turn = force_angle(sum);
    return decision;
}
