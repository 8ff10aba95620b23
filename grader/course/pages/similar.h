/* Pairs of students whose code is alike, for a person to look at. It never costs points. */
#pragma once

#include "grader/course/roster/roster.h"
#include "template/data.h"

typedef struct ComparedCode ComparedCode;

typedef struct {
    const Student *first, *second;
    unsigned percent; /* of the shorter one's uncommon code that the other also has */
    unsigned twins;   /* how many have this very code, names and comments aside; or 0 */
    const ComparedCode *sources[2];
} Pair;

typedef struct {
    GPtrArray *sources;
    GArray *pairs; /* Pair, the most alike first */
} Similarity;

Similarity *similar_find(const Roster *roster);
void similar_free(Similarity *similarity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Similarity, similar_free)

/* Adds the code of one side (0 or 1) of a pair, line by line. What both have is <shared>. */
void similar_describe(Data *program, const Similarity *similarity, const Pair *pair, int side);
