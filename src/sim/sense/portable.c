#include "sim/sense/perceive.h"

static WeightedForce into_frame(WeightedForce facing, double x, double y, double angle)
{
    double right = y * facing.fx - x * facing.fy;
    if (fabs(right) < NEAR_AXIS) {
        right = copysign(MIN(fabs(angle), M_PI - fabs(angle) + PI_SHORTFALL), angle);
    }
    return (WeightedForce){x * facing.fx + y * facing.fy, right};
}

void percept_fill(const Candidates *candidates, const Lookout *lookout, const Sighted *sighted,
                  size_t index)
{
    const Seen *self = &candidates->pool[lookout->member];
    const Seen *other = &candidates->pool[sighted->members[index]];
    double dx = sighted->dx[index];
    double dy = sighted->dy[index];
    double distance = sqrt(dx * dx + dy * dy);
    double angle = loop_offset(angle_atan2(dy, dx) - self->heading, FULL_TURN);
    double orientation = loop_offset(other->heading - self->heading, FULL_TURN);
    /* atan2 puts something on the very same spot along +x. */
    double scale = 1 / (distance == 0 ? 1 : distance);
    /* Field by field, since clearing a whole Percept first would cost as much as the rest. */
    Percept *percept = &sighted->percepts[index];
    percept->category = other->category;
    percept->distance = MAX(distance, lookout->least_distance);
    percept->angle = angle;
    percept->orientation = orientation;
    percept->speed = other->speed;
    percept->color = other->color;
    percept->towards = into_frame(self->facing, distance == 0 ? 1 : dx * scale, dy * scale, angle);
    percept->along = into_frame(self->facing, other->facing.fx, other->facing.fy, orientation);
    percept_take_badge(percept, &candidates->badges[sighted->members[index]]);
}

static size_t perceive(const Candidates *candidates, const Lookout *lookout, const Sighted *sighted)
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
        percept_fill(candidates, lookout, sighted, i);
    }
    return count;
}

/* One at a time, they are no quicker here than in force_make. */
static void find_directions(G_GNUC_UNUSED const Percept *percepts, G_GNUC_UNUSED size_t count,
                            G_GNUC_UNUSED struct FlockworkKnown *known)
{
}

const Perceiver perceiver_portable = {perceive, find_directions};
