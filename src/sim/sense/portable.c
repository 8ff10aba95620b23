#include "sim/sense/perceive.h"

static Percept percept_of(const Seen *self, const Seen *other, double dx, double dy,
                          double least_distance)
{
    double distance = sqrt(dx * dx + dy * dy);
    double angle = loop_offset(angle_atan2(dy, dx) - self->heading, FULL_TURN);
    double orientation = loop_offset(other->heading - self->heading, FULL_TURN);
    return (Percept){
        .category = other->category,
        .distance = distance > least_distance ? distance : least_distance,
        .angle = angle,
        .orientation = orientation,
        .speed = other->speed,
        .color = other->color,
        .towards = flockwork_direction(angle),
        .along = flockwork_direction(orientation),
    };
}

size_t perceive_portable(const Candidates *candidates, const Lookout *lookout,
                         const Sighted *sighted)
{
    const Seen *self = &candidates->pool[lookout->member];
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        double dx = loop_offset(candidates->x[i] - self->x, lookout->width);
        double dy = loop_offset(candidates->y[i] - self->y, lookout->height);
        sighted->dx[count] = dx;
        sighted->dy[count] = dy;
        sighted->members[count] = candidates->members[i];
        count += (size_t)(dx * dx + dy * dy <= lookout->sight * lookout->sight) &
                 (size_t)(candidates->members[i] != lookout->member);
    }
    for (size_t i = 0; i < count; i++) {
        const Seen *other = &candidates->pool[sighted->members[i]];
        sighted->percepts[i] =
            percept_of(self, other, sighted->dx[i], sighted->dy[i], lookout->least_distance);
    }
    return count;
}
