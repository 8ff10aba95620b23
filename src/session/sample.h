/* A course world's sample run, to lay under the student's own. */
#pragma once

#include "draw/tracks.h"
#include "sim/sim.h"

typedef struct {
    World *world;
    GPtrArray *states; /* State, by frame */
    Tracks *tracks;
} Sample;

/* Takes the world. A recording needs no mind. */
Sample *sample_record(World *world, Mind *mind, int steps, GError **error);

void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)
