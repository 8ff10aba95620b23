/* A right answer that differs in every way that it may: floats, one loop that runs backwards, <=
 * for <, and the second reading of each force. */
#include "flocker.h"

typedef struct {
    float x, y;
} Pair;

static void push(Pair *sum, float weight, float angle)
{
    sum->x += weight * cosf(angle);
    sum->y += weight * sinf(angle);
}

static WeightedForce use(bool on, Pair force, float factor, Pair *total)
{
    Pair used = {on ? force.x * factor : 0, on ? force.y * factor : 0};
    total->x += used.x;
    total->y += used.y;
    return (WeightedForce){used.x, used.y};
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const FlockerAttributes *f = &self->flocking;
    Pair clear = {0, 0};
    Pair apart = {0, 0};
    Pair along = {0, 0};
    Pair middle = {0, 0};
    Pair light = {0, 0};
    float band = 0;
    float closest = (float)f->detection;
    for (size_t i = count; i-- > 0;) {
        const Percept *p = &percepts[i];
        float d = (float)p->distance;
        float angle = (float)p->angle;
        float cone = (float)f->cone;
        if (p->category == LIGHT) {
            light = d <= closest ? (Pair){cosf(angle), sinf(angle)} : light;
            closest = fminf(closest, d);
        } else if (p->category != BOID) {
            bool in_the_way = d <= (float)f->clearance && fabsf(angle) <= cone;
            float weight = (float)f->obstacle_weight * (float)f->clearance / d;
            push(&clear, in_the_way ? weight : 0, angle >= 0 ? -cone : cone);
        } else if (d <= (float)f->separation) {
            push(&apart, (float)f->separation_weight * (float)f->separation / d, angle - 3.14159F);
        } else if (d <= (float)f->detection) {
            push(&along, 1, (float)p->orientation);
            push(&middle, d, angle);
            band++;
        }
    }
    float agreement = hypotf(along.x, along.y);
    float aligning = agreement > 1e-6F ? (float)f->alignment_weight / agreement : 0;
    float centering = band > 0 ? (float)f->centering_weight / band / (float)f->detection : 0;

    Pair total = {1, 0};
    Decision made = {.speed = (float)self->max_speed};
    made.following = use(f->follows_light, light, (float)f->follow_weight, &total);
    made.centering = use(f->does_centering, middle, centering, &total);
    made.alignment = use(f->aligns_with_neighbors, along, aligning, &total);
    made.separation = use(f->avoids_collisions, apart, 1, &total);
    made.clearance = use(f->avoids_obstacles, clear, 1, &total);
    made.turn = atan2f(total.y, total.x);
    return made;
}
