/* The part of a key that says what a solution remembers, and what it leaves to chance. */
#pragma once

#include "grader/key/key.h"
#include "grader/key/solution.h"

/* Adds a finished sheet's episodes from one source, which for the public ones must come first.
 * A solution that neither remembers nor draws needs none, unless it has further actions. */
void episodes_make(const Solution *solution, AnswerKey *key, ProbeSource source, guint64 seed);

/* Whether a change to this input changes the solution's answers in any of the sheet's episodes. */
bool episodes_heed(const Solution *solution, const AnswerSheet *sheet, ProbeInput input);
