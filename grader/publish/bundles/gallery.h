/* What the page's gallery plays: the scenes as they are, and recordings of whatever needs the
 * solution. */
#pragma once

#include "grader/assignment/assignment.h"

typedef struct {
    char *name, *title;
    char *words;     /* its comment's first sentence */
    char *text;      /* a world, or a log */
    char *start;     /* of a recording, as a world; NULL for a scene */
    GBytes *picture; /* PNG */
} Exhibit;

/* The shipped demos are made for the course's flocker. Any other assignment shows its own worlds.
 */
bool gallery_suits_demos(const Assignment *assignment);

/* Exhibit, with the scenes first. The assignment must be in use, and have its solution. */
GPtrArray *gallery_make(const Assignment *assignment, GError **error);
