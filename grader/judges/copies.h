/* Tells a copy of a shipped world from a student's own, by where the agents stand.
 *
 * Names, order, colours and settings are ignored. So is sliding, mirroring or turning the whole by
 * quarter turns, nudging each agent, adding or removing a few, and choosing another seed. */
#pragma once

#include "grader/assignment/assignment.h"

typedef struct {
    const char *name;
    const char *text;
    bool is_exercise; /* a small course world, rather than an answer or a scene */
} Original;

/* The shipped world or the assignment's example that this one copies, which is never freed; or
 * NULL. With `plainly`, only a copy with next to nothing added or moved counts. */
const Original *copy_find_original(const Assignment *assignment, const World *world, bool plainly);

/* Whether two of a student's worlds are one: they differ only in looks, order, and by a nudge. */
bool copy_is_same(const World *one, const World *other);
