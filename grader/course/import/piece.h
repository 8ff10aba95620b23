/* A file or folder of a download, with whose it is and which attempt. */
#pragma once

#include "grader/course/import/levels.h"
#include "grader/course/import/receipt.h"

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
