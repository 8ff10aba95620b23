/* A file or folder of a download, with whose it is and which attempt. */
#pragma once

#include "grader/course/import/levels.h"

/* The text file that Blackboard adds to each attempt. Each field is NULL if it does not say. */
typedef struct {
    char *name, *login;
    char *assignment;
    char *date;
    char *typed; /* what the student typed in place of a file */
} Receipt;

Receipt *receipt_read(const char *path);
void receipt_free(Receipt *receipt);

typedef struct {
    const Top *top;            /* NULL if the platform lists it, and the download lacks it */
    char *fields[FIELD_COUNT]; /* each may be NULL, but for the id and the name */
    GDateTime *time;           /* or NULL */
    Receipt *receipt;          /* if that is what it is */
} Piece;

/* Piece: one for each person's share in each name. What is nobody's joins the download's warnings.
 */
GPtrArray *pieces_read(const Download *download, GTimeZone *zone, const char *scratch,
                       GError **error);

typedef struct {
    char *submission;         /* "submission_123" */
    char *name, *sid, *email; /* each may be NULL */
    GDateTime *created;       /* or NULL */
} Submitter;

/* Reads Gradescope's submission_metadata.yml into a Submitter for each person in each submission.
 * `name` is for messages. */
GPtrArray *metadata_read(const char *path, const char *name, GError **error);
