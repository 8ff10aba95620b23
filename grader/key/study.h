/* What a key says of the solution besides its answers. Each works on a finished sheet. */
#pragma once

#include "grader/key/key.h"
#include "grader/key/solution.h"

/* A force's dependence, rules and charts. */
void study_force(const Solution *solution, AnswerSheet *sheet);

/* How deliberate() makes its turn and its speed. */
void study_deliberate(const Solution *solution, AnswerSheet *sheet);

/* Adds a sentence for each reason why the solution's answers could not grade anyone. */
void study_soundness(const Solution *solution, const AnswerSheet *sheet, GPtrArray *faults);

/* Adds one for each switch that it ignores and each setting that it never uses. `solution` is that
 * of deliberate(). */
void study_settings(const Solution *solution, const AnswerKey *key, GPtrArray *faults);
