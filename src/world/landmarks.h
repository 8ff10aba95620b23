/* Where agents stand, with the square or cube of each rock, for asking what lies near a place.
 * It suits the few and the large; sim/grid.h suits a flock. */
#pragma once

#include "world/world.h"

typedef struct {
    Vector place;
    double half; /* of its side; 0 for anything but a rock */
    Category category;
} Landmark;

typedef struct Landmarks Landmarks;

/* A snapshot of the living agents of these categories. */
Landmarks *landmarks_new(const World *world, const State *state, Mask categories);
void landmarks_free(Landmarks *landmarks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Landmarks, landmarks_free)

/* `offset` is the shortest way to its centre. False ends the search. */
typedef bool (*LandmarkFunc)(void *data, const Landmark *landmark, Vector offset);

/* Visits each one that comes within `reach` of the place along every axis. Returns whether the
 * search was ended early, as the first one ends it if `visit` is NULL. */
bool landmarks_each(const Landmarks *landmarks, Vector place, double reach, LandmarkFunc visit,
                    void *data);

/* Whether there is any. */
bool landmarks_near(const Landmarks *landmarks, Vector place, double reach);
