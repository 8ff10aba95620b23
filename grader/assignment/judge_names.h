/* The judges and the shares that an assignment can name. Each list ends with NULL. */
#pragma once

#include "grader/assignment/assignment.h"

/* For a world that the student hands in. One that has a measure is judged by its goal. */
typedef enum { JUDGE_SPLIT, JUDGE_STUCK, JUDGE_STORY, JUDGE_GOAL } WorldJudge;
static const char *const world_judge_names[] = {"split", "stuck", "story", NULL};

/* The measures that are a share, up to 1, and are about the steered kind. */
typedef enum {
    SHARE_CATCH,
    SHARE_EAT,
    SHARE_SURVIVE,
    SHARE_ESCORT,
    SHARE_GATHER,
    SHARE_NONE
} ShareMeasure;
static const char *const share_names[] = {"catch", "eat", "survive", "escort", "gather", NULL};

/* The place of a name in either list, or else that of its NULL. */
static inline size_t judge_index(const char *const *names, const char *name)
{
    size_t index = 0;
    while (names[index] != NULL && g_strcmp0(names[index], name) != 0) {
        index++;
    }
    return index;
}

static inline WorldJudge part_judge(const Part *part)
{
    return (WorldJudge)judge_index(world_judge_names, part->judge);
}

static inline ShareMeasure part_share(const Part *part)
{
    return part->has_own_measure ? SHARE_NONE
                                 : (ShareMeasure)judge_index(share_names, part->measure);
}

/* How many steps, at the end of a run, its measure is the mean of. */
static inline int part_steps_measured(const Part *part)
{
    bool is_lasting = part_share(part) == SHARE_ESCORT || part_share(part) == SHARE_GATHER;
    return part->over > 0 ? part->over : is_lasting ? part->steps : 1;
}
