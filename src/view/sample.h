/* A course world's sample run, to lay under the student's own. */
#pragma once

#include "draw/tracks.h"

#include <gio/gio.h>

typedef struct {
    World *world;
    GPtrArray *states; /* State, by frame */
    Tracks *tracks;
} Sample;

/* Whether this file is named after a course world that has one. */
bool sample_exists(const char *path);

/* Runs `reference-course`, or reads the recording that the students' bundle has in its place.
 * The callback gets a GTask whose pointer is the Sample. */
void sample_load(const char *path, GCancellable *cancellable, GAsyncReadyCallback done, void *data);

void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)
