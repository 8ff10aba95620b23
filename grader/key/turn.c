#include "grader/key/turn.h"

/* What rounding may do to a turn, and more where the forces nearly cancel. */
#define TURN_SLACK 1e-4
#define SUM_SLACK 1e-5
#define MOST_SLACK 0.01
#define PI_SLACK 2e-3 /* for a pi of 3.14, reached at a quarter turn */

Turn turn_of(const Response *response, Set forces, double inertia)
{
    WeightedForce sum = {inertia, 0};
    double total = fabs(inertia);
    for (size_t force = 0; force < MAX_FORCES; force++) {
        if (set_has(forces, force)) {
            sum = force_add(sum, response->forces[force]);
            total += force_weight(response->forces[force]);
        }
    }
    double doubt = total == 0 ? 0 : SUM_SLACK * total / force_weight(sum);
    Turn turn = {sum, force_angle(sum), TURN_SLACK + doubt, false};
    turn.slack += PI_SLACK * MIN(fabs(turn.angle) / (M_PI / 2), 1);
    /* Straight back is a tie between left and right. */
    turn.is_clear = turn.slack < MOST_SLACK && fabs(turn.angle) + turn.slack < M_PI;
    return turn;
}

double turn_inertia(const Response *response, Set forces, double angle)
{
    WeightedForce sum = turn_of(response, forces, 0).sum;
    WeightedForce heading = force_make(1, angle);
    if (!(fabs(sum.fy) > 0.1 && fabs(heading.fy) > 0.1)) {
        return NAN;
    }
    double weight = sum.fy * heading.fx / heading.fy - sum.fx;
    return fabs(weight) < 1e-4 ? 0 : weight;
}
