/* An answer to `steering` in floats and with the C library's trigonometry. It keeps the wander
 * angle in degrees, wrapped, and moves it after it has answered. */
#include "flocker.h"

#include <stdlib.h>

#define SET(name) ((float)flocker_setting(self, name))

Decision deliberate(Flocker *self, const Percept *seen, size_t count)
{
    static const char *const switches[] = {"pursues", "evades", NULL, "arrives"};
    static const char *const labels[] = {"pursue", "evade", NULL, "arrive"};
    int nearest[NEST_SITE + 1] = {-1, -1, -1, -1, -1};
    for (int i = (int)count - 1; i >= 0; i--) {
        int *best = &nearest[seen[i].category];
        *best = *best < 0 || seen[i].distance <= seen[*best].distance ? i : *best;
    }
    double x = 0;
    double y = 0;
    for (int kind = BOID; kind <= LIGHT; kind++) {
        if (kind == OBSTACLE || nearest[kind] < 0 || !SET(switches[kind])) {
            continue;
        }
        Percept p = seen[nearest[kind]];
        double t = kind == LIGHT ? 0 : fminf(SET("horizon"), (float)(p.distance / self->max_speed));
        double px = p.distance * cos(p.angle) + t * p.speed * cos(p.orientation);
        double py = p.distance * sin(p.angle) + t * p.speed * sin(p.orientation);
        double scale = self->max_speed / hypot(px, py) * (kind == PREDATOR ? -1 : 1);
        scale *= kind == LIGHT && p.distance < SET("slowing") ? p.distance / SET("slowing") : 1;
        if (kind != PREDATOR || p.distance < SET("panic")) {
            WeightedForce force = {px * scale - self->speed, py * scale};
            show_force(self, labels[kind], force);
            x += force.fx;
            y += force.fy;
        }
    }
    if (SET("wanders")) {
        double angle = self->memory[5] * M_PI / 180;
        WeightedForce force = {SET("reach") + SET("circle") * cos(angle),
                               SET("circle") * sin(angle)};
        show_force(self, "wander", force);
        x += force.fx;
        y += force.fy;
        double step = (0.5 - rand() / (double)RAND_MAX) * 2 * SET("jitter") * 180 / M_PI;
        self->memory[5] = fmod(self->memory[5] + step + 360, 360);
    }
    double shrink = fmin(1, SET("max-force") / hypot(x, y));
    x = self->speed + x * shrink;
    y *= shrink;
    return (Decision){.turn = atan2(y, x), .speed = fmin(hypot(x, y), self->max_speed)};
}
