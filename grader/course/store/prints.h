/* Tells whether two students' worlds are alike, by where the agents stand. Comments, layout, order,
 * colours and settings make no difference, and nor does moving a few. */
#pragma once

#include "grader/course/store/result.h"

/* Sorted ints, one for each agent that the starter world does not have in that place. A world with
 * too few such agents to tell by is known by its bytes. */
GArray *prints_of_world(const World *world, const SubmissionFile *file);

/* The share of the longer list that both have, from 0 to 100. */
unsigned prints_percent_shared(const GArray *a, const GArray *b);
