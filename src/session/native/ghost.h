/* Finds a world's sample run in the background, and lays it under the stage's. */
#pragma once

#include "grader/assignment/assignment.h"
#include "session/stage.h"

/* The sample run of the world that this file is named after, or NULL. The path may be NULL. */
const SampleRun *ghost_find(const Assignment *assignment, const char *path);

/* Runs `reference-course`, or reads the recording that the students' bundle has in its place. */
void ghost_show(Stage *stage, const Assignment *assignment, bool shown);

/* Call before freeing the stage. */
void ghost_drop(Stage *stage);
