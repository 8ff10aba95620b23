/* A class in a few numbers. */
#pragma once

#include "grader/course/roster/roster.h"

typedef struct {
    size_t count; /* of the students who have a total */
    double mean, median;
    size_t statuses[STATUS_COUNT];
    size_t late, penalised;
} Summary;

Summary summary_of(const Roster *roster);
