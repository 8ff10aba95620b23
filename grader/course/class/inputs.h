/* Notices a file that is saved again after a run has read it. */
#pragma once

#include "grader/course/class/classroom.h"
#include "grader/course/roster/roster.h"

typedef struct Inputs Inputs;

/* The rubric, the gradebook and the downloads that are single files, as they are now. */
Inputs *inputs_of(const ClassOptions *options);
void inputs_free(Inputs *inputs);

/* A file that should still hold these bytes; NULL if it should not exist. */
void inputs_add(Inputs *inputs, const char *path, GBytes *bytes);

/* Warns once of each that has changed, and says whether any has since the last call. */
bool inputs_warn_of_changes(Inputs *inputs, Roster *roster);
