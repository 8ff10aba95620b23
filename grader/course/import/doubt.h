/* Which layout the names at one level are in, and why that may not be clear. */
#pragma once

#include "grader/course/import/layout.h"
#include "grader/course/import/top.h"

typedef struct {
    const Layout *layout; /* a platform's; NULL if they fit none */
    unsigned people;
    char *doubt; /* what was seen, if they could be read in another way too; or NULL */
} Recognition;

/* `only`, unless it is NULL, is the one layout to try. Free the doubt with g_free. */
Recognition doubt_recognise(const GPtrArray *tops, const Layout *only);

/* What shows that these are not one folder, archive or C file for each student; or NULL. */
char *doubt_of_plain(const GPtrArray *tops);
