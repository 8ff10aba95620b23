/* Reads into memory whatever in a submission could matter, from its folders and its archives. */
#pragma once

#include "grader/submission/names.h"
#include "grader/submission/submission.h"

typedef struct {
    const Assignment *assignment;
    char *name; /* its path in the submission, through any archives */
    Name parsed;
    char *origin;
    GBytes *bytes; /* NULL for a file that was only seen */
    guint64 order;
    bool is_framework; /* part of a copy of flockwork itself, or a page that it wrote */
    bool is_taken;
    char *text; /* see found_text */
    GError *unreadable;
} Found;

typedef struct {
    const Assignment *assignment;
    GPtrArray *found;      /* Found, sorted by name once gather_finish has run */
    GPtrArray *notes;      /* what was passed over */
    GPtrArray *damage;     /* why an archive could not be unpacked */
    char *beside;          /* for a lone C file, its folder: gather_beside reads from there */
    bool passed_over_work; /* one of the notes is about a flocker.c or a world */
    size_t names;
    guint64 unpacked, kept, other;
} Gathering;

Gathering *gathering_new(const Assignment *assignment);
void gathering_free(Gathering *gathering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gathering, gathering_free)

bool gather_part(Gathering *gathering, const SubmissionPart *part, GError **error);

/* Adds the plain file at this path below `beside`, if there is one. */
bool gather_beside(Gathering *gathering, const char *relative, GError **error);

void gather_finish(Gathering *gathering);

/* Its contents in UTF-8, or NULL if it is not text. */
const char *found_text(Found *found);
