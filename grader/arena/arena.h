/* Where a contest is played. An arena is a world file, in which the agents of the steered kind are
 * one flock. Each side of a game gets a copy of that flock, in a colour of its own. */
#pragma once

#include "grader/assignment/assignment.h"

enum { MOST_SIDES = 4, NO_SIDE = -1 };

typedef struct {
    const char *name;
    Color color;
} SideColor;

extern const SideColor side_colors[MOST_SIDES];

typedef struct {
    char *name; /* for messages */
    char *text;
    GStrv sets;         /* for Overrides */
    const char *prizes; /* "lights" or "prey" */
} Arena;

/* The world at `path`, or with NULL the assignment's own worlds/arena.xml, or else a
 * shipped one. It fails for an assignment that cannot be contested. */
Arena *arena_open(const Assignment *assignment, const char *path, GError **error);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* The world of one game. The seed lays out `count` starting places, and side 0 has the one that
 * `turn` numbers. Only the sides in `present` get a flock. Ids rise in file order. */
World *arena_lay_out(const Arena *arena, int seed, int count, int turn, Mask present,
                     GError **error);

/* The side that agents with this profile play for, or NO_SIDE. */
int arena_side_of(const Profile *profile);
