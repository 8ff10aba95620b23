/* One run of `class`, as classroom.c carries it out and outcome.c tells of it. */
#pragma once

#include "grader/course/class/inputs.h"
#include "grader/course/class/pool.h"
#include "grader/course/roster/gradebook.h"
#include "grader/course/term/marks_file.h"

typedef struct {
    const ClassOptions *options;
    Inputs *inputs;
    Folder *folder;
    Roster *roster;
    GKeyFile *history;
    Gradebook *gradebook;
    MarksFile marks;
    char *first_seed; /* for a folder that has no seed yet */
    char *fingerprint;
    GPtrArray *changes; /* a line for each student whose marks changed */
    bool no_scale;
    bool has_new_grader;
    bool is_out_of_date; /* an input changed while it ran */
    PoolTally tally;
} ClassRun;

/* False if the grader failed on anyone, or a merge lacks a share. */
bool outcome_print(const ClassRun *run, GError **error);
