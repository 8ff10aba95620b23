/* A right answer from the assignment's table: angles and the C library, and no shortcuts. It works
 * out all five forces, and adds those that are switched on. */
#include "flocker.h"

static WeightedForce arrow(double weight, double angle)
{
    WeightedForce force = {weight * cos(angle), weight * sin(angle)};
    return force;
}

static WeightedForce clearance_force(const FlockerAttributes *f, const Percept *seen, size_t count)
{
    WeightedForce force = {0, 0};
    for (size_t i = 0; i < count; i++) {
        if (seen[i].category != OBSTACLE && seen[i].category != PREDATOR) {
            continue;
        }
        if (seen[i].distance >= f->clearance || fabs(seen[i].angle) >= f->cone) {
            continue;
        }
        double side = seen[i].angle > 0 ? -1 : 1;
        double weight = f->obstacle_weight * f->clearance / seen[i].distance;
        force = force_add(force, arrow(weight, side * f->cone));
    }
    return force;
}

static WeightedForce separation_force(const FlockerAttributes *f, const Percept *seen, size_t count)
{
    WeightedForce force = {0, 0};
    for (size_t i = 0; i < count; i++) {
        if (seen[i].category == BOID && seen[i].distance < f->separation) {
            double weight = f->separation_weight * f->separation / seen[i].distance;
            force = force_add(force, arrow(weight, seen[i].angle + M_PI));
        }
    }
    return force;
}

static WeightedForce alignment_force(const FlockerAttributes *f, const Percept *seen, size_t count)
{
    WeightedForce force = {0, 0};
    double band = 0;
    for (size_t i = 0; i < count; i++) {
        double d = seen[i].distance;
        if (seen[i].category == BOID && f->separation < d && d < f->detection) {
            force = force_add(force, arrow(f->alignment_weight, seen[i].orientation));
            band += 1;
        }
    }
    return band == 0 ? force : force_scale(force, 1 / band);
}

static WeightedForce centering_force(const FlockerAttributes *f, const Percept *seen, size_t count)
{
    double x = 0;
    double y = 0;
    double band = 0;
    for (size_t i = 0; i < count; i++) {
        double d = seen[i].distance;
        if (seen[i].category == BOID && f->separation < d && d < f->detection) {
            x += d * cos(seen[i].angle);
            y += d * sin(seen[i].angle);
            band += 1;
        }
    }
    return band == 0 ? (WeightedForce){0, 0} : arrow(f->centering_weight, atan2(y, x));
}

static WeightedForce following_force(const FlockerAttributes *f, const Percept *seen, size_t count)
{
    const Percept *closest = NULL;
    for (size_t i = 0; i < count; i++) {
        if (seen[i].category == LIGHT && (!closest || seen[i].distance < closest->distance)) {
            closest = &seen[i];
        }
    }
    return closest ? arrow(f->follow_weight, closest->angle) : (WeightedForce){0, 0};
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const FlockerAttributes *f = &self->flocking;
    Decision made = {0};
    made.clearance = clearance_force(f, percepts, count);
    made.separation = separation_force(f, percepts, count);
    made.alignment = alignment_force(f, percepts, count);
    made.centering = centering_force(f, percepts, count);
    made.following = following_force(f, percepts, count);

    WeightedForce total = {1, 0};
    total = f->follows_light ? force_add(total, made.following) : total;
    total = f->does_centering ? force_add(total, made.centering) : total;
    total = f->aligns_with_neighbors ? force_add(total, made.alignment) : total;
    total = f->avoids_collisions ? force_add(total, made.separation) : total;
    total = f->avoids_obstacles ? force_add(total, made.clearance) : total;
    made.turn = atan2(total.fy, total.fx);
    made.speed = self->max_speed;
    return made;
}
