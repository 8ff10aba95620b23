/* Randomness that changes smoothly with time. */
#pragma once

#include "base/random.h"

/* In [-1, 1]. It takes a new random value every `period` steps, and eases between them. */
static inline double noise_at(int seed, uint64_t purpose, uint64_t id, int64_t step, int period)
{
    uint64_t knot = (uint64_t)(step / period);
    Random before = random_stream((uint64_t)seed, purpose, id, knot);
    Random after = random_stream((uint64_t)seed, purpose, id, knot + 1);
    double from = random_between(&before, -1, 1);
    double to = random_between(&after, -1, 1);
    double t = (double)(step % period) / period;
    return from + (to - from) * t * t * (3 - 2 * t);
}
