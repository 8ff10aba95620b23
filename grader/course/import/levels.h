/* Finds where the students are in a download: below folders that only wrap them, in a folder or a
 * zip for each section, and in which layout. What could be read in two ways is refused. */
#pragma once

#include "grader/course/import/layout.h"
#include "grader/course/import/top.h"

#define DOWNLOAD_STRAY "%s in the export belongs to no student, and is not graded"

/* A folder that holds students' work, and nothing between. */
typedef struct {
    char *folder;  /* its own name */
    char *section; /* or NULL */
    GPtrArray *tops;
} Level;

typedef struct {
    const Layout *layout;
    GRegex *regex;
    GPtrArray *levels;
    GPtrArray *listings; /* of the zips inside the download that were looked into */
    GPtrArray *warnings;
} Download;

/* `layout` and `pattern` are the instructor's, and may be NULL. */
Download *download_survey(Listing *listing, const char *layout, const char *pattern,
                          const char *scratch, GError **error);
void download_free(Download *download);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Download, download_free)

typedef struct {
    const Layout *layout; /* a platform's; NULL if they fit none */
    unsigned people;
    char *doubt; /* what was seen, if they could be read in another way too; or NULL */
} Recognition;

/* Says which layout the names at one level are in. `only`, unless it is NULL, is the one layout to
 * try. Free the doubt with g_free. */
Recognition doubt_recognise(const GPtrArray *tops, const Layout *only);

/* What shows that these are not one folder, archive or C file for each student; or NULL. */
char *doubt_of_plain(const GPtrArray *tops);
