/* Many students work out all five forces and add those that are switched on. That is right, but a
 * crash in one force then takes the others' points with it. */
#pragma once

#include "brain/brain.h"
#include "grader/submission/submission.h"

/* What flocker.c and deliberate() are called in that version. */
#define ISOLATED_FILE "flockwork-isolated.c"
#define ISOLATED_DELIBERATE "flockwork_deliberate"

/* The student's code, with each force's function made to return at once while its switch is off.
 * NULL if no such functions can be told by their names, or the result does not compile. */
Brain *isolate_forces(const Submission *submission, Allowance *allowance);
