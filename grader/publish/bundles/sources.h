/* Which of flockwork's own files go to whom. They come from the checkout, or from an install. */
#pragma once

#include "package/file_set.h"

typedef enum {
    FOR_NOBODY,
    FOR_STUDENTS = 1 << 0,
    FOR_PLATFORMS = 1 << 1,
    FOR_BOTH = FOR_STUDENTS | FOR_PLATFORMS,
} Audience;

/* A source tree that lacks only its assignment and student/. */
FileSet *sources_gather(Audience audience, GError **error);

/* Puts all of grader/publish/bundles/templates/NAME in `folder`. */
bool sources_add_template(FileSet *set, const char *folder, const char *name, GError **error);
