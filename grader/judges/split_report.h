/* The split judge's findings, in words and as a picture. */
#pragma once

#include "grader/judges/trial.h"

enum { STEPS_TO_REJOIN = 300 };

/* Two flockers that passed a rock on opposite sides. */
typedef struct {
    Finding finding;
    const Path *flockers[2];
    int steps[2]; /* at which each passed, the earlier first */
    const Path *rock;
} SplitCase;

/* A run that has shown a split stands at the step where they rejoined, and may be taken further. */
Verdict *split_describe(Run *run, const SplitCase *found);

Verdict *split_describe_none(const Run *run, bool passed_any_rock);
