/* index.html, and a page for each similar pair. */
#pragma once

#include "grader/classroom/folder.h"
#include "grader/classroom/roster.h"
#include "grader/classroom/similar.h"

bool index_write(Folder *folder, const Roster *roster, const Rubric *rubric,
                 const Similarity *similarity, GError **error);

typedef struct {
    size_t count; /* of the students who have a total */
    double mean, median;
    size_t statuses[STATUS_COUNT];
    size_t late;
} Summary;

Summary index_summary(const Roster *roster);
