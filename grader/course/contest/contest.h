/* A class's contest: from a download to standings, replays and a final. */
#pragma once

#include "grader/course/class/classroom.h"

enum { USUAL_MATCHES = 16 };

typedef struct {
    ClassOptions class; /* where the entries are and how to read them, the folder, and the jobs */
    int seed;
    int matches;         /* the fewest that each entry plays */
    const char *arena;   /* or NULL */
    const char *aliases; /* the file of the key; NULL to show names */
    bool with_staff;
} ContestOptions;

bool contest_run(const ContestOptions *options, GError **error);
