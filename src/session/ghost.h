/* Finds a world's sample run in the background, and lays it under the stage's. */
#pragma once

#include "session/stage.h"

/* Whether this file is named after a world that has one. */
bool ghost_exists(const char *path);

/* Runs `reference-course`, or reads the recording that the students' bundle has in its place. */
void ghost_show(Stage *stage, bool shown);

/* Call before freeing the stage. */
void ghost_drop(Stage *stage);
