/* Gradescope's submission_metadata.yml. */
#pragma once

#include <glib.h>

typedef struct {
    char *submission;         /* "submission_123" */
    char *name, *sid, *email; /* each may be NULL */
    GDateTime *created;       /* or NULL */
} Submitter;

/* Submitter: one for each person in each submission. `name` is for messages. */
GPtrArray *metadata_read(const char *path, const char *name, GError **error);
