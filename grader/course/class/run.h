/* One run of `class`. classroom.c carries it out, with the steps that are declared here. */
#pragma once

#include "grader/course/class/classroom.h"
#include "grader/course/roster/gradebook.h"

typedef struct {
    const ClassOptions *options;
    Term term;
    GHashTable *inputs; /* from each file that it read to how that was then */
    Gradebook *gradebook;
    MarksFile marks;
    const char *first_seed; /* for a folder that has no seed yet */
    Rubric seeded;          /* the options' rubric, with the class's seed; it owns nothing */
    Grader *grader;         /* of the rubric as it was given, so perhaps without hidden probes */
    const char *fingerprint;
    GPtrArray *changes; /* a line for each student whose marks changed */
    bool no_scale;
    bool has_new_grader;
    bool is_out_of_date; /* an input changed while it ran */
    size_t graded;       /* in this run */
    size_t reused;       /* from an earlier run, or from a shard */
    size_t ungraded;     /* in a merge: no shard has left a result */
} ClassRun;

/* Fails if the history has an option that is now left out, since that would
 * change grades without anyone meaning it. Otherwise puts this run's options in the history. */
bool inputs_check_options(const ClassRun *run, GError **error);

/* The same for another phrase, once the class is known. */
bool inputs_check_rules(const ClassRun *run, GError **error);

/* Notes how the rubric, the gradebook and the downloads that are single files now are. */
GHashTable *inputs_of(const ClassOptions *options);

/* Warns once of each of those, and of the file of marks, that has been saved again since. */
void inputs_warn_of_changes(ClassRun *run);

/* Grades the students in worker processes, so that a fault of ours costs one grade at most. It sets
 * every student's status, with a grade or a problem. */
bool pool_grade(ClassRun *run, GError **error);

/* Says in the terminal what was done. False if the grader failed on anyone, or a merge lacks a
 * share. */
bool outcome_print(const ClassRun *run, GError **error);
