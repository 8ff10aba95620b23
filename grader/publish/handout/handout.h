/* What leaves the author's hands, for the rubric's assignment. */
#pragma once

#include "grader/rubric/rubric.h"
#include "package/file_set.h"
#include "sim/sim.h"

/* A student's folder: README.md and README.html with their pictures, and the starter files. */
FileSet *handout_homework(const Rubric *rubric, GError **error);

/* An assignment folder with no solution. In its place are the starter, the public answer key and a
 * recording of each sample world. */
FileSet *handout_assignment(const Rubric *rubric, GBytes *key, GError **error);

/* An assignment folder with the solution, and with whatever it extends inside it. */
FileSet *handout_whole_assignment(const Assignment *assignment);

/* Adds the assignment's files that fit a pattern of assignment_list's, inherited ones too. */
void handout_add_files(FileSet *set, const Assignment *assignment, const char *pattern);

/* A log of the world's run, under the settings of `shown`. Free with g_free. */
char *handout_record(const World *world, const World *shown, Mind *mind, int steps, GError **error);

/* ---- The README. docs/authors/assignments.md has its markers. Free each text with g_free. ---- */

/* Where the reader does the homework, which decides the tools that the text speaks of. */
typedef enum { WORK_IN_TERMINAL, WORK_IN_PAGE } Workplace;

/* The assignment's README.md as this term's students read it. */
char *readme_for_rubric(const Rubric *rubric, Workplace workplace, GError **error);

/* One page that needs no other file. */
char *readme_to_html(const Assignment *assignment, const char *markdown, GError **error);

/* The paths of the pictures that it shows. */
GPtrArray *readme_pictures(const char *markdown);
