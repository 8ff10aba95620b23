/* Reads a platform's download: first where the students are in it, and then whose each file is. */
#pragma once

#include "grader/course/import/layout.h"
#include "grader/course/import/listing.h"

#define DOWNLOAD_STRAY "%s in the export belongs to no student, and is not graded"

/* A folder that holds students' work, and nothing between. */
typedef struct {
    const char *folder;  /* its own name */
    const char *section; /* or NULL */
    GPtrArray *tops;
} Level;

typedef struct {
    /* The caller sets these four. */
    Listing *listing;
    const char *scratch; /* a folder to unpack into */
    GTimeZone *zone;     /* of the times that the platform writes without one */
    GPtrArray *warnings;

    const Layout *given; /* by the instructor, or by the download's own name; or NULL */
    const Layout *layout;
    GRegex *regex;
    GArray *levels;
    GPtrArray *listings; /* of the zips inside the download that were looked into */
} Download;

/* levels.c: finds the students below folders that only wrap them, or in a folder or a zip for each
 * section, and their layout. What could be read in two ways is refused. */

/* `layout` and `pattern` are the instructor's, and may be NULL. */
bool download_survey(Download *download, const char *layout, const char *pattern, GError **error);
void download_clear(Download *download);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Download, download_clear)

/* doubt.c: which layout the names at one level are in, and why that may not be clear. */

typedef struct {
    const Layout *layout; /* a platform's; NULL if they fit none */
    unsigned people;
    const char *doubt; /* what was seen, if they could be read in another way too; or NULL */
} Recognition;

/* `only`, unless it is NULL, is the one layout to try. */
Recognition doubt_recognise(const GPtrArray *tops, const Layout *only);

/* What shows that these are not one folder, archive or C file for each student; or NULL. */
const char *doubt_of_plain(const GPtrArray *tops);

/* piece.c: whose each file or folder is, and of which attempt. */

/* The text file that Blackboard adds to each attempt. Each field is NULL if it does not say. */
typedef struct {
    const char *name, *login, *assignment, *date;
    const char *typed; /* what the student typed in place of a file */
} Receipt;

typedef struct {
    const Top *top;                  /* NULL if the platform lists it, and the download lacks it */
    const char *fields[FIELD_COUNT]; /* each may be NULL, but for the id and the name */
    GDateTime *time;                 /* or NULL */
    Receipt receipt;                 /* empty, unless that is what it is */
} Piece;

/* Piece: one for each person's share in each name. What is nobody's joins the warnings. */
GPtrArray *pieces_read(const Download *download, GError **error);

/* metadata.c: Gradescope's submission_metadata.yml. */

typedef struct {
    const char *submission;                   /* "submission_123" */
    const char *name, *sid, *email, *created; /* each may be NULL; the time is in ISO 8601 */
} Submitter;

/* Gives a Submitter for each person in each submission. `name` is for messages. */
GPtrArray *metadata_read(const char *path, const char *name, GError **error);
