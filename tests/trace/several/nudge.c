#include "moods.h"

void nudge(WeightedForce *push, double angle, int times)
{
    if (times > 0) {
        nudge(push, angle, times - 1);
        *push = force_add(*push, force_make(times, angle));
    }
}
