/* An assignment's README.md as a term's students read it. docs/authors/assignments.md has the
 * markers. */
#pragma once

#include "grader/rubric/rubric.h"

/* Where the reader does the homework, which decides the tools that the text speaks of. */
typedef enum { WORK_IN_TERMINAL, WORK_IN_PAGE } Workplace;

/* That of the rubric's assignment, or of one that it extends. It sets a bit of `*stated` for each
 * choice that the text has a place for. Free with g_free. */
char *readme_for_rubric(const Rubric *rubric, const Assignment *source, Workplace workplace,
                        guint64 *stated, GError **error);

/* The paths of the pictures that it shows. */
GPtrArray *readme_pictures(const char *markdown);

/* One page that needs no other file. Free with g_free. */
char *readme_to_html(const Assignment *assignment, const char *markdown, GError **error);
