/* Seeded random numbers. A stream is named and never stored, so rewinding needs no saved state. */
#pragma once

#include "flocker.h"

#include <stdint.h>

typedef struct {
    unsigned long long state;
} Random;

/* The stream for one purpose (any constant of the caller's), one subject and one moment. */
static inline Random random_stream(uint64_t seed, uint64_t purpose, uint64_t id, uint64_t step)
{
    unsigned long long state = seed;
    state = flockwork_random_bits(&state) ^ purpose;
    state = flockwork_random_bits(&state) ^ id;
    state = flockwork_random_bits(&state) ^ step;
    return (Random){flockwork_random_bits(&state)};
}

/* In [0, 1). */
static inline double random_unit(Random *random)
{
    return (double)(flockwork_random_bits(&random->state) >> 11) * 0x1p-53;
}

static inline double random_between(Random *random, double low, double high)
{
    return low + (high - low) * random_unit(random);
}

/* One of 0 to count - 1. */
static inline size_t random_below(Random *random, size_t count)
{
    return (size_t)(random_unit(random) * (double)count);
}
