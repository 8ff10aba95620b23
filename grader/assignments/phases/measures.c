/* How the three worlds are measured. Each measure is from 0 to 1. */
#include "measure.h"

enum { SMALLEST_FLOCK = 30, REACH = 200 };

/* The share of the flockers that are moving, and have half of the flock within reach. A flock that
 * is too small is counted as if the missing ones had strayed. */
static double together(const Snapshot *now)
{
    const Thing *end = now->things + now->count;
    int flock = 0;
    for (const Thing *one = now->things; one < end; one++) {
        flock += one->is_steered;
    }
    int members = 0;
    for (const Thing *one = now->things; one < end; one++) {
        int near = 0;
        for (const Thing *other = now->things; other < end && 2 * near < flock; other++) {
            near += other->is_steered && force_weight(arrow_between(now, one, other)) < REACH;
        }
        members += one->is_steered && one->speed >= 1 && 2 * near >= flock;
    }
    return members / fmax(flock, SMALLEST_FLOCK);
}

double swarming(const Snapshot *now)
{
    return together(now) * (1 - fmax(now->polarisation, now->rotation));
}

double milling(const Snapshot *now)
{
    return together(now) * now->rotation;
}

double travelling(const Snapshot *now)
{
    return together(now) * now->polarisation;
}
