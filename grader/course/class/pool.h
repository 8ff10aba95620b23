/* Grades the students in worker processes, so that a fault of ours costs one result at most. */
#pragma once

#include "grader/course/class/classroom.h"
#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

typedef struct {
    size_t graded;   /* in this run */
    size_t reused;   /* from an earlier run, or from a shard */
    size_t ungraded; /* in a merge: no shard has left a result */
} PoolTally;

/* Sets every student's status, with a result or a problem. `seeded` is the grader's rubric with the
 * class's seed, which the grader may lack. */
bool pool_grade(Roster *roster, Grader *grader, const Rubric *seeded, const char *fingerprint,
                Folder *folder, const ClassOptions *options, PoolTally *tally, GError **error);
