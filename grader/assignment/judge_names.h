/* The judges that an assignment can name. Each list ends with NULL. */
#pragma once

#include <string.h>

/* For a world that the student hands in. */
typedef enum { JUDGE_SPLIT, JUDGE_STUCK, JUDGE_STORY, JUDGE_COUNT } WorldJudge;
static const char *const world_judge_names[] = {"split", "stuck", "story", NULL};

/* For the student's code in one of the assignment's worlds. Each measures a share, up to 1. */
typedef enum { TRIAL_CATCH, TRIAL_EAT, TRIAL_SURVIVE, TRIAL_ESCORT, TRIAL_GATHER } TrialJudge;
static const char *const trial_judge_names[] = {"catch",  "eat",    "survive",
                                                "escort", "gather", NULL};

/* The place of a name in either list, which must have it. */
static inline size_t judge_index(const char *const *names, const char *name)
{
    size_t index = 0;
    while (names[index + 1] != NULL && strcmp(names[index], name) != 0) {
        index++;
    }
    return index;
}
