/* Tells whether two students' worlds are alike, by where the agents stand. Comments, layout, order,
 * colours and settings make no difference, and nor does moving a few. */
#pragma once

#include "grader/course/store/store.h"

/* Sorted ints, one for each agent that the starter world does not have in that place. A world with
 * too few such agents to tell by is known by its bytes. */
GBytes *prints_of_world(const Assignment *assignment, const World *world,
                        const SubmissionFile *file);

/* The share of the longer list that both have, from 0 to 100. Either may be NULL. */
unsigned prints_percent_shared(GBytes *a, GBytes *b);
