/* One function for every zone, on a percept's ready-made arrows. It draws a size and a sign for its
 * noise, wraps its turn, and counts its steps in memory for no reason. */
#include "flocker.h"

typedef struct {
    WeightedForce towards, along;
    int count;
} Ring;

static Ring ring(const Percept *percepts, size_t count, double from, double width)
{
    Ring sum = {{0, 0}, {0, 0}, 0};
    for (const Percept *p = percepts; p != percepts + count; p++) {
        if (p->category == BOID && !(p->distance < from) && p->distance < from + width) {
            sum = (Ring){force_add(sum.towards, p->towards), force_add(sum.along, p->along),
                         sum.count + 1};
        }
    }
    return sum;
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    self->memory[4]++;
    WeightedForce wanted = {0, 0};
    if (flocker_setting(self, "vicsek") != 0) {
        Ring near = ring(percepts, count, 0, flocker_setting(self, "radius"));
        near.along.fx += 1;
        wanted = force_scale(near.along, 1 / (near.count + 1.0));
        show_force(self, "consensus", wanted);
    }
    if (flocker_setting(self, "couzin") != 0) {
        double repel = flocker_setting(self, "repel"), orient = flocker_setting(self, "orient");
        Ring close = ring(percepts, count, 0, repel);
        Ring middle = ring(percepts, count, repel, orient);
        Ring far = ring(percepts, count, repel + orient, flocker_setting(self, "attract"));
        WeightedForce away = force_scale(close.towards, -1);
        show_force(self, "repulsion", away);
        show_force(self, "orientation", middle.along);
        show_force(self, "attraction", far.towards);
        wanted = close.count > 0 ? away : force_add(force_add(wanted, middle.along), far.towards);
    }
    double turn = force_angle(wanted);
    if (flocker_setting(self, "noisy") != 0) {
        double size = flocker_random(self) * flocker_setting(self, "noise") / 2;
        turn = remainder(flocker_random(self) < 0.5 ? turn - size : turn + size, 2 * M_PI);
    }
    return (Decision){.turn = turn, .speed = self->max_speed};
}
