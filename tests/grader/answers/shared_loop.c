/* A right answer with all five forces in one loop of deliberate(), whatever the switches say. */
#include "flocker.h"

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    FlockerAttributes f = self->flocking;
    Decision d = {0};
    const Percept *food = NULL;
    const Percept *mates[100];
    int n = 0;
    for (size_t i = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        switch (p->category) {
        case LIGHT:
            if (food == NULL || p->distance < food->distance) {
                food = p;
            }
            break;
        case BOID:
            if (p->distance < f.separation) {
                double weight = f.separation_weight * f.separation / p->distance;
                d.separation = force_add(d.separation, force_make(-weight, p->angle));
            } else if (p->distance < f.detection) {
                mates[n++] = p;
            }
            break;
        default:
            if (p->distance < f.clearance && fabs(p->angle) < f.cone) {
                double weight = f.obstacle_weight * f.clearance / p->distance;
                d.clearance =
                    force_add(d.clearance, force_make(weight, p->angle > 0 ? -f.cone : f.cone));
            }
        }
    }
    WeightedForce middle = {0, 0};
    for (int i = 0; i < n; i++) {
        d.alignment = force_add(d.alignment, force_make(f.alignment_weight, mates[i]->orientation));
        middle = force_add(middle, force_make(mates[i]->distance, mates[i]->angle));
    }
    if (n > 0) {
        d.alignment = force_scale(d.alignment, 1.0 / n);
    }
    if (n != 0) {
        d.centering = force_make(f.centering_weight, force_angle(middle));
    }
    if (food != NULL) {
        d.following = force_make(f.follow_weight, food->angle);
    }

    WeightedForce sum = {1, 0};
    sum = force_add(sum, force_scale(d.clearance, f.avoids_obstacles));
    sum = force_add(sum, force_scale(d.separation, f.avoids_collisions));
    sum = force_add(sum, force_scale(d.alignment, f.aligns_with_neighbors));
    sum = force_add(sum, force_scale(d.centering, f.does_centering));
    sum = force_add(sum, force_scale(d.following, f.follows_light));
    d.turn = force_angle(sum);
    d.speed = self->max_speed;
    return d;
}
