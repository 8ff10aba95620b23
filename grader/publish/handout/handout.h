/* What leaves the author's hands, for the rubric's assignment. */
#pragma once

#include "grader/rubric/rubric.h"
#include "package/file_set.h"

/* A student's folder: README.md and README.html with their pictures, and the starter files. */
FileSet *handout_homework(const Rubric *rubric, GError **error);

/* The README as HTML, for those who work in the page. Free with g_free. */
char *handout_for_page(const Rubric *rubric, GError **error);

/* An assignment folder with no solution. In its place are the starter, the public answer key and a
 * recording of each sample world. */
FileSet *handout_assignment(const Rubric *rubric, GBytes *key, GError **error);

/* An assignment folder with the solution, and with whatever it extends inside it. */
FileSet *handout_whole_assignment(const Assignment *assignment);
